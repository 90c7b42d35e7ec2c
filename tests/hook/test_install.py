import re

from learning_hooks.hook.install import skill_files
from tests.repository import PROJECT


def test_the_package_holds_the_plugins_skills():
    """A plugin is installed without the package, and the package without the plugin, so each has a copy."""
    skills = {
        f".agents/{path.relative_to(PROJECT / 'plugin').as_posix()}": path.read_bytes()
        for path in (PROJECT / "plugin/skills").glob("*/*")
    }
    assert skill_files() == skills, "run `cp -r plugin/skills learning_hooks/hook/`"


def test_no_skill_pre_approves_a_search_of_other_projects():
    patterns = re.findall(r"Bash\((.*?)\)", b"\n".join(skill_files().values()).decode())
    # Whatever follows `--` is the query.
    assert [pattern for pattern in patterns if "recall" in pattern] == ["learning-lint recall -- *"]
