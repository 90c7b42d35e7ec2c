"""Read an edited learning as it would be on disk, before the edit is kept."""

from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.rules.rule import Subject
from learning_hooks.check.rules.syntax import BROKEN_SYNTAX
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.secrets.mask import is_distinctive

# These count whatever the configuration or the command line turns off.
_SYNTAX_RULES = dict.fromkeys(BROKEN_SYNTAX, "error")


def find_damage(checker: Checker, location: Location, before: bytes, after: bytes) -> str | None:
    """Say what an edit would break, in words that continue "it would ...", or return None."""
    try:
        old = checker.subject(location, before)
    except Unreadable:
        return None
    try:
        new = checker.subject(location, after)
    except Unreadable as error:
        return f"leave a file that {error}"
    if _hides_a_secret(old, new):
        return "hide a secret from the scan without removing it"
    # Mending broken YAML can bring the next problem to light, which is no damage.
    was_broken = old.document.frontmatter is not None and not old.document.frontmatter.is_mapping
    if was_broken or not location.is_learning:
        return None
    new_problems = _find_syntax_problems(new) - _find_syntax_problems(old)
    if new_problems:
        return f"break the frontmatter ({min(new_problems)})"
    if _count_keys(new.document) < _count_keys(old.document):
        return "lose a key of the frontmatter"
    return None


def _hides_a_secret(old: Subject, new: Subject) -> bool:
    still_seen = "\n".join(new.scan.values)
    values = filter(is_distinctive, old.scan.values)
    return any(value in new.text and value not in still_seen for value in values)


def _find_syntax_problems(subject: Subject) -> set[str]:
    return {hit.rule.name for hit in lint.apply_rules(subject, _SYNTAX_RULES, lint.LEARNING)}


def _count_keys(document: Document) -> int:
    pairs = document.frontmatter.pairs() if document.frontmatter else []
    return len({key.text for key, _ in pairs})
