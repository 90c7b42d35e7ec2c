import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import frontmatter
import pytest

from learning_hooks.core.limits import LEARNING_BYTES
from tests.notes import PATH, leaks, note, path_of, token
from tests.repository import Repository, posix_only
from tests.terminal import on_terminal

TODAY = date.today()


def test_one_line_and_a_category(repo):
    text = "Cache: `no` is stale after PR #12."
    path = repo.json("capture", text, "--category", "Technical Gotchas", "--tag", "no,ci", "--shared")["path"]
    assert path == f"thoughts/shared/learnings/{TODAY}-ana-cache-no-is-stale-after-pr-12.md"
    post = frontmatter.load(repo.root / path)
    keys = {
        "date": TODAY,
        "category": "technical-gotchas",
        "topic": text[:-1],
        "project": "shop",
        "author": "ana",
    }
    assert post.metadata == keys | {"tags": ["no", "ci"], "promoted_to": None}
    assert post.content == f"## Insight\n\n{text}"
    assert repo.rules() == []


@pytest.mark.parametrize(
    ("preset", "name", "opening"),
    [("compound", "zebras-stall.md", "---\n"), ("plain", f"{TODAY}-zebras-stall.md", "# Zebras")],
)
def test_it_writes_in_its_folders_preset(repo, preset, name, opening):
    repo.write(".learning-lint.yaml", f"folders: {{absent: plain, docs/kept: {preset}}}")
    repo.write("docs/kept/README.md", "")
    assert (
        repo.json("capture", "-", "--category", "own", stdin="Zebras stall.")["path"] == f"docs/kept/{name}"
    )
    assert repo.read(f"docs/kept/{name}").startswith(opening)
    assert repo.rules() == []
    assert repo.json("recall", "--category", "own")["results"]


def test_the_users_own_name_and_folder(repo, home):
    (home / ".agentic-learnings.json").write_text(
        json.dumps({"user": "Bo", "backends": {"local": {"basePath": "notes/{user}/"}}})
    )
    path = repo.json("capture", "Zebras stall.")["path"]
    assert path.startswith("notes/bo/")
    assert repo.json("recall", "zebra")["results"][0]["path"] == path


@pytest.mark.parametrize(
    "arguments",
    [[f"Use {token()}"], ["Fine.", "--topic", token()], ["Fine.", "--category", "nope"], ["a\u202eb"]],
)
def test_an_error_writes_nothing(repo, arguments):
    repo.write(".learning-lint.yaml", "rules: {secrets: off}")
    result = repo.lint("capture", *arguments, "--force")
    assert result.code == 1
    assert len(repo.files()) == 1
    assert not leaks(token(), result.text)


def test_a_near_duplicate_needs_a_decision(repo):
    old = repo.json("capture", "Run migrations before seeding")["path"]
    refused = repo.lint("capture", "Seed only after migrating", "--format", "json")
    assert refused.code == 1
    assert refused.json["written"] is False
    assert refused.json["similar"][0]["path"] == old
    new = repo.json("capture", "Seed only after migrating", "--supersedes", old)["path"]
    assert [each["path"] for each in repo.json("recall", "seed")["results"]] == [new]


def test_a_similar_learning_comes_with_what_is_needed_to_decide(repo):
    lesson = "Always run the migrations before seeding, since the seeds need every table."
    repo.write(PATH, note(lesson, topic="Run migrations before seeding"))
    [similar] = repo.json("capture", "Seed only after migrating")["similar"]
    assert similar["lesson"] == lesson
    assert (
        f"  {lesson}\n  {PATH} (revision {similar['revision']})"
        in repo.lint("capture", "Seed only after migrating").out
    )
    assert repo.lint("capture", "Seed last.", "--update", PATH, "--expect", similar["revision"]).code == 0


LONG_NOTE = """Release day taught us several things.

- The zebra importer deadlocks when two warehouses sync their pallets together, so run one per warehouse.
- The label printer drops its queue after a firmware update, and has to be paired again from the laptop.
- Invoices for Norway round each line rather than the total, which the accountant asked us to keep as it is.
"""
SPLIT_OFF = "The zebra importer deadlocks when two warehouses sync their pallets together."


@pytest.mark.parametrize(
    ("arguments", "is_written"),
    [
        ([LONG_NOTE.splitlines()[2].removeprefix("- ")], True),
        ([SPLIT_OFF, "--evidence", PATH], True),
        ([SPLIT_OFF.replace("when", "whenever")], False),
    ],
)
def test_a_lesson_that_is_split_out_of_a_longer_note_is_no_duplicate(repo, arguments, is_written):
    repo.write(
        PATH, note(LONG_NOTE, "description: Three traps.", topic="Zebra importer and warehouse pallets")
    )
    assert repo.json("capture", *arguments)["written"] == is_written


