import pytest

from tests.check.reports import Reported, reported
from tests.notes import PATH, SHARED, note, path_of, rules


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2026-03-19-ana-node.js-v1.2.md", []),
        ("Notes.MD", ["invalid-name", "wrong-extension"]),
        ("2026-3-19-ana-x.md", ["invalid-name"]),
        ("2026-03-19.md", ["invalid-name"]),
        ("2026-13-01-ana-x.md", ["impossible-date"]),
        ("2026-03-19-ana-x.txt", ["wrong-extension"]),
        ("2026-03-19-ana-node-v1.2", ["wrong-extension"]),
        ("2026-03-19-ana--x.md", ["slug-style"]),
    ],
)
def test_names(name, expected):
    assert rules(note(), f"{SHARED}/{name}") == expected


def test_a_first_name_stands_for_the_author():
    assert rules(note(front="author: Ana Example")) == []


UNDATED = "---\ncategory: patterns\n---\n\nText.\n"


@pytest.mark.parametrize(
    ("rule", "name", "message", "new_name"),
    [
        ("invalid-name", "Retry Caps.md", "the name is not YYYY-MM-DD-slug.md", "retry-caps"),
        ("invalid-name", "19.3.2026_caps.md", "the name is not YYYY-MM-DD-slug.md", "caps"),
        ("invalid-name", "20260319.md", "the name is not YYYY-MM-DD-slug.md", "retry-limits"),
        ("impossible-date", "2026-19-03-a.md", "2026-19-03 in the name is not a day of the calendar", "a"),
        ("wrong-extension", "2026-03-19-a", 'the name lacks ".md"', "a"),
        ("wrong-extension", "2026-03-19-a.md.txt", 'the extension is ".txt", not ".md"', "a"),
        ("slug-style", "2026-03-19-priceCache_iOS.md", "the slug is not kebab-case", "price-cache-ios"),
        (
            "missing-author",
            "2026-03-19-caps.md",
            'the slug of a shared learning starts with its author, "ana"',
            "ana-caps",
        ),
    ],
)
def test_a_faulty_name_is_offered_a_better_one(rule, name, message, new_name):
    assert reported(rule, note(), f"{SHARED}/{name}") == [
        Reported(1, "", message, f"rename it to 2026-03-19-{new_name}.md", "unsafe")
    ]


@pytest.mark.parametrize(
    ("rule", "name", "text", "advice"),
    [
        ("invalid-name", "Retry Caps.md", UNDATED, "rename it to YYYY-MM-DD-retry-caps.md"),
        ("invalid-name", "20260319.md", note(topic='"?"'), "rename it to YYYY-MM-DD-slug.md"),
        ("impossible-date", "2026-19-03-a.md", UNDATED, "the order is year, month, day"),
        ("slug-style", "2026-03-19-+++.md", UNDATED, ""),
    ],
)
def test_no_name_is_made_up_where_a_part_of_it_is_unknown(rule, name, text, advice):
    [report] = reported(rule, text, f"{SHARED}/{name}")
    assert (report.help, report.fix) == (advice, None)


def test_a_new_name_is_never_one_that_windows_reserves():
    [report] = reported("wrong-extension", note(), f"{SHARED}/aux.txt")
    assert report.help == "rename it to learning-aux.md"


def test_a_slug_may_have_fifty_characters():
    assert rules(note(), path_of("a" * 50, "ana")) == []
    [report] = reported("long-slug", note(), path_of("a" * 51, "ana"))
    assert report.message == "the slug has 51 characters; the limit is 50"


def test_a_name_without_a_date_is_not_faulted_for_its_slug_too():
    assert rules(note(), f"{SHARED}/{'Long_' * 12}.md") == ["invalid-name"]


@pytest.mark.parametrize(
    ("author", "slug"),
    [("Ana Lee", "lee-caps"), ("Ana Lee", "analee-caps"), ("[bo, ana]", "ana-caps"), ("'?'", "caps")],
)
def test_any_name_of_any_author_may_start_the_slug(author, slug):
    assert rules(note(front=f"author: {author}"), f"{SHARED}/2026-03-19-{slug}.md") == []


def test_of_several_authors_the_first_is_put_in_the_name():
    [report] = reported("missing-author", note(front="author: [Bo Li, ana]"), f"{SHARED}/2026-03-19-caps.md")
    assert report.message == 'the slug of a shared learning starts with its author, "bo-li"'
    assert report.help == "rename it to 2026-03-19-bo-li-caps.md"


@pytest.mark.parametrize(
    ("written", "day"),
    [("2026-03-18", "2026-03-18"), ("2026-03-20", "2026-03-20"), ("2026-03-21T01:00:00Z", "2026-03-21")],
)
def test_only_a_timestamp_may_be_off_and_only_by_a_day(written, day):
    assert reported("date-mismatch", note(front=f"date: {written}")) == [
        Reported(5, written, f"`date` is {day}, but the name says 2026-03-19", "correct whichever is wrong")
    ]


@pytest.mark.parametrize(
    ("path", "objection", "advice"),
    [
        (f"{SHARED}/aux/a?/2026-03-19-ana-a.md", '"aux" is reserved for a device', "rename it"),
        (path_of("a", "ana."), '"ana." ends in a dot or a space', "rename it"),
        (
            path_of("a", "con"),
            '"con" is reserved for a device',
            'rename it to "con_", which stays the same person\'s folder',
        ),
    ],
)
def test_the_first_name_that_windows_refuses_is_reported(path, objection, advice):
    assert reported("windows-name", note(), path) == [
        Reported(1, "", f"Windows cannot check this file out, since {objection}", advice)
    ]


def test_a_path_outside_the_repository_need_not_suit_windows():
    assert reported("windows-name", note(), f"../aux/{PATH}") == []


@pytest.mark.parametrize(
    "twin", ["learnings/2026-03-19-ana-Retries.md", "Learnings/2026-03-19-ana-retries.md"]
)
def test_a_collision_names_the_other_file(folder, twin):
    folder.write(PATH, note())
    if folder.exists(PATH.upper()):
        pytest.skip("this file system cannot hold both names")
    folder.write(f"thoughts/shared/{twin}", note())
    assert reported("case-collision", note(), root=folder.root) == [
        Reported(1, "", f"the name differs only in case from {twin}", "rename or merge one of them")
    ]


def test_a_name_that_is_only_typed_in_another_case_collides_with_nothing(folder):
    folder.write(path_of("Retries"), note())
    assert reported("case-collision", note(), root=folder.root) == []
