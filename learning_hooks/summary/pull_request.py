"""The pull request report in Markdown: the verdict first, detail folded, empty parts left out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.core.wording import counted, shortened
from learning_hooks.promote.proposal import (
    Promotion,
    PromotionState,
    Proposal,
    promote_command_for,
    rule_command,
)
from learning_hooks.search.reminders import Reminder, by_learning
from learning_hooks.search.staleness import Loss
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.boxes import name_files, render_box, render_rule, state_rule
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.escaping import code, fenced, join_with_and, prose

Item = TypeVar("Item")
_Titled = Entry | Reminder


def relative_url(path: str) -> str:
    return quote(mask(path), errors="replace")


def report(
    summary: Summary,
    url_of: Callable[[str], str] = relative_url,
    most_rows: int = 1000,
    most_bytes: int = 1_000_000,
    show_boxes: bool = False,
) -> str:
    """Render the report, with lists that shrink until the whole fits.

    Without `show_boxes`, each box is replaced by the command that does the same.
    """
    while True:
        text = _Report(summary, url_of, most_rows, show_boxes).text()
        if len(text.encode(errors="replace")) <= most_bytes or not most_rows:
            return text
        most_rows //= 2


def proposal_section(proposal: Proposal, link: str) -> str:
    """Describe one promotion in the body of the promotion pull request."""
    files = join_with_and([code(target) for target in proposal.targets])
    parts = [f"**{link}** as a {proposal.kind.replace('-', ' ')} in {files}"]
    if proposal.kind != "skill":
        parts.append(f"> {render_rule(proposal.text)}")
    parts.append(f"Why: {prose('; '.join(proposal.reasons), 600)}. Budget: {prose(proposal.budget)}.")
    return "\n\n".join(parts)


class _Report:
    def __init__(
        self, summary: Summary, url_of: Callable[[str], str], most_rows: int, show_boxes: bool
    ) -> None:
        self.summary, self.url_of, self.most_rows = summary, url_of, most_rows
        self.show_boxes = show_boxes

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
        most_unfolded: int = 5,
    ) -> str:
        if not items:
            return ""
        left_out = len(items) - self.most_rows
        rows = "\n".join(map(row, items[: self.most_rows]))
        body = "\n\n".join(filter(None, (rows, f"… and {left_out:,} more." if left_out > 0 else "", footer)))
        if folded or len(items) > most_unfolded:
            title = title if folded else f"{title} ({len(items):,})"
            return f"<details><summary><b>{title}</b></summary>\n\n{body}\n\n</details>"
        return f"**{title}**\n\n{body}"

    def _topic(self, of: _Titled, line: int = 0) -> str:
        url = self.url_of(of.path) + (f"?plain=1#L{line}" if line else "")
        return f"[{prose(of.topic, 120) or '(no topic)'}]({url})"

    def _place(self, path: str, line: int) -> str:
        name = shortened(mask(path).rpartition("/")[2], 100)
        return f"[{code(f'{name}:{line}')}]({self.url_of(path)}?plain=1#L{line})"

    def _added(self) -> str:
        added = self.summary.added
        parts = [self._learning(entry) for entry in added[: self.most_rows]]
        if len(added) > self.most_rows:
            parts.append(f"… and {len(added) - self.most_rows:,} more.")
        return "\n\n".join(parts)

    def _learning(self, entry: Entry) -> str:
        parts = [f"#### {self._topic(entry)}"]
        if entry.lesson:
            parts.append(f"> {prose(entry.lesson, 500)}")
        parts += [f"*Similar to* {self._topic(other)}" for other in entry.similar]
        if entry.promotion:
            parts.append(self._next_step(entry.path, entry.promotion))
        return "\n\n".join(parts)

    def _next_step(self, path: str, promotion: Promotion) -> str:
        match promotion.state:
            case PromotionState.PROPOSED:
                return self._offer(path, promotion)
            case PromotionState.DRAFT:
                return (
                    f"<details><summary>Draft rule</summary>\n\n{self._offer(path, promotion)}\n\n</details>"
                )
            case PromotionState.SAID if promotion.line:
                return f"Already said in {name_files(promotion)}, line {promotion.line}."
            case PromotionState.SAID:
                return f"Already said in {name_files(promotion)}: it is {prose(promotion.detail)}."
            case PromotionState.PROMOTED:
                return f"Promoted to {name_files(promotion)}."
            case PromotionState.NEEDS_RULE if self.show_boxes:
                return "Add `rule:` to its frontmatter to get a box that promotes it."
            case PromotionState.NEEDS_RULE:
                return f"To promote it, give it a rule: {code(rule_command(path))}"
            case _:
                return f"Not offered as a rule: {prose(promotion.detail)}."

    def _offer(self, path: str, promotion: Promotion) -> str:
        why = f"<sub>Why: {prose(promotion.detail, 600)}.</sub>"
        if self.show_boxes:
            return f"{render_box(path, promotion)}\n  <br>{why}"
        command = fenced(promote_command_for(path, "--yes"), "sh")
        return f"Promote to {name_files(promotion)}{state_rule(promotion)}<br>{why}\n\n{command}"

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
        places = join_with_and([self._place(each.file, each.line) for each in reminders])
        texts = join_with_and(list(dict.fromkeys(code(shortened(each.watched, 100)) for each in reminders)))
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
        names = join_with_and(list(map(gone, cause.losses)))
        opening = f"- This change {verb} {names}{held}, which {who} {rely} on:"
        return "\n  - ".join([opening, *places[: self.most_rows], *left_out])

    def _changed(self, entry: Entry) -> str:
        name = code(mask(entry.path)) if entry.note == "deleted" else self._topic(entry)
        line = f"- {entry.note.capitalize()}: {name}"
        if entry.promotion and entry.promotion.is_on_offer and entry.path in self._proposed_paths():
            return f"{line}\n\n{self._offer(entry.path, entry.promotion)}\n"
        return line

    def _proposed_paths(self) -> set[str]:
        return {proposal.path for proposal in self.summary.proposals}

    def _related(self, entry: Entry) -> str:
        return f"- {self._lesson(entry)}<br><sub>It {prose(mask(entry.note), 500)}.</sub>"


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


def _fix_hint(findings: list[Finding]) -> str:
    fixable = sum(finding.fix == "safe" for finding in findings)
    return f"`learning-lint check --fix` repairs {fixable:,} of these." if fixable else ""
