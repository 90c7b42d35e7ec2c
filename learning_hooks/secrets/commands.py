"""Find passwords given to common tools by position or by a short flag.

Long flags that say what they take, such as `--password`, are labels like any other.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from learning_hooks.core.word_search import WordSearch
from learning_hooks.secrets.cues import Expect, expectation
from learning_hooks.secrets.judge import Tie, is_real, names_something_else
from learning_hooks.secrets.randomness import pieces
from learning_hooks.secrets.text import ALPHANUMERIC, Secret, Span, Text, occurrences, read_value, regex


class Command:
    def __init__(self, tools: str, pattern: str, marks: tuple[str, ...] = ()) -> None:
        self.tools = tools.split()  # the words that name it
        self.pattern = pattern  # from there to its password
        self.marks = marks  # Every such command holds one of these, unless it holds a cue such as "secret".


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


def _flag(letters: str) -> str:
    return rf"{_THEN}-(?:{letters})(?:=| {{0,8}})"


def _named(tools: str, pattern: str) -> Command:
    """For tools whose names are rare enough to be their marks."""
    return Command(tools, pattern, tuple(tools.split()))


COMMANDS = (
    Command("mysql mariadb 7z unrar", rf"{_THEN}-p(?=\S)", _DASH_P),
    Command(
        "sshpass mongo login cqlsh clickhouse rabbitmqadmin neo4j cypher-shell xfreerdp psexec -keychain",
        _flag("p"),
        _DASH_P,
    ),
    Command("sqlcmd bcp isql zip unzip mosquitto_ ipmitool", _flag("P"), _DASH_P),
    Command("redis-cli valkey-cli keydb-cli", _flag("a"), (" -a",)),
    _named("signtool", rf"{_THEN}/p "),
    _named("schtasks", rf"{_THEN}/(?i:r?p) "),
    Command("net", rf" use {_ARGUMENTS}/(?i:user):\S{{1,100}}+ (?=[^/*])", ("/user:",)),
    Command("net", r" use (?:\w: )?\\\S{1,200}+ (?=[^/*\s]\S{0,100}+ /(?i:user):)", ("/user:",)),
    Command("net", rf" user {_WORD}(?=\S{{1,100}}+ /)", ("net user ",)),
    Command("snmp-server", " community ", ("community ",)),
    Command("rocommunity rwcommunity", " ", ("community ",)),
    # switches and routers
    Command("key secret password", r" [07] (?=\S{1,100}+[ \r]{0,4}(?:\n|$))", ("key 0 ", "key 7 ")),
    Command("ldap generic-password internet-password", _flag("w"), ("ldap",)),
    _named("ssh-keygen", _flag("N|P")),
    Command("openssl", _flag("k "), (" -k ",)),
    _named("snmp", _flag("A ")),
    _named("curl", rf"{_CURL_USER}{_USER}:"),
    _named("curl", rf"""{_CURL_USER}["']?(?=[\w+/=-]{{16,200}}+:["']?(?!\S))"""),  # a key in the user's place
    _named("curl", rf"""{_THEN}-b ["']?{_UP_TO_A_SESSION}"""),
    Command("http xh", rf"s?(?= ){_THEN}(?:-a|--auth)[ =]{_USER}:", (" -a", "--auth")),
    Command("smbclient rpcclient", rf"{_THEN}-U ?{_USER}%", (" -u",)),
    Command("lftp", rf"{_THEN}-u [\"']?[\w.@-]{{1,60}},", (" -u",)),
    Command("sudo kinit passwd", rf"{_THEN}<<< ?", ("sudo -s", "kinit")),
    _named("sqlplus expdp impdp", rf" {_FLAGS}[\w.-]{{1,40}}/"),
    Command(
        "htpasswd", rf" {_FLAGS}-\w{{0,4}}b\w{{0,4}} {_FLAGS}(?:\d\d? )?(?:{_WORD}){{1,2}}(?=[^\s|>]{{6}})"
    ),
    _named("rabbitmqctl", rf" (?:add_user|change_password) {_WORD}"),
    Command("mysqladmin", rf"{_THEN}password "),
    Command("wpa_passphrase", rf" {_WORD}"),
    Command("mc", rf" alias set (?:{_WORD}){{3}}", ("mc alias",)),
    Command("vault bao", rf" (?:login|operator unseal) {_FLAGS}(?!\w+=)", ("unseal",)),
    Command("convertto-securestring", " (?:-String )?", ("securestring",)),
    Command("login", r" (?=[A-Za-z0-9]{32,200}+(?![\w.-]))"),
    _named("jwt.", r"""(?:sign|encode|verify|decode)\((?:\{[^}\n]{0,160}\}|[\w.]{1,40}), ?(?=["'])"""),
    _named("createhmac", r"""\(["']\w{1,12}["'], ?(?=["'])"""),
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
_PGPASS_MARKS = ("pgpass", ":5432:")
COMMAND_MARKS = frozenset((*_PGPASS_MARKS, *(mark for command in COMMANDS for mark in command.marks)))
_PATTERNS: dict[str, list[str]] = {}  # by tool
for _command in COMMANDS:
    for _tool in _command.tools:
        _PATTERNS.setdefault(_tool, []).append(_command.pattern)
# Whatever the tool, `-p` after a user's name is likely a password, unless it is a port or a path.
_AFTER_A_USER = rf" (?:-[uUnl]|--user(?:name)?)[ =](?!\d){_WORD}-[pP] (?!\S{{0,99}}[:/=])"
_WITHIN_A_NAME = frozenset(ALPHANUMERIC + "_.")
_OTHER_USES_OF_P = ("kubectl", "mysql", "mariadb")
_PGPASS_ROW = r"(?m)(?:^|(?<=[ `\"']))[\w.*-]{1,200}+:(?:\d{4,5}|\*):[\w*-]{1,64}:[\w.*@-]{1,64}:(?=\S)"


def find_in_commands(text: Text, lines: list[Span]) -> Iterator[Secret]:
    """Read the commands that start within the given spans."""
    has_pgpass = False
    for start, end in lines:
        line = text.lower[start:end]
        for tool in dict.fromkeys(word for _, word in _tools().find_all(line)):
            yield from _after_tool(text, start, line, tool)
        if " -p " in line and not any(tool in line for tool in _OTHER_USES_OF_P):
            for flag in regex(_AFTER_A_USER).finditer(text.raw, start, end):
                yield from _password_at(text, flag.end(), "", Tie.STATED)
        has_pgpass = has_pgpass or any(map(line.__contains__, _PGPASS_MARKS))
    for row in regex(_PGPASS_ROW).finditer(text.raw) if has_pgpass else ():
        yield from _password_at(text, row.end(), "", Tie.LITERAL)


@cache
def _tools() -> WordSearch:
    return WordSearch(_PATTERNS)


def _after_tool(text: Text, offset: int, line: str, tool: str) -> Iterator[Secret]:
    uses = [at for at in occurrences(line, tool) if tool[0] == "-" or line[at - 1 : at] not in _WITHIN_A_NAME]
    for (at, following), pattern in product(pairwise([*uses, len(line) + 300]), _PATTERNS[tool]):
        # The next use of the tool reads its own arguments, which keeps a line full of them linear.
        if command := regex(pattern).match(text.raw, offset + at + len(tool), offset + following + len(tool)):
            stops = "@" if command[0].endswith("/") else ":" if pattern.endswith(r"(?!\S))") else ""
            tie = Tie.LITERAL if " -" in command[0] or _is_in_code(text, offset + at) else Tie.STATED
            if regex(_FILLS_A_STORE).search(line, max(at - 40, 0), at + 400):
                tie = _tie_to_stored_name(text.raw[offset + at : text.line_end(offset + at)])
            if tie:
                yield from _password_at(text, command.end(), stops, tie)


_FILLS_A_STORE = r"secrets? (?:set|create|put|versions)|secretsmanager|put-parameter"
_STORED_NAME = (
    r"(?i)(?:(?:--name|--secret-id)[ =]|secrets? (?:set|create|put|versions add) (?!-))[\"']?([\w/.-]+)"
)


def _tie_to_stored_name(command: str) -> int:
    stored = regex(_STORED_NAME).search(command)
    name = stored[1] if stored else ""
    if expectation(name):
        return Tie.LITERAL
    last = "".join(pieces(name)[-1:]).lower()
    return 0 if last == "id" or names_something_else(last) else Tie.NEARBY


def _is_in_code(text: Text, at: int) -> bool:
    return text.before(at, 300).count("`") % 2 == 1 or bisect_right(text.fences, at) % 2 == 1


def _password_at(text: Text, at: int, stops: str, tie: int) -> Iterator[Secret]:
    start, end, _ = read_value(text, at, stops)
    value = text.raw[start:end]
    if not value.replace(":", "").isdigit() and is_real(value, Expect.PASSWORD, tie):
        yield Secret(start, end, "password in a command")
