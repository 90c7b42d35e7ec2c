import pytest

from learning_hooks.core.edits import Change
from learning_hooks.promote.proposal import (
    NeedsRule,
    Promotion,
    PromotionState,
    Proposal,
    Shortlist,
    Skipped,
    promote_command_for,
    proposal_heading,
    shortlist_text,
)

FILES = ["CLAUDE.md", "AGENTS.md"]
RULE = Proposal(
    "a.md",
    "Retries",
    "scoped-rule",
    FILES[0],
    FILES,
    "Cap them.",
    ["one", "two"],
    "small",
    [Change("a.md", b"", b"x")],
)
SKILL = Proposal("b.md", "Releasing", "skill", "SKILL.md", ["SKILL.md"], "1. Tag.", ["three"], "free", [])
LACKING = NeedsRule("c.md", "Fonts", ["four", "five"])


@pytest.mark.parametrize(
    ("path", "typed"), [("a/b.md", "a/b.md"), ("a b.md", "'a b.md'"), ("-a.md", "./-a.md")]
)
def test_a_command_can_be_pasted_whatever_the_path(path, typed):
    assert promote_command_for(path, "--undo") == f"learning-lint promote {typed} --undo"


def test_a_shortlist_gives_proposals_then_obstacles_then_what_lacks_a_rule():
    assert shortlist_text(Shortlist([RULE, SKILL], [LACKING], [], ["it is full"])).split("\n\n") == [
        "1. Cap them.\n"
        "   as:  a scoped rule in CLAUDE.md, AGENTS.md (small)\n"
        "   why: one; two\n"
        "   learning-lint promote a.md --yes",
        "2. Releasing\n   as:  a skill in SKILL.md (free)\n   why: three\n"
        "   learning-lint promote b.md --yes",
        "Held back: it is full.",
        "These deserve a rule, but none of their sentences can stand as one:",
        '- Fonts\n  why: four; five\n  learning-lint promote c.md --rule "..."',
    ]


def test_a_proposal_that_is_applied_or_named_needs_no_command():
    text = shortlist_text(Shortlist([SKILL], [], [], []), is_applied=True)
    assert text == "1. Releasing\n   as:  a skill in SKILL.md (free)\n   why: three"
    assert proposal_heading(SKILL) == "Releasing\nas:  a skill in SKILL.md (free)\nwhy: three\n"


@pytest.mark.parametrize(
    ("obstacles", "text"),
    [
        ([], "Nothing is ready to promote. A learning can still be named: learning-lint promote PATH"),
        (["it is full"], "Held back: it is full."),
    ],
)
def test_nothing_is_ready_only_if_nothing_is_held_back(obstacles, text):
    assert shortlist_text(Shortlist([], [], [Skipped("a.md", "dismissed")], obstacles)) == text


def test_the_json_has_the_keys_of_the_manual():
    assert Shortlist([RULE], [LACKING], [Skipped("d.md", "dismissed")], ["it is full"]).as_json() == {
        "proposals": [
            {
                "path": "a.md",
                "topic": "Retries",
                "kind": "scoped-rule",
                "target": "CLAUDE.md",
                "targets": FILES,
                "text": "Cap them.",
                "reasons": ["one", "two"],
                "budget": "small",
            }
        ],
        "needs_rule": [
            {
                "path": "c.md",
                "topic": "Fonts",
                "reasons": ["four", "five"],
                "command": 'learning-lint promote c.md --rule "..."',
            }
        ],
        "skipped": [{"path": "d.md", "reason": "dismissed"}],
        "obstacles": ["it is full"],
    }


def test_only_a_proposal_or_a_draft_is_on_offer():
    assert [state.value for state in PromotionState if Promotion(state, "").is_on_offer] == [
        "proposed",
        "draft",
    ]
