"""The lines of a learning that tell what once happened. They stay true whatever becomes of the code."""

import re
from bisect import bisect_right

from learning_hooks.core.document import Document
from learning_hooks.prose.passages import Passage, PassageKind, read_numbered_passages
from learning_hooks.prose.sentences import blank_out_code, split_sentences
from learning_hooks.prose.word_lists import is_history, section_kind

# Either a verb such as "was", or an opening such as "Added", as in a log of the work.
_PAST_TENSE = re.compile(r"\b(?:was|were|had|did|[Pp]reviously|[Oo]riginally)\b|^[\W\d]*+[A-Z][a-z]+[^e]ed\b")


class Story:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._first_lines: list[int] = []
        self._passages: list[Passage] = []
        for line, passage in read_numbered_passages(document):
            self._first_lines.append(line)
            self._passages.append(passage)
        self._sentences: dict[str, list[str]] = {}  # by passage

    def tells_of(self, word: str, line: int) -> bool:
        """Tell whether the line mentions `word` under a heading such as Problem, or in the past tense."""
        passage = self._find_passage(line)
        if passage is None:
            return False
        if any(is_history(heading.text) for heading in passage.headings if heading.level > 1):
            return True
        if passage.kind is PassageKind.CODE:
            return False
        text = passage.source
        if passage.kind is PassageKind.TABLE:
            start, end = self._document.span_of_line(line)
            text = self._document.text[start:end]
        if text not in self._sentences:
            self._sentences[text] = split_sentences(" ".join(text.split()))
        mentions = [sentence for sentence in self._sentences[text] if word in sentence]
        return bool(mentions) and all(_PAST_TENSE.search(blank_out_code(sentence)) for sentence in mentions)

    def is_in_a_listing(self, line: int) -> bool:
        """Tell whether the line is in a code block, outside a section of rules such as Prevention."""
        passage = self._find_passage(line)
        if passage is None or passage.kind is not PassageKind.CODE:
            return False
        return not any(
            section_kind(heading.text) == "rule" for heading in passage.headings if heading.level > 1
        )

    def _find_passage(self, line: int) -> Passage | None:
        """Return the passage that holds the line. The frontmatter is none."""
        position = bisect_right(self._first_lines, line) - 1
        return self._passages[position] if position >= 0 else None
