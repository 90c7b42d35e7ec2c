"""Choosing the files that a promotion goes to, and adding it to one that does not have it yet."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from learning_hooks.agents import instructions
from learning_hooks.agents.agent import Agent, readable_instructions
from learning_hooks.agents.instructions import AGENTS, SKILL_FILE, Reach, Usage, fewest_files, scope_of
from learning_hooks.agents.markers import Added, find_promoted, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.promote import rule_edits
from learning_hooks.promote.copies import refuse_a_damaged_marker
from learning_hooks.promote.drafting import Draft, Drafter, name_own_file
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.promote.workspace import Obstacle, Workspace
from learning_hooks.repo.repository import Repository

_ELSEWHERE = "another file with `promotion.target` or --to"


class Placer:
    def __init__(self, repository: Repository, drafter: Drafter) -> None:
        self._repository = repository
        self._tree = repository.tree
        self._config = repository.config
        self._drafter = drafter
        self._ignored: dict[str, bool] = {}

    @cached_property
    def agents(self) -> list[Agent]:
        return instructions.agents_in_use(self._tree, self._config)

    def choose_files(self, draft: Draft, asked: PromoteOptions, agents: Sequence[Agent]) -> list[str]:
        """Return the files that were named, else the fewest that reach all of `agents`."""
        if asked.target:
            return [instructions.real_path(self._tree, asked.target)]
        if self._config.promotion_target and draft.kind != "skill" and asked.scope in (None, "repository"):
            files = (instructions.real_path(self._tree, file) for file in self._config.promotion_target)
            return list(dict.fromkeys(files))
        if asked.scope == "checkout" and draft.kind == "skill":
            raise CannotRun(
                "a skill has no place that is local to a checkout; use --as rule, or another scope"
            )
        able = [agent for agent in agents if self.list_files_for(draft, asked, agent)] or [AGENTS[0]]
        return list(fewest_files(self._tree, able, lambda agent: self.list_files_for(draft, asked, agent)))

    def list_files_for(self, draft: Draft, asked: PromoteOptions, agent: Agent) -> list[str]:
        """Return the files in which `agent` would find the promotion, its own choice first."""
        is_for_user = asked.scope == "user"
        if draft.kind == "skill":
            home = "~/" if is_for_user else ""
            return [
                self._find_free_name(draft, f"{home}{folder}/{{}}/{SKILL_FILE}")
                for folder in agent.skill_folders
            ]
        if asked.scope == "checkout":
            return [agent.checkout_file] if agent.checkout_file else []
        files = []
        folder = agent.user_rule_folder if is_for_user else agent.rule_folder
        if folder and draft.kind != "rule":
            own_file = self._find_free_name(draft, f"{folder}/{{}}{agent.rule_suffix}")
            # Nobody else would get an ignored file, so the rule goes where it would without such a folder.
            if is_for_user or not self._is_ignored(own_file):
                files.append(own_file)
        if not is_for_user:
            files += instructions.files_above(self._tree, agent, draft.scope.folder)
        elif agent.user_file:
            files.append(agent.user_file)
        return files

    def _find_free_name(self, draft: Draft, pattern: str) -> str:
        """Fill `pattern` with the first name that is not another's."""
        name = name_own_file(draft.record.shown)
        file = pattern.format(name)
        for number in count(2):
            document = readable_instructions(self._tree, file)
            if not self._tree.exists(file) or (document and promoted_from(document, draft.record.path)):
                break
            file = pattern.format(f"{name}-{number}")
        return file

    def find_missed_agents(self, files: list[str]) -> list[Agent]:
        """Return the agents that load none of `files`, unless none does: a person then had their reasons."""
        reach: Reach = {file: instructions.find_readers(self._tree, self.agents, file) for file in files}
        always = instructions.always_files(self._tree, self._config)
        for file in self.find_rebuilt_files([*always, *files]):
            reach[file] = always.get(file, [])
        reached: set[Agent] = set()
        for agents in reach.values():
            reached.update(agents)
        return [agent for agent in self.agents if reached and agent not in reached]

    def find_rebuilt_files(self, files: list[str]) -> list[str]:
        """Return those of `files` that a program generates from another of them."""
        notices = {file: instructions.find_generator_notice(self._tree, file) for file in files}
        sources = {file for file, notice in notices.items() if not notice}
        return [file for file, notice in notices.items() if notice and notice.source in sources]

    def add_copy(self, workspace: Workspace, draft: Draft, file: str, was: str) -> None:
        """Add the promotion to `file`. `was` is how `promoted_to` is to be written when it is undone."""
        after = self.render_file(workspace, draft, file, was)
        if not workspace.force:
            self._refuse_if_lost(file)
            self._refuse_if_cut_off(file, workspace.read(file), after, draft.record.path)
        workspace.write(file, after)

    def render_file(self, workspace: Workspace, draft: Draft, file: str, was: str = "null") -> Document:
        """Return `file` as it would be with the promotion added."""
        before = workspace.read(file)
        marker = draft.make_marker()._replace(was=was)
        if draft.kind == "skill":
            if before:
                raise Refused(f"{file} already exists, and a skill needs a file of its own")
            rendering = self._drafter.render(draft, file, Added.SKILL)
            return rule_edits.make_own_file(marker._replace(added=Added.SKILL), rendering)
        is_alone = before is None and draft.kind != "rule" and file not in self._config.promotion_target
        if is_alone and instructions.rule_format(file):
            rendering = self._drafter.render(draft, file, Added.WHOLE)
            return rule_edits.make_own_file(marker._replace(added=Added.WHOLE), rendering)
        is_cut = False
        if before:
            refuse_a_damaged_marker(file, before, marker.path)
            is_cut = any(usage.is_cut for usage in self.measure(file, before))
        # The end of a file that is cut off already would never be read.
        layout = rule_edits.Layout(instructions.preamble(self._tree, file), self._uses_prettier, early=is_cut)
        item = self._drafter.render(draft, file, Added.RULE).body
        return rule_edits.with_rule(before, marker, item, layout)

    @cached_property
    def _uses_prettier(self) -> bool:
        return any(name.startswith((".prettier", "prettier.config")) for name in self._tree.spellings(""))

    def measure(self, file: str, document: Document) -> list[Usage]:
        return instructions.measure_usages(self._tree, self._config, file, document)

    def _refuse_if_lost(self, file: str) -> None:
        """Refuse a rule that would be wiped or never committed, yet count as promoted."""
        notice = instructions.find_generator_notice(self._tree, file)
        if notice and notice.source:
            raise Obstacle(f"{file} is generated from {notice.source}; name that or {_ELSEWHERE}")
        if notice:
            raise Obstacle(f"{file} is generated; name its source or {_ELSEWHERE}")
        if scope_of(file) == "repository" and self._is_ignored(file):
            raise Obstacle(
                f"git ignores {file}, so nobody else would get the rule; name {_ELSEWHERE},"
                " or the team's agents with `promotion.agents`"
            )

    def _refuse_if_cut_off(self, file: str, before: Document | None, after: Document, path: str) -> None:
        """Refuse a rule that an agent would never read, or that would push another past its limit."""
        for usage in self.measure(file, after):
            if not usage.is_cut:
                continue
            limit = f"{usage.whose} stops reading {file} after {usage.budget.amount:,} bytes"
            unread = _list_unread(after, usage)
            if path in unread:
                raise Obstacle(
                    f"{limit}, before the rule; shorten the file, or put a `{rule_edits.HEADING}` heading"
                    " near its top"
                )
            if before:
                growth = len(after.source.encode()) - len(before.source.encode())
                if unread != _list_unread(before, usage._replace(used=usage.used - growth)):
                    raise Obstacle(f"{limit}, and the rule would push another past that; shorten the file")

    def _is_ignored(self, file: str) -> bool:
        if file not in self._ignored:
            self._ignored[file] = bool(self._repository.git.list_ignored([file]))
        return self._ignored[file]


def _list_unread(document: Document, usage: Usage) -> list[str]:
    """Return the path of each learning whose rule ends past the point where an agent stops reading."""
    unread = []
    for promoted in find_promoted(document):
        bytes_below = len(document.source[promoted.end :].encode())
        if usage._replace(used=usage.used - bytes_below).is_cut:
            unread.append(promoted.marker.path)
    return unread
