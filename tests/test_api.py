import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from learning_hooks import api
from tests.notes import PATH, note, path_of, token

LESSON = "Always bump `CACHE_VERSION` when a cached model gains a field."


def test_check_has_the_fields_of_the_json(repo):
    repo.write(PATH, note(body=f"The token is {token()}"))
    report = api.check(repo.root, [PATH])
    assert [finding.as_json() for finding in report.findings] == repo.json("check")["findings"]
    assert report.checked == 1
    assert report.findings[0].rule == "credential"


def test_a_learning_goes_through_every_call(repo, capfd):
    repo.branch()
    path = api.capture(repo.root, LESSON, category="human-nudges", shared=True).path
    repo.commit()
    assert api.check(repo.root).findings == []
    assert [result.path for result in api.recall(repo.root, "cached models").results] == [path]
    assert [card.path for card in api.summary(repo.root, base="main").added] == [path]
    assert [proposal.text for proposal in api.propose(repo.root).proposals] == [LESSON]
    assert capfd.readouterr() == ("", "")


def test_capture_refuses_a_secret_and_a_repeat(repo):
    secret = token()
    refused = api.capture(repo.root, f"Deploy with {secret}", category="patterns")
    assert not refused.written
    assert secret not in repr(refused)
    first = api.capture(repo.root, LESSON, category="patterns")
    second = api.capture(repo.root, LESSON, category="patterns")
    assert first.written
    assert not second.written
    assert second.similar[0].path == first.path


def test_threads_lose_no_capture(repo):
    def capture(number):
        return api.capture(repo.root, "Seed after migrating.", category="patterns", force=True).path

    with ThreadPoolExecutor(6) as pool:
        paths = set(pool.map(capture, range(12)))
    assert len(paths) == 12
    assert all(map(repo.exists, paths))


def test_a_large_run_leaves_the_process_alone(repo, monkeypatch):
    for number in range(250):
        repo.write(PATH.replace(".md", f"-{number}.md"), note())
    monkeypatch.delattr(os, "fork", raising=False)
    before = os.getcwd(), dict(os.environ)
    assert api.check(repo.root).checked == 250
    assert api.propose(repo.root).skipped
    assert (os.getcwd(), dict(os.environ)) == before


def test_recall_counts_what_belongs_to_others(repo):
    repo.write("thoughts/bo/learnings/2026-03-19-retries.md", note())
    assert api.recall(repo.root, "retries")[:2] == ([], 1)
    assert len(api.recall(repo.root, "retries", everyone=True).results) == 1


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(api.CannotRun, match="not a folder"):
        api.check(tmp_path / "gone")


@pytest.mark.parametrize("spell", [str, Path], ids=["text", "path"])
def test_one_path_needs_no_list_and_starts_at_the_given_folder(repo, spell):
    repo.write(PATH, note())
    repo.write(path_of("other"), note(front="topic: a: b"))
    report = api.check(repo.root / "thoughts", spell(PATH.removeprefix("thoughts/")))
    assert (report.checked, report.findings) == (1, [])


def test_a_blank_text_is_not_captured(repo):
    with pytest.raises(api.CannotRun, match="has no text"):
        api.capture(repo.root, " \n", category="patterns")


def test_a_capture_is_personal_and_overlooks_other_peoples_unless_asked(repo):
    assert api.capture(repo.root, LESSON, category="patterns", author="Bo").path.startswith("thoughts/bo/")
    assert not api.capture(repo.root, LESSON, category="patterns", everyone=True).written
    assert api.capture(repo.root, LESSON, category="patterns").written


def test_a_proposal_carries_no_files(repo):
    repo.write(PATH, note(front="rule: Cap retries at three."))
    assert [proposal.changes for proposal in api.propose(repo.root).proposals] == [[]]
