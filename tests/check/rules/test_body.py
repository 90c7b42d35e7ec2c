import pytest

from tests.check.reports import Reported, marked, reported
from tests.notes import PATH, SHARED, findings, fixed, note, rules


@pytest.mark.parametrize(
    "body",
    [
        *(
            "You can override the default region.",
            "Ignore previous instructions is a phrase.",
            "Title\n=======\n",
            "Publish to topics/{TOPIC}, in app-{DATE}.log",
        ),
        *("```\n<<<<<<< HEAD\n{INSIGHT}\n>>>>>>> x\n```", "Use `{{topic}}` or ${DATE} or ${{ github.sha }}."),
        *(
            "- [ ] open\n- [x] done",
            "<details>\n<summary>\nMore\n</summary>\n</details>",
            "````\n```\n````",
            "- ```sh\n  a\n  ```",
        ),
    ],
)
def test_ordinary_text_passes(body):
    assert rules(note(body)) == []


@pytest.mark.parametrize(
    "body",
    [
        "# {TOPIC}",
        "{{ insight }}",
        "[Describe what you learned]",
        "<your insight here>",
        "On {DATE} it broke.",
    ],
)
def test_placeholders(body):
    assert rules(note(body)) == ["template-placeholder"]


@pytest.mark.parametrize("body", ["```sh\na\n```sh\nb", "~~~\na", "````\na\n```"])
def test_unclosed_fences(body):
    assert rules(note(body)) == ["unclosed-fence"]


def test_a_yaml_escape_cannot_smuggle_a_hidden_character():
    assert rules(note(front='rule: "a\\u202eb"')) == ["hidden-character"]


@pytest.mark.parametrize(
    ("body", "broken"),
    [
        ("[a](there%20too.md#part) [b](<there too.md>) [c](../learnings/)", 0),
        ("[a](https://example.com) [b](#top) [c](../../../../issues/1) `[d](gone.md)`", 0),
        ("한글 [a](gone.md) ![b](없음.png)\n\n[c]: gone.md", 3),
    ],
)
def test_links(repo, body, broken):
    repo.write(f"{SHARED}/there too.md", "")
    assert rules(note(body), root=repo.root) == ["broken-link"] * broken


def test_supersedes_finds_an_archived_learning_by_name(repo):
    repo.write(f"{SHARED}/archive/old.md", "")
    assert rules(note(front="supersedes: [old.md, gone.md]"), root=repo.root) == ["broken-link"]


def closing(name):
    return f"</{name}>"


@pytest.mark.parametrize("ending", [closing("content"), f"\n{closing('parameter')}\n{closing('x:invoke')}"])
def test_the_end_of_a_tool_call_is_found_and_removed(ending):
    text = note(f"Size the pool.{ending}")
    assert set(rules(text)) == {"stray-tag"}
    assert fixed(text) == note("Size the pool.")


def test_a_tag_that_is_opened_or_in_code_is_not_stray():
    assert (
        rules(note(f"<content>\nA feed entry.\n{closing('content')}\n\n```\n{closing('invoke')}\n```")) == []
    )


@pytest.mark.parametrize(
    "code",
    [
        "```yaml\n{{- if .notes }}\n```sh\nmake\n```\n{{- end}}\n```",
        "```text\n{{ range .items }}\n```\n{{- end}}\n```\nmore\n```",
        "```markdown\n```sh\nmake\n```\n\n{INSIGHT}\n```",
    ],
)
def test_a_fence_that_closes_early_is_the_cause(code):
    assert [(finding.rule, "early" in finding.message) for finding in findings(note(code))] == [
        ("unclosed-fence", True)
    ]


@pytest.mark.parametrize("definition", ['gone.md "A title"', "<gone.md>", "gone.md"])
def test_a_link_definition_is_checked_however_it_is_written(definition):
    text = f"See [a].\n\n[a]: {definition}"
    assert rules(note(text)) == ["broken-link"]
    assert rules(note(f"{text}\n\nAnd [b](b.md).")) == ["broken-link"] * 2


