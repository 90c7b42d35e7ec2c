"""agent-fs keeps copies on a drive that a team shares, so it receives shared learnings only."""

import os
import posixpath
import re
from collections.abc import Mapping
from typing import Any

from learning_hooks.core.locations import slugify
from learning_hooks.repo.root import repository_name
from learning_hooks.search.backends.backend import Hit, Program, keep_plain_words

_MOST_FOLDERS_LISTED = 50


class AgentFs(Program):
    name = "agent-fs"
    takes_personal = False

    @property
    def prefix(self) -> str:
        """Several repositories can share one drive. `rm` needs the first slash to clear its index."""
        return f"/learnings/{slugify(repository_name(self.root))}"

    @property
    def _options(self) -> list[str]:
        """Those that go before every verb."""
        options = ["--json"]
        for key in ("org", "drive"):
            if self.settings.get(key):
                options += [f"--{key}", str(self.settings[key])]
        return options

    def list_variables(self) -> dict[str, str]:
        # On the command line, the key would show in the list of processes.
        key = self.settings.get("apiKey")
        return {"AGENT_FS_API_KEY": str(key)} if key else {}

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        self.run(*self._options, "ls", "/")
        return {"enabled": True}

    def write(self, files: Mapping[str, bytes]) -> None:
        for path, content in files.items():
            self.run(*self._options, "write", f"{self.prefix}/{path}", stdin=content)

    def delete(self, paths: list[str]) -> None:
        for path in paths:
            self.run(*self._options, "rm", f"{self.prefix}/{path}")

    def search(self, query: str, limit: int) -> list[Hit]:
        arguments = [*self._options, "search", keep_plain_words(query), "--limit", str(limit)]
        return [self._make_hit(result) for result in self.run_for_list(*arguments, under="results")]

    def _make_hit(self, result: dict[str, Any]) -> Hit:
        """A copy of one of this repository's files stands for the file itself."""
        path = str(result.get("path", "")).lstrip("/")
        topic = posixpath.basename(path).removesuffix(".md")
        snippet = re.sub("</?b>", "", str(result.get("snippet", "")))
        our_folder = f"{self.prefix.lstrip('/')}/"
        if path.startswith(our_folder) and ".." not in path.split("/"):
            local = os.path.join(self.root, path.removeprefix(our_folder))
            if os.path.isfile(local):
                return Hit(local, on_disk=True, topic=topic, snippet=snippet)
        return Hit(f"agent-fs://{path}", on_disk=False, topic=topic, snippet=snippet)

    def list_files(self) -> list[str]:
        files = []
        folders = [self.prefix]
        for folder in folders:  # The list grows as subfolders are found.
            for entry in self.run_for_list(*self._options, "ls", folder, under="entries"):
                path = f"{folder}/{entry.get('name')}"
                if entry.get("type") == "file":
                    files.append(path)
                elif len(folders) < _MOST_FOLDERS_LISTED:
                    folders.append(path)
        return files