def test_a_learning_for_one_agent_stays_its_own(repo):
    old = repo.json("capture", "Run migrations before seeding", "--agent", "reviewer")["path"]
    assert frontmatter.load(repo.root / old)["agent"] == "reviewer"
    assert not repo.json("capture", "Seed only after migrating", "--agent", "reviewer")["written"]
    assert repo.json("capture", "Seed only after migrating", "--agent", "builder")["written"]
    new = repo.json("capture", "Never seed by hand", "--supersedes", old)["path"]
    assert frontmatter.load(repo.root / new)["agent"] == "reviewer"


def test_a_file_gives_the_text_and_any_keys(repo):
    rule = """Don't write "$HOME" or `pwd` in a path."""
    draft = f"\ufeff---\r\nrule: {json.dumps(rule)}\r\n---\r\nIt's expanded twice. Quote it.\r\n"
    result = repo.json("capture", "--file", repo.write(".git/lesson.md", draft), "--category", "patterns")
    post = frontmatter.load(repo.root / result["path"])
    assert post["rule"] == rule
    assert post["topic"] == "It's expanded twice"
    assert post["date"] == TODAY
    assert post.content == "It's expanded twice. Quote it."
    assert repo.rules() == []


def test_twenty_at_once_lose_nothing(repo):
    repo.write(PATH, note())
    commands = [["capture", f"Text {number}.", "--topic", "One name", "--force"] for number in range(20)]
    commands += [["capture", "--confirm", PATH, "--author", f"dev{number}"] for number in range(10)]
    with ThreadPoolExecutor(len(commands)) as pool:
        assert {result.code for result in pool.map(lambda command: repo.lint(*command), commands)} == {0}
    texts = [content.decode().split("\n")[-2] for path, content in repo.files().items() if path != PATH]
    assert sorted(texts) == sorted(f"Text {number}." for number in range(20))
    assert len(frontmatter.load(repo.root / PATH)["confirmed"]) == 10


def test_confirming_keeps_the_lists_style_and_counts_once_a_day(repo):
    before = note(front="confirmed:\n  - date: 2026-04-01\n    author: bo # why\nx: 1").replace("\n", "\r\n")
    repo.write(PATH, before)
    assert [repo.json("capture", "--confirm", PATH)["written"] for _ in range(2)] == [True, False]
    assert repo.read(PATH) == before.replace("x: 1", f"  - {{date: {TODAY}, author: ana}}\r\nx: 1")


@pytest.mark.parametrize("expect", [("hash-object", PATH), ("rev-parse", "HEAD")])
def test_update_replaces_the_insight_and_keeps_the_rest(repo, expect):
    body = "# Retry limits\n\n## Insight\n\n{}\n\n## Context\n\nKept."
    repo.write(PATH, note(body.format("Old."), "tags: [a] # why"))
    repo.commit()
    update = ("capture", "New.", "--tag", "b", "--update", PATH, "--expect", repo.git(*expect))
    assert repo.lint(*update).code == 0
    assert repo.read(PATH) == note(body.format("New."), "tags: [a, b] # why")
    assert repo.lint(*update).code == 1


def test_a_dry_run_shows_the_file(repo):
    assert "+Zebras stall." in repo.lint("capture", "Zebras stall.", "--dry-run").out
    assert repo.files() == {}


@posix_only
def test_on_a_terminal_it_asks_for_what_is_missing(repo):
    on_terminal(repo, ["capture"], ["Run migrations before seeding", "3"])
    on_terminal(repo, ["capture", "Seed only after migrating", "--category", "patterns"], ["confirm"])
    [post] = [frontmatter.loads(content.decode()) for content in repo.files().values()]
    assert post["category"] == "human-nudges"
    assert post["confirmed"] == [{"date": TODAY, "author": "ana"}]


def test_emoji_are_written_as_they_are(repo):
    assert "topic: Ship it 👩\u200d💻\n" in repo.read(repo.json("capture", "Ship it 👩\u200d💻")["path"])


@pytest.mark.parametrize(
    "comment",
    ["<!-- learning-lint: ignore[credential] needed -->", "# gitleaks:allow", "# pragma: allowlist secret"],
)
def test_no_comment_and_no_folder_setting_lets_a_secret_through(repo, comment):
    repo.write(".learning-lint.yaml", "folders: {notes: {preset: plain, rules: {credential: off}}}")
    old = repo.write("notes/old.md", "# Old\n\nText.\n")
    before, text = repo.files(), f"Deploy with {token()} {comment}"
    for more in ([], ["--update", old, "--expect", repo.git("hash-object", old)]):
        result = repo.lint("capture", text, *more)
        assert result.code == 1
        assert not leaks(token(), result.text)
    assert repo.files() == before


