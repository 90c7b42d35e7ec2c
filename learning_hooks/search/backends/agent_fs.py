"""agent-fs keeps copies on a drive that a team shares, so it receives shared learnings only."""

import os
import posixpath
import re
from collections.abc import Mapping
from typing import Any

from learning_hooks.core.locations import slugify
from learning_hooks.repo.root import repository_name
from learning_hooks.search.backends.backend import Hit, Program, plain_words

_MOST_FOLDERS_LISTED = 50


class AgentFs(Program):
    name = "agent-fs"
    takes_personal = False

    @property
    def prefix(self) -> str:
        """Several repositories can share one drive. `rm` needs the first slash to clear its index."""
        return f"/learnings/{slugify(repository_name(self.root))}"

    @property
    def _global(self) -> list[str]:
        chosen = [
            word
            for key in ("org", "drive")
            if self.settings.get(key)
            for word in (f"--{key}", str(self.settings[key]))
        ]
        return ["--json", *chosen]

    def environment(self) -> dict[str, str]:
        # On the command line, the key would show in the list of processes.
        return {"AGENT_FS_API_KEY": str(key)} if (key := self.settings.get("apiKey")) else {}

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        self.run(*self._global, "ls", "/")
        return {"enabled": True}

    def write(self, files: Mapping[str, bytes]) -> None:
        for path, content in files.items():
            self.run(*self._global, "write", f"{self.prefix}/{path}", stdin=content)

    def delete(self, paths: list[str]) -> None:
        for path in paths:
            self.run(*self._global, "rm", f"{self.prefix}/{path}")

    def search(self, query: str, limit: int) -> list[Hit]:
        found = self.records(
            *self._global, "search", plain_words(query), "--limit", str(limit), under="results"
        )
        return [
            self._hit(str(record.get("path", "")).lstrip("/"), str(record.get("snippet", "")))
            for record in found
        ]

    def _hit(self, path: str, snippet: str) -> Hit:
        topic, snippet = posixpath.basename(path).removesuffix(".md"), re.sub("</?b>", "", snippet)
        local = os.path.join(self.root, f"/{path}".removeprefix(f"{self.prefix}/"))
        if f"/{path}".startswith(f"{self.prefix}/") and ".." not in path.split("/") and os.path.isfile(local):
            return Hit(local, True, topic, snippet)
        return Hit(f"agent-fs://{path}", False, topic, snippet)

    def list_files(self) -> list[str]:
        files, folders = [], [self.prefix]
        for folder in folders:
            for entry in self.records(*self._global, "ls", folder, under="entries"):
                path = f"{folder}/{entry.get('name')}"
                if entry.get("type") == "file":
                    files.append(path)
                elif len(folders) < _MOST_FOLDERS_LISTED:
                    folders.append(path)
        return files
