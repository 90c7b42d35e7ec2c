"""The pull request report in Markdown: the verdict first, detail folded, empty parts left out."""

from collections.abc import Callable, Sequence
from typing import TypeVar
from urllib.parse import quote

from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.core.wording import counted, shortened
from learning_hooks.promote.proposal import Proposal, promote_command
from learning_hooks.repo.diff import unified_diff
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.markdown_text import code, fenced, prose

Item = TypeVar("Item")
_UNFOLDED_TABLE = 10
_UNFOLDED_LIST = 5
_DIFF_LINES = 40


def relative_url(path: str) -> str:
    return quote(mask(path), errors="replace")


def report(
    summary: Summary,
    url_of: Callable[[str], str] = relative_url,
    most_rows: int = 1000,
    most_bytes: int = 1_000_000,
) -> str:
    """Lists shrink until the whole fits."""
    while True:
        text = _Report(summary, url_of, most_rows).text()
        if len(text.encode(errors="replace")) <= most_bytes or not most_rows:
            return text
        most_rows //= 2


def proposal_section(proposal: Proposal, link: str, with_command: bool = True) -> str:
    diff = unified_diff(proposal.changes[:1], context=0).split("\n")
    shown = [shortened(line, 600) if len(line) > 600 else line for line in diff[:_DIFF_LINES]]
    shown += [f" … and {counted(len(diff) - _DIFF_LINES, 'more line')}"] if len(diff) > _DIFF_LINES else []
    parts = [
        f"**{link}** as a {proposal.kind.replace('-', ' ')} in {code(proposal.target)}",
        *(
            [] if proposal.kind == "skill" else [f"> {prose(proposal.text, 500)}"]
        ),  # a diff's long lines do not wrap
        fenced("\n".join(shown), "diff"),
        f"Why: {prose('; '.join(proposal.reasons), 600)}. Budget: {prose(proposal.budget)}.",
    ]
    return "\n\n".join([*parts, fenced(promote_command(proposal), "sh")] if with_command else parts)


class _Report:
    def __init__(self, summary: Summary, url_of: Callable[[str], str], most_rows: int) -> None:
        self.summary, self.url_of, self.most_rows = summary, url_of, most_rows

    def text(self) -> str:
        summary = self.summary
        errors = [finding for finding in summary.findings if finding.severity == "error"]
        warnings = [finding for finding in summary.findings if finding.severity != "error"]
        others = [*summary.changed, *summary.removed]
        parts = [
            self._headline(),
            self._section("Fix before merging", errors, self._finding, footer=_fix_hint(errors)),
            self._section("Worth a look", summary.notices, self._notice),
            self._section("Made stale by this change", summary.stale, self._stale),
            self._added(),
            self._section(
                counted(len(summary.proposals), "proposed promotion"),
                summary.proposals,
                self._proposal,
                folded=True,
            ),
            self._section(
                f"{counted(len(others), 'learning')} changed or removed", others, self._changed, folded=True
            ),
            self._section(
                counted(len(warnings), "warning"),
                warnings,
                self._finding,
                folded=True,
                footer=_fix_hint(warnings),
            ),
            self._section(
                "Known about the files changed here", summary.related, self._related, folded=summary.is_news
            ),
        ]
        return "\n\n".join(filter(None, parts))

    def _headline(self) -> str:
        summary = self.summary
        counts = {
            "new": summary.added,
            "changed": summary.changed,
            "removed": summary.removed,
            "made stale": summary.stale,
        }
        facts = [f"{len(entries):,} {word}" for word, entries in counts.items() if entries]
        facts += [f"{len(summary.proposals)} to promote"] if summary.proposals else []
        facts += [f"{len(summary.notices):,} worth a look"] if summary.notices else []
        needs_a_look = summary.findings or summary.stale or summary.notices
        mark = "❌" if count_errors(summary.findings) else "⚠️" if needs_a_look else "✅"
        verdict = (
            [tally(summary.findings).lower()]
            if summary.findings or (summary.checked and not needs_a_look)
            else []
        )
        return f"### {mark} Learnings: {' · '.join([*verdict, *facts]) or 'none changed'}"

    def _section(
        self,
        title: str,
        items: Sequence[Item],
        row: Callable[[Item], str],
        folded: bool = False,
        footer: str = "",
        header: str = "",
    ) -> str:
        if not items:
            return ""
        left_out = len(items) - self.most_rows
        rows = "\n".join([*filter(None, [header]), *map(row, items[: self.most_rows])])
        body = "\n\n".join(filter(None, (rows, f"… and {left_out:,} more." if left_out > 0 else "", footer)))
        if folded or len(items) > (_UNFOLDED_TABLE if header else _UNFOLDED_LIST):
            title = title if folded else f"{title} ({len(items):,})"
            return f"<details><summary><b>{title}</b></summary>\n\n{body}\n\n</details>"
        return f"**{title}**\n\n{body}" if not header else body

    def _topic(self, entry: Entry, in_table: bool = False) -> str:
        return f"[{prose(entry.topic, 120, in_table) or '(no topic)'}]({self.url_of(entry.path)})"

    def _place(self, path: str, line: int) -> str:
        name = shortened(mask(path).rpartition("/")[2], 100)
        return f"[{code(f'{name}:{line}')}]({self.url_of(path)}?plain=1#L{line})"

    def _added(self) -> str:
        def row(entry: Entry) -> str:
            said = [prose(entry.lesson, in_table=True)]
            said += [f"*Similar to* {self._topic(other, True)}" for other in entry.similar]
            by = " · ".join(prose(each, 40, True) for each in (entry.author, entry.category) if each)
            name = self._topic(entry, True) + (f"<br><sub>{by}</sub>" if by else "")
            return f"| {name} | {'<br>'.join(filter(None, said))} |"

        return self._section(
            "New learnings", self.summary.added, row, header="| New learning | Lesson |\n| --- | --- |"
        )

    def _finding(self, finding: Finding) -> str:
        # A file of an earlier commit may not exist at the head.
        where = (
            code(f"{finding.path}:{finding.line}")
            if finding.commit
            else self._place(finding.path, finding.line)
        )
        advice = f" — {prose(finding.help)}" if finding.help else ""
        return f"- {where} {prose(finding.message)}{advice} ({code(finding.rule)})"

    def _notice(self, notice: Notice) -> str:
        if not notice.line:
            return f"- {prose(mask(notice.message), 600)}"
        return f"- {self._place(notice.path, notice.line)} {notice.message}"

    def _stale(self, entry: Entry) -> str:
        return f"- {self._topic(entry)}: {prose(mask(entry.note))}"

    def _changed(self, entry: Entry) -> str:
        name = code(mask(entry.path)) if entry.note == "deleted" else self._topic(entry)
        return f"- {entry.note.capitalize()}: {name}"

    def _related(self, entry: Entry) -> str:
        said = f": {prose(entry.lesson)}" if entry.lesson else ""
        return f"- {self._topic(entry)} ({code(mask(entry.note))}){said}"

    def _proposal(self, proposal: Proposal) -> str:
        return proposal_section(proposal, self._topic(Entry(proposal.path, proposal.topic))) + "\n"


def _fix_hint(findings: list[Finding]) -> str:
    fixable = sum(finding.fix == "safe" for finding in findings)
    return f"`learning-lint check --fix` repairs {fixable:,} of these." if fixable else ""
