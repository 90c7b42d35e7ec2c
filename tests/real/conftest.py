"""These tests drive other people's programs, which `make test-real` installs."""

import ctypes
import os
import shutil
import subprocess

import pytest

from tests.repository import PROJECT

INSTALLED = PROJECT / ".venv/real"
FOLDERS = os.pathsep.join(str(INSTALLED / each) for each in ("bin", "node_modules/.bin", "pypi/bin"))
CLONE_NEWNET = 0x40000000


@pytest.fixture(scope="session")
def program():
    """Gives a program's path. A missing one fails the test, since a skipped test would prove nothing."""

    def find(name):
        return shutil.which(name, path=FOLDERS) or pytest.fail(f"{name} is missing; run `make test-real`")

    return find


@pytest.fixture(autouse=True)
def programs_on_path(home, monkeypatch):
    monkeypatch.setenv("PATH", f"{FOLDERS}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(scope="module")
def loopback_only():
    """Puts the module's tests, and all that they start, in a network of their own that leads nowhere."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as outer:
        if libc.unshare(CLONE_NEWNET):
            pytest.fail("these tests make a network namespace, so they must run as root")
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            libc.setns(outer.fileno(), CLONE_NEWNET)
