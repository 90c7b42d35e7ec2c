"""The files that a promotion makes for one learning: a scoped rule or a skill."""

import re

from learning_hooks.agents.instructions import RULES_FOLDER, SKILLS_FOLDER
from learning_hooks.agents.markers import Marker, text_digest
from learning_hooks.core.locations import MAX_SLUG, slugify
from learning_hooks.core.wording import shortened
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.promote.placing import as_item
from learning_hooks.prose.defuse import defused
from learning_hooks.secrets.shown import Shown

_DESCRIPTION = 1024


def own_name(learning: Shown) -> str:
    """Fit for a skill: lower-case ASCII words joined by single hyphens."""
    slug = slugify(learning.location.name.slug).removeprefix(f"{slugify(learning.author)}-")
    name = slugify(re.sub(r"[^a-z0-9]", " ", slug), MAX_SLUG)
    return name or f"learning-{learning.date or 'undated'}"


def own_path(kind: str, name: str) -> str:
    return f"{SKILLS_FOLDER}/{name}/SKILL.md" if kind == "skill" else f"{RULES_FOLDER}/{name}.md"


def scoped_rule(marker: Marker, text: str, paths: list[str]) -> str:
    front = ["---", "paths:", *(f"  - {scalar(path)}" for path in paths), "---", ""] if paths else []
    return "\n".join([*front, str(marker._replace(added="whole")), as_item(text), ""])


def skill(marker: Marker, text: str, name: str, learning: Shown) -> str:
    topic = " ".join(defused(learning.topic).split())
    when = "; ".join(map(defused, learning.applies_when))
    description = shortened(f"{topic.rstrip('.')}. Use when: {when}" if when else topic or name, _DESCRIPTION)
    manual = ["disable-model-invocation: true"] if learning.activation == "manual" else []
    front = ["---", f"name: {scalar(name)}", f"description: {scalar(description)}", *manual, "---", ""]
    body = [f"# {topic}", "", text, ""]
    marker = marker._replace(added="whole", wrote=text_digest("\n".join([*front, *body])))
    return "\n".join([*front, str(marker), *body])
