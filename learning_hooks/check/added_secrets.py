"""Find the secrets that a write would add to a file, before the write happens."""

from collections.abc import Collection

from learning_hooks.check.finding import Finding
from learning_hooks.check.lint import Hit, to_findings
from learning_hooks.check.rules.rule import RULES, Subject, Violation
from learning_hooks.check.rules.suppressions import LEAK_RULES
from learning_hooks.repo.known_secrets import KnownSecrets

_ADVICE = "leave the value out, and say where it is kept"


def find_added_secrets(
    subject: Subject, before: bytes | None, known: KnownSecrets, rules: Collection[str] = LEAK_RULES
) -> list[Finding]:
    """Return an error for each secret that the file's text `before` the write lacks.

    No comment lets one through, since whoever pasted the value could write the comment too.
    `subject` is the file as it would be afterwards, and `rules` are those of LEAK_RULES that apply.
    """
    old_text = (before or b"").decode("utf-8-sig", "replace")
    hits = []
    for name in LEAK_RULES:
        rule = RULES[name]
        if name not in rules or rule.check is None:
            continue
        for violation in rule.check(subject):
            if violation.span is not None:
                start, end = violation.span
                if subject.text[start:end] in old_text:
                    continue
            hits.append(Hit(rule, violation._replace(help=_ADVICE, fix=None)))

    if not hits and "credential" in rules:
        for span in known.new_copies(old_text, subject.text):
            violation = Violation("another file shows this to be a secret", span, _ADVICE)
            hits.append(Hit(RULES["credential"], violation))

    findings = to_findings(subject, hits, dict.fromkeys(LEAK_RULES, "error"))
    return [finding.hidden_by(known.hide) for finding in findings]
