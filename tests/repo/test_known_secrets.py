"""Whatever any scan knows is masked in every output, and no write spreads it."""

import json

import pytest

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, SHARED, note, path_of, token

# Its letters come in short runs, so no part of it stands out as a word.
PASSWORD = "!".join(["Xq7", "pZ3"]) + "#kL9"
LABELLED = f'password = "{PASSWORD}"\n'
REPEATED = note(
    f"Always type {PASSWORD} at the prompt. See [more](gone.md).", front="symptoms: [login refused]"
)


def hold_in_a_learning(repo):
    repo.write(path_of("access"), note(f"Config: `{LABELLED.strip()}`"))


def hold_in_a_personal_learning(repo):
    repo.write(path_of("access", "bo"), note(f"Config: `{LABELLED.strip()}`"))


def hold_in_a_latin_1_learning(repo):
    repo.write(path_of("access"), note(f"Caf\xe9: `{LABELLED.strip()}`").encode("latin-1"))


def hold_in_an_attachment(repo):
    repo.write(f"{SHARED}/staging.toml", LABELLED)


def hold_in_an_ignored_attachment(repo):
    repo.write(".gitignore", "*.toml\n")
    hold_in_an_attachment(repo)


def hold_in_a_promoted_rule(repo):
    repo.write(path_of("deploy"), note("Always run the deploy script first.", topic="Deploy"))
    repo.lint("promote", path_of("deploy"), "--yes")
    repo.write("CLAUDE.md", repo.read("CLAUDE.md").replace("first.", f"first, with `{LABELLED.strip()}`."))


HOLDERS = [
    hold_in_a_learning,
    hold_in_a_personal_learning,
    hold_in_a_latin_1_learning,
    hold_in_an_attachment,
    hold_in_an_ignored_attachment,
    hold_in_a_promoted_rule,
]


def known(repo):
    return Repository(str(repo.root)).secrets


@pytest.mark.parametrize("hold", HOLDERS)
def test_a_value_is_known_wherever_it_is_labelled(repo, hold):
    hold(repo)
    assert known(repo).hide(f"Type {PASSWORD}.") == "Type •••••••••••."


@pytest.mark.parametrize("hold", HOLDERS)
def test_a_check_of_everything_masks_it(repo, hold):
    hold(repo)
    repo.write(PATH, REPEATED)
    assert "Always type ••••••••••• at" in repo.lint("check").out


@pytest.mark.parametrize(
    "arguments",
    [("check", PATH), ("check", "--staged"), ("check", "--since", "HEAD"), ("recall", "prompt")],
    ids=" ".join,
)
def test_a_command_about_another_file_masks_it(repo, arguments):
    hold_in_an_attachment(repo)
    repo.commit()
    repo.write(PATH, REPEATED)
    repo.git("add", PATH)
    assert "type ••••••••••• at" in repo.lint(*arguments).out


def test_a_staged_check_masks_what_only_the_working_tree_labels(repo):
    repo.write(PATH, REPEATED)
    repo.git("add", PATH)
    hold_in_a_learning(repo)
    assert "type ••••••••••• at" in repo.lint("check", "--staged").out


def test_an_agent_is_not_given_it(repo):
    hold_in_an_attachment(repo)
    repo.write(PATH, REPEATED)
    event = {"hook_event_name": "PostToolUseFailure", "session_id": "one", "cwd": str(repo.root)}
    event |= {"tool_name": "Bash", "tool_input": {"command": "x"}, "error": "login refused"}
    reply = repo.lint("hook", stdin=json.dumps(event)).json
    assert "type •••" in reply["hookSpecificOutput"]["additionalContext"]


def test_it_is_not_promoted(repo):
    hold_in_an_attachment(repo)
    repo.write(PATH, REPEATED)
    before = repo.files()
    repo.lint("promote", PATH, "--yes")
    assert repo.files() == before


def test_no_cache_holds_it(repo):
    hold_in_an_attachment(repo)
    repo.write(PATH, REPEATED)
    for arguments in (["check"], ["recall", "prompt"], ["check", PATH]):
        repo.lint(*arguments)
    stored = b"".join(file.read_bytes() for file in (repo.root / ".git/learning-lint").iterdir())
    assert b"pz3" not in stored.lower()


def test_a_value_that_is_no_longer_labelled_is_forgotten(repo):
    hold_in_an_attachment(repo)
    known(repo).hide("Fill the cache.")
    repo.write(f"{SHARED}/staging.toml", "")
    assert known(repo).hide(PASSWORD) == PASSWORD


