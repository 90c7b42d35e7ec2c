import pytest

from learning_hooks.promote.proposal import Promotion, PromotionState
from learning_hooks.prose.quoting import Line, LineKind
from learning_hooks.prose.sharing_room import Part
from learning_hooks.summary.boxes import render_box
from learning_hooks.summary.cards import Cards, render_excerpt
from learning_hooks.summary.contents import Entry
from learning_hooks.summary.links import Links
from learning_hooks.summary.rule_changes import RuleChange, RuleChangeKind

RULE = "Use grams."
TITLE = "#### [Weights](a.md)"
NEW = Entry("a.md", "Weights", is_newly_promotable=True)
PROPOSED = Promotion(PromotionState.PROPOSED, "it is a rule", RULE, ("CLAUDE.md",), kind="rule")
DRAFT = PROPOSED._replace(state=PromotionState.DRAFT, detail="check its wording")
ADDED = RuleChange("CLAUDE.md", "a.md", RuleChangeKind.ADDED, RULE, "")
BOX = render_box("a.md", PROPOSED)


def text(words):
    return Line(LineKind.TEXT, words)


def item(words, depth=1, marker="-"):
    return Line(LineKind.ITEM, words, depth, marker)


def heading(words):
    return Line(LineKind.HEADING, words)


def listing(words):
    return Line(LineKind.CODE, words)


def saying(*paragraphs):
    return tuple(Part("", (text(words),)) for words in paragraphs)


def cards(rules=(), show_boxes=True):
    return Cards(Links(str), list(rules), show_boxes)


def card(entry, **how):
    return cards(**how).render(entry, with_excerpt=True)


@pytest.mark.parametrize(
    ("facts", "title"),
    [
        ({"category": "patterns"}, TITLE),
        ({"author": "ana"}, f"{TITLE} <sub>ana</sub>"),
        ({"author": "@ana", "category": "patterns"}, f"{TITLE} <sub>`@ana` · patterns</sub>"),
        ({"author": "ana", "note": "renamed"}, "#### Renamed: [Weights](a.md)"),
    ],
)
def test_a_new_learning_has_a_byline_and_an_old_one_says_what_happened(facts, title):
    assert card(NEW._replace(**facts)) == title


def test_a_card_holds_the_excerpt_the_similar_learnings_and_the_box():
    similar = (Entry("b.md", "Scales"), Entry("c.md", "Units"))
    entry = NEW._replace(excerpt=saying("It drifts."), similar=similar, promotion=PROPOSED)
    rest = f"Similar to [Scales](b.md) and [Units](c.md).\n\n{BOX}\n  <sub>Why: it is a rule.</sub>"
    prepared = cards()
    prepared.prepare([entry])
    assert prepared.render(entry, with_excerpt=False) == f"{TITLE}\n\n{rest}"
    assert prepared.render(entry, with_excerpt=True) == f"{TITLE}\n\n> It drifts.\n\n{rest}"


@pytest.mark.parametrize(
    ("promotion", "step"),
    [
        (PROPOSED._replace(detail=""), BOX),
        (
            DRAFT,
            f"<details><summary>Draft rule to promote</summary>\n\n{BOX}\n"
            "  <sub>Check its wording.</sub>\n\n</details>",
        ),
        (PROPOSED._replace(state=PromotionState.SAID, line=3), "Already said in `CLAUDE.md`, line 3."),
        (
            PROPOSED._replace(state=PromotionState.SAID, detail="imported"),
            "Already said in `CLAUDE.md`: it is imported.",
        ),
        (PROPOSED._replace(state=PromotionState.PROMOTED), "Promoted to `CLAUDE.md`."),
        (
            Promotion(PromotionState.NEEDS_RULE, ""),
            "Add `rule:` to its frontmatter to get a box that promotes it.",
        ),
        (Promotion(PromotionState.WITHHELD, "dismissed"), "Not offered as a rule: dismissed."),
    ],
)
def test_a_new_learning_ends_in_its_next_step(promotion, step):
    assert card(NEW._replace(promotion=promotion)) == f"{TITLE}\n\n{step}"