def test_what_is_wrong_already_does_not_block_a_confirmation(repo):
    repo.write(PATH, note(f"{token()} <!-- learning-lint: ignore[credential] a sample -->", "category: odd"))
    assert repo.json("capture", "--confirm", PATH)["written"]


@pytest.mark.parametrize(
    "typed", ['["queue","deploy"]', "['queue', 'deploy']", "[queue, deploy]", "#queue #deploy"]
)
def test_tags_in_one_argument(repo, typed):
    path = repo.json("capture", "Drain it.", "--tag", typed)["path"]
    assert frontmatter.load(repo.root / path)["tags"] == ["queue", "deploy"]


def test_every_key_has_a_flag(repo):
    flags = {
        "--evidence": "make test: 3 failed",
        "--activation": "always",
        "--priority": "-5",
        "--applies-to": '["src/**", "*.{ts,tsx}"]',
        "--applies-when": "cutting a release",
        "--watch-for": '["a", "b"]',
        "--symptom": "Error: database is locked",
        "--rule": "One line.\nAnother.",
        "--topic": "Draining",
    }
    own = ["ticket=12", "version=1.10", "note=a: b #c", "team=a", "team=b", "open=true"]
    arguments = [word for pair in (*flags.items(), *(("--set", each) for each in own)) for word in pair]
    post = frontmatter.load(
        repo.root / repo.json("capture", "Drain it.", "--category", "patterns", *arguments)["path"]
    )
    expected = {
        "evidence": "make test: 3 failed",
        "activation": "always",
        "priority": -5,
        "applies_to": ["src/**", "*.{ts,tsx}"],
        "applies_when": ["cutting a release"],
        "watch_for": ['["a", "b"]'],
        "symptoms": ["Error: database is locked"],
        "rule": "One line.\nAnother.",
    } | {"ticket": 12, "version": "1.10", "note": "a: b #c", "team": ["a", "b"], "open": True}
    assert {key: post[key] for key in expected} == expected
    assert post.content == "# Draining\n\n## Insight\n\nDrain it."
    assert repo.rules() == []
    assert repo.lint("capture", "Text.", "--set", "severity").code == 2


def test_other_peoples_personal_learnings_are_left_alone(repo):
    text = "Always use pnpm, never npm, in this repository."
    theirs = repo.write(path_of("x", "bob"), note(text, topic="Use pnpm not npm"))
    for arguments in ([text, "--dry-run"], ["--confirm", theirs, "--dry-run"]):
        codes = [
            repo.lint("capture", *arguments, *more).code for more in ([], ["--everyone"], ["--author", "Bob"])
        ]
        assert codes == ([0, 1, 1] if text in arguments else [1, 0, 0])


@pytest.mark.parametrize("how", ["autocrlf", "sha256"])
def test_revisions_agree_with_git(tmp_path, how):
    repo = Repository.create(tmp_path / "other", *["--object-format=sha256"] * (how == "sha256"))
    repo.git("config", "core.autocrlf", str(how == "autocrlf"))
    text = note().replace("\n", "\r\n" if how == "autocrlf" else "\n")
    repo.write(PATH, text)
    repo.commit()
    first = repo.git("hash-object", PATH)[:12]
    assert (
        repo.json("history", PATH)["revision"]
        == repo.json("recall", "retries")["results"][0]["revision"]
        == first
    )
    updated = repo.json("capture", "New.", "--update", PATH, "--expect", first)
    assert updated["written"]
    assert repo.git("hash-object", PATH).startswith(updated["revision"])
    repo.commit()
    assert repo.lint("restore", PATH, "--to", first).code == 0
    assert repo.read(PATH) == text


def test_an_update_does_not_cut_text_that_git_could_not_bring_back(repo):
    repo.write(PATH, note("## Insight\n\nOld.\n\n- a list"))
    update = ("capture", "New.", "--update", PATH, "--expect", repo.git("hash-object", PATH))
    assert repo.lint(*update).code == 1
    assert "a list" in repo.read(PATH)
    repo.commit()
    assert "-- a list" in repo.lint(*update).out
    assert "a list" not in repo.read(PATH)


