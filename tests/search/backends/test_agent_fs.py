import json

import pytest

from learning_hooks.search.backends.agent_fs import AgentFs
from tests.notes import PATH, note, path_of, token
from tests.repository import posix_only
from tests.search.backends.stand_in import AGENT_FS, configure, install
from tests.search.backends.test_backend import answer_with, read_calls

pytestmark = posix_only


@pytest.fixture
def drive(home, tools):
    install(tools, "agent-fs", AGENT_FS)
    configure(home, agentFs={"enabled": True, "apiKey": "right-key", "org": "o", "drive": "d"})
    return home / "drive"


def names(drive):
    return [path.name for path in drive.rglob("*.md")]


def test_init_sends_only_sound_shared_learnings_and_keeps_other_settings(repo, home, drive):
    configure(home, agentFs={"enabled": False, "apiKey": "right-key"}, qmd={"accessMode": "mcp"})
    repo.write(PATH, note())
    repo.write(path_of("leaky"), note(token()))
    repo.write(path_of("mine", "ana"), note())
    assert "right-key" not in repo.lint("init", "--backend", "agent-fs", "--yes").text
    assert names(drive) == ["2026-03-19-ana-retries.md"]
    backends = {"agentFs": {"enabled": True, "apiKey": "right-key"}, "qmd": {"accessMode": "mcp"}}
    assert json.loads((home / ".agentic-learnings.json").read_text()) == {
        "defaultBackend": "local",
        "backends": backends,
    }


def test_write_list_and_delete(repo, drive):
    repo.lint("capture", "Zebras stall.")
    path = repo.json("capture", "Camels drift.", "--shared")["path"]
    assert names(drive) == [path.rpartition("/")[2]]
    assert repo.json("status")["backends"]["agent-fs"] == "on, 1 file"
    repo.lint("archive", path)
    assert names(drive) == []


def test_search_adds_reach_and_masks(repo, drive):
    repo.lint("capture", "A camel drifts.", "--shared")
    (drive / "other.md").write_text(f"The camel of another team uses {token()}.")
    results = repo.json("recall", "camel")["results"]
    assert [each["backend"] for each in results] == ["local", "agent-fs"]
    assert results[1]["snippet"] == f"The camel of another team uses {'•' * 40}."


def test_a_failure_never_prints_the_key(repo, home, drive):
    configure(home, agentFs={"enabled": True, "apiKey": "wrong-key"})
    result = repo.lint("capture", "Camels drift.", "--shared")
    assert result.code == 0
    assert result.err.count("warning: agent-fs") == 1
    assert "wrong-key" not in result.text


def test_a_secret_known_from_another_learning_is_neither_sent_nor_shown(repo, drive):
    password = "Plover-" + "ledge-4817"
    repo.write(path_of("access", "ana"), note(f"The staging password is `{password}`."))
    repo.write(PATH, note(f"Type {password} at the prompt."))
    repo.write(path_of("old"), note(front="status: obsolete"))
    repo.lint("init", "--backend", "agent-fs", "--yes")
    assert names(drive) == []
    drive.mkdir(exist_ok=True)
    (drive / "other.md").write_text(f"The camel wants {password}.")
    assert repo.json("recall", "camel")["results"][0]["snippet"] == f"The camel wants {'•' * 17}."


def test_a_hit_stands_for_our_file_only_if_it_is_our_copy_and_the_file_is_here(repo, home, tools):
    repo.write("a.md", "")
    (repo.root.parent / "outside.md").write_text("")
    elsewhere = ["learnings/shop/gone.md", "learnings/shop/../outside.md", "a.md"]
    results = [
        {"path": f"/{path}", "snippet": "A <b>zebra</b>"} for path in ["learnings/shop/a.md", *elsewhere]
    ]
    answer_with(tools, "agent-fs", search=json.dumps({"results": results}))
    assert AgentFs({"org": "acme"}, str(repo.root)).search("zebra?", 4) == [
        (str(repo.root / "a.md"), True, "a", "A zebra"),
        (f"agent-fs://{elsewhere[0]}", False, "gone", "A zebra"),
        (f"agent-fs://{elsewhere[1]}", False, "outside", "A zebra"),
        ("agent-fs://a.md", False, "a", "A zebra"),
    ]
    assert read_calls(home) == ["--json --org acme search zebra --limit 4"]


def test_setting_up_tries_the_drive(repo, home, tools):
    answer_with(tools, "agent-fs")
    assert AgentFs({"drive": "team"}, str(repo.root)).set_up([]) == {"enabled": True}
    assert read_calls(home) == ["--json --drive team ls /"]
