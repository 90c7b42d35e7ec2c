from pathlib import Path

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.runner import Runner, notice, write_output_file, write_temporary_file
from tests.github.in_process import Job
from tests.notes import PATH, leaks, note, path_of, token
from tests.repository import posix_only


def test_a_checkout_in_a_subfolder(repo, workflow):
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    workflow.checkout_path = "code/shop"
    unnamed = workflow.pull_request()
    assert unnamed.code == 2
    assert unnamed.out.startswith("::error")
    assert "`path` input" in unnamed.out
    named = workflow.pull_request(path="code/shop")
    assert named.code == 1
    assert f"::error file={PATH}," in named.out


def test_a_partial_clone_of_a_branch(repo, workflow):
    repo.write(path_of("old"), note(topic="Zebras"))
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    workflow.remote.git("config", "uploadpack.allowFilter", "true")
    workflow.is_sparse = True
    result = workflow.pull_request(sarif="../findings.sarif")
    assert result.code == 1
    assert f"::error file={PATH}," in result.out
    assert not workflow.checkout.exists(PATH)
    assert workflow.checkout.exists("../findings.sarif")


@pytest.fixture
def job(repo, tmp_path, github):
    return Job(repo, tmp_path, github)


def test_outside_github_actions_another_command_is_named():
    with pytest.raises(
        CannotRun, match=r"^GITHUB_EVENT_NAME is not set; .* `learning-lint summary` runs anywhere"
    ):
        Runner(print)


def test_inputs_are_trimmed_and_an_empty_one_has_its_default(job):
    with job.runner(fail_on=" Never\n", unasked=" 0 ", empty=" ") as runner:
        assert runner.choice("fail-on", ("errors", "never")) == "never"
        assert runner.choice("empty", ("errors", "never")) == "errors"
        assert (runner.count("unasked", 5), runner.count("empty", 5)) == (0, 5)


def test_an_event_that_names_the_default_branch_costs_no_request(job, github):
    with job.runner("push", {"repository": {"default_branch": "trunk"}}) as runner:
        assert runner.default_branch() == "trunk"
    assert github.requests == []


def test_the_runners_files_are_added_to_where_there_are_any(job, monkeypatch):
    with job.runner() as runner, monkeypatch.context() as patch:
        runner.set_outputs({"a": 1, "b": ""})
        runner.set_outputs({"c": 2})
        runner.add_to_summary("✅ One")
        runner.add_to_summary("Two")
        patch.delenv("GITHUB_STEP_SUMMARY")
        runner.add_to_summary("Three")
    assert job.outputs == {"a": "1", "b": "", "c": "2"}
    assert job.summary == "✅ One\nTwo\n"


def test_a_notice_is_one_line_without_secrets():
    assert notice("warning", "one\ntwo") == "::warning title=learning-lint::one%0Atwo"
    assert not leaks(token(), notice("error", f"cannot use {token()}"))


def test_each_temporary_file_is_new_and_in_the_runners_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))
    files = [Path(write_temporary_file("a.json", text)) for text in "éb"]
    assert [file.read_bytes().decode() for file in files] == ["é", "b"]
    assert {file.parent.parent for file in files} == {tmp_path}


@posix_only
def test_no_output_is_written_through_a_link_that_the_pull_request_could_bring(tmp_path, monkeypatch):
    (tmp_path / "real").mkdir()
    (tmp_path / "folder").symlink_to("real")
    (tmp_path / "file").symlink_to("real/a")
    monkeypatch.chdir(tmp_path)
    for path in ("folder/a", "file", str(tmp_path / "file")):
        with pytest.raises(CannotRun, match="leads through a symbolic link"):
            write_output_file(path, "")
    write_output_file(str(tmp_path / "folder/b"), "")
    assert [file.name for file in (tmp_path / "real").iterdir()] == ["b"]
