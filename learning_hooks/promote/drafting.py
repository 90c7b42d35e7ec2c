"""What a promotion says: its kind, scope and text, and how each file spells them."""

import posixpath
import re
from typing import NamedTuple

from learning_hooks.agents import instructions
from learning_hooks.agents.agent import frontmatter
from learning_hooks.agents.digests import digest_learning
from learning_hooks.agents.instructions import AGENTS, scope_of
from learning_hooks.agents.markers import Added, Marker
from learning_hooks.check.moves import rebase_links
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import MAX_SLUG, slugify
from learning_hooks.core.markdown import with_links_inline
from learning_hooks.core.schema import RULE_CHARACTERS
from learning_hooks.core.unformatted import strip_formatting
from learning_hooks.core.windows_names import is_device_name
from learning_hooks.core.wording import shorten
from learning_hooks.core.yaml_writing import scalar
from learning_hooks.promote.links import relink_from_root, restore_links
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.promote.rule_edits import Rendering, make_item
from learning_hooks.promote.scope import Scope, cited_scope, declared_scope
from learning_hooks.prose.defuse import defuse
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import MASK, Scan

NEEDS_A_RULE = 'no sentence stands alone as a rule; add `rule:` to its frontmatter, or pass --rule "..."'
HAS_A_REDACTED_VALUE = "the rule has a redacted value in it; say where that is kept, with --rule"
SOURCE_NOTE = " Details: `{}`."
_LONGEST_DESCRIPTION = 1024
_NO_DIGEST = "00000000"  # as long as a real one, which takes a parse of the whole learning


class Draft(NamedTuple):
    record: Record
    kind: str
    scope: Scope
    text: str
    has_own_text: bool = False  # a person gave words that differ from those we would choose
    is_for_all_files: bool = False  # a person asked for that, though the learning has `applies_to`
    is_trial: bool = False  # its edits are only tried, and will never be written

    def make_marker(self) -> Marker:
        learning = self.record.unmasked
        digest = _NO_DIGEST if self.is_trial else digest_learning(learning)
        marker = Marker(learning.path, digest)
        return marker._replace(has_own_text=self.has_own_text, is_for_all_files=self.is_for_all_files)


