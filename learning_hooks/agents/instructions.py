"""The agents that a repository uses, the files that reach them, and how much those files may hold."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import combinations

from learning_hooks.agents.agent import Agent, Budget, imports, linked, readable_instructions
from learning_hooks.agents.claude import Claude
from learning_hooks.agents.codex import Codex
from learning_hooks.agents.copilot import Copilot
from learning_hooks.agents.cursor import Cursor
from learning_hooks.agents.gemini import Gemini
from learning_hooks.core.config import Config
from learning_hooks.core.errors import Refused
from learning_hooks.core.light_typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from learning_hooks.core.document import Document
    from learning_hooks.core.tree import Tree

# The first is assumed where a repository shows no sign of any.
AGENTS: tuple[Agent, ...] = (Claude(), Codex(), Cursor(), Copilot(), Gemini())
FILE_NAMES = tuple(dict.fromkeys(name for agent in AGENTS for name in agent.file_names))
SKILL_FILE = "SKILL.md"
_HEADER = 1000  # characters in which a generator leaves its notice
_NOTICE = (
    r"(?ims)<!--.*?-->|^[#>*_ ]*(?:[^\w\s]+ )?(?:this (?:file|document) (?:is|was) "
    r"|(?:auto-?)?generated\W+(?:by|from|do|file)\b"
    r"|do not edit(?: this file| directly| by hand| manually| ?[^\w ]|$))[^\n]*"
)
_ABOUT_A_PART = r"(?i)learning-lint:|\b(?:begin|start|end|section|block|toc)\b"

Reach = dict[str, list[Agent]]  # by file, the agents that load it


def agents_in_use(tree: "Tree", config: Config) -> list[Agent]:
    if config.promotion_agents:
        return [agent for agent in AGENTS if agent.name in config.promotion_agents]
    return [agent for agent in AGENTS if agent.is_used(tree)] or [AGENTS[0]]


def always_files(tree: "Tree", config: Config) -> Reach:
    """Where a rule that always applies goes. The files may not exist yet."""
    agents = agents_in_use(tree, config)
    if named := [real_path(tree, path) for path in config.promotion_target]:
        return {path: readers(tree, agents, path) for path in named}
    return fewest_files(tree, agents, lambda agent: agent.files(tree, ""))


def fewest_files(tree: "Tree", agents: Sequence[Agent], loaded: Callable[[Agent], list[str]]) -> Reach:
    """The smallest set that reaches all `agents`, and of those the one that reaches fewest twice.

    `loaded` lists the files in which an agent would find the text, its own choice first.
    """
    options = {agent: [real_path(tree, path) for path in loaded(agent)] for agent in agents}
    reach = {
        paths[0]: [agent for agent in agents if paths[0] in options[agent]] for paths in options.values()
    }
    covers = (
        chosen
        for size in range(len(reach) + 1)
        for chosen in combinations(reach, size)
        if len({agent for path in chosen for agent in reach[path]}) == len(agents)
    )
    best = min(covers, key=lambda chosen: (len(chosen), sum(len(reach[path]) for path in chosen)))
    return {path: reach[path] for path in best}


def files_above(tree: "Tree", agent: Agent, folder: str) -> list[str]:
    """What the agent loads for work in `folder`, the nearest first."""
    parts = folder.split("/") if folder else []
    return [path for at in range(len(parts), -1, -1) for path in agent.files(tree, "/".join(parts[:at]))]


def readers(tree: "Tree", agents: Sequence[Agent], path: str) -> list[Agent]:
    """Those of `agents` that load the file at `path`, always or at times."""

    def loads(agent: Agent) -> bool:
        if is_skill(path):
            folders = (tree.resolve(each) or each for each in agent.skill_folders)
            return any(f"/{each}/" in f"/{path}" for each in folders)
        if agent.is_rule_file(path) or path in (agent.user_file, agent.checkout_file):
            return True
        folder = posixpath.dirname(path)
        # Nobody works in a folder of settings, so a file there is loaded only if the top folder's imports it.
        return scope_of(path) == "repository" and path in files_above(
            tree, agent, "" if folder[:1] == "." else folder
        )

    return list(filter(loads, agents))


def is_skill(path: str) -> bool:
    return posixpath.basename(path) == SKILL_FILE


def is_instruction_file(path: str, config: Config) -> bool:
    """By its name alone."""
    is_named = posixpath.basename(path) in (*FILE_NAMES, SKILL_FILE) or path in config.promotion_target
    return (
        is_named
        or bool(rule_format(path))
        or any(path.endswith(".md") and path in (agent.checkout_file, *agent.signs) for agent in AGENTS)
    )


def rule_format(path: str) -> Agent | None:
    """The agent whose kind of rule file `path` is, by its folder or by a suffix of that agent's own."""
    in_folder = (agent for agent in AGENTS if agent.is_rule_file(path))
    by_suffix = (agent for agent in AGENTS if agent.rule_suffix != ".md" and path.endswith(agent.rule_suffix))
    return next(in_folder, None) or next(by_suffix, None)


