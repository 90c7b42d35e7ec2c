"""Links from the report to the files that it speaks of."""

from collections.abc import Callable

from learning_hooks.core.wording import shorten
from learning_hooks.prose.sentences import remove_markup
from learning_hooks.summary.escaping import code, prose


class Links:
    def __init__(self, url_of: Callable[[str], str]) -> None:
        self._url_of = url_of

    def to_learning(self, path: str, topic: str, line: int = 0) -> str:
        """Link a learning by its title."""
        title = prose(remove_markup(topic), 200) or "(no topic)"
        return f"[{title}]({self._url(path, line)})"

    def to_line(self, path: str, line: int) -> str:
        """Link a line by its file's name and its number."""
        name = shorten(path.rpartition("/")[2], 100)
        return f"[{code(f'{name}:{line}')}]({self._url(path, line)})"

    def _url(self, path: str, line: int) -> str:
        if line:
            return f"{self._url_of(path)}?plain=1#L{line}"
        return self._url_of(path)
