import pytest

from learning_hooks.check.rules.suppressions import Form, find_suppressions
from learning_hooks.core.document import Document
from tests.notes import note, path_of, rules, token

IGNORE = "<!-- learning-lint: ignore[secrets] a revoked sample -->"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("{key} {ignore}\n{other}", ["credential"]),
        ("{ignore}\n\n```\nfirst\n\n{key}\n```\n\n{other}", ["credential"]),
        ("- a\n\n  {ignore}\n  {key}\n- {other}", ["credential"]),
        ("{ignore}\n<!-- learning-lint: ignore[broken-link] soon -->\n{key} [a](b.md)", []),
        ("`{ignore}` {key}", ["credential"]),
        ("{ignore}\n\nNothing.\n\n{key}", ["unused-suppression", "credential"]),
        ("{key} <!-- learning-lint: ignore[credential] -->", ["invalid-suppression"]),
    ],
)
def test_what_a_comment_covers(body, expected):
    assert rules(note(body.format(key=token(), other=token(1), ignore=IGNORE))) == expected


def test_in_frontmatter():
    front = f"# learning-lint: ignore[secrets] revoked\nx:\n  - {token()}\n"
    front += "y: 010 # learning-lint: ignore[retyped-value] octal\nz: 010"
    assert rules(note(front=front)) == ["retyped-value"]


def test_a_secret_in_the_name_cannot_be_excused():
    assert "credential" in rules(note(f"{token(1)} {IGNORE}"), path_of(token()))


def test_text_in_a_yaml_string_is_not_a_comment():
    assert rules(note(front="x: |\n  # learning-lint: ignore[retyped-value] no\ny: 010")) == ["retyped-value"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("```\nTOKEN={key}  # gitleaks:allow\n```", []),
        ("{key} <!-- gitleaks:allow -->\n{other}", ["credential"]),
        ("{key} <!-- pragma: allowlist secret -->", []),
        ("```\n# pragma: allowlist nextline secret\n{key}\n{other}\n```", ["credential"]),
        ("```\n# pragma: allowlist secret\n{key}\n```", ["credential"]),
        ("Do not put `# gitleaks:allow` beside {key}.", ["credential"]),
        ("```\nonly_the_other_scanner_minds = 1  # gitleaks:allow\n```", []),
    ],
)
def test_the_marks_of_other_scanners(body, expected):
    assert rules(note(body.format(key=token(), other=token(1)))) == expected


def test_a_pull_request_points_out_another_scanners_new_mark(repo):
    repo.write(path_of("old"), note(f"```\n{token()}  # gitleaks:allow\n```"))
    repo.branch()
    repo.write(path_of("old"), note(f"More.\n\n```\n{token()}  # gitleaks:allow\n```"))
    repo.write(path_of("new"), note(f"```\n{token(1)}  # pragma: allowlist secret\n```"))
    repo.commit()
    [notice] = repo.json("summary", "--base", "main")["notices"]
    assert (notice["path"], notice["line"]) == (path_of("new"), 9)
    assert "suppression" in notice["message"]


IN_HTML = "<!-- learning-lint: ignore[credential] revoked -->"
AFTER_HASH = "# learning-lint: ignore[credential] revoked"


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("One.\nTwo. <>\nThree.\n", ["Two. <>"]),
        ("<> One.\n\nTwo.\n", ["<> One."]),
        ("<>\nOne.\nTwo.\n\nThree.\n", ["<>\nOne.\nTwo."]),
        ("<>\n- a\n- b\n\nText.\n", ["<>\n- a\n- b"]),
        ("> <>\n> One.\n>\n> Two.\n", ["> <>\n> One."]),
        ("One.\n\n<>\n", ["<>"]),
        ("<>\n<>\nOne.\n", ["<>\n<>\nOne.", "<>\nOne."]),
        ("---\n§\na:\n  - x\n  - y\nb: z\n---\n", ["§\na:\n  - x\n  - y"]),
        ("---\n§\na: |\n  x\nb: z\n---\n", ["§\na: |\n  x"]),
        ("---\n§\na:\nb: z\n---\n", ["§\na:"]),
        ("---\na:\n  - x\n  §\n  - y\n  - z\n---\n", ["  §\n  - y"]),
        ("---\na: x\n§\n---\nText.\n", ["§"]),
        ("---\na: x\n---\n<>\nText.\n", ["<>\nText."]),
        ("```\n§\none\ntwo\n```\n\n<>\nText.\n", ["one", "<>\nText."]),
        ("```\n§\n```\n`a` <>\n", ["```", "`a` <>"]),
        ("Write `<>` there.\n", []),
        ("---\nrule: Write `<>` there.\n---\n", []),
    ],
)
def test_the_text_that_each_comment_covers(text, covered):
    def spell_out(short):
        return short.replace("<>", IN_HTML).replace("§", AFTER_HASH)

    document = Document(spell_out(text))
    spans = [suppression.covers for suppression in find_suppressions(document)]
    assert [document.text[start:end].rstrip() for start, end in spans] == list(map(spell_out, covered))


@pytest.mark.parametrize(
    ("text", "names", "reason", "form"),
    [
        (
            "<!-- learning-lint: ignore[ Home-Path,, name]: ours -->",
            ("home-path", "name"),
            "ours",
            Form.COMMENT,
        ),
        ("<!-- learning-lint: disable - ours -->", (), "ours", Form.COMMENT),
        ("a # learning-lint: ignore[name, secrets] ours", ("secrets",), "ours", Form.IN_CODE),
        ("---\na: b // learning-lint: ignore[name, secrets] ours\n---\n", ("secrets",), "ours", Form.IN_CODE),
        ("```\n<!-- learning-lint: ignore[name] ours -->\n```", (), "ours", Form.IN_CODE),
        ("a # gitleaks:allow", ("credential",), "", Form.OTHER_SCANNERS),
    ],
)
def test_outside_a_real_comment_only_leaks_can_be_named(text, names, reason, form):
    [suppression] = find_suppressions(Document(text))
    assert (suppression.names, suppression.reason, suppression.form) == (names, reason, form)


@pytest.mark.parametrize(
    ("reason", "missing", "allowed"),
    [
        ("old", "owner", True),
        ("old, see `notes`", "owner", True),
        ("only `team` knows why", "owner", True),
        ("old; only `team`", "", True),
        ("old; only `team`, `owner`", "team", True),
        ("old; only `team`, `owner`", "owner", True),
        ("old; only `team`, `owners`", "owner", False),
    ],
)
def test_a_reason_that_ends_in_a_list_excuses_only_what_it_lists(reason, missing, allowed):
    [suppression] = find_suppressions(Document(f"<!-- learning-lint: ignore[schema] {reason} -->"))
    assert suppression.allows(missing) is allowed
