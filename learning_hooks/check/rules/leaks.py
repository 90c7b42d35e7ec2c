"""Rules about secrets and private details. The `secrets` package does the finding."""

import posixpath
import re
from collections.abc import Iterator

from learning_hooks.check.rules.rule import Fix, Group, Subject, Violation, fix_by_replacing
from learning_hooks.core.edits import Edit
from learning_hooks.core.locations import relative_to
from learning_hooks.secrets.mask import REDACTED
from learning_hooks.secrets.scan import UNSCANNED

SECRETS = Group("secrets", shows="body", reads="any file")
PRIVACY = Group("privacy", shows="body")
ROTATE = "rotate it if it was ever pushed"
_LONGEST_HTML_CODE = 4000
_HTML_CODE_TAGS = ("code", "pre", "kbd", "samp", "tt")
_ASSIGNMENT_OR_FLAG = r"(?:=|\s--?[A-Za-z][\w-]* )$"  # `HOME=` or ` --out `, just before a path


def _make_redaction(subject: Subject, start: int, end: int) -> Fix | None:
    # Splicing would damage an attachment that is not text.
    if not subject.location.is_learning and ("\ufffd" in subject.text or "\0" in subject.text):
        return None
    return Fix((Edit(start, end, REDACTED),), safe=False, redacts=subject.text[start:end])


@SECRETS.rule(
    "credential",
    "error",
    "A password, token or private key is in the file or its name.",
    why="Learnings are pushed and read by agents, and git keeps a secret after it is deleted.",
    bad="The staging password is `" + "-".join(["Plover", "ledge", "4071"]) + "`.",
    good="The staging password is in the vault, under `staging/db`.",
)
def credential(subject: Subject) -> Iterator[Violation]:
    for secret in subject.path_scan.secrets:
        yield Violation(f"{secret.kind} in the file name; {ROTATE}", help="rename the file")
    if subject.scan.is_unscanned:
        yield Violation(f"the file holds {UNSCANNED}", help="split it, or list it under `exclude`")
        return
    for start, end, kind in subject.scan.secrets:
        advice = "say where the value is kept instead"
        yield Violation(f"{kind}; {ROTATE}", (start, end), advice, _make_redaction(subject, start, end))


@SECRETS.rule(
    "local-secret",
    "error",
    "The file or its name holds a secret value from one of the project's git-ignored `.env` files.",
    why="An agent repeats what it has read, often with no word nearby that calls it a secret.",
    bad="sudo asks again and takes " + "-".join(["Plover", "ledge", "4071"]) + ".",
    good="sudo asks again and takes the value of `DB_PASSWORD`.",
)
def local_secret(subject: Subject) -> Iterator[Violation]:
    for secret in subject.local_secrets:
        source = f"a secret value from {secret.path}"
        advice = "say where the value is kept instead"
        if secret.variable:
            source = f"the value of `{secret.variable}` in {secret.path}"
            advice = f"write `{secret.variable}` instead"
        if secret.copies_in(subject.location.path):
            yield Violation(f"the file name holds {source}", help="rename the file")
        for span in secret.copies_in(subject.text):
            yield Violation(f"this is {source}", span, advice, _make_redaction(subject, *span))


@PRIVACY.rule(
    "payment-card",
    "error",
    "A payment card number is in the text.",
    why="It is somebody's money. The test numbers that card networks publish are allowed.",
    bad="The charge failed for card " + " ".join(["4929", "1830", "5527", "6418"]) + ".",
    good="The charge failed for the card ending in 6418.",
)
def payment_card(subject: Subject) -> Iterator[Violation]:
    for span in subject.scan.private_spans("payment-card"):
        yield Violation(
            "payment card number", span, "keep the last four digits at most", _make_redaction(subject, *span)
        )


@PRIVACY.rule(
    "home-path",
    "warning",
    "A path leads into somebody's home folder.",
    why="It shows a user name, and works on one machine only.",
    bad="The cache is in /Users/ana/Library/Caches/importer.",
    good="The cache is in ~/Library/Caches/importer.",
)
def home_path(subject: Subject) -> Iterator[Violation]:
    for start, end in subject.scan.private_spans("home-path"):
        yield _report_home_path(subject, start, end)


def _report_home_path(subject: Subject, start: int, end: int) -> Violation:
    message = "this path leads into a home folder"
    text = subject.text
    path, is_certain = _find_in_repository(subject, text[start:end])
    if not path:
        return Violation(message, (start, end), "write it from the repository root, or from ~")
    if text.endswith("file://", 0, start):
        start -= len("file://")
    if text.endswith(("](", "](<", "]: "), 0, start):  # A link starts from the file's own folder.
        path = relative_to(subject.location.path, path)
    # Only what the path is a part of could say how to shorten `vscode://file/...` or `host:/...`.
    if start > 0 and (text[start - 1] in "/:" or text[start - 1].isalnum()):
        return Violation(message, (start, end), f"write {path}")
    # In code a path may have to be absolute, as in a crontab or a bind mount.
    is_safe = is_certain and not _is_in_code(subject, start) and not _is_literal(subject, start, end, path)
    return Violation(
        message, (start, end), f"write {path}", fix_by_replacing((start, end), path, safe=is_safe)
    )


