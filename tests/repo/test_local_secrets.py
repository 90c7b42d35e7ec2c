"""A learning may not hold a value of the project's git-ignored `.env` files, however it is worded."""

import json
import os
import time

import pytest

from learning_hooks.repo.disk import Disk, signature
from learning_hooks.repo.local_secrets import LocalSecret, LocalSecrets
from tests.notes import PATH, note, path_of
from tests.repository import posix_only
from tests.secrets.made_up import random_text

VALUE = "Walnut." + "Heron52"
LEAK = note(f"sudo asks again and takes {VALUE} on that box.")


@pytest.fixture
def repo(repo):
    repo.write(".gitignore", ".env*\n!.env.example\n.dev.vars\n")
    repo.write(".env", f"DEBUG=true\nDB_PASSWORD={VALUE}\n")
    return repo


def remove_env(repo):
    (repo.root / ".env").unlink()


def wait_until_cacheable(repo, *paths):
    while not all(signature(str(repo.root / path)) for path in paths):
        time.sleep(0.01)


def test_the_finding_names_the_variable_and_the_file(repo):
    repo.write(PATH, LEAK)
    (finding,) = repo.json("check", PATH)["findings"]
    assert (finding["rule"], finding["group"], finding["severity"]) == ("local-secret", "secrets", "error")
    assert finding["message"].startswith("this is the value of `DB_PASSWORD` in .env")


@pytest.mark.parametrize(
    "path",
    [".env.local", ".envrc", ".dev.vars", "api/.env", "apps/web/.env.production", "packages/@shop/api/.env"],
)
def test_each_kind_of_file_is_read_at_the_root_and_in_packages(repo, path):
    remove_env(repo)
    repo.write(path, f'\ufeffexport DB_PASSWORD="{VALUE}"\r\n')
    repo.write(PATH, LEAK)
    assert repo.rules(PATH) == ["local-secret"]


def test_a_password_in_a_url_is_found_as_it_is_typed(repo):
    repo.write(".env", "DATABASE_URL=postgres://shop:" + "Walnut%40Heron52@db.acme.io/shop\n")
    repo.write(PATH, note("Ahí se escribe " + "Walnut@Heron52" + " y listo."))
    assert repo.rules(PATH, "--select", "secrets") == ["local-secret"]


@pytest.mark.parametrize("value", ["postgres", "sunflower", "changeme", "your-password-here", "minioadmin"])
def test_defaults_placeholders_and_words_are_no_secrets(repo, value):
    repo.write(".env", f"DB_PASSWORD={value}\n")
    repo.write(PATH, note(f"The box takes {value} there."))
    assert repo.rules(PATH) == []


def test_a_value_that_the_tracked_example_has_is_a_default(repo):
    repo.write(".env.example", f"DB_PASSWORD={VALUE}\n")
    repo.write(PATH, LEAK)
    assert repo.rules(PATH) == []


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("CRON_SECRET=§", "anvil_cactus_" + "7fc63a"),
        ("API_TOKEN='§'  # ci", "walnut" + "heron47"),
        ('SIM_PIN="§"', "4821"),
        ("P12_PASSWORD=§", ".".join(["anvil", "badger", "cactus"])),
        ("ENCRYPTION_KEY=base64:§", random_text(43) + "="),
    ],
)
def test_a_value_that_prose_would_leave_in_doubt_is_the_secret_itself(repo, line, value):
    repo.write(".env", line.replace("§", value) + "\r\n")
    repo.write(PATH, note(f"The box takes {value} there."))
    (finding,) = repo.json("check", PATH)["findings"]
    assert f"`{line.partition('=')[0]}`" in finding["message"]


def test_a_pin_inside_a_longer_number_is_no_copy(repo):
    repo.write(".env", "DOOR_PIN=" + "482913\n")
    repo.write(PATH, note("Order 77482913 failed."))
    repo.write(path_of("door"), note("Press 482913 at the gate."))
    assert [finding["path"] for finding in repo.json("check")["findings"]] == [path_of("door")]


@pytest.mark.parametrize(
    "arguments",
    [
        ("check",),
        ("check", "--staged"),
        ("check", "--diff", "--unsafe-fixes"),
        ("recall", "sudo"),
        ("promote", PATH),
    ],
    ids=" ".join,
)
def test_the_value_is_never_printed_or_stored(repo, arguments):
    repo.write(PATH, LEAK)
    repo.git("add", "--all")
    printed = repo.lint(*arguments).text
    stored = b"".join(file.read_bytes() for file in repo.root.glob(".git/learning-lint/*"))
    assert "heron52" not in printed.lower()
    assert b"heron52" not in stored.lower()


