"""Whatever any scan knows is masked in every output, and no write spreads it."""

import json

import pytest

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, SHARED, note, path_of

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
