"""The pull request report in Markdown: the verdict first, detail folded, empty parts left out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from learning_hooks.check.diagnostics import tally
from learning_hooks.check.finding import Finding, count_errors
from learning_hooks.core.wording import format_count, shorten
from learning_hooks.promote.proposal import PromotionState, Proposal
from learning_hooks.summary.boxes import render_rule
from learning_hooks.summary.cards import Cards
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.escaping import code, join_with_and, prose
from learning_hooks.summary.links import Links
from learning_hooks.summary.rule_changes import RuleChange, RuleChangeKind
from learning_hooks.summary.stale_section import advise_on, group_by_cause, render_cause
from learning_hooks.triggers.reminders import Reminder, group_by_learning

Item = TypeVar("Item")
_MOST_CARDS = 1000
_UNFOLDED_CARDS = 5


class _Limits(NamedTuple):
    rows: int  # of each list
    cards: int  # of the new learnings, and of the changed ones
    excerpts: int  # how many of those cards have theirs

    def shrink(self) -> "_Limits":
        """Give up later excerpts first, since a learning without a card cannot be promoted from here."""
        if self.excerpts > _UNFOLDED_CARDS:
            return self._replace(excerpts=self.excerpts * 3 // 4)
        return _Limits(self.rows * 3 // 4, self.cards * 3 // 4, self.excerpts)


def relative_url(path: str) -> str:
    return quote(path, errors="replace")


def report(
    summary: Summary,
    url_of: Callable[[str], str] = relative_url,
    most_rows: int = 1000,
    most_bytes: int = 1_000_000,
    show_boxes: bool = False,
) -> str:
    """Render the report, and shrink it until it fits.

    Without `show_boxes`, each box is replaced by the command that does the same.
    """
    links = Links(url_of)
    cards = Cards(links, summary.rules, show_boxes)
    most_cards = min(max(len(summary.added), len(summary.changed)), _MOST_CARDS)
    cards.prepare(_put_proposals_first(summary.added)[:most_cards])
    limits = _Limits(most_rows, most_cards, most_cards)
    while True:
        text = _Report(summary, links, cards, limits).render()
        if len(text.encode(errors="replace")) <= most_bytes or limits.shrink() == limits:
            return text
        limits = limits.shrink()


def proposal_section(proposal: Proposal, link: str) -> str:
    """Describe one promotion in the body of the promotion pull request."""
    files = join_with_and([code(target) for target in proposal.targets])
    parts = [f"**{link}** as a {proposal.kind.replace('-', ' ')} in {files}"]
    if proposal.kind != "skill":
        parts.append(f"> {render_rule(proposal.text)}")
    parts.append(f"Why: {prose('; '.join(proposal.reasons), 600)}. Budget: {prose(proposal.budget)}.")
    return "\n\n".join(parts)


class _Report:
    def __init__(self, summary: Summary, links: Links, cards: Cards, limits: _Limits) -> None:
        self._summary = summary
        self._links = links
        self._cards = cards
        self._limits = limits

    def render(self) -> str:
        summary = self._summary
        errors = [finding for finding in summary.findings if finding.severity == "error"]
        warnings = [finding for finding in summary.findings if finding.severity != "error"]
        reminders = group_by_learning(summary.reminders)
        rules = _group_rules(summary.rules)
        edited = [entry for entry in summary.changed if self._cards.has_news(entry)]
        parts = [
            _render_headline(summary),
            _section(
                "Fix before merging", errors, self._list(errors, self._render_finding, _fix_hint(errors))
            ),
            _section("Reminders", reminders, self._list(reminders, self._render_reminder), most_unfolded=10),
            _section("What agents are told", rules, self._list(rules, self._render_rule), most_unfolded=10),
            _section("Worth a look", summary.notices, self._list(summary.notices, self._render_notice)),
            self._render_stale(),
            self._render_cards(_put_proposals_first(summary.added), "new learning"),
            self._render_cards(edited, "changed learning"),
            self._render_other_changes(edited),
            _fold(
                format_count(len(warnings), "warning"),
                self._list(warnings, self._render_finding, _fix_hint(warnings)),
            ),
            self._render_related(),
            _render_personal(summary.personal),
        ]
        return "\n\n".join(filter(None, parts))

    def _list(self, items: Sequence[Item], render: Callable[[Item], str], footer: str = "") -> str:
        """Render as many rows as the limits allow, and count the rest."""
        if not items:
            return ""
        shown = items[: self._limits.rows]
        blocks = ["\n".join(map(render, shown)), _count_the_rest(len(items) - len(shown)), footer]
        return "\n\n".join(filter(None, blocks))

    def _render_cards(self, entries: list[Entry], noun: str) -> str:
        cards = []
        for index, entry in enumerate(entries[: self._limits.cards]):
            cards.append(self._cards.render(entry, with_excerpt=index < self._limits.excerpts))
        if len(cards) < len(entries):
            cards.append(_count_the_rest(len(entries) - len(cards)))
        if len(cards) <= _UNFOLDED_CARDS + 1:
            return "\n\n".join(cards)
        title = format_count(len(entries) - _UNFOLDED_CARDS, f"more {noun}")
        return "\n\n".join([*cards[:_UNFOLDED_CARDS], _fold(title, "\n\n".join(cards[_UNFOLDED_CARDS:]))])

    def _render_other_changes(self, with_cards: list[Entry]) -> str:
        """List the learnings that were removed, or changed in a way that nothing above shows."""
        shown = {entry.path for entry in with_cards}
        promoted = {rule.path for rule in self._summary.rules}
        entries = []
        for entry in self._summary.changed:
            is_only_promoted = entry.note == "changed" and entry.path in promoted
            if entry.path not in shown and not is_only_promoted:
                entries.append(entry)
        entries += self._summary.removed
        noun = "other learning" if with_cards else "learning"
        title = f"{format_count(len(entries), noun)} changed or removed"
        return _fold(title, self._list(entries, self._render_other_change))

    def _render_other_change(self, entry: Entry) -> str:
        if entry.note == "deleted":
            return f"- Deleted: {code(entry.path)}"
        return f"- {entry.note.capitalize()}: {self._links.to_learning(entry.path, entry.topic)}"

    def _render_rule(self, in_each_file: list[RuleChange]) -> str:
        rule = in_each_file[0]
        opening = f"- {join_with_and([code(same.file) for same in in_each_file])}, {rule.change.value}"
        if rule.is_skill:
            return f"{opening}: the skill made from {code(rule.path)}"
        if rule.change is RuleChangeKind.REWORDED:
            return f"{opening}: {render_rule(rule.text)}<br>Before: {render_rule(rule.before)}"
        return f"{opening}: {render_rule(rule.text or rule.before)}"

    def _render_finding(self, finding: Finding) -> str:
        if finding.commit:  # a file of an earlier commit may not exist at the head
            place = code(f"{finding.path}:{finding.line}")
        else:
            place = self._links.to_line(finding.path, finding.line)
        advice = f" — {prose(finding.help)}" if finding.help else ""
        return f"- {place} {prose(finding.message)}{advice} ({code(finding.rule)})"

    def _render_notice(self, notice: Notice) -> str:
        if not notice.line:
            return f"- {prose(notice.message, 600)}"
        return f"- {self._links.to_line(notice.path, notice.line)} {notice.message}"

    def _render_reminder(self, reminders: list[Reminder]) -> str:
        """Render one learning's reminders: where the change meets its triggers, and then its lesson."""
        causes = []
        watched = [reminder for reminder in reminders if reminder.watched]
        if watched:
            causes.append(self._render_cause(watched, "add"))
        anchored = [reminder for reminder in reminders if reminder.definition]
        if anchored:
            causes.append(self._render_cause(anchored, "change"))
        return f"- {'; '.join(causes)}. See {self._render_lesson(reminders[0])}"

    def _render_cause(self, reminders: list[Reminder], verb: str) -> str:
        places = join_with_and([self._links.to_line(reminder.file, reminder.line) for reminder in reminders])
        texts = dict.fromkeys(reminder.watched or reminder.definition for reminder in reminders)
        if len(reminders) == 1:
            verb += "s"
        return f"{places} {verb} {join_with_and([code(shorten(text, 100)) for text in texts])}"

    def _render_lesson(self, learning: Entry | Reminder) -> str:
        link = self._links.to_learning(learning.path, learning.topic)
        return f"{link}: {prose(learning.lesson, 500)}" if learning.lesson else link

    def _render_stale(self) -> str:
        causes = group_by_cause(self._summary.stale)
        rows = self._list(
            causes, lambda cause: render_cause(cause, self._links, self._limits.rows), advise_on(causes)
        )
        return _section("Made stale by this change", causes, rows)

    def _render_related(self) -> str:
        guesses = [entry for entry in self._summary.related if entry.tie != "anchor"]
        return _fold("May be related", self._list(guesses, self._render_related_learning))

    def _render_related_learning(self, entry: Entry) -> str:
        return f"- {self._render_lesson(entry)}<br><sub>It {prose(entry.note, 500)}.</sub>"


