import json

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.setup.origin import Origin, find_origin, not_on_path
from tests.setup.plain_folder import PlainFolder

URL = "https://example.com/acme/learning-lint"
COMMIT = "c" * 40
FROM_GIT = {"url": URL, "vcs_info": {"commit_id": COMMIT}}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Leaves the record that pip keeps of where a package came from."""

    def install(record):
        info = tmp_path / "site/learning_lint-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_bytes(b"Name: learning-lint\nVersion: 1.0\n")
        if record:
            (info / "direct_url.json").write_bytes(json.dumps(record).encode())
        monkeypatch.syspath_prepend(info.parent)

    return install


@pytest.mark.parametrize(
    ("url", "own_remote", "action"),
    [
        ("https://github.com/acme/lint.git/", "", "acme/lint@v1"),
        ("git@github.com:acme/lint", "https://example.com/acme/shop", "acme/lint@v1"),
        ("ssh://git@example.com:2222/acme/lint.git", "https://example.com/acme/shop", "acme/lint@v1"),
        ("https://example.com/acme/lint", "https://example.org/acme/shop", None),
        ("/srv/acme/lint", "", None),
    ],
)
def test_a_workflow_can_name_an_action_on_github_or_on_its_own_host(url, own_remote, action):
    assert Origin(url, "v1").action(own_remote) == action


def test_each_kind_of_address_is_written_as_pip_takes_it(tmp_path):
    assert Origin(URL, "v1").requirement == f"git+{URL}"
    assert Origin("git@example.com:acme/a:b", "v1").requirement == "git+ssh://git@example.com/acme/a:b"
    assert Origin(str(tmp_path), "v1").requirement == f"git+{tmp_path.as_uri()}"


@pytest.mark.parametrize(
    ("url", "revision", "origin"),
    [
        (None, None, (URL, COMMIT)),
        (None, "v2", (URL, "v2")),
        (f"git+{URL}-fork", None, (f"{URL}-fork", COMMIT)),
        (f"{URL}-fork", "v2", (f"{URL}-fork", "v2")),
    ],
)
def test_the_flags_overrule_what_the_installer_recorded(installed, url, revision, origin):
    installed(FROM_GIT)
    assert find_origin(url, revision) == origin


@pytest.mark.parametrize("record", [None, {"url": f"{URL}.whl", "archive_info": {}}])
def test_a_package_that_did_not_come_from_git_needs_both_flags(installed, record):
    installed(record)
    assert find_origin(None, "v2") is None
    with pytest.raises(CannotRun, match="--url needs --rev"):
        find_origin(URL, None)


def test_a_folder_inside_another_repository_is_no_origin(repo, installed):
    repo.write("unpacked/pyproject.toml", "")
    repo.commit()
    installed({"url": (repo.root / "unpacked").as_uri()})
    assert find_origin(None, None) is None


def test_a_url_that_is_neither_an_address_nor_a_folder_is_refused(installed):
    installed(None)
    with pytest.raises(CannotRun, match='"acme/lint" is neither'):
        find_origin("acme/lint", "v1")


@pytest.mark.parametrize(
    ("scheme", "login", "kept"),
    [
        ("https", ["ana"], ""),
        ("https", ["ana", "word"], ""),
        ("ssh", ["git"], "git@"),
        ("ssh", ["git", "word"], "git@"),
    ],
)
def test_no_credential_of_the_address_is_passed_on(installed, scheme, login, kept):
    url = f"{scheme}://{':'.join(login)}@example.com/acme/lint"
    installed(FROM_GIT | {"url": url})
    assert find_origin(None, None).url == f"{scheme}://{kept}example.com/acme/lint"
    assert find_origin(url, "v1").url == f"{scheme}://{kept}example.com/acme/lint"


def test_a_clone_is_named_by_its_whole_path_and_pinned_at_its_last_commit(repo, installed, monkeypatch):
    installed(FROM_GIT)
    commit = repo.commit()
    monkeypatch.chdir(repo.root.parent)
    assert find_origin("shop", None) == (str(repo.root), commit)
    assert find_origin("shop", "v2") == (str(repo.root), "v2")


def test_an_installed_clone_gives_its_remote_once_the_commit_is_there(repo, installed):
    commit = repo.commit()
    repo.git("remote", "add", "origin", URL)
    installed({"url": repo.root.as_uri()})
    assert find_origin(None, None) == (str(repo.root), commit)
    repo.git("update-ref", "refs/remotes/origin/main", commit)
    assert find_origin(None, None) == (URL, commit)


@pytest.mark.parametrize(("record", "fix"), [(FROM_GIT, f"pipx install git+{URL}"), (None, None)])
def test_a_command_that_is_not_on_path_is_installed_from_its_origin(folder, installed, record, fix):
    installed(record)
    assert not_on_path() is None
    folder.uninstall("learning-lint")
    assert not_on_path() == (False, "`learning-lint` is not on PATH", fix)
