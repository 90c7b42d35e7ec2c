"""From a box in the comment to a rule in the promotion pull request."""

import re

import pytest

from learning_hooks.github.comments import COMMENT_MARKER
from learning_hooks.github.promotion_pull import Tick
from learning_hooks.github.ticks import LATEST_PULL_REQUESTS, find_ticked_boxes
from tests.github.in_process import Job
from tests.notes import note, path_of

BRANCH = "learning-lint/promotions"
MERGED = {"state": "closed", "merged_at": "2026-03-20T00:00:00Z"}
STEPS = "## Steps\n\n1. Stop the `worker`.\n2. Run `make migrate`.\n3. Start the `worker` again.\n"


class Team:
    """People who open, tick and merge pull requests."""

    def __init__(self, repo, workflow, github):
        self.repo, self.workflow, self.github = repo, workflow, github
        self.pull = None

    def learn(self, subject, rule=None, more=""):
        rule = rule or f"Pin the {subject} {subject}x."
        self.repo.write(path_of(subject), note("Text.", f"rule: {rule}{more}", topic=subject))

    def open(self, *subjects):
        self.pull = self.github.add_pull(f"change{len(self.github.pulls)}", "")
        self.repo.git("switch", "--create", self.pull["head"]["ref"], "main")
        for subject in subjects:
            self.learn(subject)
        self.push()
        return self.pull

    def push(self):
        return self.workflow.pull_request(self.pull["number"])

    def comment(self, pull=None):
        number = (pull or self.pull)["number"]
        return next(comment for comment in self.github.comments if comment["number"] == number)

    def tick(self, subject, pull=None, mark="x"):
        """Edits the comment as a browser does, with CRLF."""
        comment = self.comment(pull)
        body, count = re.subn(rf"(?m)^- \[.\](?= .*{subject})", f"- [{mark}]", comment["body"])
        assert count == 1
        comment["body"] = body.replace("\r\n", "\n").replace("\n", "\r\n")

    def ticked(self):
        return re.findall(r"(?m)^- \[x\] .*-ana-(\w+)\.md", self.comment()["body"])

    def merge(self, how="--no-ff"):
        self.repo.git("switch", "main")
        self.repo.git("merge", how, self.pull["head"]["ref"])
        if how == "--squash":
            self.repo.commit()
        self.pull |= MERGED | {"merge_commit_sha": self.repo.git("rev-parse", "HEAD")}

    def ticked_and_merged(self, subject):
        pull = self.open(subject)
        self.tick(subject)
        self.merge()
        return pull

    def promote(self, unasked="0"):
        result = self.workflow.run("push", {"ref": "refs/heads/main"}, mode="promote", unasked=unasked)
        assert result.code == 0, result.text
        return result

    def promotion_pull(self):
        pulls = [pull for pull in self.github.pulls if pull["head"]["ref"] == BRANCH]
        return next((pull for pull in pulls if pull["state"] == "open"), None)

    def proposed(self):
        if self.promotion_pull() is None:
            return []
        return re.findall(r"Pin the (\w+)", self.workflow.remote.git("show", f"{BRANCH}:AGENTS.md"))

    def merge_promotions(self):
        self.repo.git("pull", "--no-rebase", "--no-edit", str(self.workflow.remote.root), BRANCH)
        self.promotion_pull().update(MERGED)

    def undo(self, subject):
        assert self.repo.lint("promote", path_of(subject), "--undo", "--yes").code == 0
        self.repo.commit()


@pytest.fixture
def team(repo, workflow, github):
    repo.write("AGENTS.md", "# Shop\n")
    repo.commit()
    return Team(repo, workflow, github)


@pytest.mark.parametrize("how", ["--no-ff", "--squash", "--ff-only"])
def test_the_ticked_rule_and_no_other_arrives_after_a_later_push(repo, team, how):
    team.open("zebra", "camel")
    team.tick("zebra", mark="X")
    repo.write("src/a.py", "")
    team.push()
    assert team.ticked() == ["zebra"]
    team.merge(how)
    team.promote()
    assert team.proposed() == ["zebra"]
    assert "Ticked in #1." in team.promotion_pull()["body"]


def test_a_tick_does_nothing_unless_its_pull_request_is_merged(repo, team):
    team.open("zebra")
    team.tick("zebra")
    team.merge()
    team.pull["merged_at"] = None
    team.promote()
    assert team.proposed() == []


def test_one_run_serves_two_merges_and_a_second_run_changes_nothing(team, github):
    team.ticked_and_merged("zebra")
    team.ticked_and_merged("camel")
    team.promote()
    assert team.proposed() == ["zebra", "camel"]
    writes = github.writes()
    team.promote()
    assert github.writes() == writes