def _render_headline(summary: Summary) -> str:
    facts = []
    if summary.reminders:
        facts.append(format_count(len(summary.reminders), "reminder"))
    counts = {
        "new": len(summary.added),
        "changed": len(summary.changed),
        "removed": len(summary.removed),
        "personal": summary.personal,
        "excluded": summary.excluded,
        "made stale": len(summary.stale),
        "worth a look": len(summary.notices),
    }
    facts += [f"{count:,} {word}" for word, count in counts.items() if count]
    rule_changes = [group[0].change for group in _group_rules(summary.rules)]
    for kind in RuleChangeKind:
        if kind in rule_changes:
            facts.append(f"{format_count(rule_changes.count(kind), 'rule')} {kind.value}")
    alters_a_rule = any(kind is not RuleChangeKind.ADDED for kind in rule_changes)
    needs_a_look = any(
        (summary.findings, summary.watched_lines, summary.stale, summary.notices, alters_a_rule)
    )
    if summary.findings or (summary.checked and not needs_a_look):
        facts.insert(0, tally(summary.findings).lower())
    if count_errors(summary.findings):
        mark = "❌"
    elif needs_a_look:
        mark = "⚠️"
    else:
        mark = "✅"
    return f"### {mark} Learnings: {' · '.join(facts) or 'none changed'}"


