"""What `init` writes for Codex. Claude Code gets the same from the plugin."""

from importlib.resources import files

CODEX_HOOKS_FILE = ".codex/hooks.json"
_SKILLS = ("learn", "learning")
_HOOK = {
    "type": "command",
    # A teammate who lacks the command should not see an error at every step.
    "command": "if command -v learning-lint >/dev/null 2>&1; then learning-lint hook; fi",
    "commandWindows": "learning-lint hook",
    "timeout": 30,
}
CODEX_HOOKS: dict[str, list[dict[str, object]]] = {
    "SessionStart": [{"hooks": [_HOOK]}],
    "SubagentStart": [{"hooks": [_HOOK]}],
    "UserPromptSubmit": [{"hooks": [_HOOK]}],
    "PreToolUse": [{"matcher": "Bash|apply_patch", "hooks": [_HOOK]}],
    "PostToolUse": [{"matcher": "Bash|apply_patch", "hooks": [_HOOK]}],
    "Stop": [{"hooks": [_HOOK]}],
}


def skill_files() -> dict[str, bytes]:
    """Give the content of each skill by its path in a repository."""
    folder = files("learning_hooks.hook") / "skills"
    return {f".agents/skills/{name}/SKILL.md": (folder / name / "SKILL.md").read_bytes() for name in _SKILLS}
