"""The pull request report in Markdown: the verdict first, detail folded, empty parts left out."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.wording import counted, shortened
from learning_hooks.promote.proposal import NeedsRule, Proposal, promote_command, rule_command
from learning_hooks.prose.sentences import split_bold_opening
from learning_hooks.repo.diff import unified_diff
from learning_hooks.search.reminders import Reminder, by_learning
from learning_hooks.search.staleness import Loss
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.contents import Entry, Notice, Summary

Item = TypeVar("Item")
_Titled = Entry | Reminder | Proposal | NeedsRule
_DIFF_LINES = 40
_MOST_IN_A_ROW = 5
# Words that GitHub would turn into a mention, a reference or a link. In code it leaves them alone.
_LIVE = r"@|#\d|(?i:gh-\d|://|www\.)|\b[0-9a-f]{7,40}\b"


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


def _quoted_rule(text: str) -> str:
    bold, rest = split_bold_opening(text)
    return f"> **{prose(bold.strip(), 200)}** {prose(rest, 500)}" if bold.strip() else f"> {prose(rest, 500)}"


def proposal_section(proposal: Proposal, link: str, with_command: bool = True) -> str:
    diff = unified_diff(proposal.changes[:1], context=0).split("\n")
    shown = [shortened(line, 600) if len(line) > 600 else line for line in diff[:_DIFF_LINES]]
    shown += [f" … and {counted(len(diff) - _DIFF_LINES, 'more line')}"] if len(diff) > _DIFF_LINES else []
    parts = [
        f"**{link}** as a {proposal.kind.replace('-', ' ')} in {_and(list(map(code, proposal.targets)))}",
        *(
            [] if proposal.kind == "skill" else [_quoted_rule(proposal.text)]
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
            self._section("Reminders", by_learning(summary.reminders), self._reminder, most_unfolded=10),
            self._section("Worth a look", summary.notices, self._notice),
            self._section(
                "Made stale by this change",
                _causes(summary.stale),
                self._stale,
                footer=_stale_hint(summary.stale),
            ),
            self._added(),
            self._section(
                counted(len(summary.proposals), "proposed promotion"),
                summary.proposals,
                self._proposal,
                folded=True,
            ),
            self._section(
                f"{counted(len(summary.needs_rule), 'learning')} worth a rule, once someone words it",
                summary.needs_rule,
                self._needs_rule,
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
        facts = [counted(len(summary.reminders), "reminder")] if summary.reminders else []
        facts += [f"{len(entries):,} {word}" for word, entries in counts.items() if entries]
        facts += [f"{len(summary.proposals)} to promote"] if summary.proposals else []
        facts += [f"{len(summary.notices):,} worth a look"] if summary.notices else []
        needs_a_look = summary.findings or summary.reminders or summary.stale or summary.notices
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
        most_unfolded: int = 5,
    ) -> str:
        if not items:
            return ""
        left_out = len(items) - self.most_rows
        rows = "\n".join([*filter(None, [header]), *map(row, items[: self.most_rows])])
        body = "\n\n".join(filter(None, (rows, f"… and {left_out:,} more." if left_out > 0 else "", footer)))
        if folded or len(items) > most_unfolded:
            title = title if folded else f"{title} ({len(items):,})"
            return f"<details><summary><b>{title}</b></summary>\n\n{body}\n\n</details>"
        return f"**{title}**\n\n{body}" if not header else body

    def _topic(self, of: _Titled, in_table: bool = False, line: int = 0) -> str:
        url = self.url_of(of.path) + (f"?plain=1#L{line}" if line else "")
        return f"[{prose(of.topic, 120, in_table) or '(no topic)'}]({url})"

    def _place(self, path: str, line: int) -> str:
        name = shortened(mask(path).rpartition("/")[2], 100)
        return f"[{code(f'{name}:{line}')}]({self.url_of(path)}?plain=1#L{line})"

    def _added(self) -> str:
        def by(entry: Entry, before: str) -> str:
            facts = (entry.author, "" if f"{entry.category}/" in entry.path else entry.category)
            said = " · ".join(prose(each, 40, True) for each in facts if each)
            return said and f"{before}<sub>{said}</sub>"

        def item(entry: Entry) -> str:
            similar = "".join(f"<br>*Similar to* {self._topic(other)}" for other in entry.similar)
            return f"- {self._lesson(entry)}{by(entry, ' ')}{similar}"

        def row(entry: Entry) -> str:
            said = [prose(entry.lesson, 500, in_table=True)]
            said += [f"*Similar to* {self._topic(other, True)}" for other in entry.similar]
            return f"| {self._topic(entry, True)}{by(entry, '<br>')} | {'<br>'.join(said)} |"

        added = self.summary.added
        if all(entry.lesson for entry in added):
            header = "| New learning | Lesson |\n| --- | --- |"
            return self._section("New learnings", added, row, header=header, most_unfolded=10)
        return self._section("New learnings", added, item, most_unfolded=10)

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

    def _reminder(self, reminders: list[Reminder]) -> str:
        first = reminders[0]
        places = _and([self._place(each.file, each.line) for each in reminders])
        texts = _and(list(dict.fromkeys(code(shortened(each.watched, 100)) for each in reminders)))
        adds = "adds" if len(reminders) == 1 else "add"
        return f"- {places} {adds} {texts}. See {self._lesson(first)}"

    def _lesson(self, of: Entry | Reminder) -> str:
        return self._topic(of) + (f": {prose(of.lesson, 500)}" if of.lesson else "")

    def _stale(self, cause: "_Cause") -> str:
        def gone(loss: Loss) -> str:
            to = f" (now {code(mask(loss.moved_to))})" if loss.moved_to else ""
            return code(mask(loss.name)) + to

        first, rules = cause.losses[0], cause.rules
        verb = "moves" if first.moved_to else "deletes" if first.kind == "file" else "removes"
        holders = {loss.held_by for loss in cause.losses}
        held = f" from {code(mask(first.held_by))}" if first.held_by and len(holders) == 1 else ""
        who = counted(len(cause.learnings), "learning")
        who += f" and {counted(len(rules), 'promoted rule')}" if rules else ""
        rely = "relies" if len(cause.learnings) + len(rules) == 1 else "rely"
        places = [f"{self._topic(entry, line=line)}, line {line}" for entry, line in cause.learnings]
        places += [self._place(*rule) for rule in rules]
        left_out = [f"… and {len(places) - self.most_rows:,} more."] * (len(places) > self.most_rows)
        opening = f"- This change {verb} {_and(list(map(gone, cause.losses)))}{held}, which {who} {rely} on:"
        return "\n  - ".join([opening, *places[: self.most_rows], *left_out])

    def _needs_rule(self, each: NeedsRule) -> str:
        return (
            f"- {self._topic(each)} ({prose('; '.join(each.reasons))}): {code(mask(rule_command(each.path)))}"
        )

    def _changed(self, entry: Entry) -> str:
        name = code(mask(entry.path)) if entry.note == "deleted" else self._topic(entry)
        return f"- {entry.note.capitalize()}: {name}"

    def _related(self, entry: Entry) -> str:
        return f"- {self._lesson(entry)}<br><sub>It {prose(mask(entry.note), 500)}.</sub>"

    def _proposal(self, proposal: Proposal) -> str:
        return proposal_section(proposal, self._topic(proposal)) + "\n"


class _Cause(NamedTuple):
    """Things that went the same way and that the same learnings rely on."""

    losses: list[Loss]
    learnings: list[tuple[Entry, int]]  # each with its first line that cites one of them
    rules: list[tuple[str, int]]


def _causes(stale: list[Entry]) -> list[_Cause]:
    by_name: dict[str, list[tuple[Entry, Loss]]] = {}
    for entry in stale:
        for loss in entry.losses:
            by_name.setdefault(loss.name, []).append((entry, loss))
    causes: dict[tuple[object, ...], _Cause] = {}
    for relying in by_name.values():
        loss = relying[0][1]
        key = (loss.kind, bool(loss.moved_to), *(entry.path for entry, _ in relying))
        cause = causes.setdefault(key, _Cause([], [(entry, each.line) for entry, each in relying], []))
        cause.losses.append(loss)
        cause.rules.extend(sorted({rule for _, each in relying for rule in each.rules} - set(cause.rules)))
    # A move is mended by a command, so it comes last.
    return sorted(causes.values(), key=lambda cause: (bool(cause.losses[0].moved_to), not cause.rules))


def _stale_hint(stale: list[Entry]) -> str:
    hints = {
        "`learning-lint review --fix` rewrites the paths that moved."
        if loss.moved_to
        else "Correct or archive each learning, or run `learning-lint review --keep PATH` if it still holds."
        for entry in stale
        for loss in entry.losses
    }
    return " ".join(sorted(hints))


def _and(items: list[str]) -> str:
    if len(items) > _MOST_IN_A_ROW:
        items = [*items[: _MOST_IN_A_ROW - 1], f"{len(items) - _MOST_IN_A_ROW + 1:,} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _fix_hint(findings: list[Finding]) -> str:
    fixable = sum(finding.fix == "safe" for finding in findings)
    return f"`learning-lint check --fix` repairs {fixable:,} of these." if fixable else ""


# Untrusted text must not ping, link, load an image or break a table.


def code(text: str, in_table: bool = False) -> str:
    text = _without_comments(one_line(text))
    fence = "`" * _fence_length(text)
    pad = " " if "`" in (text[:1], text[-1:]) else ""
    return f"{fence}{pad}{text}{pad}{fence}".replace("|", "\\|" if in_table else "|")


def prose(text: str, limit: int = 300, in_table: bool = False) -> str:
    """One line that keeps its code spans; everything else is literal."""
    pieces: list[tuple[str, bool]] = []
    for at, part in enumerate(re.split(r"(?<!`)`([^`]+)`(?!`)", one_line(shortened(text, limit)))):
        for piece in [part] if at % 2 else re.findall(r"\S+?(?=[.,;:!?)]*(?:\s|$))|\s+", part):
            is_code = bool(at % 2 or re.search(_LIVE, piece))
            if (
                pieces and pieces[-1][1] == is_code
            ):  # two code spans that touched would swap inside and outside
                piece = pieces.pop()[0] + piece
            pieces.append((piece, is_code))
    line = "".join(code(piece, in_table) if is_code else _literal(piece) for piece, is_code in pieces)
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _fence_length(text))
    return "\n".join(
        [fence + language, *(one_line(line.removesuffix("\r")) for line in text.split("\n")), fence]
    )


def _fence_length(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0) + 1


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:)", r"\\\g<0>", text)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _without_comments(text: str) -> str:
    # Harmless in code, but other tools find their comment by searching the raw text for a marker.
    return text.replace("<!--", "<! --")