def _is_in_code(subject: Subject, at: int) -> bool:
    before = subject.text[max(at - _LONGEST_HTML_CODE, 0) : at].lower()
    is_in_html_code = any(before.rfind(f"<{tag}") > before.rfind(f"</{tag}") for tag in _HTML_CODE_TAGS)
    return is_in_html_code or subject.document.in_code(at)


def _is_literal(subject: Subject, start: int, end: int, short: str) -> bool:
    """Tell whether a path is code that Markdown does not mark as such, or is set against its `short` form."""
    line_start, line_end = subject.document.line_span(start)
    before = subject.text[max(line_start, start - _LONGEST_HTML_CODE) : start]
    after = subject.text[end : min(line_end, end + _LONGEST_HTML_CODE)]
    if start < subject.document.body_start:
        if before.count("`") % 2 == 1:
            return True
        for key, field in subject.fields.items():
            if key in ("watch_for", "symptoms") and field.value.start <= start < field.value.end:
                return True
    if before.lstrip().startswith("$ ") or re.search(_ASSIGNMENT_OR_FLAG, before) or after.startswith(":/"):
        return True  # It is part of a command.
    short_form_alone = rf"(?<![\w/.\[-]){re.escape(short)}(?![\w/-]|`?\])"
    return re.search(short_form_alone, f"{before} {after}") is not None


def _find_in_repository(subject: Subject, written: str) -> tuple[str, bool]:
    """Return the path from the repository root that `written` means, if any, and whether that is certain."""
    path = written.replace("\\\\", "/").replace("\\", "/")
    root = subject.root.replace("\\", "/")
    if path.startswith(f"{root}/") and path != f"{root}/":
        return path.removeprefix(f"{root}/"), True
    parts = path.split("/")[3:40]  # past the drive, the folder of homes and the user
    if ".." in parts:
        return "", False
    clone_name = posixpath.basename(root).lower()
    for index in range(1, len(parts)):
        rest = "/".join(parts[index:])
        is_in_a_clone = parts[index - 1].lower() == clone_name
        has_a_folder = "/" in rest.strip("/")  # A bare name would exist here by chance.
        if parts[index] and (is_in_a_clone or has_a_folder) and subject.tree.exists(rest):
            return rest, is_in_a_clone
    return "", False


def _declare_advice(
    name: str, message: str, advice: str, *, summary: str, why: str, bad: str, good: str
) -> None:
    """Register a warning that reports each private detail of the kind `name` in the same words."""

    @PRIVACY.rule(name, "warning", summary, why=why, bad=bad, good=good)
    def check(subject: Subject) -> Iterator[Violation]:
        for span in subject.scan.private_spans(name):
            yield Violation(message, span, advice)


_declare_advice(
    "email-address",
    "email address",
    "name the role or team instead",
    summary="A person's email address is in the text.",
    why="Learnings travel further than their authors expect.",
    bad="Ask ana@importer-team.io for access.",
    good="Ask the importer team for access.",
)
_declare_advice(
    "private-host",
    "private host or address",
    "name the service, or the variable that holds its address",
    summary="An internal host name or a private network address is in the text.",
    why="It maps your network for a reader, and goes out of date. Most such names in notes are made up, "
    "so the rule is off until you name it under `rules`.",
    bad="The replica is db-2.prod.corp.internal.",
    good="The replica is at `$REPLICA_HOST`.",
)
_declare_advice(
    "cloud-account-id",
    "cloud account id",
    "write <account-id> instead",
    summary="A cloud account id is in the text.",
    why="It tells an attacker which account to aim at.",
    bad="Assume arn:aws:iam::730218846591:role/deploy.",
    good="Assume arn:aws:iam::<account-id>:role/deploy.",
)
_declare_advice(
    "environment-dump",
    "pasted environment",
    "keep only the variables that matter here",
    summary="The output of `env` or its like is pasted in.",
    why="It holds more than its author read: user names, paths and often secrets.",
    bad="SHELL=/bin/zsh\nTERM=xterm\nLANG=C.UTF-8\nLOGNAME=ana\nSHLVL=1\nPATH=/usr/bin:/bin\nPWD=/srv\nOLDPWD=/",
    good="It fails only with `LANG=C`.",
)
