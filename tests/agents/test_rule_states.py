import pytest

from learning_hooks.agents.digests import digest_learning, digest_rule
from learning_hooks.agents.markers import Added, Marker, find_promoted
from learning_hooks.agents.rule_states import (
    Judge,
    RuleState,
    TargetState,
    Verdict,
    compare_with_learning,
    find_promoted_learnings,
    judge_target,
)
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from tests.notes import PATH, SHARED, learning, note, path_of

RULE = "- Always cap retries at three.\n"
PROMOTED = "promoted_to: CLAUDE.md"
NOTE = note("Always cap retries at three.", PROMOTED)
OTHER_NOTE = note("Feed the lions early.", PROMOTED, "Lions")
NEW, THIRD = path_of("new"), path_of("third")


def marked(item=RULE, path=PATH, text=NOTE, **fields):
    return f"{Marker(path, digest_learning(learning(text)), digest_rule(RULE), **fields)}\n{item}"


def judge(tree_of, files, instructions=None, superseded_by=None):
    """The verdict on the first marker."""
    document = Document(instructions or marked())
    tree = tree_of({"CLAUDE.md": document.text} | files)
    return Judge(tree, Config(), lambda: superseded_by or {}).judge_marker(
        document, find_promoted(document)[0]
    )


@pytest.mark.parametrize(
    ("instructions", "text", "states"),
    [
        (marked(), NOTE, "IN_STEP"),
        (marked(""), NOTE.replace("three", "four"), "OUTDATED"),
        (marked(""), NOTE, "EMPTY"),
        (marked("- Never cap retries at three.\n"), NOTE, "OVERWRITTEN"),
        (marked("- Feed lions early.\n"), NOTE, "OVERWRITTEN"),
        (marked("- Feed lions early.\n", added=Added.SKILL), NOTE, "REWORDED"),
        (marked("- Three retries are enough.\n"), NOTE, "REWORDED"),
        (marked() * 2, NOTE, "IN_STEP DOUBLED"),
        (marked(), NOTE.replace("CLAUDE.md", "null"), "UNRECORDED"),
    ],
    ids=range(9),
)
def test_how_a_rule_stands_to_its_learning(instructions, text, states):
    document = Document(instructions)
    found = [
        compare_with_learning(document, promoted, learning(text)) for promoted in find_promoted(document)
    ]
    assert [state.name for state in found] == states.split()


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({PATH: NOTE}, Verdict(RuleState.IN_STEP)),
        ({PATH: b"\xff\x00\xff"}, Verdict(RuleState.UNREADABLE)),
        ({PATH: note(front="status: Superseded")}, Verdict(RuleState.RETIRED, "is marked superseded")),
        (
            {PATH: note(front="superseded_by: [a.md, b.md]")},
            Verdict(RuleState.RETIRED, "is superseded by a.md"),
        ),
        ({PATH.replace(SHARED, f"{SHARED}/archive"): NOTE}, Verdict(RuleState.RETIRED, "was archived")),
        ({}, Verdict(RuleState.GONE)),
    ],
)
def test_what_became_of_a_rules_learning(tree_of, files, verdict):
    assert judge(tree_of, files) == verdict


def test_a_newer_learning_retires_the_rule(tree_of):
    verdict = judge(tree_of, {PATH: NOTE}, superseded_by={PATH: NEW})
    assert verdict == Verdict(RuleState.RETIRED, f"is superseded by {NEW}")


@pytest.mark.parametrize(
    ("path", "state"),
    [("docs/a.md", RuleState.UNKNOWN), ("docs/b.md", RuleState.GONE), ("docs/../docs/a.md", RuleState.GONE)],
)
def test_a_marker_that_names_no_learnings_folder(tree_of, path, state):
    assert judge(tree_of, {"docs/a.md": NOTE}, marked(path=path)) == Verdict(state)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (NEW, NOTE),
        (PATH.replace(SHARED, f"{SHARED}/ops"), note("Wait longer.", PROMOTED)),
        (NEW, f"{NOTE}\nMore.\n"),
    ],
    ids=["digest", "file name", "words"],
)
def test_a_renamed_learning_is_traced_among_others_that_lack_a_rule(tree_of, path, text):
    assert judge(tree_of, {path: text, THIRD: OTHER_NOTE}) == Verdict(RuleState.RENAMED, path)