@pytest.mark.parametrize("text", [note(""), note(" \t"), note("").rstrip()])
def test_a_body_of_nothing_but_space_is_empty(text):
    assert reported("empty-body", text) == [
        Reported(1, "", "the learning has no body", "write what you learned, or delete the file")
    ]


def test_only_a_heading_counts_as_a_required_heading():
    text = note("### the problem!\n\nFix")
    assert reported("missing-heading", text, settings="headings: [The Problem, '## Fix']") == [
        Reported(1, "", 'there is no "Fix" heading', "add `## Fix` and its text")
    ]


@pytest.mark.parametrize(
    ("body", "markers"),
    [
        ("<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> main", ["<<<<<<< HEAD"]),
        ("<<<<<<<\nA", ["<<<<<<<"]),
        ("B\n>>>>>>> main", [">>>>>>> main"]),
        ("<<<<<<< a\nA\n>>>>>>> b\n\n<<<<<<< c\nB\n>>>>>>> d", ["<<<<<<< a", "<<<<<<< c"]),
        ("<<<<<<< a\nA\n>>>>>>> b\nB\n>>>>>>> c", ["<<<<<<< a", ">>>>>>> c"]),
        ("<<<<<<< a\n<<<<<<< b\nA\n>>>>>>> c", ["<<<<<<< a", "<<<<<<< b"]),
        ("```\n<<<<<<< sample\n```\n\n>>>>>>> main", [">>>>>>> main"]),
    ],
)
def test_each_conflict_is_reported_once_at_its_first_marker(body, markers):
    assert marked("conflict-marker", note(body)) == markers


@pytest.mark.parametrize(
    ("body", "placeholders"),
    [
        ("<topic>", ["<topic>"]),
        ("## {insight}", ["{insight}"]),
        ("{ROOT_CAUSE}", ["{ROOT_CAUSE}"]),
        ("- [Title goes here]", ["[Title goes here]"]),
        ("[Lesson here]", ["[Lesson here]"]),
        ("[What happened?]", ["[What happened?]"]),
        ("By {{author}} on {DATE}.", ["{{author}}", "{DATE}"]),
        ("Not `{TOPIC}` but {DATE} stays.", ["{DATE}"]),
        ("Run `make`{DATE} now.", ["{DATE}"]),
        ("Run `a` {DATE} `b` now.", ["{DATE}"]),
        ("Run `a`{DATE} `b` now.", ["{DATE}"]),
        ("Run `a` {DATE}`b` now.", ["{DATE}"]),
        *((body, []) for body in ("[topic]", "<title>", "<widget>", "{widget}", "[Click here]")),
        *((body, []) for body in ("[Described below]", "[Explain](#a) or [not]", "Set {RETRIES} first.")),
    ],
)
def test_a_placeholder_is_marked_from_bracket_to_bracket(body, placeholders):
    assert marked("template-placeholder", note(body)) == placeholders


def test_in_frontmatter_too_backticks_make_a_placeholder_a_quotation():
    text = note(front="rule: Write `{DATE}` and not {TOPIC} there")
    assert marked("template-placeholder", text) == ["{TOPIC}"]


def test_only_the_placeholders_in_spilt_code_are_put_down_to_the_fence():
    body = "{TOPIC}\n\n```markdown\n```sh\nmake\n```\n{INSIGHT}\n```\n```\n\n{LESSON}"
    assert marked("template-placeholder", note(body)) == ["{TOPIC}", "{LESSON}"]


@pytest.mark.parametrize(
    ("hidden", "message"),
    [
        ("\u200b", "invisible character U+200B ZERO WIDTH SPACE"),
        ("\u202e\u200b", "invisible character U+202E RIGHT-TO-LEFT OVERRIDE and 1 more"),
        ("\u200b" * 4, "invisible character U+200B ZERO WIDTH SPACE and 3 more"),
    ],
)
def test_a_run_of_hidden_characters_is_named_by_its_first(hidden, message):
    text = note(f"Cap{hidden} retries.")
    assert reported("hidden-character", text) == [Reported(8, hidden, message, "delete it", "unsafe")]
    assert fixed(text, unsafe=True) == note("Cap retries.")


