"""Find secrets that are part of a URL: its password, its signature, or the path of a webhook.

Parameters with a telling name, such as `?token=`, are labels like any other.
"""

from collections.abc import Iterator

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.lookalikes import is_reference, is_stand_in
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.randomness import looks_random
from learning_hooks.secrets.text import Secret, Text, regex

_HOST = r"@([\w.\[\]${}<>-]{1,200})"
_USER_INFO = rf"""://([^\s:/@"'`]{{0,200}}+)(?::([^\s/"'`]{{1,600}})|){_HOST}"""
# A slash should be escaped in a password, but people paste base64 as it is.
_WITH_A_SLASH = rf"""://([\w.%+-]{{0,200}}+):([^\s/"'`]{{0,200}}+/(?:(?!://)[^\s"'`]){{0,300}}?){_HOST}"""
_WEB_HOST = r"\.|host$"
_PATH = r"[?.]|/$|/[a-z]{3,}/"
_LOCAL_HOSTS = ("localhost", "127.0.0.1", "0.0.0.0", "host.docker.internal")
_PARAMETER = r"""(?x)
    [?&;]((?:x-amz-|x-goog-)?signature|l?sig|hmac|code|\w{0,3}sid|sessionid|jwt|sas)
    =([^\s&"'`)<>\]\#]{16,4000})
"""

# A mark to look for, what to call the secret, and the pattern from the mark to the secret part.
_SECRET_PATHS = (
    ("hooks.slack.com/", "Slack webhook", r"(?:services|workflows|triggers)/(?:\w{1,40}/){2,3}(\w{20,80})"),
    ("/api/webhooks/", "Discord webhook", r"\d{15,22}/([\w-]{40,100})"),
    ("/incomingwebhook/", "Microsoft Teams webhook", r"(\w{32}/[\w/-]{36,120})"),
    ("hooks.zapier.com/", "Zapier webhook", r"hooks/catch/(\d{1,12}/\w{6,40})"),
    ("thingsboard.cloud/", "ThingsBoard token", r"api/v1/(\w{20})/"),
    ("maker.ifttt.com/", "IFTTT key", r"[\w/]{1,80}/key/([\w-]{20,60})"),
    ("api.vercel.com/", "Vercel deploy hook", r"v1/integrations/deploy/(\w{20,60}/\w{8,40})"),
    ("api.netlify.com/", "Netlify build hook", r"build_hooks/(\w{24})"),
    ("infura.io/", "Infura key", r"(?:ws/)?v3/(\w{32})"),
    ("alchemy.com/", "Alchemy key", r"v2/([\w-]{20,40})"),
    ("hooks/", "webhook secret", r"(?:[\w-]{1,20}/){0,2}([\w-]{24,100})(?![\w/.-]*\w)"),
)
_OTHER_CONNECTIONS = (
    ("@tcp(", r"\b\w{1,40}:([^\s\"'`]{6,100})@tcp\("),  # Go's MySQL driver
    ("jdbc:oracle:", r"jdbc:oracle:\w{1,8}:\w{1,40}/([^\s@]{6,100})@"),
)


def find_in_urls(text: Text) -> Iterator[Secret]:
    yield from _find_in_user_info(text)
    yield from _find_passwords_with_a_slash(text)
    yield from _find_signatures(text)
    yield from _find_secret_paths(text)
    yield from _find_in_other_connections(text)


def _find_in_user_info(text: Text) -> Iterator[Secret]:
    for match in regex(_USER_INFO).finditer(text.raw):
        text.allowance.spend(20)
        user, password, host = match.groups()
        is_local = host in _LOCAL_HOSTS or "." not in host or "example" in host
        tie = Tie.STATED if is_local else Tie.LITERAL
        if password and password != user and is_real(_unquote(password), Expect.PASSWORD, tie):
            yield Secret(*match.span(2), "password in a URL")
            continue
        # A token may stand in the user's place. So does the public key of a Sentry DSN.
        is_dsn = "sentry" in host or regex(r"(?::\d+)?/\d+\b").match(text.raw, match.end())
        if len(user) >= 20 and not is_dsn and is_real(user, Expect.TOKEN, Tie.STATED):
            yield Secret(*match.span(1), "token in a URL")


def _find_passwords_with_a_slash(text: Text) -> Iterator[Secret]:
    for match in regex(_WITH_A_SLASH).finditer(text.raw):
        text.allowance.spend(30)
        user, password, _ = match.groups()
        head = password.partition("/")[0]
        # The match may also be a host, its port and a path: example.com:8443/@scope
        is_web = text.lower.endswith(("http", "https", "ws", "wss"), 0, match.start())
        may_be_port = head.isdigit() or "@" in head or head.endswith("PORT")
        if may_be_port or (is_web and regex(_WEB_HOST).search(user)):
            is_password = looks_random(password) and not regex(_PATH).search(password)
        else:
            is_password = not is_reference(password) and not is_reference(head)
        if is_password and is_real(_unquote(password).replace("/", "+"), Expect.PASSWORD, Tie.LITERAL):
            yield Secret(*match.span(2), "password in a URL")


def _find_signatures(text: Text) -> Iterator[Secret]:
    for match in regex(_PARAMETER).finditer(text.lower):
        text.allowance.spend(30)
        start = match.start(2)
        value = text.raw[start : match.end()].rstrip(".,;*")
        if is_real(_unquote(value), Expect.SESSION, Tie.LITERAL):
            yield Secret(start, start + len(value), "secret in a signed URL")


def _find_secret_paths(text: Text) -> Iterator[Secret]:
    for mark, kind, pattern in _SECRET_PATHS:
        if mark not in text.lower:
            continue
        for match in regex(f"(?i:{mark}){pattern}").finditer(text.raw):
            text.allowance.spend(30)
            # A folder of that name is common in code.
            is_in_url = mark != "hooks/" or "://" in text.before(match.start(), 100).rpartition(" ")[2]
            if is_in_url and _is_issued(match[1]):
                yield Secret(*match.span(1), kind)


def _is_issued(path: str) -> bool:
    account, slash, code = path.partition("/")
    if account.isdigit() and slash:  # Zapier's code is too short to be judged by its randomness.
        return not is_stand_in(account + code) and account not in "1234567890" and len(set(code)) > 3
    return is_real(path.replace("/", ""), Expect.TOKEN, Tie.LITERAL)


def _find_in_other_connections(text: Text) -> Iterator[Secret]:
    for mark, pattern in _OTHER_CONNECTIONS:
        if mark not in text.raw:
            continue
        for match in regex(pattern).finditer(text.raw):
            text.allowance.spend(30)
            if is_real(match[1], Expect.PASSWORD, Tie.LITERAL):
                yield Secret(*match.span(1), "password in a connection string")


def _unquote(value: str) -> str:
    return regex(r"%([0-9A-Fa-f]{2})").sub(lambda code: chr(int(code[1], 16)), value)
