"""Rules that keep learnings and the rules promoted from them in step."""

import re
from collections.abc import Iterator
from functools import lru_cache

from learning_hooks.check.rules.rule import Group, Subject, Violation
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.light_typing import TYPE_CHECKING
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.schema import RETIRED_STATUSES

if TYPE_CHECKING:
    from learning_hooks.agents.markers import Promoted

IN_LEARNINGS = Group("promotion", shows="frontmatter")
IN_INSTRUCTIONS = Group("promotion", shows="instructions", reads="instructions")
_PASSAGE_BREAK = r"\n(?=[ \t]*+(?:\r?\n|[-*+#|]|\d+\. ))"
_RULE = "\n- Cap retries at three."


@IN_LEARNINGS.rule(
    "missing-target",
    "warning",
    "`promoted_to` names a file that the repository does not have.",
    why="The learning looks promoted, so it is never proposed, yet no agent loads it.",
    bad="promoted_to: RULES.md",
    good="promoted_to: null",
)
def missing_target(subject: Subject) -> Iterator[Violation]:
    for target in subject.learning.promoted_to if "promoted_to" in subject.fields else ():
        path = target.partition("#")[0].strip()
        # Those of one user or one checkout are not in anybody else's.
        if (
            not path.startswith(("~", "/"))
            and ":" not in path
            and not path.endswith(".local.md")
            and not subject.tree.exists(path)
        ):
            node = subject.fields["promoted_to"].value
            advice = "correct it, or clear it with `learning-lint promote --undo`"
            yield Violation(
                f"`promoted_to` names {target}, which does not exist", (node.start, node.end), advice
            )


@IN_LEARNINGS.rule(
    "lost-rule",
    "warning",
    "The file that `promoted_to` names no longer holds the rule.",
    why="A generator or an edit took it out. The learning looks promoted, so it is never proposed.",
    bad="promoted_to: AGENTS.md",
    good="promoted_to: null",
)
def lost_rule(subject: Subject) -> Iterator[Violation]:
    learning = subject.learning
    for target in learning.promoted_to if "promoted_to" in subject.fields else ():
        from learning_hooks.agents import instructions
        from learning_hooks.agents.agent import readable_instructions
        from learning_hooks.agents.markers import names_in_a_marker

        is_ours = instructions.scope_of(target) == "repository" and target.lower().endswith((".md", ".mdc"))
        document = readable_instructions(subject.tree, target) if is_ours else None
        if not document or names_in_a_marker(document.text, learning.path) or _tells_of(document, learning):
            continue
        advice = f"`learning-lint promote {learning.path} --force` adds it again, and --undo clears the key"
        if notice := instructions.generated(subject.tree, target):
            advice = f"the file is generated; --undo, then promote --to {notice.source or 'its source'}"
        node = subject.fields["promoted_to"].value
        yield Violation(f"{target} does not hold this learning's rule", (node.start, node.end), advice)


def _tells_of(document: Document, learning: Learning) -> bool:
    """Whether a passage may be the rule as a person worded it, or links to the learning."""
    from learning_hooks.prose.terms import terms

    if learning.path.rpartition("/")[2].removesuffix(".md") in document.text:
        return True
    words = " ".join(re.findall(r"\w+", f"{learning.rule} {learning.document.body}"))
    if any(each.count(" ") > 2 and each in words for each in _passage_words(document.text)):
        return True
    subjects = [set(terms(each)) for each in (learning.topic, learning.rule)]
    whole = set(terms(learning.document.body))
    for said in _passage_terms(document.text):
        if any(len(said & each) > len(each) / 2 for each in subjects):
            return True
        if len(said) >= 3 and len(said & whole) >= 0.8 * len(said) and any(said & each for each in subjects):
            return True
    return False


@lru_cache(maxsize=8)
def _passage_terms(text: str) -> list[set[str]]:
    from learning_hooks.prose.terms import terms

    return [set(terms(each)) for each in re.split(_PASSAGE_BREAK, text)]


