import re
import shlex

import pytest

from learning_hooks.setup.pointer import pointer_offer
from learning_hooks.setup.wiring import Offer
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

OLD_POINTER = """\
# Shop

- Before a task, search what is known: `learning-lint recall QUERY`, or `recall --about PATH`.
- Keep what is verified, would help someone later and is not in the code or docs, above all a
  correction: `learning-lint capture "LESSON" --category CATEGORY`.
- Our own words: `learning-lint capture "LESSON" --category CATEGORY`.
"""


def test_following_the_pointer_captures_for_the_team(repo):
    repo.lint("init", "--yes")
    command = re.search(r"`learning-lint (capture .*?)`", repo.read("CLAUDE.md"))[1]
    command = command.replace("LESSON", "Always store weights in grams.").replace("CATEGORY", "patterns")
    assert repo.json(*shlex.split(command))["path"].startswith("thoughts/shared/learnings/")


def test_our_earlier_line_is_upgraded_and_nothing_else(repo):
    repo.write("CLAUDE.md", OLD_POINTER)
    repo.lint("init", "--yes")
    assert repo.read("CLAUDE.md") == OLD_POINTER.replace("CATEGORY`", "CATEGORY --shared`", 1)
    assert "Nothing to change" in repo.lint("init", "--yes").out


@pytest.mark.parametrize("text", ["# Shop\n\n```sh\nmake\n", "# Shop\n\n<!-- old notes\n"])
def test_the_pointer_is_not_added_where_it_would_be_code_or_a_comment(repo, text):
    repo.write("CLAUDE.md", text)
    assert "ends inside a code block or a comment" in repo.lint("init", "--yes").out
    assert repo.read("CLAUDE.md") == text


def test_every_byte_of_the_file_stays(repo):
    text = "\ufeff# Shop\r\n\r\n<!-- BEGIN other -->\r\nx\r\n<!-- END other -->"
    repo.write("CLAUDE.md", text)
    repo.lint("init", "--yes")
    assert repo.read("CLAUDE.md").startswith(f"{text}\r\n\r\n## Learnings\r\n")


@posix_only
def test_a_linked_instruction_file_stays_a_link(repo):
    (repo.root / "CLAUDE.md").symlink_to(repo.write("docs/agents.md", "# Shop\n"))
    repo.lint("init", "--yes")
    assert (repo.root / "CLAUDE.md").is_symlink()
    assert "learning-lint recall" in repo.read("docs/agents.md")


def test_our_earlier_line_is_upgraded_in_a_file_that_has_since_grown_too_long(repo):
    repo.write("AGENTS.md", OLD_POINTER + "Some words in a long line.\n" * 1300)
    repo.lint("init", "--yes")
    assert "--shared" in repo.read("AGENTS.md")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("", "## Learnings\n\n"),
        ("# Shop\n", "# Shop\n\n## Learnings\n\n"),
        (
            "<!-- a -->\n### LEARNINGS \n",
            "<!-- a -->\n### LEARNINGS \n\n## Finding and keeping learnings\n\n",
        ),
    ],
)
def test_the_pointer_is_three_items_under_a_heading_of_its_own(folder, text, opening):
    offer = pointer_offer(folder.open({"CLAUDE.md": text}))
    assert re.sub(r"(?m)^- .+", "-", texts(offer.changes)["CLAUDE.md"]) == f"{opening}-\n-\n-\n"
    assert offer.remark == ""


@pytest.mark.parametrize("source", ["", " from rules.yaml"])
def test_a_file_that_is_not_generated_from_markdown_is_left_and_the_others_are_not(folder, source):
    offer = pointer_offer(
        folder.open(
            {"CLAUDE.md": f"<!-- Generated{source}. Do not edit. -->\n", "rules.yaml": "", "GEMINI.md": ""}
        )
    )
    assert list(texts(offer.changes)) == ["GEMINI.md"]
    assert (
        offer.remark
        == "CLAUDE.md is generated, so mention `learning-lint recall` and `capture --shared` in its source."
    )


def test_a_source_that_has_the_pointer_only_needs_its_generator_run(folder):
    files = {
        "CLAUDE.md": "<!-- Generated from docs/rules.md. Do not edit. -->\n",
        "docs/rules.md": "Run `learning-lint recall`.\n",
    }
    assert pointer_offer(folder.open(files)) == Offer(
        [], "CLAUDE.md is generated from docs/rules.md, so run its generator."
    )


def test_a_generated_file_that_has_the_pointer_hides_no_other_file(folder):
    files = {"CLAUDE.md": "<!-- Generated. Do not edit. -->\nRun `learning-lint recall`.\n", "GEMINI.md": ""}
    offer = pointer_offer(folder.open(files))
    assert (list(texts(offer.changes)), offer.remark) == (["GEMINI.md"], "")
