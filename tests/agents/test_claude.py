import pytest

from learning_hooks.agents.claude import Claude
from learning_hooks.core.errors import Refused


@pytest.mark.parametrize(
    ("files", "folder", "loaded"),
    [
        ([], "", ["CLAUDE.md", "AGENTS.md"]),
        ([], "api", []),
        (["AGENTS.md"], "", ["AGENTS.md"]),
        (["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"], "", ["CLAUDE.md", ".claude/CLAUDE.md"]),
        (["api/AGENTS.md"], "api", ["api/AGENTS.md"]),
        (["api/AGENTS.md", "CLAUDE.md"], "api", []),
        (["api/CLAUDE.md"], "api", ["api/CLAUDE.md"]),
    ],
)
def test_it_reads_the_shared_file_only_while_it_has_none_of_its_own(tree_of, files, folder, loaded):
    assert Claude().files(tree_of(files), folder) == loaded


@pytest.mark.parametrize(
    ("files", "path", "opening"),
    [
        (["AGENTS.md"], "CLAUDE.md", "@AGENTS.md\n"),
        (["AGENTS.md"], "CLAUDE.local.md", "@AGENTS.md\n"),
        (["AGENTS.md"], ".claude/CLAUDE.md", "@../AGENTS.md\n"),
        (["api/AGENTS.md"], "api/.claude/CLAUDE.md", "@../AGENTS.md\n"),
        (["AGENTS.md"], "api/CLAUDE.md", ""),
        (["AGENTS.md"], "GEMINI.md", ""),
        (["AGENTS.md", "CLAUDE.md"], "CLAUDE.local.md", ""),
    ],
)
def test_a_first_file_imports_the_shared_one_that_it_would_hide(tree_of, files, path, opening):
    assert Claude().opening(tree_of(files), path) == opening


def test_a_skills_placeholders_are_escaped():
    assert Claude().skill_text("echo $1 $ARGUMENTS $HOME") == r"echo \$1 \$ARGUMENTS $HOME"


def test_a_placeholder_that_is_escaped_already_is_refused():
    with pytest.raises(Refused, match=r"no skill can pass `\\\$12` to Claude Code unchanged"):
        Claude().skill_text(r"echo \$12 now")
