"""Clean means checked: what a run covers, and what it says of the rest."""

import pytest

from tests.notes import PATH, SHARED, note, token
from tests.repository import Repository, posix_only

CONFIG = ".learning-lint.yaml"
LEAK = note(f"The token is {token()}")


def gaps(repo, *arguments, **how):
    return [gap["path"] for gap in repo.json("check", *arguments, **how)["not_covered"]]


@pytest.mark.parametrize(
    "folder",
    [
        "thoughts/shared/learning",
        "Thoughts/shared/learnings",
        "thoughts/learnings",
        "app/thought/ana/lernings",
    ],
)
def test_a_near_miss_is_named_and_scanned_for_secrets_alone(repo, folder):
    repo.branch()
    path = repo.write(f"{folder}/Notes.md", token())
    repo.commit()
    assert repo.rules() == repo.rules(path, env={"PRE_COMMIT": "1"}) == ["credential"]
    assert gaps(repo) == [folder]
    summary = repo.json("summary", "--base", "main")
    assert summary["findings"]
    assert [notice["path"] for notice in summary["notices"]] == [folder]
    repo.write(CONFIG, f"exclude: ['{folder}']")
    assert repo.rules() == gaps(repo) == []


@posix_only
@pytest.mark.parametrize("link", ["thoughts", "thoughts/shared", "thoughts/shared/learnings"])
def test_a_broken_link_is_named(repo, tmp_path, link):
    (repo.root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(tmp_path / "old-laptop")
    assert gaps(repo) == [link]
    assert all(link in repo.lint("--format", form).out for form in ("full", "github", "sarif"))


@posix_only
def test_learnings_are_found_through_humanlayers_links_from_either_end(repo, tmp_path):
    central = Repository.create(tmp_path / "central")
    (repo.root / "thoughts").mkdir()
    for link, folder, inside in (("shared", "repos/shop/shared", ""), ("global", "global", "/ana")):
        central.write(f"{folder}{inside}/learnings/2026-03-19-ana-a.md", LEAK)
        (repo.root / "thoughts" / link).symlink_to(central.root / folder)
    central.git("add", "--all")
    assert repo.rules() == repo.rules(cwd=SHARED) == central.rules("--staged") == ["credential"] * 2
    from_a_shell = repo.json("check", cwd=SHARED, env={"PWD": str(repo.root / SHARED)})
    assert all(finding["path"].startswith("thoughts/") for finding in from_a_shell["findings"])


def test_a_submodule_named_thoughts(repo, tmp_path):
    source = Repository.create(tmp_path / "notes")
    source.write("ana/learnings/2026-03-19-a.md", LEAK)
    source.commit()
    repo.branch()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(source.root), "thoughts")
    assert repo.rules() == repo.rules(cwd="thoughts") == ["credential"]
    assert gaps(repo, "--staged") == ["thoughts"]
    repo.commit()
    assert "thoughts is a submodule" in repo.lint("summary", "--base", "main").out


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_utf_16_is_refused_by_name_now_and_in_earlier_commits(repo, encoding):
    repo.branch()
    log = repo.write(f"{SHARED}/deploy.log", f"TOKEN={token()}\r\n".encode(encoding))
    result = repo.json("check")
    assert result["attachments"] == 0
    assert "UTF-16" in result["findings"][0]["message"]
    repo.commit()
    repo.write(log, "Nothing here.")
    repo.commit()
    assert repo.rules("--since", "main") == ["unreadable"]


def test_an_image_with_a_utf_16_caption_is_no_text(repo):
    repo.write(f"{SHARED}/shot.jpg", b"\xff\xd8\xff\xe0\0\0\0\1" + "Colour profile".encode("utf-16-be"))
    assert repo.json("check").items() >= {"attachments": 1, "findings": []}.items()


def test_exclude_honours_negation(repo):
    repo.write(CONFIG, "exclude: ['**/drafts/*', '!*-keep.md']")
    paths = [repo.write(f"{SHARED}/drafts/2026-03-19-ana-{name}.md", LEAK) for name in ("drop", "keep")]
    assert [finding["path"] for finding in repo.json("check")["findings"]] == paths[1:]


def test_a_changed_file_is_checked_however_the_disk_spells_it(repo):
    repo.write(PATH, note())
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    repo.git("config", "core.ignoreCase", "true")
    (repo.root / PATH).rename(repo.root / PATH.replace("retries", "Retries"))
    assert "invalid-yaml" in repo.rules("--since", "main")


def test_a_scan_that_is_switched_off_is_said(repo):
    repo.write(CONFIG, "rules: {secrets: off}")
    repo.write(f"{SHARED}/2026-03-19-ana-a.md", LEAK)
    assert gaps(repo) == [SHARED]
    assert gaps(repo, "--select", "name") == []
    assert repo.lint("--select", "name", "--ignore", "name").code == 2


def test_a_link_that_was_checked_out_as_a_file_is_named(repo):
    repo.write("thoughts", "../notes")
    assert gaps(repo) == ["thoughts"]
