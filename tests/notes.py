"""Made-up learnings, and checking one without a process."""

import random
import string

from learning_hooks.check.checker import Checker
from learning_hooks.check.fixes import repair_all
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import thoughts_location
from learning_hooks.repo.repository import Repository

SHARED = "thoughts/shared/learnings"
PATH = f"{SHARED}/2026-03-19-ana-retries.md"


def path_of(slug, user="shared"):
    return f"thoughts/{user}/learnings/2026-03-19-{'ana-' * (user == 'shared')}{slug}.md"


def note(body="Cap retries at three.", front="", topic="Retry limits"):
    """`front` is more frontmatter, and takes the place of any standard key that it gives."""
    standard = {"date": "2026-03-19", "category": "patterns", "topic": topic, "author": "ana"}
    lines = [f"{key}: {value}" for key, value in standard.items() if f"\n{key}:" not in f"\n{front.lower()}"]
    return "---\n" + "\n".join([*lines, *filter(None, [front])]) + f"\n---\n\n{body}\n"


def token(seed=0):
    return "ghp" + "_" + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=36))


def leaks(secret, output):
    """Whether any 8 characters of its random part are there, in any letter case."""
    return any(secret[at : at + 8].lower() in output.lower() for at in range(4, len(secret) - 7))


def learning(text, path=PATH):
    return Learning(thoughts_location(path), Document(text))


def _checker(root, config):
    return Checker(Repository(str(root), config or Config()))


def findings(content, path=PATH, root="/nowhere", config=None):
    checker = _checker(root, config)
    data = content if isinstance(content, bytes) else content.encode()
    return checker.check(checker.repository.config.locate(path), data).findings


def rules(content, *arguments, **options):
    return [finding.rule for finding in findings(content, *arguments, **options)]


def fixed(text, unsafe=False, root="/nowhere"):
    repaired = repair_all(_checker(root, None), [thoughts_location(PATH)], unsafe, text.encode())[0]
    return repaired.changes[0].after.decode() if repaired.changes else text
