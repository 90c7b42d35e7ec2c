import re

import pytest

from tests.notes import findings, note, rules, token
from tests.secrets.made_up import OPAQUE, PASSWORDS

ABOVE = "<!-- learning-lint: ignore[credential] revoked -->"


def follow_advice(text):
    """Write the comment that the first finding shows, where it says."""
    finding = findings(text)[0]
    place, comment = re.search(r"false alarm, (end the line with|put) `([^`]+)`", finding.help).groups()
    lines = text.split("\n")
    at = finding.line - 1
    if place != "put":
        lines[at] += f" {comment}"
        return "\n".join(lines)
    while not lines[at].startswith(("```", "notes:")):
        at -= 1
    return "\n".join([*lines[:at], comment, *lines[at:]])


@pytest.mark.parametrize(
    "text",
    [
        note(f"The password is {PASSWORDS[0]}."),
        note(f"```sh\nexport A={token()}\nmake\n```"),
        note(f"- Run:\n\n  ```sh\n  A={token()} make\n  ```"),
        note(f"Run:\n\n    A={token()} make"),
        note(f"The password is:\n\n```\n{PASSWORDS[0]}\n```"),
        note(f"```yaml\npassword:\n  {PASSWORDS[0]}\n```"),
        note(f"```sh\ncurl -H 'Authorization: Bearer {OPAQUE}' \\\n  localhost\n```"),
        note(f"| User | Password |\n|---|---|\n| ops | {PASSWORDS[0]} |"),
        note(front=f"notes: {token()}"),
        note(front=f"notes: |\n  It took {token()}\n  at once."),
    ],
    ids=range(10),
)
def test_the_comment_that_a_finding_shows_suppresses_it(text):
    assert rules(text) == ["credential"]
    assert rules(follow_advice(text)) == []


def test_the_comment_is_the_same_whatever_the_value():
    [first], [second] = findings(note(token())), findings(note(token(1)))
    assert first.help == second.help


def test_a_continued_command_is_not_cut_by_the_comment():
    [finding] = findings(note(f"```sh\nA={token()} \\\n  make\n```"))
    assert "above the block" in finding.help


def test_a_comment_above_a_block_stops_at_a_second_value():
    text = note(f"{ABOVE}\n```sh\nOLD={token()}\nLIVE={token(1)}\n```")
    assert rules(text) == ["credential", "credential"]
    assert "covers one value" in findings(text)[0].help


def test_a_value_that_is_repeated_is_one_value():
    assert rules(note(f"{ABOVE}\n```sh\nA={token()}\nB={token()}\n```")) == []


def test_each_line_of_such_a_block_can_take_its_own_comment():
    text = note(f"{ABOVE}\n```sh\nOLD={token()}\nLIVE={token(1)}\n```")
    assert rules(follow_advice(follow_advice(text))) == []


@pytest.mark.parametrize("opener", ["#", "//", "--"])
def test_a_comment_in_a_fence_covers_only_its_line(opener):
    text = note(f"```\n{token()} {opener} learning-lint: ignore[credential] revoked\n{token(1)}\n```")
    [finding] = findings(text)
    assert token(1) in text.split("\n")[finding.line - 1]


def test_alone_in_a_fence_it_covers_the_next_line():
    text = note(f"```\n# learning-lint: ignore[credential] revoked\n{token()}\n{token(1)}\n```")
    [finding] = findings(text)
    assert token(1) in text.split("\n")[finding.line - 1]


def test_a_sample_of_a_comment_in_a_fence_is_not_unused():
    assert rules(note(f"```markdown\n{ABOVE}\n```")) == []


def test_a_comment_in_a_fence_needs_a_reason():
    assert rules(note(f"```\n{token()} # learning-lint: ignore[credential]\n```")) == ["invalid-suppression"]