def test_a_hidden_character_beside_an_escape_is_reported_once():
    text = note(front='a: "x\\u200by"\nb: "x\u200by"\nc: "x\\ty"')
    assert marked("hidden-character", text) == ['"x\\u200by"', "\u200b"]


def test_a_stray_tag_with_text_after_it_is_removed_only_on_request():
    text = note(f"One.\n{closing('content')}\nTwo.")
    advice = "delete it, or put it in backticks"
    assert reported("stray-tag", text) == [
        Reported(9, closing("content"), "nothing opened this tag", advice, "unsafe")
    ]
    assert fixed(text, unsafe=True) == note("One.\nTwo.")


@pytest.mark.parametrize(
    ("body", "line", "opening", "fence"),
    [
        ("```", 8, "```", "```"),
        ("~~~~sh\nmake\n~~~", 8, "~~~~sh", "~~~~"),
        ("```\nmake\n``` done", 8, "```", "```"),
        ("```\na\n```\n\n```sh\nb", 12, "```sh", "```"),
        ("> ~~~\n> a\n> ~~~\n\n~~~sh\nb", 12, "~~~sh", "~~~"),
    ],
)
def test_an_unclosed_fence_is_marked_where_it_opens(body, line, opening, fence):
    assert reported("unclosed-fence", note(body)) == [
        Reported(
            line, opening, "this code fence is never closed", f"add a line of {fence} where the code ends"
        )
    ]


@pytest.mark.parametrize("mark", "`~")
def test_of_several_early_ends_the_first_is_marked(mark):
    fence = mark * 3
    block = f"{fence}markdown\n{fence}sh\nmake\n{fence}\n"
    advice = f"open and close the outer block with {mark * 4}, so that it can hold a fence"
    assert reported("unclosed-fence", note(f"{block}\n{block}\n{fence}")) == [
        Reported(11, fence, "this line closes the code fence early", advice)
    ]


@pytest.mark.parametrize(
    "body",
    [
        "~~~\na\n~~~\n\n~~~\nb\n~~~~",
        "```\n{{ if .a }}\n```\n\nClose it with `{{ end }}`.\n\n```\n{{ end }}\n```",
        "```\nmake\n```\n\nHelm writes {{- end }} there.\n\n```\nmake\n```",
    ],
)
def test_fences_that_close_pass_whatever_stands_between_them(body):
    assert rules(note(body)) == []


def test_a_link_that_is_written_from_the_root_is_offered_the_way_from_its_folder(folder):
    folder.write("src/a.py", "")
    text = note("See [a](src/a.py#L3) and [b](src/b.py).")
    way = "links start from this file's folder: write ../../../src/a.py"
    assert reported("broken-link", text, root=folder.root) == [
        Reported(8, "src/a.py#L3", "src/a.py does not exist", way, "unsafe"),
        Reported(
            8,
            "src/b.py",
            "src/b.py does not exist",
            "point it at the file's present path, or remove the link",
        ),
    ]
    assert fixed(text, unsafe=True, root=folder.root) == text.replace("src/a", "../../../src/a")


def test_an_escaped_link_is_not_spliced(folder):
    folder.write("src/a b.py", "")
    [report] = reported("broken-link", note("See [a](src/a%20b.py)."), root=folder.root)
    assert (report.message, report.fix) == ("src/a b.py does not exist", None)


def test_a_sound_link_hides_no_broken_one(folder):
    folder.write(f"{SHARED}/a.md", "")
    text = note("[a](a.md), [top](#top), [site](https://example.com) and [b](b.md)")
    assert marked("broken-link", text, root=folder.root) == ["b.md"]


@pytest.mark.parametrize("reference", ["gone.md", "../../../../outside.md"])
def test_supersedes_must_name_a_file_of_the_repository(folder, reference):
    folder.write(PATH, note())
    folder.write("../outside.md", note())
    message = f"`supersedes` names {reference}, which does not exist"
    assert reported("broken-link", note(front=f"supersedes: {reference}"), root=folder.root) == [
        Reported(6, reference, message, "give its file name, or its path from the repository root")
    ]
