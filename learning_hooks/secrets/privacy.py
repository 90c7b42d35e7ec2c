"""Find details that are not credentials but should seldom be published."""

from collections.abc import Callable, Iterable, Iterator

from learning_hooks.core.edits import merged_spans
from learning_hooks.core.wording import word_set
from learning_hooks.secrets.hints import find_hints
from learning_hooks.secrets.text import ALPHANUMERIC, DIGITS, Span, Text, occurrences, regex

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
_BEFORE_AN_ACCOUNT = r"(?:/|://\S*|\b(?:ssh|ssh-copy-id|scp|sftp|rsync|mosh|proxyjump):? (?:-\S+ (?:\S+ )?|\S*[./]\S* )*[\"'`]?)$"  # noqa: E501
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


def private_spans(text: Text, rule: str) -> list[Span]:
    """Where the details stand that one rule is about, in order."""
    return sorted(_FINDERS[rule](text))


def find_private_details(raw: str) -> list[tuple[int, int, str]]:
    """The start, the end and the rule of every private detail, in order."""
    text = Text(raw)
    return sorted((*span, rule) for rule in _FINDERS for span in private_spans(text, rule))


def _home_paths(text: Text) -> Iterator[Span]:
    done = 0
    for hint_start, hint_end in find_hints(text)["homes"]:
        if not (match := regex(_HOME_ROOT).search(text.raw, max(hint_start - 2, 0), hint_end + 1)):
            continue
        at, root = match.start(), match[0]
        start = _path_start(text, at, root)
        if start is None or start < done:
            continue
        # Quotes let a path hold spaces, but a code span may also hold a whole command.
        is_quoted = text.raw[start - 1 : start] in ("`", '"', "'", "<")
        rest = regex(_QUOTED_PATH if is_quoted else _PATH).match(text.raw, at + len(root))
        path = rest[0].rstrip(".!\\") if rest else ""
        user = path.replace("\\", "/").partition("/")[0]
        if (
            user[:1].isalnum()
            and user.lower() not in _SHARED_ACCOUNTS
            and not user.lower().startswith("your")
        ):
            done = at + len(root) + len(path)
            yield start, done


def _path_start(text: Text, at: int, root: str) -> int | None:
    """Where the absolute path begins, or None if the root is a folder within another path or a URL."""
    lead = text.raw[max(at - 8, 0) : at].lower()
    if root.startswith(":"):
        return at - 1 if lead[-1:].isalpha() else None
    if root == "/Users/" and (drive := regex(r"(?<![\w.])(?:[a-z]:|(?:/mnt)?/[a-z])$").search(lead)):
        return at - len(drive[0])
    is_nested = lead[-1:].isalnum() or lead.endswith((".", "~", "_", "-", "}", ")", "]", "@", "get "))
    return None if is_nested or (lead.endswith("/") and not lead.endswith("file://")) else at


def _email_addresses(text: Text) -> Iterator[Span]:
    for at in occurrences(text.raw, "@"):
        if not text.raw[at - 1 : at].isalnum() or not text.raw[at + 1 : at + 2].isalpha():
            continue
        behind = text.before(at, 80)
        lead = behind.rstrip(ALPHANUMERIC + "._+-")
        mailbox = behind[len(lead) :].lstrip("._+-")
        domain = regex(r"(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,24}\b(?![(-]|:[\w~/])").match(text.lower, at + 1)
        # In a URL or an ssh command, what comes before the @ is an account, not a mailbox.
        is_account = regex(_BEFORE_AN_ACCOUNT).search(lead)
        words = regex("[a-z]+").findall(mailbox.partition("+")[0])
        if not domain or not mailbox or is_account or not _IMPERSONAL_MAILBOXES.isdisjoint(words):
            continue
        labels = regex(r"[.-]").split(domain[0])
        if _SAMPLE_DOMAINS.isdisjoint(labels) and labels[-1] not in _FILE_EXTENSIONS:
            yield at - len(mailbox), domain.end()


