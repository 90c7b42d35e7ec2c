"""These tests drive other people's programs, which `make test-real` installs."""

import ctypes
import fcntl
import os
import shutil
import socket
import struct

import pytest

from tests.repository import PROJECT

INSTALLED = PROJECT / ".venv/real"
FOLDERS = os.pathsep.join(str(INSTALLED / each) for each in ("bin", "node_modules/.bin", "pypi/bin"))
POWERSHELL_SETTINGS = {
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # it is installed without ICU
}
CLONE_NEWNET, SIOCSIFFLAGS, IFF_UP = 0x40000000, 0x8914, 1


@pytest.fixture(scope="session")
def program():
    """Gives a program's path. A missing one fails the test, since a skipped test would prove nothing."""

    def find(name):
        return shutil.which(name, path=FOLDERS) or pytest.fail(f"{name} is missing; run `make test-real`")

    return find


@pytest.fixture(autouse=True)
def programs_on_path(home, monkeypatch):
    monkeypatch.setenv("PATH", f"{FOLDERS}{os.pathsep}{os.environ['PATH']}")
    for name, value in POWERSHELL_SETTINGS.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="module")
def loopback_only():
    """Puts the module's tests, and all that they start, in a network of their own that leads nowhere."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as outer:
        if libc.unshare(CLONE_NEWNET):
            pytest.fail("these tests make a network namespace, so they must run as root")
        try:
            with socket.socket() as handle:  # as `ip link set lo up`, which not every machine has
                fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
            yield
        finally:
            libc.setns(outer.fileno(), CLONE_NEWNET)
