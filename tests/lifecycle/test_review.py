import pytest

from learning_hooks.lifecycle.review import Concern, Kind, plan_path_fixes, review_learnings
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import CodeHistory
from tests.notes import PATH, SHARED, note, path_of

LESSON = "Migrations ran before seeding, so the seeded tables were empty."


def concerns(repo):
    return review_learnings(Collection(Repository(str(repo.root)))).items


def test_outside_git_it_says_that_staleness_is_unknown(tmp_path):
    kinds = [
        "invalid",
        "stale",
        "duplicate",
        "superseded",
        "drifted",
        "lost",
        "over-budget",
        "ready",
        "needs-rule",
    ]
    assert review_learnings(Collection(Repository(str(tmp_path)))).as_json() == {
        "items": [],
        "counts": dict.fromkeys(kinds, 0),
        "not_covered": ["without git's history, nothing tells which learnings are stale"],
    }


@pytest.mark.parametrize(
    ("newer", "is_listed"),
    [
        (note(LESSON, topic="Migrations and seeding"), True),
        (note(LESSON, topic="Migrations and seeding on the nightly staging server"), True),
        (note(LESSON, topic="Empty tables"), False),
        (note(f"{LESSON} See [this](./2026-03-19-ana-a.md).", topic="Migrations and seeding"), False),
        (note(LESSON, "confirmed: [{date: 2026-03-20, author: bo}]", "Migrations and seeding"), False),
    ],
    ids=["same", "longer-title", "other-title", "linked", "confirmed"],
)
def test_a_duplicate_has_a_like_title_and_nobody_has_looked_at_the_pair(repo, newer, is_listed):
    older = repo.write(path_of("a"), note(LESSON, topic="Migrations and seeding"))
    duplicate = Concern(
        repo.write(path_of("b"), newer), Kind.DUPLICATE, f"may be a near-duplicate of {older}", older
    )
    assert [each for each in concerns(repo) if each.kind is Kind.DUPLICATE] == [duplicate] * is_listed


def test_a_superseded_learning_is_listed_until_it_is_archived_or_says_so(repo):
    old = [path_of("a"), f"{SHARED}/archive/2026-03-19-ana-b.md", path_of("c")]
    for path, front in zip(old, ["", "", f"superseded_by: {PATH}"], strict=True):
        repo.write(path, note("It was slow.", front))
    repo.write(PATH, note("It was fast.", f"supersedes: [{', '.join(old)}]"))
    assert concerns(repo) == [Concern(old[0], Kind.SUPERSEDED, f"superseded by {PATH}", PATH)]


@pytest.mark.parametrize("file", ["CLAUDE.md", "README.md"])
def test_a_rule_is_lost_if_its_file_lacks_it_or_is_gone(repo, file):
    repo.write(file, "# Shop\n")
    repo.write(PATH, note("It was slow.", "promoted_to: CLAUDE.md"))
    reason = "lost rule: CLAUDE.md does not hold it; run `learning-lint promote --sync`"
    assert concerns(repo) == [Concern(PATH, Kind.LOST, reason, "CLAUDE.md")]


def test_a_learning_that_often_held_true_but_has_no_instruction_needs_a_rule(repo):
    seen = ", ".join(
        f"{{date: 2026-03-2{day}, author: {name}}}" for day, name in enumerate(["bo", "cy", "di"])
    )
    repo.write(PATH, note("It was slow.", f"confirmed: [{seen}]"))
    [concern] = concerns(repo)
    assert concern.kind is Kind.NEEDS_RULE
    assert concern.reason.endswith(f'): learning-lint promote {PATH} --rule "..."')


def test_only_what_moved_is_fixed(repo):
    repo.write("src/gone.py", "gone")
    repo.write("src/old.py", "moved")
    repo.write(path_of("a"), note("It was in `src/gone.py`.", topic="Zebras"))
    repo.write(path_of("b"), note("It was in `src/old.py`.", topic="Camels"))
    repo.commit()
    repo.git("rm", "src/gone.py")
    repo.git("mv", "src/old.py", "src/new.py")
    commit = repo.commit()
    assert [(each.other, each.line, each.commit, each.fixable) for each in concerns(repo)] == [
        ("src/gone.py", 8, commit, False),
        ("src/new.py", 8, commit, True),
    ]
    repository = Repository(str(repo.root))
    changes, refusals = plan_path_fixes(Collection(repository), CodeHistory(repository))
    assert [change.after.decode() for change in changes] == [note("It was in `src/new.py`.", topic="Camels")]
    assert refusals == {}
