import json

import pytest

from learning_hooks.hook.answer import answer
from learning_hooks.hook.memory import last_fault
from tests.hook.events import send, tool
from tests.notes import PATH, findings, note, path_of, token
from tests.repository import posix_only
from tests.transcripts import patch


def is_denied_to_codex(result):
    """A shell may change an exit code, so the denial must be in the output."""
    assert (result.code, result.err) == (0, "")
    return bool(result.out) and result.json["hookSpecificOutput"]["permissionDecision"] == "deny"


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


SOLUTIONS = "folders:\n  docs/my solutions: plain\n"


@pytest.mark.parametrize(
    ("name", "settings", "path"),
    [
        (".learning-lint.yaml", "exlude: []", PATH),
        (".learning-lint.yaml", "rules: {no-such-rule: off}", PATH),
        (".learning-lint.yaml", "schema: missing.json", PATH),
        (".learning-lint.yaml", f"{SOLUTIONS}\t[", "docs/my solutions/a/b.md"),
        (".learning-lint.yaml", SOLUTIONS.encode("utf-16"), "docs/my solutions/b.md"),
        (".learning-lint.yaml", "folders: {.: plane}", "b.md"),
        (".learning-lint.yml", SOLUTIONS, "docs/my solutions/b.md"),
        ("~/.agentic-learnings.json", '{"user": "ana",}', PATH),
        (
            "~/.agentic-learnings.json",
            '{"backends": {"local": {"basePath": "notes/{user}/"},}}',
            "notes/ana/b.md",
        ),
    ],
)
def test_flawed_settings_leave_the_secret_check_on(repo, home, name, settings, path):
    repo.write(name.replace("~", str(home)), settings)
    denied = tool(repo, "PreToolUse", "Write", path, content=note(token()))
    assert denied.code == 2
    assert "credential" in denied.err
    assert token() not in denied.err
    assert tool(repo, "PreToolUse", "Write", path, content=note()).code == 0
    assert path == "b.md" or tool(repo, "PreToolUse", "Write", "docs/a.py", content=token()).code == 0
    assert last_fault(str(repo.root))


@pytest.mark.parametrize(
    "path", ["notes/ana/a.md", "thoughts/shared/learning/a.md", "global/ana/learnings/a.md"]
)
def test_every_folder_that_check_scans_is_guarded(repo, home, path):
    (home / ".agentic-learnings.json").write_text('{"backends": {"local": {"basePath": "notes/{user}/"}}}')
    assert tool(repo, "PreToolUse", "Write", path, content=token()).code == 2


@posix_only
def test_a_write_through_a_link_is_guarded(repo):
    (repo.root / "notes").symlink_to((repo.root / repo.write(PATH, note())).parent)
    assert tool(repo, "PreToolUse", "Write", "notes/2026-03-19-ana-a.md", content=note(token())).code == 2


@posix_only
def test_a_link_that_git_ignores_does_not_shield_the_learning_behind_it(repo):
    link = "thoughts/shared/learnings/latest.log"
    repo.write(".gitignore", "*.log\n")
    repo.write(PATH, note())
    (repo.root / link).symlink_to(repo.root / PATH)
    assert tool(repo, "PreToolUse", "Write", link, content=note(token())).code == 2


@pytest.mark.parametrize(
    ("body", "is_denied"),
    [
        (f"*** Update File: {PATH}\n@@\n-Old text.\n+New text.", False),
        (f"*** Add File: a.py\n+{token()}\n*** Delete File: {PATH}", False),
        (f"*** Add File: a.py\n+x\n*** Update File: {PATH}\n@@\n Old text.\n+{token()}", True),
        (f"*** Update File: {PATH}\n@@\n Not quite there.\n+{token()}", True),
        (f"*** Update File: {PATH}\n@@\n----\n+No frontmatter", True),
        (f"*** Add File: {path_of('new')}\n+No frontmatter", True),
        (f"*** Update File: draft.md\n*** Move to: {path_of('new')}\n@@\n+More.", True),
    ],
    ids=["fine", "no learning", "second file", "loose context", "breaks it", "new", "moved in"],
)
def test_a_patch_from_codex(repo, body, is_denied):
    repo.write(PATH, note("Old text."))
    repo.write("draft.md", note(token()))
    result = send(repo, "PreToolUse", tool_name="apply_patch", tool_input={"command": patch(body)})
    assert is_denied_to_codex(result) == is_denied


