"""What a rule found, ready to print: every text in it is already masked."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

FixKind = Literal["safe", "unsafe"]


class Excerpt(NamedTuple):
    text: str  # the finding's first line, shortened if it is long
    start: int  # of the part to underline
    end: int


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    group: str
    severity: str
    message: str
    help: str = ""
    fix: FixKind | None = None
    excerpt: Excerpt | None = None
    commit: str | None = None  # set when it is only in history

    def texts(self) -> list[str]:
        texts = [self.path, self.message, self.help]
        if self.excerpt:
            texts.append(self.excerpt.text)
        return texts

    def hidden_by(self, hide: Callable[[str], str]) -> "Finding":
        """Return the finding with `hide` applied to each of its texts."""
        excerpt = self.excerpt
        if excerpt:
            excerpt = excerpt._replace(text=hide(excerpt.text))
        return self._replace(
            path=hide(self.path), message=hide(self.message), help=hide(self.help), excerpt=excerpt
        )

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "excerpt"}


class Gap(NamedTuple):
    """Something that a run did not cover, which its result must say."""

    path: str
    reason: str  # a sentence that names `path`


def count_errors(findings: list[Finding]) -> int:
    return len([finding for finding in findings if finding.severity == "error"])
