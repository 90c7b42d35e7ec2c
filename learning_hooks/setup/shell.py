"""Reading a shell script: whether it runs a command, and whether it fails when that command does."""

import re

from learning_hooks.setup.origin import not_on_path
from learning_hooks.setup.wiring import INIT, NAME, Wire

# Our command with a checking verb, with a flag, or bare.
_OUR_CHECK = (
    rf'{NAME}(?:-fix)?"?(?:[ \t]+(?:check|summary)\b|[ \t]+-(?!h\b|-help|-version)|(?=[ \t]*(?:$|[;&|#])))'
)
_PASSES_FAILURE_ON = r"\bexit\b(?! 0)|=\$\?|=1\b"  # it exits, or notes the failure in a variable
_LAUNCHERS = r"uvx|(?:uv|uv tool|pipx|poetry) run|mise (?:exec|x)|npx|bunx|pnpm|yarn"


def find_calls(script: str, command: str = _OUR_CHECK) -> list[re.Match[str]]:
    """Find the lines that run `command`. Each match has the groups `before`, `launcher` and `after`."""
    before = r"(?P<before>[ \t]*(?:[^#\n]*(?:[;&|]|\bif|\bthen|!)[ \t]*)?(?:(?:exec|\w+=\S*)[ \t]+)*)"
    launcher = rf"(?P<launcher>(?:{_LAUNCHERS})\s(?:.*\s)?|\S*/)?"
    arguments = r"(?:[<>]&|[^;&|#\n])*"
    line = rf'(?m)^{before}"?{launcher}(?:{command}){arguments}(?P<after>[^#\n]*)'
    return list(re.finditer(line, script.replace("\r\n", "\n")))


def decides_result(call: re.Match[str], stops_on_failure: bool = False) -> bool:
    """Tell whether the script gets as far as this call, and fails if the call does.

    `stops_on_failure` says that the script is run with `sh -e`.
    """
    above = call.string[: call.start()]
    below = call.string[call.end() :]
    rest_of_line = call["after"].strip()
    ends_earlier = re.search(r"(?m)^(?:exit\b|exec (?![\d<>]))", above)
    if ends_earlier:
        return False
    is_a_condition = re.search(r"\bif\b(?!.*\bthen\b)", call["before"])
    if is_a_condition:
        branches = re.split(r"\bfi\b", rest_of_line + below)[0]
        return bool(re.search(_PASSES_FAILURE_ON, branches))
    if re.search(_PASSES_FAILURE_ON, rest_of_line) or re.search(r"\bexec\b", call["before"]):
        return True
    is_strict = stops_on_failure or re.search(r"(?m)^(?:#!.* |set (?:.* )?)(?:-\w*e|-o errexit)", above)
    if is_strict and not rest_of_line.startswith(("|", "&")):
        return True
    is_last_line = re.fullmatch(r"(?:\s|fi|exit \$\?)*", below)
    keeps_status = re.fullmatch(r"(?:&&[^;|]*)?;?(?: *fi)?", rest_of_line)
    return bool(is_last_line and keeps_status)


def script_state(script: str, name: str, stops_on_failure: bool = False) -> Wire | None:
    """Say whether the script would block a bad commit. Return None if it does not run our checks at all."""
    calls = find_calls(script)
    if not calls:
        return None
    for call in calls:
        if decides_result(call, stops_on_failure):
            missing_command = None if call["launcher"] else not_on_path()
            if missing_command:
                return missing_command
            return Wire.working(f"through {name}")
    return Wire.broken(f"{name} ends before {NAME} runs, or carries on when it fails", INIT)


def strip_comments(script: str) -> str:
    """Blank the lines that are comments, but keep the `#!` line."""
    return re.sub(r"(?m)^[ \t]*#(?!!).*", "", script)


def is_shell_script(text: str) -> bool:
    """A file with no `#!` line counts, since git and husky then give it to `sh`."""
    if text.startswith("#!") and not re.match(
        r"#!\s*(?:\S*env\s+(?:-\S+\s+)*)?\S*\b(?:ba|da|z|k|a)?sh\b", text
    ):
        return False
    # A script in another language may use the shell only to start its own interpreter.
    restarts_itself = re.search(r"""(?m)\bexec\b.*\s"?\$0"?(?:\s|$)""", text)
    return not restarts_itself