def test_a_patch_that_codex_gives_to_the_shell(repo):
    text = patch(f"*** Add File: {path_of('new').partition('/')[2]}\n+{token()}")
    commands = (f"cd thoughts && apply_patch <<'EOF'\n{text}EOF", f"cd thoughts && cat <<'EOF'\n{text}EOF")
    given = ({"tool_name": "Bash", "turn_id": "1", "tool_input": {"command": each}} for each in commands)
    assert [is_denied_to_codex(send(repo, "PreToolUse", **fields)) for fields in given] == [True, False]


def test_an_edit_whose_quotes_differ_from_the_files(repo):
    repo.write(PATH, note("It’s “here”."))
    assert tool(repo, "PreToolUse", "Edit", PATH, old_string='It\'s "here"', new_string=token()).code == 2


@posix_only
def test_an_edit_to_a_learning_that_is_a_link(repo):
    (repo.root / PATH).parent.mkdir(parents=True)
    (repo.root / PATH).symlink_to(repo.root / repo.write("draft.md", note("Old text.")))
    assert tool(repo, "PreToolUse", "Edit", PATH, old_string="Old text.", new_string=token()).code == 2


def cursor_event(repo, name, **fields):
    """As on Windows: with a BOM, and with no working directory."""
    event = {"conversation_id": "1", "cursor_version": "3", "workspace_roots": [str(repo.root)], "cwd": ""}
    return "\ufeff" + json.dumps(event | {"hook_event_name": name} | fields)


def copilot_event(repo, name, **fields):
    event = {"session_id": "1", "timestamp": "2026-03-19T10:00:00Z", "cwd": str(repo.root)}
    return json.dumps(event | {"hook_event_name": name} | fields)


def cursor_writes(repo, text):
    inputs = [
        {"file_path": PATH, "content": note(text)},
        {"path": PATH, "contents": note(text)},
        {"file_path": PATH, "old_string": "Old text.", "new_string": text},
    ]
    return [cursor_event(repo, "preToolUse", tool_name="Write", tool_input=given) for given in inputs]


def copilot_writes(repo, text):
    whole = {"path": PATH, "file_text": note(text)}
    edits = [
        {"path": PATH, "old_str": "Old text.", "new_str": text},
        patch(f"*** Update File: {PATH}\n@@\n-Old text.\n+{text}"),
    ]
    return [
        copilot_event(repo, "PreToolUse", tool_name="Write", tool_input=whole),
        *(copilot_event(repo, "PreToolUse", tool_name="Edit", tool_input=edit) for edit in edits),
        json.dumps({"cwd": str(repo.root), "toolName": "create", "toolArgs": json.dumps(whole)}),
    ]


@pytest.mark.parametrize(
    ("list_writes", "key"), [(cursor_writes, "permission"), (copilot_writes, "permissionDecision")]
)
def test_cursor_and_copilot_are_denied_a_token_and_nothing_else(repo, list_writes, key):
    repo.write(PATH, note("Old text."))
    for event in list_writes(repo, token()):
        assert repo.lint("hook", stdin=event, cwd="..").json[key] == "deny"
    for event in list_writes(repo, "New text."):
        assert repo.lint("hook", stdin=event, cwd="..") == (0, "", "")


def test_copilot_is_known_by_its_arguments_where_it_sends_no_timestamp(repo):
    repo.write(PATH, note("Old text."))
    inputs = [
        ("Write", {"path": PATH, "file_text": note(token())}),
        ("Edit", {"path": PATH, "old_str": "Old text.", "new_str": token()}),
        ("Edit", patch(f"*** Update File: {PATH}\n@@\n-Old text.\n+{token()}")),
    ]
    for name, given in inputs:
        assert send(repo, "PreToolUse", tool_name=name, tool_input=given).json["permissionDecision"] == "deny"


def test_a_bare_patch_from_codex_is_not_taken_for_copilots(repo):
    given = patch(f"*** Add File: {PATH}\n+{token()}")
    assert is_denied_to_codex(send(repo, "PreToolUse", tool_name="apply_patch", tool_input=given))


def test_the_other_events_of_cursor_and_copilot_are_no_fault(repo):
    repo.write(PATH, note())
    transcript = str(repo.root / repo.write("events.jsonl", '{"type": "user.message"}\n'))
    events = [
        cursor_event(repo, "postToolUse", tool_name="Shell", tool_input={"command": "ls"}, tool_output="{}"),
        cursor_event(repo, "stop", transcript_path=transcript),
        copilot_event(repo, "PostToolUse", tool_name="Bash", tool_input="ls"),
        copilot_event(repo, "Stop", transcript_path=transcript),
    ]
    assert {repo.lint("hook", stdin=event) for event in events} == {(0, "", "")}
    assert last_fault(str(repo.root)) is None


