"""qmd indexes the files where they lie, so writing and deleting both mean indexing again."""

import os
import re
import zlib
from collections.abc import Mapping
from typing import Any

from learning_hooks.core.locations import slugify, thoughts_location
from learning_hooks.search.backends.backend import Hit, Program, keep_plain_words

_INDEXING_PATIENCE = 4


class Qmd(Program):
    name = "qmd"
    takes_personal = True

    @property
    def _collections(self) -> list[str]:
        listed = self.settings.get("collections") or []
        if not isinstance(listed, list):
            listed = [listed]
        return [str(name) for name in listed]

    def _has_embeddings(self) -> bool:
        return bool(re.search(r"Vectors:\s*[1-9]", self.run("status")))

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        masks = {}
        for folder in folders:
            if thoughts_location(f"{folder}/x.md"):  # One collection covers every user's folder.
                masks[folder.rsplit("/", 2)[0]] = "*/learnings/**/*.md"
            else:
                masks[folder] = "**/*.md"
        existing = self.run("collection", "list").split()
        names = self._collections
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
        if self._has_embeddings():
            self.run("embed", patience=_INDEXING_PATIENCE)

    def search(self, query: str, limit: int) -> list[Hit]:
        arguments = [keep_plain_words(query)]
        for name in self._collections:
            arguments += ["-c", name]
        arguments += ["--json", "--full-path", "-n", str(limit)]
        if self._has_embeddings():
            results = self.run_for_list("query", *arguments, patience=3)
        else:
            results = self.run_for_list("search", *arguments)
        return [self._make_hit(result) for result in results]

    def _make_hit(self, result: dict[str, Any]) -> Hit:
        file = str(result.get("file", ""))
        on_disk = not file.startswith("qmd://")
        location = os.path.join(self.root, file) if on_disk else file
        return Hit(location, on_disk, str(result.get("title", "")), str(result.get("snippet", "")))

    def list_files(self) -> list[str]:
        files = []
        for name in self._collections:
            files += re.findall(r"qmd://.+", self.run("ls", name))
        return files
