"""A real Gitea on loopback. Its API under /api/v1 takes the calls that the Action makes to GitHub."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

USER = "ana"
_SETTINGS = """\
RUN_USER = nobody
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""


class Gitea:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def call(self, method, path, **fields):
        return json.loads(self._send(method, path, fields) or "null")

    def render(self, markdown):
        """Gives the HTML that the server would show for a comment."""
        return self._send("POST", "/markdown", {"Text": markdown, "Mode": "comment"}).decode()

    def _send(self, method, path, fields):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = json.dumps(fields).encode() if fields else None
        request = Request(f"{self.url}/api/v1{path}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()

    def create_private_repository(self, name):
        """Gives its URL, with the credentials."""
        # An empty one takes no pull request until some time after the first push.
        self.call("POST", "/user/repos", name=name, private=True, default_branch="main", auto_init=True)
        return f"{self.url}/{USER}/{name}".replace("//", f"//{USER}:{self.token}@")


@contextmanager
def running_gitea(program):
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        # Gitea refuses to run as root, and `nobody` may not be let into the folder where it is installed.
        command = [shutil.copy(program, folder), "--config", f"{folder}/app.ini"]
        Path(command[2]).write_text(_SETTINGS.format(folder=folder, port=port))
        for path in (folder, command[2]):
            shutil.chown(path, "nobody")
        how = {"user": "nobody", "cwd": folder, "env": {"HOME": folder, "USER": "nobody", "PATH": os.defpath}}

        def administer(arguments):
            return subprocess.check_output([*command, *arguments.split()], text=True, **how).strip()

        administer("migrate")
        administer(
            f"admin user create --username {USER} --email {USER}@example.com --random-password"
            " --must-change-password=false"
        )
        token = administer(f"admin user generate-access-token --username {USER} --scopes all --raw")
        with subprocess.Popen([*command, "web"], stdout=subprocess.DEVNULL, **how) as server:
            try:
                yield _once_ready(Gitea(f"http://127.0.0.1:{port}", token), server)
            finally:
                server.kill()


def _once_ready(gitea, server):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            gitea.call("GET", "/user")
            return gitea
        time.sleep(0.1)
    raise RuntimeError("Gitea did not start")
