import pytest

from learning_hooks.core.locations import thoughts_location
from learning_hooks.core.references import (
    LearningNames,
    cited_lines,
    find_subjects,
    is_identifier,
    names_in,
    quoted_identifiers,
    wikilinks,
)
from tests.notes import SHARED, learning, note


def test_cited_paths():
    body = "See `src/a.py:12`, [b](../../../lib/b.ts#L3), app/[id]/page.tsx and Makefile."
    body += " Not https://example.com/c.py or /etc/d."
    assert sorted(cited_lines(learning(note(body)))) == [
        "Makefile",
        "app/[id]/page.tsx",
        "lib/b.ts",
        "src/a.py",
    ]


def test_wikilinks_outside_code():
    assert wikilinks(learning(note("[[Queue|the queue]] and `[[not]]`"))) == ["Queue"]


def test_route_paths_are_citations():
    body = "`app/(shop)/cart/page.tsx` (see routes/$id.tsx)\nand (src/a.py), `[slug].tsx`, [b](src/b.py)."
    assert cited_lines(learning(note(body))) == {
        "app/(shop)/cart/page.tsx": [8],
        "routes/$id.tsx": [8],
        "src/a.py": [9],
        "[slug].tsx": [9],
        "src/b.py": [9],
    }


def test_quoted_identifiers():
    body = "Call `jobs.listActive()` or `sweep(now)`, notThis, `true`, `src/job_list.py` or `job_list.py`.\n"
    body += "`listActive` reads `MAX_JOBS`.\n\n```\nfenced_name()\n```"
    parsed = learning(note(body, "rule: Use `in_front`."))
    assert quoted_identifiers(parsed) == {
        "in_front": [6],
        "listActive": [9, 10],
        "sweep": [9],
        "MAX_JOBS": [10],
    }
    assert quoted_identifiers(parsed, blocks=True) == {"fenced_name": [13]}


OLD, NEW, ARCHIVED = f"{SHARED}/old.md", f"{SHARED}/ops/new.md", f"{SHARED}/archive/old.md"
ANAS, ANAS_OLD, BOS = (
    "thoughts/ana/learnings/a.md",
    "thoughts/ana/learnings/b.md",
    "thoughts/bo/learnings/c.md",
)
NAMES = LearningNames({path: thoughts_location(path) for path in (OLD, NEW, ARCHIVED, ANAS, ANAS_OLD, BOS)})


@pytest.mark.parametrize(
    ("holder", "reference", "path"),
    [
        (NEW, "[[old]]", OLD),
        (NEW, ARCHIVED, ARCHIVED),
        (NEW, "../archive/old.md", ARCHIVED),
        (NEW, "archive/old", ARCHIVED),
        (ANAS, "moved/old.md", OLD),
        (NEW, "new", None),
        (NEW, "gone", None),
    ],
)
def test_a_reference_means_another_learning_by_path_or_else_by_name(holder, reference, path):
    assert NAMES.resolve(thoughts_location(holder), reference) == path


@pytest.mark.parametrize(
    ("newer", "references", "superseded"),
    [
        (NEW, ["gone", "old", "c"], [OLD, BOS]),
        (ANAS, ["old", "b", "c"], [ANAS_OLD]),
        (ARCHIVED, ["new"], []),
        (NEW, [], []),
    ],
)
def test_an_archived_learning_supersedes_nothing_and_a_personal_one_only_its_owners(
    newer, references, superseded
):
    assert NAMES.superseded_by([(thoughts_location(newer), references)]) == dict.fromkeys(superseded, newer)


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("api.py and ./api.py\n\napi.py\napi.py api.py\napi.py api.py", {"api.py": [1, 3, 4, 5]}),
        (
            "See src/pay.py::refund, [src/bill.py], [src/cart.py and src/jobs/.",
            {"src/pay.py": [1], "src/bill.py": [1], "src/cart.py": [1], "src/jobs": [1]},
        ),
        ("See ../../../../outside.py.", {}),
        (
            "---\npromoted_to:\n  - CLAUDE.md\napplies_to: api.py\n---\nCLAUDE.md",
            {"api.py": [4], "CLAUDE.md": [6]},
        ),
        ("a/" * 200 + "bill.py " + "cart.py," * 1000, {}),
    ],
    ids=["repeats", "punctuation", "outside", "promoted", "vast"],
)
def test_each_line_that_cites_a_path_is_listed_once(text, cited):
    assert cited_lines(learning(text)) == cited


def test_a_code_span_may_hold_a_path_with_spaces():
    assert cited_lines(learning("See `docs/my notes.md`."))["docs/my notes.md"] == [1]


FILLER = "\n\nMuch more was tried." * 200


@pytest.mark.parametrize(
    ("body", "subjects"),
    [
        ("Edit src/api.py.", ["src/api.py"]),
        ("Edit the Makefile in src/jobs/.", ["Makefile"]),
        ("Edit src/api.py and bill.py.\nThen run api.py.", ["api.py", "src/api.py"]),
        ("Edit api.py, bill.py and cart.py.", ["api.py", "bill.py", "cart.py"]),
        ("Edit api.py, bill.py, cart.py, db.py, env.py and fee.py.", []),
        ("- src/api.py: the gateway\n- src/bill.py", []),
        ("- src/api.py: calls bill.py", ["bill.py"]),
        ("Edit api.py." + FILLER, []),
        ("Edit api.py.\n" * 3 + FILLER, ["api.py"]),
        ("# Why api.py is slow" + FILLER, ["api.py"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_learning_is_about_the_files_of_its_title_and_those_most_spoken_of(body, subjects):
    parsed = learning(body)
    assert find_subjects(parsed, cited_lines(parsed)) == subjects


@pytest.mark.parametrize(
    ("name", "is_one"),
    [
        ("listJobs", True),
        ("JobList", True),
        ("iOSapp", True),
        ("xRay", True),
        ("MAX_JOBS", True),
        ("Jobs", False),
        ("JOBS", False),
        ("_jobs", False),
    ],
)
def test_an_identifier_is_spelt_unlike_a_word(name, is_one):
    assert is_identifier(name) is is_one


def test_the_names_in_code_are_those_that_a_learning_could_quote():
    words = ["abc", "abcd", "a123", "4ever", "x" * 80, "y" * 81]
    assert names_in("(".join(words)) == {"abcd", "a123", "x" * 80}
