"""Find details that are not credentials but should seldom be published."""

import re
from collections.abc import Callable, Iterable, Iterator

from learning_hooks.core.edits import merge_spans
from learning_hooks.core.wording import word_set
from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.text import ALPHANUMERIC, DIGITS, Span, Text, find_occurrences, regex

_NO_DIGITS = bytes(range(256)).translate(None, DIGITS.encode())
_HOME_ROOT = r"/(?:Users|home)/|:\\{1,2}Users\\{1,2}"
_IN_A_PATH = r"""[^\s"'`<>|*?:#,;()\[\]]{1,200}+|\([\w.-]{1,40}\)|\[[\w.]{1,40}\]"""
_PATH = rf"(?:{_IN_A_PATH}){{1,12}}"
_QUOTED_PATH = rf"(?:{_IN_A_PATH}| (?=[\w.-]{{1,40}}[/\\])){{1,24}}"
# Accounts that name no person.
_SHARED_ACCOUNTS = word_set(
    """
    runner runneradmin user username users you yourname your-name your_name me name example foo someone
    shared public default ubuntu ec2-user node app appuser vscode codespace vagrant jenkins circleci travis
    git linuxbrew jovyan nonroot worker agent admin administrator deploy dev developer docker test pi site
    postgres build builder ci www sandbox x xxx myuser gitpod coder all
    """
)
_IMPERSONAL_MAILBOXES = _SHARED_ACCOUNTS | word_set(
    """
    email mail your doe alice bob demo qa support info hello security root sales contact help helpdesk action
    actions bot team ops devops sre infra platform engineering oncall operator manager owner founder service
    system alert alerts monitoring notifications reports backup billing finance orders legal privacy office
    postmaster hostmaster webmaster abuse dmarc acme letsencrypt sender recipient reply noreply donotreply
    """
)
_SAMPLE_DOMAINS = word_set(
    """
    example test invalid localhost domain company acme contoso your yourdomain yourcompany mydomain mycompany
    foo host noreply gserviceaccount calendar openssh local internal lan arpa ts
    """
)
_FILE_EXTENSIONS = word_set(
    """
    png jpg jpeg svg webp gif js mjs ts tsx json md css py yml yaml patch tgz service timer socket txt html
    lock toml
    """
)
_DOMAIN = r"(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,24}\b(?![(-]|:[\w~/])"
# In a URL or an ssh command, what comes before the @ is an account and no mailbox.
_BEFORE_AN_ACCOUNT = r"""(?x)
    (?: / | ://\S*
      | \b(?:ssh|ssh-copy-id|scp|sftp|rsync|mosh|proxyjump):?\ (?:-\S+\ (?:\S+\ )?|\S*[./]\S*\ ){0,8}["'`]?
    )$
"""
_END_OF_A_HOST = r"(?:\.[a-z0-9-]{1,40}){0,2}\.(?:com|net|org|io)\b|(?![\w(-]|\.\w)"
_PRIVATE_SUFFIX = r"\.(?:internal|intranet|corp|lan|local|home\.arpa|ts\.net)\b"
_WELL_KNOWN_HOSTS = ("docker.internal", "google.internal", "containers.internal", "minikube.internal")
# Gateways and emulator addresses that are the same on every network.
_WELL_KNOWN_ADDRESSES = word_set(
    """
    10.0.0.1 10.0.2.2 10.0.2.15 10.96.0.1 10.96.0.10 192.168.0.1 192.168.1.1
    """
)
_PRIVATE_ADDRESS = r"""(?x)
    (?<![\w.^~-])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}
    (?![\w-]|\.\d|/\d\d?\b)
"""
_CLOUD_ACCOUNTS = (
    r"arn:aws[a-z-]{0,8}:[a-z0-9-]{1,40}:[a-z0-9-]{0,24}:(\d{12})\b|\b(\d{12})\.dkr\.ecr\."
    r"|account(?:[ _-]?(?:id|number))?(?: is)?[\"'`*:= ]{1,6}(\d{12})\b(?!-)"
    r"|(?:subscriptions/|(?:subscription|azure.tenant)[ _-]?id[\"'`*:= ]{1,6})([0-9a-f]{8}-[0-9a-f-]{27})"
)
_SAMPLE_ACCOUNTS = ("123456789012", "111122223333", "444455556666", "012345678901", "210987654321")
_SHELL_VARIABLES = word_set("HOME USER LOGNAME SHELL PWD OLDPWD PATH TERM SHLVL LANG HOSTNAME TMPDIR")

