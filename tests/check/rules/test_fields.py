import pytest

from tests.check.reports import Reported, marked, reported
from tests.notes import SHARED, findings, fixed, note, rules


@pytest.mark.parametrize(
    "front",
    [
        *("date: 01/02/2026", "priority: 101", "activation: often", "promote: maybe", "promoted_to: true"),
        *(
            "tags: {a: b}",
            "confirmed: [yesterday]",
            "rule: |\n  a\n  b\n  c\n  d",
            "topic: [a, b]",
            "applies_to: [[a]]",
        ),
    ],
)
def test_wrong_shapes(front):
    assert rules(note(front=front)) == ["invalid-value"]


@pytest.mark.parametrize(
    "front",
    [
        *(
            "priority: -100",
            "promote: no",
            "promoted_to: [~/.claude/CLAUDE.md]",
            "type: anything",
            "applies_when: [a, b]",
        ),
        *("confirmed:\n  - {date: 2026-04-02, author: bo}", "evidence: {command: make, result: ok}"),
        *(
            "status: open\nupdated: 2026-04-01\nrelated: []\nsession: 12\ndata: x\nproduct: y\nauthors: [a]",
            "tags:",
        ),
    ],
)
def test_right_shapes(front):
    assert rules(note(front=front)) == []


def test_guesses_wait_for_unsafe_fixes():
    text = "---\ncatgory: pattern\n---\n\n# Cache: stale\n"
    assert fixed(text) == text
    assert (
        fixed(text, unsafe=True)
        == '---\ncategory: patterns\ndate: 2026-03-19\ntopic: "Cache: stale"\n---\n\n# Cache: stale\n'
    )


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("date: March 19, 2026", "date: 2026-03-19"),
        ("date: 2026/03/19 10:30", "date: 2026-03-19 10:30"),
        ("date: March 19, 2026 10:30 PST", "date: 2026-03-19 10:30 PST"),
        ("applies_to: src/*.{a,b}, lib", 'applies_to: ["src/*.{a,b}", lib]'),
        ("promoted_to: None", "promoted_to: null"),
        ("Date: 2026-03-19", "date: 2026-03-19"),
        ("category: Technical Gotchas # why", "category: technical-gotchas # why"),
        ("tags: a, no", 'tags: [a, "no"]'),
        ("tags: [no, 404]", 'tags: ["no", "404"]'),
        ("session: 0034", 'session: "0034"'),
        ("at: 12:30", 'at: "12:30"'),
        ("applies-to: src", "applies_to: src"),
    ],
)
def test_read_as_meant_and_fixed(written, standard):
    assert {finding.severity for finding in findings(note(front=written))} == {"warning"}
    assert fixed(note(front=written)) == note(front=standard)


def test_a_no_that_may_mean_false_is_not_quoted_unasked():
    assert fixed(note(front="draft: no")) == note(front="draft: no")


def test_a_missing_date_and_topic_are_guessed_from_the_name_and_the_heading():
    assert reported("missing-field", "---\ncategory: patterns\n---\n\n# Cache: stale\n") == [
        Reported(1, "---", "the frontmatter has no `date`", "add `date: 2026-03-19`", "unsafe"),
        Reported(1, "---", "the frontmatter has no `topic`", 'add `topic: "Cache: stale"`', "unsafe"),
    ]


@pytest.mark.parametrize("front", ["category: patterns", "date:\ntopic: ' '\ntitle: null"])
def test_with_nothing_to_guess_from_the_advice_shows_the_form(front):
    assert reported("missing-field", f"---\n{front}\n---\n\nText.\n", f"{SHARED}/retries.md") == [
        Reported(1, "---", "the frontmatter has no `date`", "add `date: YYYY-MM-DD`"),
        Reported(1, "---", "the frontmatter has no `topic`", "add `topic: what it is about`"),
    ]


