"""The one set of values that a repository shows to be secrets.

A value that one file labels may stand bare in another, where no scan would know it. So every output is
masked with this set, and every write is checked against it.
"""

import posixpath
from collections.abc import Callable, Iterable, Sequence

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import Location
from learning_hooks.core.tree import Tree
from learning_hooks.repo.local_secrets import LocalSecrets
from learning_hooks.repo.root import is_outside
from learning_hooks.repo.scan_cache import Holder, ScanCache
from learning_hooks.secrets.mask import Masker, Scan, is_distinctive
from learning_hooks.secrets.text import Span


class KnownSecrets:
    """It holds the secrets of the learnings folders, of the files that rules went to, and of `.env` files.

    Nothing is read until a method needs it. The first such call scans each file that the cache does not know.
    """

    def __init__(
        self,
        root: str,
        trees: dict[str, Tree],
        list_files: Callable[[Tree], list[Location]],
        local: LocalSecrets | None,
    ) -> None:
        """Each of `trees` has a cache of that name."""
        self.local = local
        self._root = root
        self._trees = trees
        self._list_files = list_files
        self._likely_files: Sequence[Location] | None = None
        self._holders: list[Holder] | None = None
        self._added: set[str] = set()
        self._already_scanned: set[str] = set()
        self._clean: set[str] = set()
        self._has_seen_every_file = False
        self._masker: Masker | None = None

    def add(self, values: Iterable[str], scanned: Iterable[str] = (), is_every_file: bool = False) -> None:
        """Take in what another scan found. The files that it `scanned` then need no second scan."""
        new_values = set(values) - self._added
        if new_values:
            self._added |= new_values
            self._masker = None
        self._already_scanned.update(scanned)
        self._has_seen_every_file = self._has_seen_every_file or is_every_file

    def note_clean(self, path: str) -> None:
        """Note that a commit's learning has no secret and no `promoted_to`, which spares it the scan."""
        self._clean.add(path)

    def start_from(self, files: Sequence[Location]) -> None:
        """Skip the search for learnings folders, unless an earlier run saw a secret outside these files."""
        self._likely_files = files

    def hide(self, text: str) -> str:
        """Mask each known value in `text`, whose length and lines stay the same."""
        if not text:
            return text
        return self.masker().hide(text)

    def mask(self, text: str) -> str:
        """Mask the known values, and those that `text` itself shows to be secrets."""
        return self.hide(Scan(text).masked)

    def masker(self) -> Masker:
        if self._masker is None:
            values = set(self._added)
            for holder in self._holders_of_other_values():
                values.update(holder.values())
            values = set(filter(is_distinctive, values))
            if self.local:
                values.update(self.local.values())
            self._masker = Masker(values)
        return self._masker

    def holders(self, deadline: float | None = None) -> list[Holder]:
        """List the files that hold a secret. Raise StillIndexing if scanning them goes past `deadline`."""
        if self._holders is None:
            self._holders = self._find_holders(set(), deadline)
        return self._holders

    def version(self) -> str:
        """Give a text that changes whenever the files' secrets may, and tells nothing about them."""
        versions = [holder.version for holder in self.holders()]
        if self.local:
            versions += self.local.versions()
        return "\n".join(sorted(versions))

    def new_copies(self, before: str, after: str) -> list[Span]:
        """Find where `after` holds a known value, or a piece of one, that `before` lacks."""
        spans = self.masker().find(after)
        if not spans:
            return []
        old_text = before.lower()
        return [(start, end) for start, end in spans if after[start:end].lower() not in old_text]

    def refuse_new_copies(self, changes: Sequence[Change]) -> None:
        """Raise Refused if a change would put a known value into a file, or a name, that lacked it."""
        old_contents = {change.path: change.before for change in changes}
        for change in changes:
            if change.after is None or change.after == change.before:
                continue
            old_path = change.moved_from or change.path
            before = _name_and_text(old_path, old_contents.get(old_path))
            if self.new_copies(before, _name_and_text(change.path, change.after)):
                raise Refused(f"this would copy a secret into {self.mask(change.path)}; nothing was changed")

    def _holders_of_other_values(self) -> list[Holder]:
        if self._has_seen_every_file:
            return []
        if self._holders is None and self._already_scanned:
            return self._find_holders(self._already_scanned, None)
        return self.holders()

    def _find_holders(self, skipped: set[str], deadline: float | None) -> list[Holder]:
        holders = []
        for name, tree in self._trees.items():
            cache = ScanCache(self._root, name, tree)
            cache.add_clean(self._clean)
            in_this_tree = []
            if self._likely_files is not None:
                in_this_tree = _scan(cache, tree, self._likely_files, skipped, deadline)
            if self._likely_files is None or cache.knows_other_holders():
                in_this_tree = _scan(cache, tree, self._list_files(tree), skipped, deadline)
                if not skipped:
                    cache.forget_other_files()
            cache.save()
            holders += in_this_tree
            skipped = set()  # They were scanned as the first tree has them.
        return holders


def _scan(
    cache: ScanCache, tree: Tree, files: Sequence[Location], skipped: set[str], deadline: float | None
) -> list[Holder]:
    """Scan the files, and then those that their rules were promoted to."""
    learnings = cache.scan([file.path for file in files if file.path not in skipped], deadline)
    targets = set()
    for target in learnings.promoted_to:
        # A learning is untrusted, and may name any file of this machine.
        path = tree.resolve(posixpath.normpath(target))
        if path and not path.startswith("~") and not is_outside(path):
            targets.add(path)
    return learnings.holders + cache.scan(sorted(targets), deadline).holders


def _name_and_text(path: str, content: bytes | None) -> str:
    if content is None:
        return ""
    return f"{path}\n{content.decode('utf-8-sig', 'replace')}"
