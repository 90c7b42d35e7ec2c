"""One new or changed learning in the report: its title, its excerpt and its next step."""

import re
from functools import partial

from learning_hooks.promote.proposal import Promotion, PromotionState, promote_command_for, rule_command
from learning_hooks.prose.excerpt import EXCERPT_CHARACTERS
from learning_hooks.prose.quoting import Line, LineKind
from learning_hooks.prose.sharing_room import Part, letters_of
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.summary.boxes import name_files, render_box, state_rule
from learning_hooks.summary.contents import Entry
from learning_hooks.summary.escaping import code, code_block, prose
from learning_hooks.summary.links import Links
from learning_hooks.summary.rule_changes import RuleChange, RuleChangeKind


class Cards:
    def __init__(self, links: Links, rules: list[RuleChange], show_boxes: bool) -> None:
        """Without `show_boxes`, each box is replaced by the command that does the same."""
        self._links = links
        self._show_boxes = show_boxes
        self._told = {rule.path: rule.text for rule in rules if not rule.is_skill}
        self._undone = {rule.path for rule in rules if rule.change is RuleChangeKind.REMOVED}
        self._rendered: dict[tuple[Entry, bool], str] = {}

    def prepare(self, entries: list[Entry]) -> None:
        """Render these with their excerpts at once, so that the cores can share the work."""
        cards = map_on_all_cores(partial(self._render, with_excerpt=True), entries, "Writing")
        for entry, card in zip(entries, cards, strict=True):
            self._rendered[entry, True] = card

    def render(self, entry: Entry, with_excerpt: bool) -> str:
        key = (entry, with_excerpt)
        if key not in self._rendered:  # a report that is too long is rendered several times
            self._rendered[key] = self._render(entry, with_excerpt)
        return self._rendered[key]

    def has_news(self, entry: Entry) -> bool:
        """Say whether a changed learning has something to show that the report does not say elsewhere."""
        return bool(self._select_parts(entry)) or self._is_offered(entry)

    def _is_offered(self, entry: Entry) -> bool:
        """A rule that this very change takes out is not offered again."""
        if not entry.is_newly_promotable or entry.path in self._undone:
            return False
        return entry.promotion is not None and entry.promotion.is_on_offer

    def _render(self, entry: Entry, with_excerpt: bool) -> str:
        blocks = [self._render_title(entry)]
        if with_excerpt:
            blocks.append(render_excerpt(self._select_parts(entry)))
        if entry.similar:
            others = [self._links.to_learning(other.path, other.topic) for other in entry.similar]
            blocks.append(f"Similar to {' and '.join(others)}.")
        is_new = not entry.note
        if entry.promotion and (is_new or self._is_offered(entry)):
            blocks.append(self._render_next_step(entry.path, entry.promotion))
        return "\n\n".join(filter(None, blocks))

    def _render_title(self, entry: Entry) -> str:
        link = self._links.to_learning(entry.path, entry.topic)
        if entry.note:
            return f"#### {entry.note.capitalize()}: {link}"
        if not entry.author:
            return f"#### {link}"
        byline = " · ".join(prose(fact, 40) for fact in (entry.author, entry.category) if fact)
        return f"#### {link} <sub>{byline}</sub>"

    def _select_parts(self, entry: Entry) -> list[Part]:
        """Leave out each part that only repeats the title, or a rule that is in plain sight."""
        shown = [entry.topic, self._told.get(entry.path, "")]
        promotion = entry.promotion
        is_unfolded = promotion is not None and promotion.state is PromotionState.PROPOSED
        if promotion and is_unfolded and self._is_offered(entry) and promotion.kind != "skill":
            shown.append(promotion.text)
        said = [letters_of(text) for text in shown]
        return [part for part in entry.excerpt if letters_of(part.text) not in said]

    def _render_next_step(self, path: str, promotion: Promotion) -> str:
        match promotion.state:
            case PromotionState.PROPOSED:
                return self._render_offer(path, promotion)
            case PromotionState.DRAFT:
                offer = self._render_offer(path, promotion)
                return f"<details><summary>Draft rule to promote</summary>\n\n{offer}\n\n</details>"
            case PromotionState.SAID if promotion.line:
                return f"Already said in {name_files(promotion)}, line {promotion.line}."
            case PromotionState.SAID:
                return f"Already said in {name_files(promotion)}: it is {prose(promotion.detail)}."
            case PromotionState.PROMOTED:
                return f"Promoted to {name_files(promotion)}."
            case PromotionState.NEEDS_RULE if self._show_boxes:
                return "Add `rule:` to its frontmatter to get a box that promotes it."
            case PromotionState.NEEDS_RULE:
                return f"To promote it, add `rule:` to its frontmatter, or run {code(rule_command(path))}"
            case _:
                return f"Not offered as a rule: {prose(promotion.detail)}."

    def _render_offer(self, path: str, promotion: Promotion) -> str:
        if promotion.state is PromotionState.PROPOSED:
            remark = f"Why: {promotion.detail}."
        else:
            remark = f"{promotion.detail[:1].upper()}{promotion.detail[1:]}."
        small_print = f"<sub>{prose(remark, 600)}</sub>" if promotion.detail else ""
        if self._show_boxes:  # in a comment, a new line needs no `<br>`
            return f"{render_box(path, promotion)}\n  {small_print}".rstrip()
        command = code_block(promote_command_for(path, "--yes"), "sh")
        return f"Promote to {name_files(promotion)}{state_rule(promotion)}<br>{small_print}\n\n{command}"


def render_excerpt(parts: list[Part]) -> str:
    """Render an excerpt as one quotation."""
    text = "\n\n".join(map(_render_part, parts))
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _render_part(part: Part) -> str:
    blocks = []
    # Headings run in with the paragraph that follows them, which keeps the report short.
    run_in = [f"**{_render_heading(part.heading)}**"] if part.heading else []
    depth = 0
    for line in part.lines:
        if line.kind is LineKind.HEADING:
            run_in.append(f"*{_render_heading(line.text)}*")
            continue
        if line.kind is LineKind.TEXT:
            blocks.append(" ".join([*run_in, _render_text(line)]))
            run_in, depth = [], 0
            continue
        if run_in:
            # On a line of its own, a heading needs no full stop.
            blocks.append(re.sub(r"\.(\*+)$", r"\1", " ".join(run_in)))
            run_in, depth = [], 0
        if line.kind is LineKind.CODE:
            blocks.append(code_block(line.text))
            depth = 0
        elif depth == 0:
            blocks.append(f"{line.marker} {_render_text(line)}")
            depth = 1
        else:
            depth = min(line.depth, depth + 1)
            blocks[-1] += f"\n{'    ' * (depth - 1)}{line.marker} {_render_text(line)}"
    if part.is_cut and part.lines[-1].kind is not LineKind.CODE:
        blocks[-1] += " …"
    return "\n\n".join(blocks)


def _render_heading(heading: str) -> str:
    text = prose(heading.rstrip(":：. "), 200)
    return text if text.endswith(("?", "!", "。")) else f"{text}."


def _render_text(line: Line) -> str:
    return prose(line.text, 2 * EXCERPT_CHARACTERS)