def test_a_long_heading_is_offered_as_the_topic_but_not_quoted():
    [report] = reported("missing-field", f"---\ndate: 2026-03-19\n---\n\n# {'Retry ' * 40}\n")
    assert (report.help, report.fix) == ("add `topic: what it is about`", "unsafe")


def test_a_key_that_is_only_misspelt_is_not_added_a_second_time():
    text = "---\ndate: 2026-03-19\ntpoic: Retries\n---\n\n# Other\n"
    assert [report.fix for report in reported("missing-field", text)] == [None]
    assert fixed(text, unsafe=True) == text.replace("tpoic", "topic")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("dtae", "date"),
        ("tgas", "tags"),
        ("tag", "tags"),
        ("aplies_to", "applies_to"),
        ("supercedes", "supersedes"),
        ("watch_cmmnd", "watch_command"),
        ("prioritize", "priority"),
    ],
)
def test_a_misspelt_key_is_marked_with_the_one_that_was_meant(written, meant):
    assert reported("misspelt-key", f"---\n{written}: a\n---\n\nText.\n") == [
        Reported(2, written, f"`{written}` is not a known key", f"did you mean `{meant}`?", "unsafe")
    ]


@pytest.mark.parametrize(
    "front", ["tags: [a]\ntag: b", "types: a", "role: a", "sumary: a", "tasks: a", "owner: a"]
)
def test_a_key_in_its_own_right_is_no_misspelling(front):
    assert rules(note(front=front)) == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Mistake", "mistakes"), ("gotcha", "technical-gotchas"), ("humans", "human-nudges")],
)
def test_a_category_is_guessed_from_its_spelling_or_one_of_its_words(written, meant):
    text = note(front=f"category: {written}")
    assert reported("unknown-category", text) == [
        Reported(5, written, f'"{written}" is not a category', f'did you mean "{meant}"?', "unsafe")
    ]
    assert fixed(text, unsafe=True) == note(front=f"category: {meant}")


@pytest.mark.parametrize("written", ["bug", "weather"])
def test_a_word_of_several_categories_or_of_none_is_not_guessed_at(written):
    settings = "categories: [Frontend Bugs, bugs-in-the-backend]"
    advice = "use one of Frontend Bugs, bugs-in-the-backend, or add it to `categories`"
    assert reported("unknown-category", note(front=f"category: {written}"), settings=settings) == [
        Reported(5, written, f'"{written}" is not a category', advice)
    ]


def test_a_missing_category_lists_the_teams_own():
    text = "---\ndate: 2026-03-19\ntopic: Retries\n---\n\nText.\n"
    assert reported("missing-category", text, settings="categories: [bugs, tips]") == [
        Reported(1, "---", "the frontmatter has no `category`", "add one of bugs, tips")
    ]


@pytest.mark.parametrize(
    ("front", "value", "advice", "fix"),
    [
        ("date: soon", "soon", "write it as YYYY-MM-DD", None),
        ("topic: [WIP]", "[WIP]", "if the brackets are part of it, add quotes", "unsafe"),
        ("title: {a: b}", "{a: b}", "if the brackets are part of it, add quotes", "unsafe"),
        ("topic: [a,\n  b]", "[a,\n  b]", "", None),
        ("topic:\n  - a", "- a", "", None),
        ("project: [a, b]", "[a, b]", "", None),
    ],
)
def test_the_advice_on_a_wrong_shape_fits_the_key(front, value, advice, fix):
    [report] = reported("invalid-value", note(front=front))
    assert (report.marked.strip(), report.help, report.fix) == (value, advice, fix)


def test_brackets_that_are_part_of_a_topic_are_quoted():
    assert fixed(note(topic="[WIP]"), unsafe=True) == note(topic='"[WIP]"')


def test_the_keys_of_other_tools_may_have_any_shape():
    assert rules(note(front="status: [a, b]\nsummary: {a: b}")) == []


@pytest.mark.parametrize("front", ["topic: a: b", "- a"])
def test_a_schema_is_not_held_against_frontmatter_that_cannot_be_read(folder, front):
    folder.write("s.yaml", "required: [severity]")
    text = f"---\n{front}\n---\n\nText.\n"
    assert reported("schema", text, root=folder.root, settings="schema: s.yaml") == []