@pytest.mark.parametrize(
    ("promotion", "step"),
    [
        (
            PROPOSED,
            "Promote to `CLAUDE.md`: Use grams.<br><sub>Why: it is a rule.</sub>\n\n"
            "```sh\nlearning-lint promote a.md --yes\n```",
        ),
        (
            Promotion(PromotionState.NEEDS_RULE, ""),
            'To promote it, add `rule:` to its frontmatter, or run `learning-lint promote a.md --rule "..."`',
        ),
    ],
)
def test_without_boxes_the_next_step_is_a_command(promotion, step):
    assert card(NEW._replace(promotion=promotion), show_boxes=False) == f"{TITLE}\n\n{step}"


@pytest.mark.parametrize(
    ("facts", "rules", "is_quoted"),
    [
        ({}, [], True),
        ({"topic": "use GRAMS"}, [], False),
        ({"promotion": PROPOSED}, [], False),
        ({"promotion": DRAFT}, [], True),
        ({"promotion": PROPOSED._replace(kind="skill")}, [], True),
        ({"promotion": PROPOSED, "note": "changed", "is_newly_promotable": False}, [], True),
        ({}, [ADDED], False),
        ({}, [ADDED._replace(is_skill=True)], True),
        ({}, [ADDED._replace(path="b.md")], True),
    ],
)
def test_a_sentence_is_quoted_unless_it_is_in_plain_sight(facts, rules, is_quoted):
    entry = NEW._replace(excerpt=saying(RULE), **facts)
    assert (f"> {RULE}" in card(entry, rules=rules)) is is_quoted


@pytest.mark.parametrize(
    ("facts", "rules", "is_offered"),
    [
        ({"promotion": PROPOSED}, [], True),
        ({"promotion": DRAFT}, [], True),
        ({"promotion": PROPOSED}, [ADDED._replace(change=RuleChangeKind.REMOVED)], False),
        ({"promotion": PROPOSED, "is_newly_promotable": False}, [], False),
        ({"promotion": Promotion(PromotionState.NEEDS_RULE, "")}, [], False),
        ({}, [], False),
    ],
)
def test_a_changed_learning_without_new_text_has_only_a_new_offer_to_show(facts, rules, is_offered):
    entry = NEW._replace(note="changed", **facts)
    assert cards(rules).has_news(entry) is is_offered
    assert (card(entry, rules=rules) != "#### Changed: [Weights](a.md)") is is_offered


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (Part("Fix:", (text("Oil it."), text("Wait."))), ["**Fix.** Oil it.", "", "Wait."]),
        (Part("Why?", (heading("Rust"), text("It rained."))), ["**Why?** *Rust.* It rained."]),
        (
            Part("Fix", (heading("Steps"), item("oil"), item("wait"))),
            ["**Fix.** *Steps*", "", "- oil", "- wait"],
        ),
        (Part("Fix", (listing("oil\n\nwait"),)), ["**Fix**", "", "```", "oil", "", "wait", "```"]),
        (
            Part("", (item("a", 1, "1."), item("b", 2), item("c", 3), item("d", 1, "2."))),
            ["1. a", "    - b", "        - c", "2. d"],
        ),
        (Part("", (item("a", 2), item("b", 4))), ["- a", "    - b"]),
        (Part("", (item("a"), text("b"), item("c", 2))), ["- a", "", "b", "", "- c"]),
        (Part("", (item("a"), listing("b"), item("c", 2))), ["- a", "", "```", "b", "```", "", "- c"]),
        (Part("", (item("a"), heading("B"), item("c", 2))), ["- a", "", "*B*", "", "- c"]),
        (
            Part("", (listing("a"), text("b"), item("c")), is_cut=True),
            ["```", "a", "```", "", "b", "", "- c …"],
        ),
        (Part("", (text("a"), listing("b")), is_cut=True), ["a", "", "```", "b", "```"]),
    ],
)
def test_an_excerpt_is_one_quotation_that_keeps_its_structure(part, expected):
    assert render_excerpt([part]).split("\n") == [f"> {line}" if line else ">" for line in expected]


def test_a_long_paragraph_of_an_excerpt_is_not_cut_again():
    paragraph = " ".join(["word"] * 200)
    assert render_excerpt(saying(paragraph, "End.")) == f"> {paragraph}\n>\n> End."
