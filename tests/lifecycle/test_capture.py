import json
from datetime import date

import frontmatter
import pytest

from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.lifecycle.capture import Capturer
from learning_hooks.lifecycle.drafts import Draft
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, note, path_of

TODAY = date.today()
OWN = "thoughts/ana/learnings"
LESSON = "Cap the importer's retries at three, because the supplier bans clients that hammer it."


def capturer(repo, author="ana", cwd="", **options):
    repository = Repository(str(repo.root), cwd=str(repo.root / cwd))
    repository.author = author
    return Capturer(repository, **options)


def update(repo, draft, expected=None, force=False, **options):
    made = capturer(repo, **options)
    location = made.repository.config.locate(PATH)
    return made.update(location, draft, expected or repo.git("hash-object", PATH), force)


def keys(attempt):
    return frontmatter.loads(attempt.change.after.decode()).metadata


@pytest.mark.parametrize("author", ["shared", "?"])
def test_an_author_needs_a_name_that_is_not_the_teams(repo, author):
    with pytest.raises(CannotRun, match="who is the author"):
        capturer(repo, author).prepare(Draft("Zebras stall."))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("---\ndate: 2026-01-05\ntopic: Herds\n---\n\nZebras stall.\n", "2026-01-05-herds.md"),
        ("---\ntype: trap\n---\n\n# Herds\n\nZebras stall.\n", f"{TODAY}-herds.md"),
        ("---\ntype: trap\n---\n\nZebras stall. Often.\n", f"{TODAY}-zebras-stall.md"),
    ],
)
def test_a_whole_file_is_named_by_its_own_date_and_topic(repo, text, name):
    assert capturer(repo).prepare(Draft(text)).change.path == f"{OWN}/{name}"


def test_a_category_is_spelled_as_the_team_does(repo):
    attempt = capturer(repo).prepare(Draft("Zebras stall.", category="Technical Gotchas"))
    assert keys(attempt)["category"] == "technical-gotchas"


def test_text_that_cannot_be_encoded_is_refused(repo):
    with pytest.raises(CannotRun, match="not valid UTF-8"):
        capturer(repo).prepare(Draft("Zebras \udcff stall.", topic="Zebras", category="patterns"))


def test_a_schema_gives_the_title_key_dates_defaults_and_types(repo):
    properties = {
        "seen": {"format": "date"},
        "state": {"default": "open"},
        "project": {"enum": ["zoo"]},
        "label": {"type": "string"},
        "teams": {"type": "array"},
    }
    repo.write("schema.json", json.dumps({"properties": properties, "required": ["title", "seen", "state"]}))
    repo.write(".learning-lint.yaml", "schema: schema.json")
    attempt = capturer(repo).prepare(
        Draft("Zebras stall.", category="patterns", keys=[("label", "[a]"), ("teams", "[a, b]")])
    )
    usual = {"date": TODAY, "category": "patterns", "author": "ana", "tags": [], "promoted_to": None}
    own = {"title": "Zebras stall", "seen": TODAY, "state": "open", "label": "[a]", "teams": ["a", "b"]}
    assert keys(attempt) == usual | own


def test_a_schema_brings_a_frontmatter_to_a_folder_that_has_none(repo):
    repo.write("schema.json", json.dumps({"required": ["date", "tags", "owner"]}))
    repo.write(".learning-lint.yaml", "folders: {notes: {preset: plain, schema: schema.json}}")
    repo.write("notes/old.md", "# Old\n")
    attempt = capturer(repo).prepare(Draft("Zebras stall."))
    assert keys(attempt)["date"] == TODAY
    assert attempt.advice == ("The schema asks for:\n  --tag TAG\n  --set owner=VALUE",)