_NUMBER = r"""(?x)
    (?<![\w./\#-])(?<!\d\ )
    (?:\d{13,19} | \d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))
    (?![\w-]|[ .]\d{4})
"""
_ISSUED = r"4\d{15}|(?:5[1-5]|2[2-7]|35|6[245])\d{14}|6011\d{12}|3[47]\d{13}|3[068]\d{12}"
_CARD_WORD = r"card|visa|amex|discover|\b(?:pan|cc|cvv|cvc|exp|expiry|expires|credit|debit|paid|charged?)\b"
# Payment services publish these for testing. Most other test numbers repeat a digit or two.
_TEST_NUMBERS = word_set(
    """
    378282246310005 371449635398431 378734493671000 30569309025904 38520000023237 36227206271667
    4012888888881881 6011000990139424 6011981111111113 3530111333300000 3566002020360505 4000056655665556
    2223003122003222 5200828282828210 4917610000000000 5425233430109903 4263982640269299 4532015112830366
    374245455400126 4005519200000004 4009348888881881
    """
)
_SETTING_LINE = r"[ \t>]{0,12}(?:declare -x |export )?[A-Za-z_]\w{0,80}=[^\n]*+\n?"


def private_spans(text: Text, rule: str) -> list[Span]:
    """Return where the details stand that one rule is about, in order."""
    return sorted(_FINDERS[rule](text))


def find_private_details(raw: str) -> list[tuple[int, int, str]]:
    """Return the start, the end and the rule of every private detail, in order."""
    text = Text(raw)
    details = []
    for rule, find in _FINDERS.items():
        details += [(start, end, rule) for start, end in find(text)]
    return sorted(details)


def _find_home_paths(text: Text) -> Iterator[Span]:
    done = 0
    for hint_start, hint_end in find_hints(text)[Hint.HOME]:
        root = regex(_HOME_ROOT).search(text.raw, max(hint_start - 2, 0), hint_end + 1)
        if not root:
            continue
        start = _find_path_start(text, root)
        if start is None or start < done:
            continue
        # Quotes let a path hold spaces, but a code span may also hold a whole command.
        is_quoted = text.raw.endswith(("`", '"', "'", "<"), 0, start)
        rest = regex(_QUOTED_PATH if is_quoted else _PATH).match(text.raw, root.end())
        if not rest:
            continue
        path = rest[0].rstrip(".!\\")
        user = path.replace("\\", "/").partition("/")[0].lower()
        if user[:1].isalnum() and user not in _SHARED_ACCOUNTS and not user.startswith("your"):
            done = root.end() + len(path)
            yield start, done


def _find_path_start(text: Text, root: re.Match[str]) -> int | None:
    """Return where the absolute path begins, or None if the root is a folder within another path or a URL."""
    at = root.start()
    lead = text.raw[max(at - 8, 0) : at].lower()
    if root[0].startswith(":"):
        return at - 1 if lead[-1:].isalpha() else None
    drive = regex(r"(?<![\w.])(?:[a-z]:|(?:/mnt)?/[a-z])$").search(lead)
    if drive and root[0] == "/Users/":
        return at - len(drive[0])
    is_nested = lead[-1:].isalnum() or lead.endswith((".", "~", "_", "-", "}", ")", "]", "@", "get "))
    if is_nested or (lead.endswith("/") and not lead.endswith("file://")):
        return None
    return at


def _find_email_addresses(text: Text) -> Iterator[Span]:
    for at in find_occurrences(text.raw, "@"):
        if not text.raw[at - 1 : at].isalnum() or not text.raw[at + 1 : at + 2].isalpha():
            continue
        behind = text.before(at, 80)
        lead = behind.rstrip(ALPHANUMERIC + "._+-")
        mailbox = behind[len(lead) :].lstrip("._+-")
        domain = regex(_DOMAIN).match(text.lower, at + 1)
        if domain and _is_personal(mailbox, domain[0]) and not regex(_BEFORE_AN_ACCOUNT).search(lead):
            yield at - len(mailbox), domain.end()


def _is_personal(mailbox: str, domain: str) -> bool:
    words = regex("[a-z]+").findall(mailbox.partition("+")[0])
    if not mailbox or not _IMPERSONAL_MAILBOXES.isdisjoint(words):
        return False
    labels = regex(r"[.-]").split(domain)
    return _SAMPLE_DOMAINS.isdisjoint(labels) and labels[-1] not in _FILE_EXTENSIONS


def _find_private_hosts_and_addresses(text: Text) -> list[Span]:
    return [*_find_private_hosts(text), *_find_private_addresses(text)]


