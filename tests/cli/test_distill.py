import json
import re

import frontmatter

from tests.transcripts import transcript

UUID = "0b9c1d2e-3f40-4a5b-8c6d-7e8f90a1b2c3"


def test_nothing_to_distill_is_exit_0_and_a_wrong_source_is_not(repo):
    assert [repo.lint("distill", *source).code for source in ([], ["missing.jsonl"], [UUID])] == [0, 2, 2]


def test_the_latest_transcript_is_written_only_when_accepted_and_then_covered(repo, home):
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(repo.root))
    folder.mkdir(parents=True)
    (folder / "a.jsonl").write_text(transcript(3))
    [candidate] = repo.json("distill")["candidates"]
    assert (candidate["category"], candidate["covered_by"], repo.files()) == ("human-nudges", None, {})
    path = repo.json("distill", "--accept", "1")["candidates"][0]["written"]
    assert "pnpm" in repo.read(path) and repo.rules() == []
    assert repo.json("distill", "--yes", "--author", "bo")["candidates"][0]["covered_by"] == path
    assert frontmatter.load(repo.root / path)["confirmed"][0]["author"] == "bo"


def test_a_scaffolding_conversation_and_its_queue(repo):
    repo.write(
        f".scaffolding/conversations/{UUID}/specs/design.md",
        "## Decisions\n\n- We chose SQLite because it needs no server.\n",
    )
    lessons = ("Always pin the base image by digest.", "Never run the zebra importer twice in one hour.")
    lines = [json.dumps({"content": text}) + "\n" for text in lessons] + [
        '{"kind": "breadcrumb", "topic": "task"}\n',
        "not JSON",
    ]
    queue = repo.write(".scaffolding/.ingest-queue", "".join(lines))
    texts = [each["text"] for each in repo.json("distill", UUID)["candidates"]]
    assert len(texts) == 3 and repo.read(queue) == "".join(lines)
    accept, decline = (str(texts.index(text) + 1) for text in lessons)
    repo.lint("distill", UUID, "--accept", accept, "--decline", decline)
    assert repo.read(queue) == "".join(lines[2:]) and repo.json("check")["checked"] == 1