def test_a_plain_word_is_masked_only_in_the_file_that_labels_it(repo):
    repo.write(path_of("access"), note('Set `DB_PASSWORD="' + 'sunflower"`.'))
    assert known(repo).hide("Water the sunflower.") == "Water the sunflower."


def test_a_learning_cannot_have_a_file_outside_the_repository_read(repo):
    (repo.root.parent / "outside.toml").write_text(LABELLED)
    repo.write(PATH, note(front=f"promoted_to: [../outside.toml, '{repo.root.parent / 'outside.toml'}']"))
    assert known(repo).hide(PASSWORD) == PASSWORD


def test_no_write_adds_it_to_a_file_that_lacked_it(repo):
    hold_in_an_attachment(repo)
    with pytest.raises(Refused, match="would copy a secret into AGENTS"):
        Repository(str(repo.root)).write([Change("AGENTS.md", None, f"Type {PASSWORD}.".encode())])
    assert not repo.exists("AGENTS.md")


def test_a_file_that_holds_it_already_can_be_edited_and_moved(repo):
    hold_in_an_attachment(repo)
    repo.write(PATH, REPEATED)
    assert repo.lint("archive", PATH).code == 0


def test_a_value_that_another_scan_found_is_masked_from_then_on(repo):
    secrets = known(repo)
    assert secrets.hide(PASSWORD) == PASSWORD
    secrets.add([PASSWORD])
    assert secrets.hide(PASSWORD) == "•" * len(PASSWORD)


@pytest.mark.parametrize(
    ("scan", "is_read"),
    [
        ({}, True),
        ({"scanned": [PATH]}, True),
        ({"scanned": [f"{SHARED}/staging.toml"]}, False),
        ({"is_every_file": True}, False),
    ],
)
def test_a_file_that_another_scan_saw_is_not_scanned_again(repo, scan, is_read):
    hold_in_an_attachment(repo)
    secrets = known(repo)
    secrets.add([], **scan)
    secrets.add([])
    assert (secrets.hide(PASSWORD) != PASSWORD) is is_read


def test_a_holder_outside_the_likely_files_counts_once_a_run_has_seen_it(repo):
    def holders_from_no_files():
        secrets = known(repo)
        secrets.start_from([])
        return [holder.path for holder in secrets.holders()]

    hold_in_an_attachment(repo)
    assert holders_from_no_files() == []
    known(repo).holders()
    assert holders_from_no_files() == [f"{SHARED}/staging.toml"]


def test_the_index_also_knows_the_secrets_on_disk_but_a_commit_does_not(repo):
    repo.commit()
    hold_in_an_attachment(repo)
    repository = Repository(str(repo.root))
    index, commit = (repository.with_tree(GitTree(repository.git, name)).secrets for name in (None, "HEAD"))
    index.add([], scanned=[f"{SHARED}/staging.toml"])
    assert (index.hide(PASSWORD), commit.hide(PASSWORD)) == ("•" * len(PASSWORD), PASSWORD)


@pytest.mark.parametrize("path", [f"{SHARED}/staging.toml", ".env"])
def test_the_version_changes_with_a_secret_and_does_not_hold_it(repo, path):
    repo.write(".gitignore", ".env")
    before = known(repo).version()
    repo.write(path, f"DB_PASSWORD='{PASSWORD}'\n")
    after = known(repo).version()
    assert after != before
    assert PASSWORD not in after


def test_a_secret_in_a_files_name_is_known(repo):
    repo.write(f"{SHARED}/{token()}.txt", "")
    [holder] = known(repo).holders()
    assert holder.values() == [token()]


def test_a_refusal_looks_past_the_changes_that_add_nothing(repo):
    hold_in_an_attachment(repo)
    held = PASSWORD.encode()
    changes = [Change("a", held, None), Change("b", held, held + b" more"), Change("c", b"", held)]
    with pytest.raises(Refused, match="would copy a secret into c;"):
        known(repo).refuse_new_copies(changes)


def test_a_secret_in_a_name_outside_the_likely_files_is_not_forgotten(repo):
    repo.write(f"{SHARED}/{token()}.txt", "")
    known(repo).holders()
    secrets = known(repo)
    secrets.start_from([])
    assert [holder.values() for holder in secrets.holders()] == [[token()]]