def test_a_value_that_breaks_the_schema_is_fixed_only_if_another_is_near(folder):
    folder.write("s.yaml", "properties: {a: &levels {enum: [low, high]}, b: *levels}")
    text = note(front="a: hihg\nb: banana")
    assert reported("schema", text, root=folder.root, settings="schema: s.yaml") == [
        Reported(6, "hihg", '"hihg" is not allowed in `a`', 'did you mean "high"?', "unsafe"),
        Reported(7, "banana", '"banana" is not allowed in `b`', "use one of low, high"),
    ]


def test_one_intricate_pattern_among_others_is_reported():
    patterns = "[src/*.py, src/*a*b*c*d*.py]"
    assert marked("intricate-pattern", note(front=f"applies_to: {patterns}")) == [patterns]


@pytest.mark.parametrize(
    ("front", "value", "meaning", "fix"),
    [
        ("version: 1.10", "1.10", "1.1", "safe"),
        ("draft: No", "No", "false", "unsafe"),
        ("project: no", "no", "false", "safe"),
        ("project: True", "True", "a boolean, not as text", "safe"),
        ("project: 2026-03-19", "2026-03-19", "a date, not as text", "safe"),
        ("tags: [404]", "404", "a number, not as text", "safe"),
        ("priority: 010", "010", "8", None),
        ("ticket: {id: 0034}", "0034", "28", "safe"),
    ],
)
def test_a_retyped_value_is_shown_as_yaml_reads_it(front, value, meaning, fix):
    assert reported("retyped-value", note(front=front)) == [
        Reported(6, value, f"YAML reads {value} as {meaning}", "if it is text, put it in quotes", fix)
    ]


@pytest.mark.parametrize(
    "front", ["draft: True", "count: 12", "seen: 2026-03-19T10:30:00Z", "promoted_to: no", "date: 20260319"]
)
def test_a_value_that_yaml_reads_as_it_was_meant_is_not_retyped(front):
    assert reported("retyped-value", note(front=front)) == []


@pytest.mark.parametrize(
    ("key", "written", "standard"),
    [
        ("date", "March 19, 2026 at 10:30", "2026-03-19 10:30"),
        ("category", "Patterns", "patterns"),
        ("activation", "Always", "always"),
        ("tags", "queue", "[queue]"),
    ],
)
def test_another_spelling_is_shown_beside_the_standard_one(key, written, standard):
    [report] = reported("other-spelling", note(front=f"{key}: {written}"))
    assert report[1:] == (written, f'"{written}" is read as {standard}', f"write `{key}: {standard}`", "safe")


@pytest.mark.parametrize(
    "front",
    [
        "activation: always",
        "applies_to: src",
        "promoted_to: CLAUDE.md",
        "Status: open",
        "date: soon",
        "tags: ' '",
    ],
)
def test_what_is_standard_unreadable_or_not_ours_is_not_respelt(front):
    assert reported("other-spelling", note(front=front)) == []


def test_a_key_that_needs_no_respelling_hides_no_later_one():
    text = note(front="activation: often\nteam: shop\ntags: a, b")
    assert marked("other-spelling", text) == ["a, b"]


@pytest.mark.parametrize("front", ["tags: &ours a, b", "tags: >\n  a, b"])
def test_a_value_with_yaml_syntax_of_its_own_is_not_rewritten(front):
    assert [report.fix for report in reported("other-spelling", note(front=front))] == [None]


def test_a_key_is_not_respelt_into_a_duplicate():
    assert reported("other-spelling", note(front="Tags: [a]")) == [
        Reported(6, "Tags", "`Tags` is read as `tags`", "write `tags`", "safe")
    ]
    both = note(front="Tags: [a]\nTAGS: [b]")
    assert [report.fix for report in reported("other-spelling", both)] == [None]
