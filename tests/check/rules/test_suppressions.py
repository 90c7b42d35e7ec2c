import pytest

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
