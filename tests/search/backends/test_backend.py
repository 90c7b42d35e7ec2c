import pytest

from learning_hooks.search.backends.agent_fs import AgentFs
from learning_hooks.search.backends.backend import BackendFailed


@pytest.mark.parametrize(
    ("found", "name", "cause"),
    [("agent-fs.cmd", "a.md", "working directory"), ("{}/x.CMD", "a&b.md", "cmd.exe")],
)
def test_a_batch_file_runs_nothing_of_the_repositorys(tmp_path, monkeypatch, found, name, cause):
    monkeypatch.setattr("shutil.which", lambda _: found.format(tmp_path))
    with pytest.raises(BackendFailed, match=cause):
        AgentFs({}, str(tmp_path)).run("write", name)
