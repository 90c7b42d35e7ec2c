"""qmd indexes the files where they lie, so writing and deleting both mean indexing again."""

import os
import re
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from learning_hooks.core.locations import slugify, thoughts_location
from learning_hooks.search.backends.backend import Hit, Program, plain_words

_INDEXING_PATIENCE = 4


class Qmd(Program):
    name = "qmd"
    takes_personal = True

    @property
    def _collections(self) -> list[str]:
        listed = self.settings.get("collections") or []
        return [str(each) for each in (listed if isinstance(listed, list) else [listed])]

    @cached_property
    def _has_embeddings(self) -> bool:
        return bool(re.search(r"Vectors:\s*[1-9]", self.run("status")))

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        masks = {}
        for folder in folders:
            in_thoughts = thoughts_location(f"{folder}/x.md")
            masks[folder.rsplit("/", 2)[0] if in_thoughts else folder] = (
                "*/learnings/**/*.md" if in_thoughts else "**/*.md"
            )
        existing, names = self.run("collection", "list").split(), self._collections
        for folder, mask in masks.items():
            path = os.path.join(self.root, folder)
            name = slugify(f"{os.path.basename(self.root)} {folder}")
            # Names are global, and another repository may have the same folder name.
            if name in existing and not self._holds(name, path):
                name += f"-{zlib.crc32(os.fsencode(path)):08x}"
            if name not in existing:
                os.makedirs(path, exist_ok=True)
                self.run(
                    "collection", "add", path, "--name", name, "--mask", mask, patience=_INDEXING_PATIENCE
                )
            names.append(name)
        return {"enabled": True, "collections": list(dict.fromkeys(names))}

    def _holds(self, collection: str, path: str) -> bool:
        shown = re.search(r"(?m)^ *Path: +(.+?)\r?$", self.run("collection", "show", collection))
        return bool(shown and os.path.realpath(shown[1]) == os.path.realpath(path))

    def write(self, files: Mapping[str, bytes]) -> None:
        self._reindex()

    def delete(self, paths: list[str]) -> None:
        self._reindex()

    def _reindex(self) -> None:
        self.run("update", patience=_INDEXING_PATIENCE)
        if self._has_embeddings:
            self.run("embed", patience=_INDEXING_PATIENCE)

    def search(self, query: str, limit: int) -> list[Hit]:
        scope = [word for name in self._collections for word in ("-c", name)]
        verb, patience = ("query", 3) if self._has_embeddings else ("search", 1)
        found = self.records(
            verb, plain_words(query), *scope, "--json", "--full-path", "-n", str(limit), patience=patience
        )
        return [self._hit(record) for record in found]

    def _hit(self, record: dict[str, Any]) -> Hit:
        file = str(record.get("file", ""))
        on_disk = not file.startswith("qmd://")
        location = os.path.join(self.root, file) if on_disk else file
        return Hit(location, on_disk, str(record.get("title", "")), str(record.get("snippet", "")))

    def list_files(self) -> list[str]:
        return [path for name in self._collections for path in re.findall(r"qmd://.+", self.run("ls", name))]