class Drafter:
    def __init__(self, repository: Repository, secrets: KnownSecrets) -> None:
        self._tree = repository.tree
        self._config = repository.config
        self._secrets = secrets

    def draft(self, record: Record, asked: PromoteOptions, kind: str) -> Draft:
        """Raises Refused if the learning gives no rule, or one with a secret in it."""
        self.refuse_a_secret_name(record)
        scope = Scope()
        if kind == "scoped-rule":
            scope = self.find_scope(record)
            if scope == Scope() and not asked.kind:
                kind = "rule"
        our_text = self._choose_text(record, kind, asked)
        text = our_text if asked.text is None else defuse(asked.text, flat=True)
        if not text:
            raise Refused(NEEDS_A_RULE)
        copied = [text, *scope.globs, *scope.excepted]
        if kind == "skill":
            copied.append(describe_skill(record.shown))
        self._refuse_a_secret("\n".join(copied))
        has_own_text = text != our_text and strip_formatting(text) != strip_formatting(our_text)
        is_for_all_files = asked.kind == "rule" and bool(record.applies_to)
        return Draft(record, kind, scope, text, has_own_text, is_for_all_files)

    def refuse_a_secret_name(self, record: Record) -> None:
        if self._secrets.hide(record.shown.path) != record.path:
            raise Refused("its name holds a secret")

    def _refuse_a_secret(self, text: str) -> None:
        if MASK * 4 in self._secrets.hide(text) or Scan(text).values:
            raise Refused("its text holds a secret")

    def find_scope(self, record: Record) -> Scope:
        if record.activation == "always":
            return Scope()
        if record.applies_to:
            return declared_scope(record.shown.applies_to, self._tree)
        return cited_scope(record.cited, self._tree, self._config)

    def _choose_text(self, record: Record, kind: str, asked: PromoteOptions) -> str:
        """Return the learning's own words for the promotion, or nothing if it has none."""
        learning = record.shown
        if kind == "skill":
            steps = record.procedure or _read_whole_body(learning)
            if steps:
                return steps
        if record.rule_text is None:
            return ""
        plain_text = record.rule_text.text
        if MASK in plain_text:
            return plain_text
        if learning.rule:
            return defuse(relink_from_root(plain_text, learning, self._tree), flat=True)
        text = defuse(restore_links(plain_text, learning, self._tree), flat=True)
        scope_name = scope_of(asked.target) if asked.target else asked.scope
        if learning.is_brief or scope_name == "user":
            return text
        with_source = text + note_source(learning)
        if len(with_source) > RULE_CHARACTERS:
            return text
        return with_source

    def render(self, draft: Draft, file: str, added: Added) -> Rendering:
        """Spell the draft for `file`. `added` says whether that is a skill, a rule file or a shared one."""
        if added is Added.SKILL:
            return self._render_skill(draft, file)
        agent = instructions.rule_format(file)
        if agent and added is Added.WHOLE:
            keys = agent.rule_frontmatter(list(draft.scope.globs))
            return Rendering(make_item(draft.scope.worded(draft.text, has_globs=True)), frontmatter(keys))
        is_all_of_folder = draft.scope.globs == (f"{posixpath.dirname(file)}/**",)
        is_implied = is_all_of_folder and bool(instructions.find_readers(self._tree, AGENTS, file))
        return Rendering(make_item(draft.scope.worded(draft.text, has_globs=is_implied)))

    def _render_skill(self, draft: Draft, file: str) -> Rendering:
        learning = draft.record.shown
        name = posixpath.basename(posixpath.dirname(file)) or name_own_file(learning)
        description = shorten(describe_skill(learning) or name, _LONGEST_DESCRIPTION)
        keys = [f"name: {scalar(name)}", f"description: {scalar(description)}"]
        if learning.activation == "manual":
            keys.append("disable-model-invocation: true")
        steps = rebase_links(Document(draft.text), learning.path, file).text
        body = f"# {_read_title(learning)}\n\n{steps}\n"
        in_use = instructions.agents_in_use(self._tree, self._config)
        readers = instructions.find_readers(self._tree, in_use, file) or instructions.find_readers(
            self._tree, AGENTS, file
        )
        for agent in readers:
            body = agent.skill_text(body)
        return Rendering(body, frontmatter(keys))


def choose_kind(record: Record, asked: PromoteOptions) -> str:
    """Choose what a learning becomes when nobody said."""
    learning = record.shown
    if learning.activation == "always":
        return "rule"
    if asked.target:
        is_skill = instructions.is_skill(asked.target)
    elif asked.scope == "checkout":
        is_skill = False
    else:
        has_wording = learning.rule or asked.text
        is_skill = learning.activation == "manual" or (not has_wording and bool(record.procedure))
    if is_skill:
        return "skill"
    if learning.applies_to:
        return "scoped-rule"
    return "rule"


def note_source(learning: Learning) -> str:
    """Say where the rest of an excerpt is, since Claude Code strips the marker that would tell."""
    if learning.location.personal or not re.fullmatch(r"[\w ./-]+", learning.path):
        return ""
    return SOURCE_NOTE.format(learning.path)


def name_own_file(learning: Learning) -> str:
    """Return a name that is fit for a skill: lower-case ASCII words joined by single hyphens."""
    slug = slugify(learning.location.name.slug).removeprefix(f"{slugify(learning.author)}-")
    name = slugify(re.sub(r"[^a-z0-9]", " ", slug), MAX_SLUG)
    if is_device_name(name):
        return f"learning-{name}"
    return name or f"learning-{learning.date or 'undated'}"


def _read_whole_body(learning: Learning) -> str:
    body = learning.document.body
    return defuse(with_links_inline(body, body)).removeprefix(f"# {learning.heading}").strip()


def _read_title(learning: Learning) -> str:
    return " ".join(defuse(learning.topic).split())


def describe_skill(learning: Learning) -> str:
    occasions = "; ".join(map(defuse, learning.applies_when))
    if not occasions:
        return _read_title(learning)
    return f"{_read_title(learning).rstrip('.')}. Use when: {occasions}"
