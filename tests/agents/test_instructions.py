import re

import pytest

from learning_hooks.agents.instructions import AGENTS, FILE_NAMES, always_files
from learning_hooks.core.config import AGENT_NAMES, Config
from learning_hooks.core.locations import HOOK_PATTERN, is_learning_name
from learning_hooks.repo.disk import Disk


def test_the_configuration_knows_every_agent():
    assert tuple(agent.name for agent in AGENTS) == AGENT_NAMES


@pytest.mark.parametrize("name", FILE_NAMES)
def test_an_instruction_file_reaches_the_commit_hook_and_is_no_learning(name):
    assert re.search(HOOK_PATTERN, f"api/{name}")
    assert not is_learning_name(name)


def test_two_agents_without_files_share_a_new_one(tmp_path):
    reach = always_files(Disk(str(tmp_path)), Config(promotion_agents=("claude", "codex")))
    assert {path: [agent.name for agent in agents] for path, agents in reach.items()} == {
        "AGENTS.md": ["claude", "codex"]
    }
