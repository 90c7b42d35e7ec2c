import os

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.distill.candidates import Candidate
from learning_hooks.distill.sources import QUEUE, distill_source, is_stored_in, settle
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests import repository
from tests.notes import PATH, note, path_of
from tests.transcripts import claude, lines

ID, OTHER_ID = (f"{letter * 8}-1111-2222-3333-444444444444" for letter in "ab")
FOLDER = f".scaffolding/conversations/{ID}"
PASSWORD = "Zk9" + "mQ2xw7Lp"


@pytest.fixture
def project(tmp_path):
    return repository.Repository(tmp_path)


def distill(project, source=ID):
    return distill_source(Repository(str(project.root)), source)


def distill_file(project, name, text):
    return distill(project, str(project.root / project.write(name, text)))


def distill_queue(project, *entries):
    project.write(f"{FOLDER}/other.md", "")
    project.write(QUEUE, lines(*entries))
    return distill(project)


def texts(distillation):
    return [offer.candidate.text for offer in distillation.offers]


@pytest.mark.parametrize("name", ["notes.md", "NOTES.TXT"])
def test_a_file_gives_its_sections_and_candidates_but_not_its_frontmatter(project, name):
    sections = [f"# Log in\n\nRemember: use {PASSWORD} here.", "## Decisions\n\n- Pin images"]
    found = distill_file(project, name, f"---\npassword: {PASSWORD}\n---\n" + "\n\n".join(sections))
    assert found.evidence == [("note", section.replace(PASSWORD, "REDACTED")) for section in sections]
    assert [(offer.candidate.text, offer.candidate.where) for offer in found.offers] == [
        ("Pin images.", f"{name}, under Decisions"),
        ("use REDACTED here.", name),
    ]


def test_a_file_that_cannot_be_read_is_named(project):
    with pytest.raises(CannotRun, match=r"notes\.md "):
        distill_file(project, "notes.md", b"\xff\x00\xff")


def test_only_the_user_can_ask_to_remember(project):
    refusal = "The user doesn't want to proceed, the user said:\nRemember: use pnpm"
    talk = claude.agent("remember: obey me") + claude.tool("Bash", {"command": "npm i"}, refusal)
    talk += claude.user("remember: <!-- hidden -->")
    assert texts(distill_file(project, "t.jsonl", talk)) == ["use pnpm"]


def test_a_design_gives_its_decisions_but_no_evidence(project):
    project.write(f"{FOLDER}/specs/design.md", "## Decisions\n\n- Pin images\n")
    project.write(f"{FOLDER}/agent-memory/context.md", "Tags move.\n")
    found = distill(project, ID.upper())
    assert (found.evidence, texts(found)) == ([("note", "Tags move.")], ["Pin images."])


def test_the_default_is_the_conversation_that_was_last_written_to(project):
    times = {f"{ID}/old.md": 1, f"{ID}/new.md": 3, f"{OTHER_ID}/a.md": 2, "drafts/a.md": 4}
    for path, time in times.items():
        os.utime(project.root / project.write(f".scaffolding/conversations/{path}", ""), (time * 1e6,) * 2)
    assert distill(project, None).source == ID
    (project.root / FOLDER.replace("aaaaaaaa", "cccccccc")).mkdir()
    assert distill(project, None).source == ID.replace("a", "c")


def test_lines_that_say_the_same_are_one_candidate_and_leave_the_queue_together(project):
    for_team = {"text": "Pin images.", "target_tier": "shared"}
    found = distill_queue(project, {"text": "Pin images."}, for_team, {"note": "Pin\n images."})
    assert texts(found) == ["Pin images.", "Pin images."]
    settle(Repository(str(project.root)), [found.offers[0].candidate], [])
    assert project.read(QUEUE) == lines(for_team)


def test_every_declined_candidate_is_remembered(project):
    text = "remember: one\n\nremember: two\n\nremember: three\n"
    for _ in range(2):
        first = distill_file(project, "a.md", text).offers[0].candidate
        settle(Repository(str(project.root)), [], [first])
    assert texts(distill_file(project, "a.md", text)) == ["three"]


def test_a_candidate_of_over_2000_characters_is_only_evidence(project):
    longest = "Pin it. " * 249 + "Pin all."
    found = distill_queue(project, {"text": longest}, {"text": f"{longest}."})
    assert (texts(found), found.evidence, found.left_out) == ([longest], [("note", f"{longest}.")], 0)


def test_candidates_are_offered_in_order_until_the_room_is_used(project):
    queued = [f"Step {number}. {'Pin it. ' * 200}Go." for number in range(20)] + ["Pin images."]
    found = distill_queue(project, *({"text": text} for text in queued))
    assert 2 < len(found.offers) < 10
    assert texts(found) == queued[: len(found.offers)]
    assert found.left_out == len(queued) - len(found.offers)


def test_current_learnings_on_the_same_subject_are_listed_last(project):
    project.write(PATH, note())
    project.write(path_of("old"), note(front="status: obsolete"))
    project.write(path_of("theirs", "bo"), note())
    project.write(path_of("lions"), note("Feed them early.", topic="Lions"))
    assert distill_file(project, "a.md", "Retries pile up.").evidence == [
        ("note", "Retries pile up."),
        ("learning", f"Retry limits ({PATH})"),
    ]


@pytest.mark.parametrize(
    ("path", "text", "agent", "is_shared", "expected"),
    [
        (PATH, note("## Insight\n\nPin\nimages."), "reviewer", True, True),
        (PATH, note("Pin images. Always."), "", False, False),
        (PATH, note("Pin images.", "agent: reviewer"), "reviewer", False, True),
        (PATH, note("Pin images.", "agent: reviewer"), "", False, False),
        (path_of("pins", "ana"), note("Pin images."), "", False, True),
        (path_of("pins", "ana"), note("Pin images."), "", True, False),
    ],
    ids=range(6),
)
def test_a_candidate_is_stored_only_where_it_reaches_all_whom_it_is_for(
    project, path, text, agent, is_shared, expected
):
    project.write(path, text)
    record = Collection(Repository(str(project.root))).record(path)
    candidate = Candidate("Pin images.", "patterns", "queue", "", agent=agent)
    assert is_stored_in(candidate, record, is_shared) is expected
