"""Find passwords given to common tools by position or by a short flag.

Long flags that say what they take, such as `--password`, are labels like any other.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.names import Cue, Expect, expect_from
from learning_hooks.secrets.randomness import split_pieces
from learning_hooks.secrets.surroundings import names_something_else
from learning_hooks.secrets.text import ALPHANUMERIC, Secret, Span, Text, find_occurrences, regex
from learning_hooks.secrets.values import read_value


class Command(NamedTuple):
    tools: str  # the words that name it, with spaces between them
    pattern: str  # from there to its password
    marks: tuple[str, ...] = ()  # Every such command holds one of these, or else a cue such as "secret".
    stops: str = ""  # what ends the password, besides a space


_ARGUMENTS = r"(?:[^\n|;&`]|\\\r?\n){0,240}?"
_THEN = rf"{_ARGUMENTS}(?: |\\\r?\n)"  # other arguments, up to the start of the next
_WORD = r"[^\s-]\S{0,100}+ {1,4}"
_FLAGS = r"(?:-\S{1,40}+ {1,4}){0,6}"
_USER = r"""["']?[^\s:%"']{0,80}+"""
_CURL_USER = rf"{_THEN}(?:-[a-zA-Z]{{0,4}}[uU]|--(?:proxy-)?user)(?:=| {{0,8}})"
_UP_TO_A_SESSION = r"(?:[^\s;]{1,100}+; ){0,8}?[\w.]{0,30}(?i:sess|sid|auth|(?<!srf)token)\w{0,20}="
_READS_A_SECRET = r"(?:password-stdin|with-token|passwd|sudo -S|secrets? |passphrase|login|kinit)"
_PIPED_TO = rf"[^\n|]{{1,300}}+\|[^\n|]{{0,120}}?{_READS_A_SECRET}"
_DASH_P = (" -p",)


def _up_to_flag(letters: str) -> str:
    return rf"{_THEN}-(?:{letters})(?:=| {{0,8}})"


def _rare_command(tools: str, pattern: str, stops: str = "") -> Command:
    """Describe tools whose names are rare enough to be their marks."""
    return Command(tools, pattern, tuple(tools.split()), stops)


COMMANDS = (
    Command("mysql mariadb 7z unrar", rf"{_THEN}-p(?=\S)", _DASH_P),
    Command(
        "sshpass mongo login cqlsh clickhouse rabbitmqadmin neo4j cypher-shell xfreerdp psexec -keychain",
        _up_to_flag("p"),
        _DASH_P,
    ),
    Command("sqlcmd bcp isql zip unzip mosquitto_ ipmitool", _up_to_flag("P"), _DASH_P),
    Command("redis-cli valkey-cli keydb-cli", _up_to_flag("a"), (" -a",)),
    _rare_command("signtool", rf"{_THEN}/p "),
    _rare_command("schtasks", rf"{_THEN}/(?i:r?p) "),
    Command("net", rf" use {_ARGUMENTS}/(?i:user):\S{{1,100}}+ (?=[^/*])", ("/user:",)),
    Command("net", r" use (?:\w: )?\\\S{1,200}+ (?=[^/*\s]\S{0,100}+ /(?i:user):)", ("/user:",)),
    Command("net", rf" user {_WORD}(?=\S{{1,100}}+ /)", ("net user ",)),
    Command("snmp-server", " community ", ("community ",)),
    Command("rocommunity rwcommunity", " ", ("community ",)),
    # switches and routers
    Command("key secret password", r" [07] (?=\S{1,100}+[ \r]{0,4}(?:\n|$))", ("key 0 ", "key 7 ")),
    Command("ldap generic-password internet-password", _up_to_flag("w"), ("ldap",)),
    _rare_command("ssh-keygen", _up_to_flag("N|P")),
    Command("openssl", _up_to_flag("k "), (" -k ",)),
    _rare_command("snmp", _up_to_flag("A ")),
    _rare_command("curl", rf"{_CURL_USER}{_USER}:"),
    # a key in the user's place
    _rare_command("curl", rf"""{_CURL_USER}["']?(?=[\w+/=-]{{16,200}}+:["']?(?!\S))""", stops=":"),
    _rare_command("curl", rf"""{_THEN}-b ["']?{_UP_TO_A_SESSION}"""),
    Command("http xh", rf"s?(?= ){_THEN}(?:-a|--auth)[ =]{_USER}:", (" -a", "--auth")),
    Command("smbclient rpcclient", rf"{_THEN}-U ?{_USER}%", (" -u",)),
    Command("lftp", rf"{_THEN}-u [\"']?[\w.@-]{{1,60}},", (" -u",)),
    Command("sudo kinit passwd", rf"{_THEN}<<< ?", ("sudo -s", "kinit")),
    _rare_command("sqlplus expdp impdp", rf" {_FLAGS}[\w.-]{{1,40}}/", stops="@"),
    Command(
        "htpasswd", rf" {_FLAGS}-\w{{0,4}}b\w{{0,4}} {_FLAGS}(?:\d\d? )?(?:{_WORD}){{1,2}}(?=[^\s|>]{{6}})"
    ),
    _rare_command("rabbitmqctl", rf" (?:add_user|change_password) {_WORD}"),
    Command("mysqladmin", rf"{_THEN}password "),
    Command("wpa_passphrase", rf" {_WORD}"),
    Command("mc", rf" alias set (?:{_WORD}){{3}}", ("mc alias",)),
    Command("vault bao", rf" (?:login|operator unseal) {_FLAGS}(?!\w+=)", ("unseal",)),
    Command("convertto-securestring", " (?:-String )?", ("securestring",)),
    Command("login", r" (?=[A-Za-z0-9]{32,200}+(?![\w.-]))"),
    _rare_command("jwt.", r"""(?:sign|encode|verify|decode)\((?:\{[^}\n]{0,160}\}|[\w.]{1,40}), ?(?=["'])"""),
    _rare_command("createhmac", r"""\(["']\w{1,12}["'], ?(?=["'])"""),
    Command("ngrok", r" (?:config add-)?authtoken ", ("authtoken",)),
    Command("secret", rf"s? (?:set|create|put) {_THEN}(?:-b|--body|--value|--secret-string)[ =]"),
    Command("put-parameter", rf"(?={_ARGUMENTS}SecureString){_THEN}--value[ =]", ("securestring",)),
    Command("secretsmanager", rf"{_THEN}--secret-string[ =]"),
    Command(
        "echo printf",
        rf""" (?:-n |["']%s(?:\\n)?["'] )?(?={_PIPED_TO})(?:["']?[\w.-]{{1,40}}:)?""",
        ("with-token", "sudo -s", "kinit"),
    ),
    Command(
        "identified",
        r"""(?i: (?:with \w{1,40} )?by )(?:(?<=BY )|(?=["']))""",
        (" by '", ' by "', "identified by"),
    ),
    Command("bundle_", r"""\w{1,60}__[A-Z]{2,3}[=:] ?""", ("__com=", "__com:", "__io=", "__io:")),
    Command("acl", r"(?i: setuser) [^\n>]{1,100} >", ("setuser",)),
    Command("machine", r" \S{1,200}\s{1,12}login \S{1,100}\s{1,12}password "),
)
# Whatever the tool, `-p` after a user's name is likely a password, unless it is a port or a path.
_AFTER_A_USER = rf" (?:-[uUnl]|--user(?:name)?)[ =](?!\d){_WORD}-[pP] (?!\S{{0,99}}[:/=])"
_WITHIN_A_NAME = frozenset(ALPHANUMERIC + "_.")
_OTHER_USES_OF_P = ("kubectl", "mysql", "mariadb")
_PGPASS_ROW = r"(?m)(?:^|(?<=[ `\"']))[\w.*-]{1,200}+:(?:\d{4,5}|\*):[\w*-]{1,64}:[\w.*@-]{1,64}:(?=\S)"
_PGPASS_MARKS = ("pgpass", ":5432:")
_FILLS_A_STORE = r"secrets? (?:set|create|put|versions)|secretsmanager|put-parameter"
_STORED_NAME = (
    r"(?i)(?:(?:--name|--secret-id)[ =]|secrets? (?:set|create|put|versions add) (?!-))[\"']?([\w/.-]+)"
)
_LONGEST_COMMAND = 300


def list_command_marks() -> list[str]:
    marks = list(_PGPASS_MARKS)
    for command in COMMANDS:
        marks += command.marks
    return marks


@cache
def _group_commands_by_tool() -> dict[str, list[Command]]:
    commands_by_tool: dict[str, list[Command]] = {}
    for command in COMMANDS:
        for tool in command.tools.split():
            commands_by_tool.setdefault(tool, []).append(command)
    return commands_by_tool


def find_in_commands(text: Text, marks: list[Span], cues: list[Cue]) -> Iterator[Secret]:
    """Read the lines that hold one of the commands' marks, or a cue that may be part of a command."""
    offsets = [end - 1 for _, end in marks]
    offsets += [cue.start for cue in cues if _may_be_in_a_command(text, cue)]
    has_pgpass = False
    for start, end in text.find_lines(offsets):
        text.allowance.spend(1)
        yield from _find_after_tools(text, start, end)
        line = text.lower[start:end]
        if " -p " in line and not any(tool in line for tool in _OTHER_USES_OF_P):
            for flag in regex(_AFTER_A_USER).finditer(text.raw, start, end):
                yield from _judge_password(text, flag.end(), Tie.STATED)
        has_pgpass = has_pgpass or any(mark in line for mark in _PGPASS_MARKS)
    if has_pgpass:
        for row in regex(_PGPASS_ROW).finditer(text.raw):
            yield from _judge_password(text, row.end(), Tie.LITERAL)


def _may_be_in_a_command(text: Text, cue: Cue) -> bool:
    if cue.expect in (Expect.PASSWORD, Expect.SECRET, Expect.LOGIN):
        return True
    is_flag = text.raw.endswith(("authtoken", "with-token"), cue.start, cue.end)
    return is_flag or text.raw.startswith((" 0 ", " 7 "), cue.end)


def _find_after_tools(text: Text, line_start: int, line_end: int) -> Iterator[Secret]:
    line = text.lower[line_start:line_end]
    for tool, commands in _group_commands_by_tool().items():
        if tool not in line:
            continue
        starts = []
        for column in find_occurrences(line, tool):
            if tool.startswith("-") or line[column - 1 : column] not in _WITHIN_A_NAME:
                starts.append(line_start + column)
        # The next use of the tool reads its own arguments, which keeps a line full of them linear.
        for at, following in pairwise([*starts, line_end + _LONGEST_COMMAND]):
            for command in commands:
                arguments = regex(command.pattern).match(text.raw, at + len(tool), following + len(tool))
                if not arguments:
                    continue
                tie = _choose_tie(text, at, arguments)
                if tie:
                    yield from _judge_password(text, arguments.end(), tie, command.stops)


def _choose_tie(text: Text, tool_start: int, arguments: re.Match[str]) -> Tie | None:
    line_end = text.line_end(tool_start)
    if regex(_FILLS_A_STORE).search(text.lower, text.line_start(tool_start, 40), line_end):
        return _tie_by_stored_name(text.raw[tool_start:line_end])
    # Outside code, words with no flag among them may be prose: "vault login attempts".
    if " -" in arguments[0] or text.is_in_code(tool_start):
        return Tie.LITERAL
    return Tie.STATED


def _tie_by_stored_name(command: str) -> Tie | None:
    """A secret store also holds users, hosts and ids, so the name says more than the command does."""
    stored = regex(_STORED_NAME).search(command)
    name = stored[1] if stored else ""
    if expect_from(name):
        return Tie.LITERAL
    last_word = "".join(split_pieces(name)[-1:]).lower()
    if last_word == "id" or names_something_else(last_word):
        return None
    return Tie.NEARBY


def _judge_password(text: Text, at: int, tie: Tie, stops: str = "") -> Iterator[Secret]:
    value = read_value(text, at, stops)
    is_port = value.text.replace(":", "").isdigit()
    if not is_port and is_real(value.text, Expect.PASSWORD, tie):
        yield Secret(value.start, value.end, "password in a command")
