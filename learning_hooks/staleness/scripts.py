"""Npm scripts, make targets and just recipes: which a text tells you to run, and which a file defines."""

import json
import posixpath
import re
from collections.abc import Iterator
from enum import Enum
from fnmatch import fnmatchcase
from typing import NamedTuple

from learning_hooks.core.document import Document


class Runner(Enum):
    NPM = "npm"  # pnpm, yarn and bun too, which read the same package.json
    MAKE = "make"
    JUST = "just"


class Script(NamedTuple):
    runner: Runner
    name: str
    package: str = ""  # the last part of the folder or workspace in which the command runs, if it says


_COMMAND = re.compile(r"(?P<program>pnpm|npm|yarn|bun|make|just) +(?P<arguments>[^\n`;&|#()<>]{1,300})")
_INSIDE_A_WORD = re.compile(r"(?<=[\w./@-])")
_CHANGE_OF_FOLDER = re.compile(r"\bcd +([^\s`;&|]+) *(?:&&|;) *\Z")
_REACH = 200  # characters before a program that can bear on it
# What may stand before a command: the start of its line or code span, a prompt, an operator or a variable.
_COMMAND_START = re.compile(r"(?:^|[\n`$>;&|(]|\b(?:run:|sudo|time))\s*(?:\w+=\S*\s+)*\Z")
_PACKAGE_OPTIONS = ("-C", "--directory", "--dir", "--prefix", "--cwd", "--filter", "-F", "--workspace")
_OTHER_OPTIONS_WITH_A_VALUE = ("-f", "--file", "--justfile", "-d", "--working-directory")
_RUN = ("run", "run-script")
_NPM_SHORTCUTS = ("test", "start", "stop", "restart")
# Any other word after pnpm or yarn is a script.
_OWN_COMMANDS = ("add", "audit", "dedupe", "deploy", "dlx", "exec", "install", "pack", "publish", "version")
_MAKE_RULE = re.compile(r"(?m)^(?!define\b)([^\s:=#][^:=#\n]*)::?(?![:=])")
_JUST_RECIPE = re.compile(r"(?m)^(?:alias +([\w-]+) *:=|@?([\w-]+)(?: [^:\n]*)?:(?!=))")


def find_commands(document: Document) -> Iterator[tuple[Script, int]]:
    """Yield each script that a command in the text runs, with the command's offset."""
    for command in _COMMAND.finditer(document.text):
        if not _starts_a_command(document, command):
            continue
        words, package = _read_arguments(command["program"], command["arguments"].split())
        folder = _CHANGE_OF_FOLDER.search(document.text, max(command.start() - _REACH, 0), command.start())
        if folder and not package:
            package = folder[1]
        package = posixpath.basename(package.rstrip("/."))
        for runner, name in _name_scripts(command["program"], words):
            yield Script(runner, name, package), command.start()


def _starts_a_command(document: Document, command: re.Match[str]) -> bool:
    offset = command.start()
    if _INSIDE_A_WORD.match(document.text, offset):
        return False
    if command["program"] not in ("make", "just"):
        return True
    # These two are also words, so they count only in code, and where a command can start.
    before = document.text[max(offset - _REACH, 0) : offset]
    return bool(_COMMAND_START.search(before)) and (before.endswith("`") or document.in_code(offset))


def _read_arguments(program: str, arguments: list[str]) -> tuple[list[str], str]:
    """Return the arguments that are no options or variables, and the package that an option names."""
    package_options = list(_PACKAGE_OPTIONS)
    if program == "npm":
        package_options.append("-w")  # which for pnpm takes no value
    if program == "yarn":
        package_options.append("workspace")
    words, package = [], ""
    remaining = (argument.strip("\"'").rstrip(".,") for argument in arguments)
    for argument in remaining:
        option, _, value = argument.partition("=")
        if argument == "--":
            break
        if option in package_options:
            package = value or next(remaining, "")
        elif argument in _OTHER_OPTIONS_WITH_A_VALUE:
            next(remaining, "")
        elif not argument.startswith("-") and "=" not in argument:
            words.append(argument)
    return words, package


def _name_scripts(program: str, words: list[str]) -> list[tuple[Runner, str]]:
    if not words:
        return []
    if program == "make":
        return [(Runner.MAKE, word) for word in words]
    if program == "just":
        return [(Runner.JUST, words[0])]
    if words[0] in _RUN:
        return [(Runner.NPM, word) for word in words[1:2]]
    if program == "npm" and words[0] in _NPM_SHORTCUTS:
        return [(Runner.NPM, words[0])]
    if program in ("pnpm", "yarn") and words[0] not in _OWN_COMMANDS:
        return [(Runner.NPM, words[0])]
    return []


def find_runner(path: str) -> Runner | None:
    """Return the program whose scripts the file at `path` defines, if it is such a file."""
    name = path.rpartition("/")[2].lower()
    if name == "package.json":
        return Runner.NPM
    if name in ("makefile", "gnumakefile") or name.endswith(".mk"):
        return Runner.MAKE
    if name in ("justfile", ".justfile") or name.endswith(".just"):
        return Runner.JUST
    return None


def list_script_names(runner: Runner, text: str) -> set[str] | None:
    """Return the scripts that a file defines, or None if it cannot be read. A target may hold make's `%`."""
    if runner is Runner.MAKE:
        targets = " ".join(_MAKE_RULE.findall(text.replace("\\\r\n", " ").replace("\\\n", " ")))
        return set(targets.split())
    if runner is Runner.JUST:
        return {alias or recipe for alias, recipe in _JUST_RECIPE.findall(text)}
    try:
        return set(json.loads(text).get("scripts") or ())
    except (ValueError, AttributeError, TypeError, RecursionError):
        return None


def can_run(name: str, defined_names: set[str]) -> bool:
    """Tell whether a script is among those that a file defines, or fits one of its pattern rules."""
    if name in defined_names:
        return True
    # A lone `%` is there to swallow arguments, and builds nothing.
    patterns = [defined for defined in defined_names if defined.count("%") == 1 and defined != "%"]
    return any(fnmatchcase(name, pattern.replace("%", "*")) for pattern in patterns)