def test_applies_to_is_written_from_the_root(repo):
    repo.write("src/app/x.py", "")
    globs = ["app/x.py", "./app/**", "src/**", "*.py", "nowhere/**"]
    result = repo.json("capture", "Sort imports.", "--applies-to", json.dumps(globs), cwd="src")
    assert frontmatter.load(repo.root / result["path"])["applies_to"] == [
        "src/app/x.py",
        "src/app/**",
        *globs[2:],
    ]
    assert "`nowhere/**` selects no file" in [finding["message"] for finding in result["findings"]]


def test_replacing_a_promoted_learning_says_that_its_rule_stays(repo):
    repo.write(PATH, note(front="promoted_to: CLAUDE.md"))
    assert "stays in CLAUDE.md" in repo.lint("capture", "Never retry.", "--supersedes", PATH).out


KNOWN = "Cap the importer's retries at three, because the supplier bans clients that hammer it."
AGAIN = ("capture", KNOWN, "--topic", "Retry limits", "--category", "patterns")
NEW = f"thoughts/ana/learnings/{TODAY}-retry-limits.md"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "Give the learning as an argument"),
        (["Text.", "--file", PATH], "not both"),
        ([PATH], f"write `--file {PATH}`"),
        (["Text.", "--set", "team"], "--set takes KEY=VALUE"),
        (["Text.", "--set", "my team=pay"], "--set takes KEY=VALUE"),
        (["Text.", "--unset", "symptoms"], "--unset goes with"),
        (["Text.", "--expect", "HEAD"], "--expect goes with --update"),
        (["--confirm", PATH, "--update", PATH], "--confirm takes only triggers"),
    ],
)
def test_arguments_that_cannot_work_are_named(repo, run, arguments, said):
    repo.write(PATH, note())
    result = run("capture", *arguments)
    assert result.code == 2
    assert said in result.err


def test_text_that_is_too_long_is_refused_and_not_cut(run):
    result = run("capture", "-", stdin=b"a" * (LEARNING_BYTES + 1))
    assert result.code == 2
    assert result.err.startswith("error: standard input ")


def test_an_outdated_update_gives_the_present_revision_as_json(repo, run):
    repo.write(PATH, note())
    result = run("capture", "New.", "--update", PATH, "--expect", "0" * 12, "--format", "json")
    assert result.code == 1
    assert result.json == {
        "path": PATH,
        "written": False,
        "similar": [],
        "revision": repo.git("hash-object", PATH)[:12],
    }


def test_an_update_shows_its_change_and_one_that_changes_nothing_says_so(repo, run):
    repo.write(PATH, note())
    first = run("capture", "New.", "--update", PATH, "--expect", repo.git("hash-object", PATH))
    revision = repo.git("hash-object", PATH)[:12]
    assert first.out.endswith(f"-Cap retries at three.\n+New.\nUpdated {PATH} (revision {revision})\n")
    again = run("capture", "New.", "--update", PATH, "--expect", revision)
    assert again == (0, f"{PATH} already says so; nothing changed.\n", "")


@pytest.mark.parametrize(
    ("answer", "code", "is_confirmed", "written"),
    [("q", 1, False, []), ("c", 0, True, []), ("Supersede", 0, False, [[PATH]]), ("w", 0, False, [None])],
)
def test_on_a_terminal_a_similar_learning_is_a_question(repo, run, answer, code, is_confirmed, written):
    repo.write(PATH, note(KNOWN))
    revision = repo.git("hash-object", PATH)[:12]
    result = run(*AGAIN, answers=[answer])
    assert result.out.startswith(f"Similar: Retry limits\n  {KNOWN}\n  {PATH} (revision {revision})\n")
    assert result.code == code
    assert ("confirmed:" in repo.read(PATH)) is is_confirmed
    assert [
        frontmatter.loads(repo.read(path)).get("supersedes") for path in repo.files() if path == NEW
    ] == written


def test_json_asks_nothing_even_on_a_terminal(repo, run):
    repo.write(PATH, note(KNOWN))
    result = run(*AGAIN, "--format", "json", answers=["w"])
    assert result.code == 1
    assert [each["path"] for each in result.json["similar"]] == [PATH]


def test_a_category_is_picked_by_its_number(repo, run):
    repo.write(".learning-lint.yaml", "categories: [zoo, farm]")
    result = run("capture", "Retry limits.", answers=["0", "3", "1"])
    assert result.out.startswith("  1. zoo\n  2. farm\nCategory: ")
    assert frontmatter.loads(repo.read(NEW))["category"] == "zoo"


def test_a_folder_without_categories_asks_for_none(repo, run):
    repo.write(".learning-lint.yaml", "folders: {notes: plain}")
    repo.write("notes/old.md", "# Old\n")
    assert run("capture", "Zebras stall.", answers=[]).out.startswith(
        "Wrote notes/zebras-stall.md (revision "
    )
