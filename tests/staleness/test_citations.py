import pytest

from learning_hooks.core.anchors import Anchor
from learning_hooks.staleness.citations import Citations
from learning_hooks.staleness.scripts import Runner, Script
from tests.notes import learning, note
from tests.staleness.losses import STORY

FILE = "src/seed.py"
SEED = Script(Runner.MAKE, "seed")
# From line 8 on: an order, a tale, a listing, and a path of an old commit.
MENTIONS = (
    f"Run `{FILE}`.\n\nIt was in `{FILE}`.\n\n```\ncat {FILE}\n```\n\nRun `git show 3fa9c21:x {FILE}@v1`.\n\n"
)


def cite(*arguments, **options):
    return Citations(learning(note(*arguments, **options)))


@pytest.mark.parametrize(
    ("citations", "lines"),
    [
        (cite(MENTIONS), [8, 10, 13]),
        (cite(MENTIONS + STORY), [8]),
        (Citations(learning(note(MENTIONS + STORY)), is_instruction_file=True), [8, 10, 13]),
        (cite(MENTIONS + STORY, topic=f"Why {FILE} stalls"), [4, 8, 10, 13]),
    ],
)
def test_only_a_long_learning_mentions_a_path_in_passing(citations, lines):
    assert citations.list_path_lines(FILE) == lines


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (f"Run `git checkout v1.2 -- {FILE}`.", []),
        (f"Run `git checkout v1.2 -- {FILE}`, then `python {FILE}`.", [8]),
        ("Run [it](../../../src/%73eed.py).", [8]),
    ],
)
def test_a_line_relies_on_a_path_unless_each_mention_is_of_an_old_commit(body, lines):
    assert cite(body).list_path_lines(FILE) == lines


@pytest.mark.parametrize("key", ["watch_for", "watch_command", "promoted_to"])
def test_what_is_watched_for_or_promoted_to_is_not_relied_on(key):
    citations = cite(f"Run `{FILE}`.", f"{key}:\n  - a/b.py\n  - {FILE}\nsee: {FILE}")
    assert citations.list_path_lines(FILE) == [9, 12]


@pytest.mark.parametrize(
    ("citations", "is_central"),
    [
        (cite(f"Run `{FILE}`."), True),
        (cite(STORY, topic=f"Why {FILE} stalls"), True),
        (cite(STORY, f"rule: Run {FILE} once."), True),
        (cite(STORY, f"applies_to: {FILE}"), True),
        (cite(f"{STORY}Run `{FILE}`."), False),
    ],
)
def test_a_path_is_central_to_a_short_learning_or_in_a_title_rule_or_scope(citations, is_central):
    assert citations.is_central(FILE) is is_central


def test_an_anchor_has_its_first_spelling_and_its_line_under_applies_to():
    front = "see: a.py#run\napplies_to:\n  - src/**\n  - a.py#run\n  - b.py::stop\n  - b.py#stop"
    assert cite(front=front).anchors == {
        Anchor("a.py", "run"): ("a.py#run", 9),
        Anchor("b.py", "stop"): ("b.py::stop", 10),
    }


def test_an_anchor_that_is_written_with_escapes_has_the_line_of_its_key():
    citations = cite("See a.py#run.", 'applies_to:\n  - "a.py\\x23run"')
    assert citations.anchors == {Anchor("a.py", "run"): ("a.py#run", 6)}


@pytest.mark.parametrize(
    ("story", "front", "lines"),
    [("", "", [8, 10]), (STORY, "", [8]), ("", "watch_command: '`make seed`'", [])],
)
def test_the_lines_that_tell_you_to_run_a_script(story, front, lines):
    citations = cite(f"Run `make seed`.\n\n`make seed` was slow.\n\n{story}", front)
    assert citations.list_script_lines(SEED) == lines


def test_in_a_code_block_only_the_functions_that_are_called_count_as_names():
    body = (
        "```\nrow_count = load_rows(queue.popJob())\nprint(row_count)\n```\n\nCall `load_rows` or `stopJob`."
    )
    assert cite(body).names == {"load_rows": [9, 13], "stopJob": [13]}


def test_a_name_that_is_watched_for_is_not_relied_on():
    citations = cite("Call `load_rows`, not `loadAll`.", "watch_for: loadAll(")
    assert citations.names == {"load_rows": [9]}
    assert citations.list_name_lines("loadAll") == []


@pytest.mark.parametrize(("story", "names"), [("", {"stopJob"}), (STORY, {"load_rows", "flush"})])
def test_the_central_names_of_a_long_learning_are_those_of_its_title_and_rule(story, names):
    citations = cite(f"{story}Call `stopJob`.", "rule: Always call flush() first.", "Why load_rows stalls")
    assert citations.central_names == names