@pytest.mark.parametrize(
    ("files", "instructions", "verdict"),
    [
        ({NEW: OTHER_NOTE}, marked(), Verdict(RuleState.UNTRACED, NEW)),
        ({NEW: OTHER_NOTE}, marked(""), Verdict(RuleState.UNTRACED, NEW)),
        ({NEW: OTHER_NOTE.replace("CLAUDE", "AGENTS")}, marked(), Verdict(RuleState.GONE)),
        ({NEW: NOTE}, marked() + marked(path=NEW), Verdict(RuleState.GONE)),
        (
            {NEW: NOTE.replace("CLAUDE.md", "[CLAUDE.md, AGENTS.md]")},
            marked() + marked(path=NEW),
            Verdict(RuleState.GONE),
        ),
        ({NEW: NOTE.replace("CLAUDE.md", "ruff.toml")}, marked(), Verdict(RuleState.GONE)),
    ],
    ids=["rewritten", "no text", "another file", "has its rule", "has its rule here", "no instruction file"],
)
def test_only_a_learning_whose_rule_is_missing_here_may_be_the_same(tree_of, files, instructions, verdict):
    assert judge(tree_of, files, instructions) == verdict


def test_of_two_that_match_alike_neither_is_taken_for_the_renamed_one(tree_of):
    assert judge(tree_of, {NEW: NOTE, THIRD: NOTE}).state is RuleState.UNTRACED


def test_the_promoted_learnings_are_found_among_all_others(tree_of):
    files = {
        path_of("a"): NOTE.encode() + b"\xff\x00\xff",
        path_of("b"): note(front="promoted_to: null"),
        path_of("c"): note(front="promoted_to: []"),
        f"{SHARED}/a.json": NOTE,
        PATH: NOTE,
    }
    assert [each.path for each in find_promoted_learnings(tree_of(files), Config())] == [PATH]


@pytest.mark.parametrize(
    ("target", "files", "state"),
    [
        ("CLAUDE.md", {"CLAUDE.md": marked()}, TargetState.MARKED),
        ("CLAUDE.md", {"CLAUDE.md": "@a.md\n@b.md\n", "a.md": "", "b.md": marked()}, TargetState.MARKED),
        ("CLAUDE.md", {"CLAUDE.md": marked("", NEW)}, TargetState.MARKED),
        ("CLAUDE.md", {"CLAUDE.md": marked(RULE, NEW), NEW: NOTE}, TargetState.LOST),
        ("CLAUDE.md", {"CLAUDE.md": marked(RULE, NEW, OTHER_NOTE)}, TargetState.UNMARKED),
        ("CLAUDE.md", {}, TargetState.MISSING),
        ("CLAUDE.md#rules", {}, TargetState.MISSING),
        ("CLAUDE.md#rules", {"CLAUDE.md": ""}, TargetState.FOREIGN),
        ("ruff.toml", {"ruff.toml": ""}, TargetState.FOREIGN),
        ("CLAUDE.local.md", {}, TargetState.FOREIGN),
        ("https://example.com/a.md", {}, TargetState.FOREIGN),
    ],
)
def test_what_became_of_a_promotions_target(tree_of, target, files, state):
    assert judge_target(tree_of(files), learning(NOTE), target) is state


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("See 2026-03-19-ana-retries.", TargetState.UNMARKED),
        ("- Other.\n- or the queue floods", TargetState.UNMARKED),
        ("- the queue floods", TargetState.LOST),
        ("Mind the limits of each retry.", TargetState.UNMARKED),
        ("Mind the limits.\n\nLog each retry.", TargetState.LOST),
        ("A flooded queue: retry.", TargetState.UNMARKED),
        ("A flooded queue: sleep.", TargetState.LOST),
        ("A flooded queue of lions, zebras and goats: retry.", TargetState.LOST),
        ("Queue: retry.", TargetState.LOST),
    ],
)
def test_a_rule_without_its_marker_is_known_by_what_it_says(tree_of, text, state):
    promoted = learning(note("Sleep before a retry, or the queue floods.", PROMOTED))
    assert judge_target(tree_of({"CLAUDE.md": text}), promoted, "CLAUDE.md") is state
