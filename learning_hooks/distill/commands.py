"""Reading a shell command: which programs it runs, and whether it is a new try of an earlier one."""

import re
from functools import lru_cache
from typing import NamedTuple

_COMMAND_CHARACTERS = 2000
# These fail when there is nothing to see, and print other programs' errors when they work.
_LOOKING = (
    r"(?:ls|cat|bat|nl|head|tail|less|e?grep|rg|find|fd|which|type|command|test|\[|echo|printf|pwd|wc|diff|stat"
    r"|file|tree|sleep|ps|lsof|sed|awk|jq|sort|cd|true|export|source|set|Get-\w+|Select-String"
    r"|git (?:status|diff|log|show|blame|branch|grep|ls-files))(?:\s|$)"
)
_PRINTING = r"(?:cat|bat|nl|head|tail|sed -n|Get-Content) [^>]*$"
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_REDIRECTION = r"(?<!\S)(?:\d|&)?>>?(?:&\d| ?\S+)"
# What stands before the program that does the work.
_LAUNCHERS = (
    r"""(?:(?:\w+=(?:"[^"]*"|'[^']*'|\S)*|sudo|env|time|timeout \S+|npx(?: -\S+)*|bunx|uvx"""
    r"|(?:uv|poetry|pipenv|pdm) run|(?:bundle|pnpm|yarn) exec"
    r"|(?:\S*/)?(?:python[\d.]* -m|(?:python[\d.]*|node|tsx|bash|sh)(?= [^-<]))) +)*"
)
# With one of these a program says something about itself, and does no work.
_ASKING_OPTION = r"-h|-V|--(?:help|version|dry-run|co|collect-only|(?:list|show|print)[\w-]*)"
_SHARED_BY_SCRIPTS = 0.7  # of the words of two scripts, for one to be a new try of the other


class Action(NamedTuple):
    """One program that a command runs, unless it only looks at things."""

    program: str
    arguments: list[str]
    verbs: list[str]  # the arguments before the first option or file, such as `run lint`


def simple_commands(command: str) -> list[str]:
    """List the first program of each pipeline, with its arguments. A here-document is left out."""
    script = re.sub(r"(<<.*)\n(?s:.*)", r"\1", command[:_COMMAND_CHARACTERS].replace("\\\n", " "))
    pieces = re.findall(r"""(\|\|?|&&|;|\n|^)((?:"[^"]*"|'[^']*'|&(?!&)|[^|&;\n])+)""", script)
    return [text.strip(" (){}") for joint, text in pieces if joint != "|" and text.strip()]


def words_shown(command: str) -> list[str]:
    """List the arguments of the programs that print a file."""
    arguments = []
    for simple in simple_commands(command):
        if re.match(_PRINTING, simple):
            arguments += [word.strip("'\"") for word in re.findall(_WORD, simple)[1:]]
    return arguments


@lru_cache(maxsize=64)  # each command is compared with every failure that is still open
def list_actions(command: str) -> tuple[Action, ...]:
    actions = []
    for simple in simple_commands(command):
        simple = re.sub(f"^{_LAUNCHERS}", "", re.sub(_REDIRECTION, "", simple).strip())
        words = re.findall(_WORD, simple)
        if not words or re.match(_LOOKING, simple) or re.match(r"#|\w+=", simple):
            continue
        program = _file_name(words[0]).rstrip("0123456789.")  # `python3` is `python`
        actions.append(Action(program, words[1:], _list_verbs(words[1:])))
    return tuple(actions)


def is_new_try(failed: str, later: str) -> bool:
    """Whether `later` does all the work of `failed` again, as `uv run pytest` does that of `pytest a.py`."""
    folders = {_name_last_folder(failed), _name_last_folder(later)} - {""}
    if len(folders) > 1:
        return False
    failed_actions = list_actions(failed)
    later_actions = list_actions(later)
    if any(_runs_a_script(action) for action in failed_actions):
        return _is_same_script(failed, later)
    for action in failed_actions:
        if not any(_repeats_action(action, later_action) for later_action in later_actions):
            return False
    return bool(failed_actions)


@lru_cache(maxsize=64)
def _name_last_folder(command: str) -> str:
    """Name the folder that the command changes to, if it does."""
    folder = ""
    for simple in simple_commands(command):
        if simple.startswith("cd "):
            folder = _file_name(simple.removeprefix("cd ").strip("'\" "))
    return folder


def _runs_a_script(action: Action) -> bool:
    """Whether the work is spelt out in the command, as in `python -c '...'` or a here-document."""
    if action.verbs:
        return False
    return any(word.startswith("<<") or " " in word for word in action.arguments)


def _is_same_script(failed: str, later: str) -> bool:
    failed_words = set(re.findall(r"\w+", failed[:_COMMAND_CHARACTERS]))
    later_words = set(re.findall(r"\w+", later[:_COMMAND_CHARACTERS]))
    return len(failed_words & later_words) >= _SHARED_BY_SCRIPTS * len(failed_words | later_words)


def _repeats_action(failed: Action, later: Action) -> bool:
    """Options may change and files may be dropped. Another verb or another file is other work."""
    if failed.program != later.program or not set(failed.verbs).issubset(later.arguments):
        return False
    known = {_file_name(word) for word in failed.arguments}
    names_any_work = any(not word.startswith("-") for word in later.arguments)
    option = ""  # the last one before the word
    for word in later.arguments:
        if word.startswith("-"):
            option = word
        if _file_name(word) in known:
            continue
        if word.startswith("-"):
            # Alone, a long option is a verb of its own, as in `pytest --markers`.
            is_verb = word.startswith("--") and "=" not in word and not names_any_work
            if is_verb or re.fullmatch(_ASKING_OPTION, word):
                return False
        elif not option or _is_file(word) or (option in known and not failed.verbs):
            return False
    return True


def _list_verbs(arguments: list[str]) -> list[str]:
    verbs = []
    for word in arguments:
        if word.startswith(("-", "<<")) or _is_file(word):
            break
        verbs.append(word)
    return verbs


def _is_file(word: str) -> bool:
    return " " not in word and bool(re.search(r"/|\.[a-z]|^\.$", word))


def _file_name(word: str) -> str:
    return word.rstrip("/").rpartition("/")[2]
