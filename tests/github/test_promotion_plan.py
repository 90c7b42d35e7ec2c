import pytest

from learning_hooks.github.promotion_plan import PromotionPlan
from learning_hooks.github.pulls import PullRequest
from learning_hooks.github.ticks import TickedBox
from learning_hooks.promote.proposal import Promotion, PromotionState
from learning_hooks.repo.git import Git
from learning_hooks.summary.boxes import identify_box
from tests.notes import SHARED, note, path_of


def rule(subject):
    return f"Pin the {subject} {subject}x."


def learn(repo, subject, more="", user="shared"):
    repo.write(path_of(subject, user), note("Text.", f"rule: {rule(subject)}\n{more}".strip(), topic=subject))


def ticked(subject, number, merge_commit=""):
    box = identify_box(path_of(subject), Promotion(PromotionState.PROPOSED, "", rule(subject)))
    return TickedBox(
        box,
        PullRequest(
            number, f"#{number}", "", is_open=False, is_merged=True, head_commit="", merge_commit=merge_commit
        ),
    )


def planned(plan):
    return [(each.proposal.path, [tick.pull_number for tick in each.ticks]) for each in plan.promotions]


@pytest.fixture
def new_plan(repo):
    repo.write("AGENTS.md", "# Shop\n")
    return lambda: PromotionPlan(Git(str(repo.root)), repo.commit())


def test_a_rule_that_was_ticked_in_several_places_is_one_commit(repo, new_plan):
    learn(repo, "zebra")
    learn(repo, "camel")
    plan = new_plan()
    plan.add_ticked(
        [
            ticked("zebra", 1, merge_commit="f" * 40),
            ticked("zebra", 2),
            ticked("zebra", 2),
            ticked("camel", 2),
        ]
    )
    assert planned(plan) == [(path_of("zebra"), [1, 2]), (path_of("camel"), [2])]
    assert (
        repo.git("log", "--format=%s", f"main..{plan.head}").splitlines()
        == ["Promote a learning to a rule"] * 2
    )


def test_a_tick_whose_learning_is_gone_or_personal_promotes_no_other(repo, new_plan):
    learn(repo, "zebra", user="ana")
    learn(repo, "camel")
    plan = new_plan()
    plan.add_ticked([ticked("zebra", 1), ticked("otter", 1), ticked("camel", 2)])
    assert (planned(plan), plan.warnings) == ([(path_of("camel"), [2])], [])
    assert plan.list_folders() == {SHARED}


def test_a_tick_is_passed_over_in_silence_only_if_its_rule_is_there_already(repo, new_plan):
    learn(repo, "zebra")
    learn(repo, "camel", "status: superseded")
    repo.lint("promote", path_of("zebra"), "--yes")
    plan = new_plan()
    plan.add_ticked([ticked("zebra", 1), ticked("camel", 2)])
    assert planned(plan) == []
    assert plan.warnings == [f"{path_of('camel')} was ticked in #2, but is not promoted: superseded."]


def test_a_rule_is_left_out_if_those_before_it_leave_no_room_where_codex_reads(repo, new_plan):
    repo.write(".codex/config.toml", "project_doc_max_bytes = 220\n")
    learn(repo, "zebra")
    learn(repo, "camel")
    plan = new_plan()
    plan.add_ticked([ticked("zebra", 1), ticked("camel", 2)])
    plan.add_unasked(5, [])
    assert planned(plan) == [(path_of("zebra"), [1])]
    [warning] = plan.warnings
    assert warning.startswith(
        f"{path_of('camel')} was ticked in #2, but is not promoted: Codex stops reading"
    )


def test_a_learning_that_was_offered_from_another_folder_is_not_offered_again(repo, new_plan):
    learn(repo, "zebra")
    learn(repo, "camel")
    plan = new_plan()
    plan.add_unasked(5, [path_of("camel").replace(SHARED, "old/notes")])
    assert planned(plan) == [(path_of("zebra"), [])]