def test_a_secret_in_an_attachment_is_stopped_when_git_fails(repo):
    repo.write(".gitignore", "*.log")
    repo.write(".git/index", "damaged")
    file = str(repo.root / "thoughts/shared/learnings/deploy.log")
    event = {"tool_name": "Write", "tool_input": {"file_path": file, "content": token()}}
    assert repo.lint("hook", stdin=json.dumps(event)).code == 2


@pytest.mark.parametrize(
    "body",
    [
        "{key} <!-- learning-lint: ignore[credential] a sample -->",
        "```\n{key} # learning-lint: ignore[credential] a sample\n```",
        "```\n{key} # gitleaks:allow\n```",
    ],
)
def test_a_write_cannot_suppress_its_own_secret(repo, body):
    result = tool(repo, "PreToolUse", "Write", PATH, content=note(body.format(key=token())))
    assert result.code == 2
    assert "ignore[" not in result.err


def test_an_edit_cannot_put_its_secret_under_somebody_elses_comment(repo):
    repo.write(PATH, note(f"{token()} <!-- learning-lint: ignore[credential] revoked -->"))
    assert tool(repo, "PreToolUse", "Edit", PATH, old_string=token(), new_string=token(1)).code == 2


def test_an_edit_keeps_what_a_person_suppressed(repo):
    repo.write(PATH, note(f"Old text.\n\n{token()} <!-- learning-lint: ignore[credential] revoked -->"))
    assert tool(repo, "PreToolUse", "Edit", PATH, old_string="Old text.", new_string="New text.").code == 0


def objection(project, content, path=PATH):
    return tool(project, "PreToolUse", "Write", path, content=content).err.splitlines()


@pytest.mark.parametrize(("count", "rest"), [(1, []), (5, []), (7, ["- and 2 more"])])
def test_a_denial_lists_the_first_errors_and_counts_the_rest(project, count, rest):
    heading, *listed = objection(project, note("\n\n".join(map(token, range(count)))))
    assert heading == f"learning-lint stopped this write to {PATH}. Correct these and write it again:"
    assert [line.partition(":")[0] for line in listed] == [
        *(f"- line {line}, credential" for line in (8, 10, 12, 14, 16)[:count]),
        *rest,
    ]


def test_a_secret_is_listed_beside_the_other_errors_each_with_its_help(project):
    content = note(token(), "category: paterns")
    expected = [
        f"- line {finding.line}, {finding.rule}: {finding.message}; {finding.help}"
        for finding in findings(content)
        if finding.rule == "unknown-category"
    ]
    listed = objection(project, content)[1:]
    assert [line for line in listed if "credential" not in line] == expected
    assert len(listed) == 2


def test_a_secret_in_a_new_files_name_is_listed_beside_one_in_its_text(project):
    assert sum("credential" in line for line in objection(project, note(token()), path_of(token(1)))) == 2


def test_an_old_secret_in_a_files_name_does_not_stop_an_edit(project):
    path = project.write(path_of(token()), note())
    assert objection(project, note("Other text."), path) == []


def test_a_file_that_could_not_be_read_afterwards_is_denied(project):
    assert len(objection(project, note("a\0b"))) == 2


@pytest.mark.parametrize(("source", "is_denied"), [(PATH, False), ("draft.md", True)])
def test_only_a_learning_keeps_what_was_suppressed_when_it_moves(project, source, is_denied):
    project.write(source, note(f"{token()} <!-- learning-lint: ignore[credential] revoked -->"))
    given = {"command": patch(f"*** Update File: {source}\n*** Move to: {path_of('new')}\n@@\n+More.")}
    result = send(project, "PreToolUse", tool_name="apply_patch", tool_input=given)
    assert is_denied_to_codex(result) is is_denied


@pytest.mark.parametrize(
    ("path", "code"),
    [("docs/notes/a.md", 2), ("docs/notes/deep/a.md", 2), ("docs/a.md", 0), ("notes/a.md", 0)],
)
def test_broken_settings_guard_only_the_folders_that_they_name(project, path, code):
    project.write(".learning-lint.yaml", "folders:\n  docs/notes: plain\n\t[")
    event = {
        "cwd": str(project.root),
        "tool_name": "Write",
        "tool_input": {"file_path": path, "content": token()},
    }
    assert answer(json.dumps(event).encode()).code == code
