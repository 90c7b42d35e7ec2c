import json

import pytest

from tests.hook.events import tool
from tests.notes import PATH, note, token


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("2026-03-18-test-learning.md", "---\ndate: 2026-03-18\ntopic: Test\n---\n# Test\n", 0),
        ("bad.md", "# No frontmatter", 2),
    ],
)
def test_a_bare_event_before_the_folder_exists(repo, name, content, code):
    event = {
        "tool_name": "Write",
        "tool_input": {"file_path": f"thoughts/ana/learnings/{name}", "content": content},
    }
    result = repo.lint("hook", stdin=json.dumps(event))
    assert (result.code, result.out, "missing-frontmatter" in result.err) == (code, "", bool(code))


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Old text.\n\n", "New text.\n\nMore.\n\n", 0),
        ("Old text.", "{INSIGHT}", 2),
        ("Old text.", token(1), 2),
        (token(), token(1), 2),
        (token(), "gone", 0),
        ("not there", token(1), 0),
    ],
    ids=["keeps old errors", "new error", "second secret", "other secret", "mends one", "will fail anyway"],
)
def test_an_edit_is_blocked_only_for_a_new_error(repo, old, new, code):
    repo.write(PATH, note(f"Old text.\n\n{token()}", "category: nope").replace("\n", "\r\n"))
    assert (
        tool(repo, "PreToolUse", "Edit", PATH, old_string=old, new_string=new, replace_all=False).code == code
    )