def preamble(tree: "Tree", path: str) -> str:
    """What a new instruction file must open with."""
    return "".join(agent.opening(tree, path) for agent in AGENTS)


def real_path(tree: "Tree", path: str) -> str:
    real = tree.resolve(path)
    if real is None or ".git" in real.lower().split("/"):
        raise Refused(
            f"{path} is a link that leads out of the repository's files; name another file with --to"
        )
    return real


def scope_of(target: str) -> str:
    if target.startswith(("~", "/")) or target[1:2] == ":":
        return "user"
    return "checkout" if target.endswith(".local.md") else "repository"


def top_files(tree: "Tree", config: Config) -> list[str]:
    """Every agent's files of the top folder, what they import, and the files of its rule folder."""
    named = [path for agent in AGENTS for path in agent.files(tree, "")]
    named += [*FILE_NAMES, *config.promotion_target]
    found = [linked(tree, path) for path in dict.fromkeys(named) if tree.exists(path)]
    found += [each for path in dict.fromkeys(found) for each in imports(tree, path)[0]]
    for agent in AGENTS:
        if agent.rule_folder and tree.exists(agent.rule_folder):
            folder = tree.resolve(agent.rule_folder) or agent.rule_folder
            found += sorted(path for path in tree.files(folder) if path.endswith(agent.rule_suffix))
    return list(dict.fromkeys(found))


class Usage(NamedTuple):
    """How much of a budget a file takes."""

    used: int
    budget: Budget
    whose: str  # an agent's title, or the setting

    @property
    def is_over(self) -> bool:
        return self.used > self.budget.amount

    @property
    def is_cut(self) -> bool:
        """Whether the agent stops reading before the end."""
        return self.is_over and self.budget.unit == "bytes"

    def __str__(self) -> str:
        return f"{self.used:,} of {self.budget.amount:,} {self.budget.unit}"


def usages(tree: "Tree", config: Config, path: str, document: "Document") -> list[Usage]:
    """For `document` as the file at `path`, the tightest budget first. A skill has none."""
    if is_skill(path):
        return []
    lines = document.text.count("\n") + (not document.text.endswith("\n") and bool(document.text))
    own = config.promotion_max_lines
    found = [Usage(lines, Budget(own, "lines"), "`promotion.max_lines`")] if own else []
    for agent in readers(tree, agents_in_use(tree, config), path):
        budget = agent.budget(tree)
        if budget and budget.unit == "bytes":  # which the files of the folders above share
            loaded = (
                files_above(tree, agent, posixpath.dirname(path)) if scope_of(path) == "repository" else []
            )
            above = (readable_instructions(tree, each) for each in loaded if each != path)
            size = sum(len(each.encode()) for each in (document, *above) if each)
            found.append(Usage(size, budget, agent.title))
        elif budget and not own:
            found.append(Usage(lines, budget, agent.title))
    return sorted(found, key=lambda each: (not each.is_cut, -each.used / max(each.budget.amount, 1)))


class Generated(NamedTuple):
    source: str | None  # the file or folder that its notice names


def generated(tree: "Tree", path: str) -> Generated | None:
    """Whether a notice at the top of the file says that a program writes all of it."""
    document = readable_instructions(tree, path)
    top = document.text[:_HEADER] if document else ""
    notices = [each for each in re.findall(_NOTICE, top) if not re.search(_ABOUT_A_PART, each)]
    if not any(re.search(r"(?i)generated\b|do not edit|^<!-- Source: \.ruler/", each) for each in notices):
        return None
    words = (each.rstrip(".").removeprefix("./") for each in re.findall(r"[\w./-]+", " ".join(notices)))
    paths = (
        each for each in words if re.search(r"\w[./]|\.\w", each) and each[0] != "/" and ".." not in each
    )
    return Generated(next((each for each in paths if each != path and tree.exists(each.rstrip("/"))), None))