def test_the_fix_redacts_the_learning_and_leaves_the_env_file(repo):
    repo.write(PATH, LEAK)
    repo.lint("--fix", "--unsafe-fixes")
    assert repo.read(PATH) == LEAK.replace(VALUE, "REDACTED")
    assert VALUE in repo.read(".env")


def test_a_cached_run_sees_a_new_value(repo):
    repo.write(".env", "DB_PASSWORD=" + "Maple.Otter73\n")
    repo.write(PATH, LEAK)
    wait_until_cacheable(repo, ".env", PATH)
    assert repo.rules() == []
    repo.write(".env", f"DB_PASSWORD={VALUE}\n")
    assert repo.rules() == ["local-secret"]


def test_a_cached_run_sees_that_a_file_became_ignored(repo):
    repo.write(".gitignore", "")
    repo.write(PATH, LEAK)
    wait_until_cacheable(repo, ".env", PATH)
    assert repo.rules() == []
    repo.write(".gitignore", ".env\n")
    assert repo.rules() == ["local-secret"]


def test_capture_refuses_it(repo):
    before = repo.files()
    result = repo.lint("capture", f"The box takes {VALUE} there.", "--category", "patterns")
    assert "DB_PASSWORD" in result.text
    assert VALUE not in result.text
    assert repo.files() == before


def test_promote_refuses_it_as_a_rule(repo):
    repo.write(PATH, note())
    before = repo.files()
    result = repo.lint("promote", PATH, "--rule", f"Always type {VALUE} there.", "--yes")
    assert result.code == 1
    assert repo.files() == before


def test_distill_leaves_it_out(repo):
    repo.write(
        "notes.md", f"## Decisions\n\n- We decided to use {VALUE} for the kiosk because it is shared.\n"
    )
    assert "use REDACTED for the kiosk" in repo.lint("distill", "notes.md").out


def test_the_write_guard_stops_it(repo):
    write = {"file_path": str(repo.root / PATH), "content": LEAK}
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(repo.root),
        "tool_name": "Write",
        "tool_input": write,
    }
    result = repo.lint("hook", stdin=json.dumps(event))
    assert result.code == 2
    assert "DB_PASSWORD" in result.err
    assert VALUE not in result.err


def test_the_summary_reads_only_commits(repo):
    repo.branch()
    repo.write(PATH, LEAK)
    repo.commit()
    assert repo.json("summary", "--base", "main")["findings"] == []


def test_turning_the_rule_off_stops_the_reading(repo):
    repo.write(".learning-lint.yaml", "rules: {local-secret: off}\n")
    repo.write(PATH, LEAK)
    assert VALUE in repo.lint("recall", "sudo").out
    assert list(repo.root.glob(".git/learning-lint/secrets-local*")) == []


@posix_only
def test_no_pipe_link_or_environment_is_read(repo):
    (repo.root / ".env").rename(repo.root.parent / "outside.env")
    (repo.root / ".env.local").symlink_to(repo.root.parent / "outside.env")
    (repo.root / "linked").symlink_to(repo.root.parent)
    (repo.root.parent / ".env").write_text(f"DB_PASSWORD={VALUE}\n")
    os.mkfifo(repo.root / ".env")
    repo.write(PATH, LEAK)
    assert repo.rules(PATH, env={"DB_PASSWORD": VALUE}) == []


def test_a_file_in_utf_16_is_named_as_not_checked(repo):
    (repo.root / ".env").write_bytes(f"DB_PASSWORD={VALUE}\n".encode("utf-16"))
    repo.write(PATH, LEAK)
    assert [gap["path"] for gap in repo.json("check", PATH)["not_covered"]] == [".env"]


def found(repo, text=VALUE):
    return LocalSecrets(Disk(str(repo.root))).find_in(text)


def test_a_value_in_two_files_is_named_by_the_one_nearest_the_root(repo):
    repo.write(".dev/.env", f"API_PASSWORD={VALUE}\nOTHER_PASSWORD=" + "Maple.Otter73\n")
    assert found(repo) == [LocalSecret(VALUE, "DB_PASSWORD", ".env")]


def test_every_copy_of_a_value_is_found():
    assert LocalSecret("a.b", "KEY", ".env").copies_in("a.b, a-b, xa.b") == [(0, 3), (11, 14)]


def test_when_git_cannot_say_what_it_ignores_the_value_is_a_secret(repo):
    repo.write(".git/index", "damaged")
    assert found(repo) == [LocalSecret(VALUE, "DB_PASSWORD", ".env")]
