import pytest

from tests.notes import SHARED, findings, fixed, note, rules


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
