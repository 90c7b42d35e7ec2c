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
        if not _has_expected_shape(self._data):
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
        """Who the user is: `user`, `author`, or the NAME of a `basePath` like `thoughts/NAME/learnings`."""
        name = self._data.get("user") or self._data.get("author")
        if name:
            return str(name)
        match self.base_path.strip("/").split("/"):
            case [*_, "thoughts", folder, "learnings"] if folder not in ("{user}", "shared"):
                return folder
        return ""


def _has_expected_shape(data: object) -> bool:
    """Tell whether `data` is an object whose `backends`, if it has any, are an object of objects."""
    if not isinstance(data, dict):
        return False
    backends = data.get("backends", {})
    return isinstance(backends, dict) and all(isinstance(settings, dict) for settings in backends.values())