@pytest.mark.parametrize(
    ("draft", "path", "advice"),
    [
        (Draft("Zebras stall.", category="ui"), "ui", ()),
        (Draft("---\ncategory: bugs/ui\n---\n\nZebras stall.\n"), "ui", ()),
        (
            Draft("Zebras stall."),
            "api",
            ("Without --category it goes to the fullest subfolder. There are: api, ui",),
        ),
        (
            Draft("Zebras stall.", category="zoo"),
            "zoo",
            ("The subfolder zoo is new. Move the learning if one of these fits: api, ui",),
        ),
    ],
)
def test_the_author_is_told_when_the_subfolder_is_new_or_a_guess(repo, draft, path, advice):
    repo.write(".learning-lint.yaml", "folders: {notes: plain}")
    for name in ("api/a", "api/b", "ui/c"):
        repo.write(f"notes/{name}.md", "---\ntitle: Old\ncategory: old\n---\n\nText.\n")
    made = capturer(repo)
    attempt = made.prepare(draft)
    assert attempt.change.path == f"notes/{path}/zebras-stall.md"
    assert attempt.advice == advice
    assert made.categories_to_choose(attempt) == ["api", "ui"]


def test_a_name_that_was_taken_in_the_meantime_is_not_overwritten(repo):
    made, draft = capturer(repo), Draft("Zebras stall.", category="patterns")
    prepared = made.prepare(draft)
    repo.write(prepared.change.path, "Another's.")
    assert made.write_new(draft, prepared).change.path == f"{OWN}/{TODAY}-zebras-stall-2.md"
    assert repo.read(prepared.change.path) == "Another's."


@pytest.mark.parametrize(
    ("old", "new", "is_similar"),
    [("[a, b]", ["a"], True), ("[a]", ["a", "b"], False), ("[a]", [], False), ("[]", ["a"], True)],
)
def test_a_lesson_is_a_repeat_only_if_all_its_agents_have_it(repo, old, new, is_similar):
    repo.write(PATH, note(LESSON, f"agent: {old}"))
    made = capturer(repo)
    similar = made.find_similar(made.prepare(Draft(LESSON, "Retry limits", "patterns", agent=new)))
    assert [record.path for record, _ in similar] == [PATH] * is_similar


def test_an_update_without_a_revision_names_the_present_one(repo):
    repo.write(PATH, note())
    made = capturer(repo)
    with pytest.raises(CannotRun, match=f"is at revision {repo.git('hash-object', PATH)[:7]}"):
        made.update(made.repository.config.locate(PATH), Draft("New."), None)


def test_a_revision_takes_seven_digits_in_either_case(repo):
    repo.write(PATH, note())
    blob = repo.git("hash-object", PATH)
    with pytest.raises(Refused, match="has changed and is now at revision"):
        update(repo, Draft("New."), blob[:6])
    assert update(repo, Draft("New."), blob[:7].upper()).written


@pytest.mark.parametrize(("how", "body"), [({"force": True}, "New."), ({"dry_run": True}, "One.\n\nTwo.")])
def test_uncommitted_passages_may_be_cut_by_force_or_in_a_dry_run(repo, how, body):
    repo.write(PATH, note("One.\n\nTwo."))
    assert update(repo, Draft("New."), **how).change.after.decode() == note("New.")
    assert repo.read(PATH) == note(body)


def test_only_an_update_of_triggers_says_what_they_reach(repo):
    repo.write("a.py", "def clock():\n    return 1\n")
    repo.write(PATH, note())
    assert update(repo, Draft(applies_to=["a.py#clock"])).advice == ("`a.py#clock` covers lines 1-2.",)
    assert update(repo, Draft("New.")).advice == ()


def test_a_result_gives_the_revision_that_is_on_disk(repo):
    path = repo.write(path_of("retries"), note())
    made = capturer(repo, dry_run=True)
    unwritten = made.make_result(made.confirm(made.repository.config.locate(path)), [])
    assert repo.git("hash-object", path).startswith(unwritten.revision)
    assert made.make_result(made.prepare(Draft("Zebras stall.")), []).revision is None