def _private_hosts(text: Text) -> Iterator[Span]:
    for match in regex(_PRIVATE_SUFFIX).finditer(text.lower):
        at, suffix = match.start(), match[0]
        ending = regex(r"(?:\.[a-z0-9-]{1,40}){0,2}\.(?:com|net|org|io)\b|(?![\w(-]|\.\w)")
        tail = ending.match(text.lower, at + len(suffix))
        behind = text.before(at, 200)
        lead = behind.rstrip(ALPHANUMERIC + ".-")
        name = behind[len(lead) :]
        if not tail or not name[:1].isalnum() or "example" in name + tail[0]:
            continue
        # `config.local` and `pkg.internal` are files and code, unless they are used as hosts.
        is_addressed = lead.endswith(("://", "@")) or regex(r":\d\d").match(text.raw, tail.end())
        is_host_like = suffix != ".local" and (not name.replace(".", "").isalpha() or tail[0])
        if (is_addressed or is_host_like) and not (name + suffix).endswith(
            (*_WELL_KNOWN_HOSTS, "cluster.local")
        ):
            yield at - len(name), tail.end()


def _private_addresses(text: Text) -> Iterator[Span]:
    for address in regex(_PRIVATE_ADDRESS).finditer(text.raw):
        numbers = [int(number) for number in address[0].split(".")]
        is_version = text.before(address.start(), 10).rstrip(" :=`").endswith("version")
        is_default = address[0] in _WELL_KNOWN_ADDRESSES or address[0].startswith("172.17.0.")
        if max(numbers) < 256 and 0 < numbers[3] < 255 and not is_version and not is_default:
            yield address.span()


def _cloud_accounts(text: Text) -> Iterator[Span]:
    hints = find_hints(text)
    if not hints["long numbers"] and not hints["accounts"]:
        return
    numbers = [(start, end) for start, end in hints["long numbers"] if end - start >= 12]
    azure = [(start, end) for start, end in hints["accounts"] if text.raw.count("-", end, end + 50) > 3]
    places = merged_spans((max(start - 90, 0), end + 60) for start, end in (*numbers, *azure))
    for match in (each for place in places for each in regex(_CLOUD_ACCOUNTS).finditer(text.lower, *place)):
        group = match.lastindex or 0
        if match[group] not in _SAMPLE_ACCOUNTS and len(set(match[group])) > 3:
            yield match.span(group)


def _environment_dumps(text: Text) -> Iterator[Span]:
    """Output of `env`. The shell's own variables tell it from a settings file."""
    if not find_hints(text)["environments"] or sum(f"{name}=" in text.raw for name in _SHELL_VARIABLES) < 3:
        return
    line = r"[ \t>]{0,12}(?:declare -x |export )?[A-Za-z_]\w{0,80}=[^\n]*+\n?"
    for block in regex(rf"(?m)^(?:{line}){{5,}}+").finditer(text.raw):
        if len(_SHELL_VARIABLES.intersection(regex(r"\b(\w+)=(?!\"?\$)").findall(block[0]))) >= 3:
            yield block.start(), block.start() + len(block[0].rstrip())


def may_hold_a_card(raw: str) -> bool:
    """False of most paths, which have too few digits."""
    return len(raw) >= 200 or len(raw.encode(errors="replace").translate(None, _NO_DIGITS)) >= 13


def _cards(text: Text) -> Iterator[Span]:
    """One long number in ten passes the Luhn check, so a number must also have an issuer's prefix and
    length, and be either grouped as on a card or near a word that speaks of one.
    """
    if not (numbers := find_hints(text)["long numbers"]):
        return
    places = merged_spans((start, end + 24) for start, end in numbers)
    for number in (each for place in places for each in regex(_NUMBER).finditer(text.raw, *place)):
        digits = number[0].replace(" ", "").replace("-", "")
        if not regex(_ISSUED).fullmatch(digits) or not _passes_luhn(digits) or _is_for_testing(digits):
            continue
        is_named_id = regex(r"(?:id|timestamp|time|ts)\W{1,4}$").search(text.before(number.start(), 16))
        around = text.lower[max(number.start() - 80, 0) : number.end() + 40]
        if not is_named_id and (number[1] or regex(_CARD_WORD).search(around)):
            yield number.span()


def _passes_luhn(digits: str) -> bool:
    doubled = "".join(str(int(digit) * 2) for digit in digits[-2::-2])
    return sum(map(int, doubled + digits[-1::-2])) % 10 == 0


def _is_for_testing(digits: str) -> bool:
    return (
        digits in _TEST_NUMBERS or len(set(digits)) <= 3 or "00000" in digits or digits.startswith("400000")
    )


_FINDERS: dict[str, Callable[[Text], Iterable[Span]]] = {
    "payment-card": _cards,
    "home-path": _home_paths,
    "email-address": _email_addresses,
    "private-host": lambda text: (*_private_hosts(text), *_private_addresses(text)),
    "cloud-account-id": _cloud_accounts,
    "environment-dump": _environment_dumps,
}
