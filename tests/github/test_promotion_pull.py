import re

import pytest

from learning_hooks.github.promotion_pull import PlannedPromotion, Tick, read_contents, write_description
from learning_hooks.github.pulls import PullRequest
from learning_hooks.promote.proposal import Proposal


def planned(path, *ticks, text="Pin it."):
    return PlannedPromotion(
        Proposal(path, "Pins", "rule", "AGENTS.md", ["AGENTS.md"], text, ["asked"], "small", []), list(ticks)
    )


def describe(*promotions):
    return write_description(list(promotions), lambda path: "URL")


def contents(body):
    return read_contents(
        PullRequest(1, "", body, is_open=True, is_merged=False, head_commit="", merge_commit="")
    )


def test_the_description_shows_each_rule_and_where_it_was_ticked():
    hidden, introduction, *rest = describe(
        planned("a.md", Tick(3, "ab"), Tick(12, "ab")), planned("b.md")
    ).split("\n\n")
    assert hidden == "<!-- learning-lint: offered a.md b.md -->\n<!-- learning-lint: ticks 3:ab 12:ab -->"
    assert introduction.startswith("Merging adds these")
    rule = ["**[Pins](URL)** as a rule in `AGENTS.md`", "> Pin it."]
    why = "Why: asked. Budget: small."
    assert rest == [*rule, f"{why} Ticked in #3, #12.", *rule, why]


def test_an_empty_description_holds_nothing():
    assert describe() == "<!-- learning-lint: offered -->\n\nNothing is left to promote."
    assert contents(describe()) == ([], [])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_path_and_every_tick_is_read_back(newline):
    body = describe(planned("my notes/é-->.md", Tick(3, "ab")), planned("b.md", Tick(12, "0f")))
    assert contents(body.replace("\n", newline)) == (["my notes/é-->.md", "b.md"], [(3, "ab"), (12, "0f")])


def test_a_description_that_only_quotes_ours_is_not_ours():
    assert contents(f"As in:\n{describe(planned('a.md'))}") is None


def test_a_description_too_long_for_github_counts_the_rest_and_still_holds_all():
    body = describe(*(planned(f"{number}.md", text="Pin it. " * 50) for number in range(200)))
    rest = re.fullmatch(r"… and (\d+) more, which the diff shows\.", body.splitlines()[-1])
    assert len(body) <= 65_536
    assert body.count("**[Pins]") + int(rest[1]) == 200
    assert len(contents(body).paths) == 200
