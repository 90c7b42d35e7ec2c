"""`~/.agentic-learnings.json`, a file that other tools share. Keys that we do not use are kept."""

import json
from typing import Any

from learning_hooks.core.config import USER_CONFIG_FILE
from learning_hooks.core.errors import CannotRun

DEFAULT_BASE_PATH = "thoughts/{user}/learnings/"


class UserConfig:
    def __init__(self, text: str = "") -> None:
        try:
            self._data: dict[str, Any] = json.loads(text.strip() or "{}")
        except json.JSONDecodeError as error:
            raise CannotRun(f"{USER_CONFIG_FILE}:{error.lineno}: not valid JSON: {error.msg}") from None
        except RecursionError:
            raise CannotRun(f"{USER_CONFIG_FILE}: nested too deeply") from None
        backends = self._data.get("backends", {}) if isinstance(self._data, dict) else None
        if not isinstance(backends, dict) or not all(isinstance(each, dict) for each in backends.values()):
            raise CannotRun(f'{USER_CONFIG_FILE}: expected {{"backends": {{NAME: {{...}}}}}}')

    def backend(self, name: str) -> dict[str, Any]:
        return dict(self._data.get("backends", {}).get(name, {}))

    def list_projects(self) -> list[str]:
        """List the folders of the repositories that `recall --everywhere` searches, as they are written."""
        projects = self._data.get("projects") or []
        if not isinstance(projects, list) or not all(isinstance(folder, str) for folder in projects):
            raise CannotRun(f'{USER_CONFIG_FILE}: expected {{"projects": [FOLDER, ...]}}')
        return projects

    @property
    def base_path(self) -> str:
        return str(self.backend("local").get("basePath") or DEFAULT_BASE_PATH)

    @property
    def has_usual_base_path(self) -> bool:
        return self.base_path.rstrip("/") == DEFAULT_BASE_PATH.rstrip("/")

    @property
    def user(self) -> str:
        """`user`, or the name that `basePath` spells out."""
        parts = self.base_path.strip("/").split("/")
        spelt = (
            parts[-2]
            if parts[-3::2] == ["thoughts", "learnings"] and parts[-2] not in ("{user}", "shared")
            else ""
        )
        return str(self._data.get("user") or self._data.get("author") or spelt)
