from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.secrets.mask import Scan, mask
from learning_hooks.secrets.privacy import find_private_details
from learning_hooks.secrets.scan import UNSCANNED, Secret
from tests.notes import PATH, findings, note

from .made_up import OPAQUE, PASSWORDS, TOKEN, found

FRAGMENTS = [
    TOKEN,
    OPAQUE,
    *PASSWORDS,
    "password",
    "token",
    " is ",
    "://",
    "%41",
    "/home/",
    *(
        "密码是",
        "пароль",
        "mot de passe",
        "İ",
        "clé",
        "「",
        "a://u:",
        "/",
        " -p ",
        "curl -u",
        "8Q~",
        "\\Users\\",
    ),
    *" \n:=|`\"'\\*@\u200b\ud800é",
]


def test_two_secrets_on_a_line():
    assert found(f"{TOKEN} and password={PASSWORDS[0]}") == [TOKEN, PASSWORDS[0]]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_spans_are_ordered_and_within_the_text(text):
    secrets = Scan(text).secrets
    assert all(0 <= start < end <= len(text) for start, end, _ in [*secrets, *find_private_details(text)])
    assert all(first.end <= second.start for first, second in pairwise(secrets))


def test_a_path_is_passed_over_only_if_it_is_plain():
    assert found("notes/2026-01-01-password-reset.md") == []
    assert found(f"notes/2026-01-01-{TOKEN}.md") == [TOKEN]


@pytest.fixture
def dense(monkeypatch):
    monkeypatch.setattr("learning_hooks.secrets.text.SCAN_STEPS_PER_MIB", 1000)
    return note("login: ops " * 200 + f"\n\n{TOKEN}")


def test_a_text_too_dense_to_scan_is_hidden_whole(dense):
    assert Scan(dense).secrets == [Secret(0, len(dense), UNSCANNED)]
    assert set(mask(dense)) == set("• \n")


def test_it_is_an_error_that_no_comment_excuses_and_no_fix_touches(dense):
    text = f"# gitleaks:allow\n<!-- learning-lint: ignore[secrets] fine -->\n{dense}"
    [finding] = [each for each in findings(text) if each.group == "secrets"]
    assert (finding.severity, finding.message, finding.fix) == ("error", f"the file holds {UNSCANNED}", None)


def test_it_is_reported_from_an_earlier_commit_too(repo):
    repo.write("README.md", "")
    repo.branch()
    repo.write(PATH, note("pw=a " * 200_000))
    repo.commit()
    repo.write(PATH, note())
    repo.commit()
    [finding] = repo.json("check", "--since", "main")["findings"]
    assert UNSCANNED in finding["message"]


def test_the_most_exact_reader_names_a_value_that_several_find():
    text = f"pw={PASSWORDS[0]} token={TOKEN} mysql://ops:{PASSWORDS[1]}@db"
    assert [secret.kind for secret in Scan(text).secrets] == ["password", "GitHub token", "password in a URL"]


def test_a_value_that_holds_a_token_is_one_finding():
    value = f"7Q!{TOKEN}!9"
    assert Scan(f"PASSWORD={value}").secrets == [(9, 9 + len(value), "GitHub token")]


@pytest.mark.parametrize(
    "line",
    [
        "password\n",
        "log in\n",
        "mysql -p\n",
        "Kennwort\n",
        "pwgen\n",
        "a://b:c@d\n",
        "a://b:c/d@e\n",
        f"{OPAQUE}\n",
    ],
    ids=lambda line: line[:10],
)
def test_every_kind_of_reading_counts_towards_the_limit(monkeypatch, line):
    monkeypatch.setattr("learning_hooks.secrets.text.SCAN_STEPS_PER_MIB", 1000)
    assert not Scan(line * 3).is_unscanned
    assert Scan(line * 1500).is_unscanned