def _find_private_hosts(text: Text) -> Iterator[Span]:
    for suffix in regex(_PRIVATE_SUFFIX).finditer(text.lower):
        tail = regex(_END_OF_A_HOST).match(text.lower, suffix.end())
        behind = text.before(suffix.start(), 200)
        lead = behind.rstrip(ALPHANUMERIC + ".-")
        name = behind[len(lead) :]
        if not tail or not name[:1].isalnum() or "example" in name + tail[0]:
            continue
        if (name + suffix[0]).endswith((*_WELL_KNOWN_HOSTS, "cluster.local")):
            continue
        # `config.local` and `pkg.internal` are files and code, unless they are used as hosts.
        is_addressed = lead.endswith(("://", "@")) or regex(r":\d\d").match(text.raw, tail.end())
        is_host_like = suffix[0] != ".local" and (not name.replace(".", "").isalpha() or tail[0])
        if is_addressed or is_host_like:
            yield suffix.start() - len(name), tail.end()


def _find_private_addresses(text: Text) -> Iterator[Span]:
    for address in regex(_PRIVATE_ADDRESS).finditer(text.raw):
        numbers = [int(number) for number in address[0].split(".")]
        is_version = text.before(address.start(), 10).rstrip(" :=`").endswith("version")
        is_default = address[0] in _WELL_KNOWN_ADDRESSES or address[0].startswith("172.17.0.")
        if max(numbers) < 256 and 0 < numbers[3] < 255 and not is_version and not is_default:
            yield address.span()


def _find_cloud_accounts(text: Text) -> Iterator[Span]:
    numbers = [(start, end) for start, end in find_hints(text)[Hint.LONG_NUMBER] if end - start >= 12]
    # Azure's ids are UUIDs, which have four hyphens.
    words = find_hints(text)[Hint.CLOUD_ACCOUNT]
    azure = [(start, end) for start, end in words if text.raw.count("-", end, end + 50) > 3]
    for start, end in merge_spans((max(start - 90, 0), end + 60) for start, end in numbers + azure):
        for match in regex(_CLOUD_ACCOUNTS).finditer(text.lower, start, end):
            group = match.lastindex or 0
            if match[group] not in _SAMPLE_ACCOUNTS and len(set(match[group])) > 3:
                yield match.span(group)


def _find_environment_dumps(text: Text) -> Iterator[Span]:
    """Find the output of `env`. The shell's own variables tell it from a settings file."""
    if not find_hints(text)[Hint.ENVIRONMENT]:
        return
    for block in regex(rf"(?m)^(?:{_SETTING_LINE}){{5,}}+").finditer(text.raw):
        names = regex(r"\b(\w+)=(?!\"?\$)").findall(block[0])
        if len(_SHELL_VARIABLES.intersection(names)) >= 3:
            yield block.start(), block.start() + len(block[0].rstrip())


def may_hold_a_card(raw: str) -> bool:
    """This is false of most paths, which have too few digits."""
    return len(raw) >= 200 or len(raw.encode(errors="replace").translate(None, _NO_DIGITS)) >= 13


def _find_cards(text: Text) -> Iterator[Span]:
    for start, end in merge_spans((start, end + 24) for start, end in find_hints(text)[Hint.LONG_NUMBER]):
        for number in regex(_NUMBER).finditer(text.raw, start, end):
            if _is_a_card(text, number):
                yield number.span()


def _is_a_card(text: Text, number: re.Match[str]) -> bool:
    """One long number in ten passes the Luhn check, so that is not enough.

    It must also have an issuer's prefix and length, and be grouped as on a card or be near a word about one.
    """
    digits = number[0].replace(" ", "").replace("-", "")
    if not regex(_ISSUED).fullmatch(digits) or not _passes_luhn(digits) or _is_for_testing(digits):
        return False
    if regex(r"(?:id|timestamp|time|ts)\W{1,4}$").search(text.before(number.start(), 16)):
        return False
    is_grouped = digits != number[0]
    around = text.lower[max(number.start() - 80, 0) : number.end() + 40]
    return is_grouped or bool(regex(_CARD_WORD).search(around))


def _passes_luhn(digits: str) -> bool:
    doubled = "".join(str(int(digit) * 2) for digit in digits[-2::-2])
    return sum(map(int, doubled + digits[-1::-2])) % 10 == 0


def _is_for_testing(digits: str) -> bool:
    return (
        digits in _TEST_NUMBERS or len(set(digits)) <= 3 or "00000" in digits or digits.startswith("400000")
    )


_FINDERS: dict[str, Callable[[Text], Iterable[Span]]] = {
    "payment-card": _find_cards,
    "home-path": _find_home_paths,
    "email-address": _find_email_addresses,
    "private-host": _find_private_hosts_and_addresses,
    "cloud-account-id": _find_cloud_accounts,
    "environment-dump": _find_environment_dumps,
}