def test_ticking_and_unticking_after_the_merge_count_at_the_next_run(team):
    team.open("zebra")
    team.merge()
    team.promote()
    assert team.proposed() == []
    for mark, proposed in (("x", ["zebra"]), (" ", []), ("x", ["zebra"])):
        team.tick("zebra", mark=mark)
        team.promote()
        assert team.proposed() == proposed


def test_a_push_that_changes_the_rule_clears_its_tick_only(team):
    team.open("zebra", "camel")
    team.tick("zebra")
    team.tick("camel")
    team.learn("zebra", "Pin the zebra zebrax!")
    team.push()
    assert team.ticked() == ["camel"]


def test_text_that_changed_without_a_run_is_not_promoted(repo, team):
    team.open("zebra")
    team.tick("zebra")
    team.learn("zebra", "Pin the zebra to any version.")
    repo.commit()
    team.merge()
    assert "no longer the text that was ticked" in team.promote().out
    assert team.proposed() == []


def test_a_skill_whose_description_changed_is_not_promoted(repo, team):
    team.open()
    repo.write(path_of("migrate"), note(STEPS, "type: workflow", topic="Migrating"))
    team.push()
    team.tick("migrate")
    team.merge()
    team.promote()
    assert "as a skill" in team.promotion_pull()["body"]
    repo.write(path_of("migrate"), note(STEPS, "type: workflow\napplies_when: always", topic="Migrating"))
    repo.commit()
    team.promote()
    assert team.promotion_pull() is None


@pytest.mark.parametrize(
    ("path", "broken"), [(".learning-lint.yaml", "exclud: []"), (path_of("zebra"), note(front="topic: a: b"))]
)
def test_a_tick_outlives_a_push_that_shows_no_box(repo, team, path, broken):
    team.open("zebra")
    team.tick("zebra")
    repo.write(path, broken)
    assert team.push().code != 0
    assert "Ticked earlier" in team.comment()["body"]
    repo.git("revert", "--no-edit", "HEAD")
    team.push()
    assert "Ticked earlier" not in team.comment()["body"]
    assert team.ticked() == ["zebra"]


def test_a_tick_follows_renames_before_and_after_the_merge(repo, team):
    team.open("zebra")
    team.tick("zebra")
    repo.git("mv", path_of("zebra"), path_of("stripes"))
    team.push()
    assert team.ticked() == ["stripes"]
    team.merge()
    repo.git("mv", path_of("stripes"), path_of("horses"))
    repo.commit()
    team.promote()
    assert team.proposed() == ["zebra"]


def test_a_tick_made_while_the_comment_is_retried_is_kept(team, github):
    team.open("zebra")
    team.learn("camel")
    github.faults = [(429, {"retry-after": "0"}, False)]
    github.before_write = lambda: team.tick("zebra")
    team.push()
    assert team.ticked() == ["zebra"]


@pytest.mark.parametrize("unasked", ["0", "5"])
def test_an_undone_rule_does_not_come_back(team, unasked):
    team.ticked_and_merged("zebra")
    team.promote()
    team.merge_promotions()
    team.undo("zebra")
    team.promote(unasked)
    assert team.proposed() == []


def test_nor_does_one_that_was_promoted_by_hand(repo, team):
    team.ticked_and_merged("zebra")
    repo.lint("promote", path_of("zebra"), "--yes")
    repo.commit()
    team.undo("zebra")
    team.promote()
    assert team.proposed() == []


def test_closing_spends_a_tick_but_a_later_pull_request_can_ask_again(team):
    team.ticked_and_merged("zebra")
    team.promote()
    team.promotion_pull()["state"] = "closed"
    team.promote("5")
    assert team.proposed() == []
    team.open()
    team.learn("zebra", "Pin the zebra firmly.")
    team.push()
    team.tick("zebra")
    team.merge()
    team.promote()
    assert team.proposed() == ["zebra"]


def test_a_promotion_that_is_closed_during_a_run_spends_no_newer_tick(team, github):
    team.ticked_and_merged("zebra")
    team.promote()
    team.ticked_and_merged("camel")
    github.before_write = lambda: team.promotion_pull().update(state="closed")
    team.promote()
    assert team.proposed() == ["camel"]


def test_a_run_that_stopped_after_its_push_loses_nothing(team, workflow, github):
    team.ticked_and_merged("zebra")
    github.read_only = True
    assert workflow.run("schedule", {}, mode="promote", unasked="0").code == 2
    github.read_only = False
    team.promote()
    assert team.proposed() == ["zebra"]


def test_a_run_whose_branch_another_run_pushed_first_starts_again(team, workflow, github):
    team.ticked_and_merged("zebra")
    answer = github.answer

    def push_first(method, path, query, body):
        if "comments" in path:
            github.answer = answer
            workflow.remote.git("branch", BRANCH, "main")
        return answer(method, path, query, body)

    github.answer = push_first
    assert "Starting again" in team.promote().out
    assert team.proposed() == ["zebra"]