def _group_rules(rules: list[RuleChange]) -> list[list[RuleChange]]:
    """Put together the copies of one rule that several agents' files hold."""
    groups: dict[RuleChange, list[RuleChange]] = {}
    for rule in rules:
        groups.setdefault(rule._replace(file=""), []).append(rule)
    return list(groups.values())


def _put_proposals_first(entries: list[Entry]) -> list[Entry]:
    """Reorder so many learnings that some are folded: those with a box to tick stay in sight."""
    if len(entries) <= _UNFOLDED_CARDS + 1:
        return entries

    def rank(entry: Entry) -> tuple[bool, bool]:
        state = entry.promotion.state if entry.promotion else None
        return state is not PromotionState.PROPOSED, state is not PromotionState.DRAFT

    return sorted(entries, key=rank)


def _section(title: str, items: Sequence[object], body: str, most_unfolded: int = 5) -> str:
    if not items:
        return ""
    if len(items) > most_unfolded:
        return _fold(f"{title} ({len(items):,})", body)
    return f"**{title}**\n\n{body}"


def _fold(title: str, body: str) -> str:
    if not body:
        return ""
    return f"<details><summary><b>{title}</b></summary>\n\n{body}\n\n</details>"


def _count_the_rest(count: int) -> str:
    return f"… and {count:,} more." if count else ""


def _render_personal(count: int) -> str:
    if not count:
        return ""
    verb = "is" if count == 1 else "are"
    return (
        f"<sub>{format_count(count, 'personal learning')} {verb} checked but not shown."
        " `learning-lint share PATH` moves one to the team's folder.</sub>"
    )


def _fix_hint(findings: list[Finding]) -> str:
    fixable = [finding for finding in findings if finding.fix == "safe"]
    return f"`learning-lint check --fix` repairs {len(fixable):,} of these." if fixable else ""
