"""Installing needs no compiler on any machine that a teammate or a runner may have."""

import subprocess
import sys
import tomllib

import pytest

from tests.repository import PROJECT

GLIBC = ["manylinux_2_28_x86_64", "manylinux2014_x86_64"]
MUSL = ["musllinux_1_2_x86_64"]
WINDOWS = ["win_amd64"]
WINDOWS_ON_ARM = ["win_arm64"]
MAC_ON_ARM = ["macosx_14_0_arm64"]

MACHINES = [
    *(("3.11.2", platforms) for platforms in (GLIBC, MUSL, WINDOWS, MAC_ON_ARM)),
    ("3.12", WINDOWS_ON_ARM),  # PyYAML has no wheel there for an older Python
    *(("3.15", platforms) for platforms in (GLIBC, MUSL, WINDOWS, WINDOWS_ON_ARM, MAC_ON_ARM)),
]
REQUIREMENTS = {
    "package": tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"],
    "action": ["--requirement", str(PROJECT / "action/requirements.txt")],
}


@pytest.mark.parametrize("needed_by", REQUIREMENTS)
@pytest.mark.parametrize(("python", "platforms"), MACHINES, ids=lambda value: "".join(value)[:24])
def test_every_dependency_has_a_wheel(tmp_path, python, platforms, needed_by):
    command = [sys.executable, "-m", "pip", "download", "--only-binary", ":all:", "--dest", str(tmp_path)]
    command += ["--python-version", python, *(f"--platform={platform}" for platform in platforms)]
    download = subprocess.run([*command, *REQUIREMENTS[needed_by]], capture_output=True, text=True)
    assert download.returncode == 0, download.stderr
