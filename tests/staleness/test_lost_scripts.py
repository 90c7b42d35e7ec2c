import json

import pytest

from tests.notes import PATH, note
from tests.staleness.losses import after, commit_files, over_history


def package(*scripts):
    return json.dumps({"scripts": dict.fromkeys(scripts, "true")})


@pytest.mark.parametrize(
    ("command", "file", "before", "now"),
    [
        ("npm run seed", "package.json", "\ufeff" + package("seed", "test"), package("test")),
        ("make seed", "Makefile", ".PHONY: seed\nseed:\n\ttrue\n", ".PHONY: seed\n"),
        ("just seed", "justfile", "seed:\n  true\n", None),
    ],
)
def test_a_removed_script_reaches_the_report(repo, command, file, before, now):
    said = after(repo, note(f"Always run `{command}` first."), {file: now}, {file: before})
    assert said == [f"the script `seed` was removed from {file}"]
    assert "removes the script `seed`" in repo.lint("summary", "--base", "HEAD~").out


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (note("Run `npm run seed`."), {"package.json": package(), "db/package.json": package("seed")}),
        (note("Run `npm run seed`."), {"package.json": "<<<<<<< HEAD"}),
        (note("Run `npm run other`."), {"package.json": package()}),
        (note("Run `make seed`."), {"package.json": package()}),
        (note("Never run `npm run seed`.", "watch_command: npm run seed"), {"package.json": package()}),
    ],
)
def test_what_is_no_lost_script(repo, text, changes):
    assert after(repo, text, changes, {"package.json": package("seed")}) == []


def test_a_command_that_names_its_package_needs_the_script_there(repo):
    files = {"web/package.json": package("seed"), "api/package.json": package("seed")}
    said = after(repo, note("Run `pnpm --filter web seed`."), {"web/package.json": package()}, files)
    assert said == ["the script `seed` was removed from web/package.json"]


def stale_after(repo, files, changes):
    commit_files(repo, {"package.json": package("seed"), "docs/db.md": "Tables."} | files)
    commit_files(repo, changes)
    stale = repo.json("summary", "--base", "HEAD~")["stale"]
    return [(entry["path"], loss["name"], loss["line"]) for entry in stale for loss in entry["losses"]]


@pytest.mark.parametrize(
    ("file", "text", "changes", "name"),
    [
        ("CLAUDE.md", "Run `npm run seed`.", {"package.json": package()}, "seed"),
        ("CLAUDE.md", "@docs/db.md", {"docs": None}, "docs/db.md"),
        ("AGENTS.md", "Read [the tables](docs/db.md).", {"docs": None}, "docs/db.md"),
        ("docs/AGENTS.md", "Read `db.md`.", {"docs/db.md": None}, "docs/db.md"),
        (".cursor/rules/db.mdc", "Read `docs/db.md`.", {"docs": None}, "docs/db.md"),
    ],
)
def test_an_instruction_files_own_text_is_reported(repo, file, text, changes, name):
    assert stale_after(repo, {file: f"# Shop\n\n{text}\n"}, changes) == [(file, name, 3)]


def test_the_report_names_the_instruction_file_as_one(repo):
    stale_after(repo, {"CLAUDE.md": "Read `docs/db.md`.\n"}, {"docs": None})
    report = repo.lint("summary", "--base", "HEAD~").out
    assert "deletes `docs/db.md`, which 1 instruction file relies on" in report
    assert "review --keep" not in report


def test_an_instruction_that_the_change_corrects_is_not_reported(repo):
    changes = {"docs": None, "CLAUDE.md": "Never bring `docs/db.md` back.\n"}
    assert stale_after(repo, {"CLAUDE.md": "Read `docs/db.md`.\n"}, changes) == []


def test_a_promoted_rule_is_reported_through_its_learning_alone(repo):
    repo.write(PATH, note(front="rule: Always run `npm run seed` first."))
    repo.lint("promote", PATH, "--yes")
    assert [path for path, _, _ in stale_after(repo, {}, {"package.json": package()})] == [PATH]


def test_a_script_is_looked_for_in_every_file_of_its_runner_unless_its_package_is_known(repo):
    files = {
        "package.json": package("seed", "load", "warm"),
        "api/package.json": package("warm"),
        "web/package.json": package(),
        "Makefile": "seed:\n",
    }
    text = note("Run `pnpm --filter shop seed`, `pnpm --filter web load`, `npm run warm` and `make seed`.")
    said = after(repo, text, {"package.json": package()}, files)
    assert said == ["the script `seed` was removed from package.json"]


def test_the_last_removal_of_a_script_is_told_and_a_broken_file_is_passed_over(repo):
    files = {f"{folder}/package.json": package("seed") for folder in "abc"}
    commit_files(repo, files | {PATH: note("Run `npm run seed`.")})
    commit_files(repo, {"b/package.json": package()})
    commit_files(repo, {"c/package.json": package()})
    removal = repo.git("rev-parse", "HEAD")
    commit_files(repo, {"a/package.json": "{", "c/package.json": package("test")})
    assert [(loss.held_by, loss.commit) for loss in over_history(repo)] == [("c/package.json", removal)]