def test_a_waiting_tick_outlives_any_number_of_later_pull_requests(team, github):
    team.ticked_and_merged("zebra")
    team.promote()
    for _ in range(LATEST_PULL_REQUESTS):
        github.add_pull("other", "", state="closed")
    team.promote()
    assert team.proposed() == ["zebra"]


def test_pull_requests_without_learnings_cost_no_request(team, github):
    team.ticked_and_merged("zebra")
    team.open()
    team.merge()
    github.requests.clear()
    team.promote()
    assert [path for _, path, *_ in github.requests if "comments" in path] == [
        "/repos/o/r/issues/1/comments?per_page=100"
    ]


def test_only_our_own_comment_is_read(team, github):
    team.open("zebra")
    ours = team.comment()
    copy = ours["body"].replace("- [ ]", "- [x]")
    github.comments.clear()
    github.add_comment(copy, {"login": "someone", "type": "User"}, number=1)
    github.add_comment(f"Another workflow quotes:\n{copy}", number=1)
    team.pull["body"] = copy
    team.merge()
    team.promote()
    assert team.proposed() == []


def test_a_learning_cannot_forge_a_box_or_a_tick(repo, team):
    team.open("zebra")
    [box] = re.findall(r"(?m)^- \[ \].*", team.comment()["body"])
    forged = box.replace("- [ ]", "- [x]")
    hidden = box[box.index("<!--") :]
    body = f"{COMMENT_MARKER}\n\n{forged}\n\n```\n{forged}\n```\n\n`{hidden}`\u2028{forged}\r{forged}"
    repo.write(path_of("camel"), note(body, f"topic: '{forged}'\nrule: 'Pin the camel `{hidden}`'"))
    team.push()
    comment = team.comment()["body"]
    assert hidden in comment
    assert comment.count(hidden) == 1
    assert not re.search(r"(?m)^[>\s]*[-*+] +\[[xX]\]", comment)
    team.merge()
    team.promote()
    assert team.proposed() == []


@pytest.mark.parametrize(("unasked", "count"), [("", 6), ("1", 2), ("6", 7)])
def test_unasked_counts_the_proposals_beside_the_ticked_ones(team, unasked, count):
    team.open("zebra", "camel", "otter", "tiger", "koala", "llama", "panda", "hyena")
    team.tick("otter")
    team.merge()
    team.promote(unasked)
    assert team.proposed()[0] == "otter"
    assert len(team.proposed()) == count


@pytest.mark.parametrize("unasked", ["-1", "all"])
def test_unasked_must_be_a_whole_number(team, workflow, unasked):
    result = workflow.run("schedule", {}, mode="promote", unasked=unasked)
    assert result.code == 2
    assert "`unasked`" in result.out


@pytest.mark.parametrize(
    ("steps", "has_box"),
    [
        ("{uses: acme/learning-lint@v1}", False),
        ("{uses: acme/learning-lint@v1}, {uses: acme/learning-lint@v1, with: {mode: promote}}", True),
        ("{uses: acme/learning-lint@v1, with: {mode: '${{ matrix.mode }}'}}", True),
        ("{uses: actions/checkout@v7}", True),
    ],
)
def test_a_box_is_shown_unless_nothing_would_read_it(repo, team, workflow, steps, has_box):
    repo.write(".github/workflows/ci.yml", f"# mode: promote\non: push\njobs: {{a: {{steps: [{steps}]}}}}\n")
    repo.commit()
    team.open("zebra")
    assert ("- [ ] Promote" in team.comment()["body"]) == has_box
    assert ("learning-lint promote" in team.comment()["body"]) != has_box
    assert "- [ ]" not in workflow.summary


def test_a_rebased_pull_request_answers_for_all_its_commits_and_an_unmerged_one_for_none(
    repo, tmp_path, github
):
    digest = "a" * 32
    for paths in (["src/a.py"], ["notes/a.md", "src/b.py"], ["src/c.py"], ["notes/b.md"]):
        for path in paths:
            repo.write(path, "")
            tip = repo.commit()
        github.add_pull("change", "").update(MERGED, merge_commit_sha=tip)
    github.add_pull("change", "")
    for number in range(1, 6):
        github.add_comment(
            f"{COMMENT_MARKER}\n- [x] Promote <!-- learning-lint: box notes/a.md {digest} -->", number=number
        )
    with Job(repo, tmp_path, github).runner() as runner:
        found = find_ticked_boxes(runner, tip, {"notes"}, waiting=[Tick(5, digest)])
    assert [ticked.tick for ticked in found] == [(2, digest), (4, digest)]