@lru_cache(maxsize=8)
def _passage_words(text: str) -> list[str]:
    return [" ".join(re.findall(r"\w+", each)) for each in re.split(_PASSAGE_BREAK, text)]


@IN_INSTRUCTIONS.rule(
    "drifted-rule",
    "warning",
    "A promoted rule's learning is gone, retired or changed since.",
    why="Agents go on obeying a rule whose reason no longer holds.",
    bad="<!-- learning-lint: promoted thoughts/shared/learnings/2026-03-19-ana-deleted.md 5d1c7a:90e4b2 -->"
    + _RULE,
    good=_RULE.strip(),
)
def drifted_rule(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.markers import find_promoted

    for promoted in find_promoted(subject.document):
        path, span = promoted.marker.path, (promoted.start, promoted.marker_end)
        command = f"`learning-lint promote {path}"
        if state := _drift(subject, promoted):
            refresh = state.startswith(("has changed", "does not"))
            advice = (
                "` rewrites the rule; --text keeps your wording" if refresh else " --undo` takes the rule out"
            )
            advice += "; if the learning was only renamed, promote it by its new path" * (state == "is gone")
            yield Violation(f"this rule's learning, {path}, {state}", span, command + advice)
        elif promoted.item == promoted.end and promoted.marker.added != "skill":
            advice = "` writes it again, and --undo removes the marker"
            yield Violation(f"the rule of {path} is missing below its marker", span, command + advice)


def _drift(subject: Subject, promoted: "Promoted") -> str | None:
    from learning_hooks.agents.markers import is_overwritten, is_unchanged

    marker = promoted.marker
    path, location = marker.path, subject.config.locate(marker.path)
    if path.startswith(("/", "~")) or ".." in path.split("/") or not subject.tree.exists(path):
        return "was archived" if location and subject.tree.exists(location.archived_path) else "is gone"
    if location is None:
        return None
    if location.archived:
        return "was archived"
    if newer := subject.superseded_by().get(path):
        return f"is superseded by {newer}"
    try:
        learning = Learning(location, Document.decode(subject.tree.read(path, LEARNING_BYTES)))
    except Unreadable:
        # Git holds only a pointer to a linked folder or a submodule.
        return "cannot be read" if subject.tree.spellings(path.rpartition("/")[0]) else None
    if successors := learning.read("superseded_by"):
        return f"is superseded by {successors[0]}"
    if (status := (learning.read("status") or "").lower()) in RETIRED_STATUSES:
        return f"is marked {status}"
    if not is_unchanged(marker, learning):
        return "has changed since"
    if is_overwritten(subject.document, promoted, learning):
        return "does not say what stands below its marker"
    return None if learning.promoted_to else "does not record the promotion"


@IN_INSTRUCTIONS.rule(
    "over-budget",
    "warning",
    "An instruction file is larger than its agent's budget, or than `promotion.max_lines`.",
    why="Every conversation loads it. The longer it is, the less of it is obeyed, and Codex cuts it off.",
    bad="(a CLAUDE.md of 300 lines)",
    good="(a CLAUDE.md of 150 lines, with the rest in scoped rules)",
)
def over_budget(subject: Subject) -> Iterator[Violation]:
    from learning_hooks.agents.instructions import usages
    from learning_hooks.agents.markers import find_promoted

    for usage in usages(subject.tree, subject.config, subject.location.path, subject.document)[:1]:
        if usage.is_over:
            used, (amount, unit) = usage.used, usage.budget
            advice = "shorten it, or " + (
                "put what matters first" if usage.is_cut else "set your own budget as `promotion.max_lines`"
            )
            if find_promoted(subject.document):
                advice = "`learning-lint review` lists any promoted rules that could be scoped or retired"
            limit = (
                f"but {usage.whose} reads only the first {amount:,}"
                if usage.is_cut
                else f"over the budget of {amount:,} for {usage.whose}"
            )
            yield Violation(f"{used:,} {unit}, {limit}", help=advice)
