"""Which of some files a learning's citation means."""

from collections.abc import Callable, Iterable


class CitableFiles:
    """Some paths, indexed by every way in which a learning might cite one of them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(paths)
        self.by_ending: dict[str, list[str]] = {}
        self.by_folder: dict[str, list[str]] = {}
        for path in self.paths:
            parts = path.split("/")
            for start in range(len(parts)):
                self.by_ending.setdefault("/".join(parts[start:]), []).append(path)
            if len(parts) > 2:  # a top-level folder such as `src` says too little
                self.by_folder.setdefault("/".join(parts[:-1]), []).append(path)

    def named_by(self, citation: str, exists: Callable[[str], bool]) -> list[str]:
        """Return the files that it may mean.

        A citation that is itself a path of the repository does not also mean a longer one.
        """
        paths = self.by_ending.get(citation, [])
        if citation in paths:
            return [citation]
        if paths and exists(citation):
            return []
        return paths
