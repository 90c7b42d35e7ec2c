"""What a rule found, ready to print: every text in it is already masked."""

from collections.abc import Callable

from learning_hooks.core.light_typing import Any, NamedTuple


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
    fix: str | None = None  # "safe" or "unsafe"
    excerpt: Excerpt | None = None
    commit: str | None = None  # set when it is only in history

    def texts(self) -> tuple[str, str, str]:
        return self.message, self.help, self.excerpt.text if self.excerpt else ""

    def hidden_by(self, hide: Callable[[str], str]) -> "Finding":
        message, advice, line = map(hide, self.texts())
        return self._replace(
            message=message, help=advice, excerpt=self.excerpt and self.excerpt._replace(text=line)
        )

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "excerpt"}


class Gap(NamedTuple):
    """Something that a run did not cover, which its result must say."""

    path: str
    reason: str  # a sentence that names `path`


def count_errors(findings: list[Finding]) -> int:
    return sum(finding.severity == "error" for finding in findings)
