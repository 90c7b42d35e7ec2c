import pytest

from learning_hooks.check.checker import Checker
from learning_hooks.check.novelty import new_findings
from learning_hooks.core.locations import thoughts_location
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, note, token

TWICE = "tags: [a]\ntags: [b]"


@pytest.mark.parametrize(
    ("before", "after", "rules"),
    [
        (note("[a](gone.md)"), note("More.\n\n[a](gone.md)"), []),
        (note(front=TWICE), note(front=f"team: shop\n{TWICE}"), []),
        (note(token()), note(f"More.\n\n{token()}"), []),
        (note("[a](gone.md)"), note("[a](gone.md) [b](gone.md)"), ["broken-link"]),
        (note("[a](v1.md)"), note("[a](v2.md)"), ["broken-link"]),
        (note("Ask ana@importer-team.io."), note("Ask bo@importer-team.io."), ["email-address"]),
        (note(token()), note(token(1)), ["credential"]),
    ],
    ids=["moved", "names a line", "same secret", "one more", "other number", "other text", "other secret"],
)
def test_a_finding_is_new_unless_it_only_moved(repo, before, after, rules):
    checker = Checker(Repository(str(repo.root)))
    old, new = (checker.check(thoughts_location(PATH), text.encode()) for text in (before, after))
    assert [finding.rule for finding in new_findings(old, new)] == rules
