import pytest

from learning_hooks.core.windows_names import find_objection_of_windows
from tests.notes import PATH, SHARED, findings, note, path_of, rules, token
from tests.repository import posix_only

DESKTOP_INI = "\ufeff[.ShellClassInfo]\r\nIconResource=C:\\Users\\ana\\icon.ico,0\r\n"


@pytest.mark.parametrize(
    "name", ["con", "NUL.md", "com1.tar.gz", "aux .md", "a:b", "why?", "a\\b", "a.", "a "]
)
def test_names_that_windows_refuses(name):
    assert find_objection_of_windows(name)


@pytest.mark.parametrize("name", ["con_", "console", "con-2.md", "com10", "a.con", ".claude", "née", ".."])
def test_names_that_windows_takes(name):
    assert find_objection_of_windows(name) == ""


def test_a_reserved_personal_folder_is_reported_with_its_new_name():
    [finding] = findings(note(), path_of("retries", user="con"))
    assert finding.rule == "windows-name"
    assert '"con_"' in finding.help


def test_a_forbidden_character_is_reported():
    assert "windows-name" in rules(note(), f"{SHARED}/2026-03-19-ana-why?.md")


def test_a_user_with_a_reserved_name_gets_a_folder_that_is_theirs(repo):
    repo.git("config", "user.name", "Con")
    path = repo.json("capture", "Cap the importer's retries at three.", "--category", "patterns")["path"]
    assert path.startswith("thoughts/con_/learnings/")
    assert repo.rules() == []
    assert path in repo.lint("recall", "importer retries").out


def test_a_reserved_topic_or_category_names_no_file_or_folder(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}")
    repo.write("docs/solutions/build/cache.md", "# Cache\n\nWarm the cache first.\n")
    captured = repo.json("capture", "Strip the byte before parsing.", "--topic", "NUL", "--category", "aux")
    assert captured["path"] == "docs/solutions/aux_/nul-2.md"


@posix_only
def test_a_fix_renames_to_no_reserved_name(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\nrules: {slug-style: warning}")
    repo.write("docs/solutions/_Con_.md", "# Drawbacks\n\nList them first.\n")
    repo.lint("--fix", "--unsafe-fixes")
    assert repo.exists("docs/solutions/learning-con.md")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("desktop.ini", DESKTOP_INI.encode("utf-16-le")),
        ("Thumbs.db", b"\xd0\xcf\x11\xe0" + "Root Entry".encode("utf-16-le")),
        (".DS_Store", b"\0\0\0\1Bud1" + PATH.encode("utf-16-be")),
    ],
    ids=["desktop.ini", "Thumbs.db", ".DS_Store"],
)
def test_what_a_file_manager_leaves_draws_nothing(name, content):
    assert rules(content, f"{SHARED}/{name}") == []


def test_a_secret_in_desktop_ini_is_found_and_the_file_is_not_spliced():
    [finding] = findings(f"{DESKTOP_INI}InfoTip={token()}".encode("utf-16-le"), f"{SHARED}/desktop.ini")
    assert (finding.rule, finding.fix) == ("credential", None)


def test_a_skill_gets_no_reserved_name(repo):
    path = repo.write(path_of("aux"), note("1. Plug the cable in.\n2. Choose the input."))
    assert repo.lint("promote", path, "--as", "skill", "--yes").code == 0
    assert repo.exists(".claude/skills/learning-aux/SKILL.md")


@pytest.mark.parametrize(
    ("name", "objection"),
    [("nul", "is reserved for a device"), ("a?b*", "holds '?'"), ("a.", "ends in a dot or a space")],
)
def test_the_objection_names_the_cause(name, objection):
    assert find_objection_of_windows(name) == objection
