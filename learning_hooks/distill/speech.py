"""A message as sentences in its author's own words: no code, quotations, logs or error output."""

import re
from collections.abc import Iterator

from learning_hooks.prose.sentences import sentences

MESSAGE_CHARACTERS = 16_000
_LONGEST_PIECE = 1000
_SHORTEST_ECHO = 5  # words in a row that an error's output also has
_BULLET = re.compile(r"(?:[-*+•]|\d{1,2}[.)]) +")
_LABEL = r"(?:the )?(root cause|fix|solution|workaround)"
_PASTED = re.compile(
    r"[>$#|{}<@]|//|/\*|--|\+\+|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d|\[[\w :.-]{1,30}\]|at \S+ \(|File \"|E {2}"
    r"|(?:npm|yarn|pnpm) (?:ERR|WARN|warn|error)|Traceback|(?:ERROR|WARN|WARNING|INFO|DEBUG|FAIL|FAILED"
    r"|FATAL)\b|(?i:error|warning|fatal|hint|help|panic|remote)(?:\[\w{1,20}\]| \w{1,3}\d{3,5})?:"
    r"|[\w.]{0,80}(?:Error|Exception|Warning):|\S{1,200}:\d+:|\d+:\d+ |\d+ +\||.*[;{}]$|[\w.]{1,60} = "
)
_INTRODUCES_PASTE = re.compile(
    r"(?i)\b(?:logs?|output|error|trace|says?|said|wrote|ticket|e-?mail|message|text|copy|readme|following"
    r"|translate|summari[sz]e|proofread|rewrite|getting|get|got|see|seeing)\b[^.:]{0,40}:$"
)
_QUOTED = re.compile(r"`[^`\n]{1,400}`|\"[^\"\n]{1,400}\"|“[^”\n]{1,400}”|(?<!\w)'[^'\n]{1,400}'(?!\w)")
_ERROR_TEXT = re.compile(
    r"\w(?:Error|Exception): |\b(?:[Ee]rror|ERROR|fatal|FATAL|panic)(?: \w{1,3}\d{3,5})?: |ERR!"
    r"|\bE[A-Z]{4,}: "
)
_SOUNDS_LIKE_ERROR = re.compile(r"(?i)\b(?:cannot|could not|unable to|failed to|no such|not found|denied)\b")


def paragraphs(message: str, error_output: str = "") -> Iterator[list[str]]:
    """The sentences of each paragraph and list item."""
    echoes = _word_runs(error_output)
    for block in _blocks(message):
        spoken = (
            sentence for piece in _pieces(block) for sentence in sentences(piece) if sentence.strip(".!? ")
        )
        if kept := [own for sentence in spoken if (own := _without_error_text(sentence, echoes))]:
            yield kept


def own_lines(message: str) -> Iterator[str]:
    """Each line, stripped; an empty one for what was pasted."""
    fenced = pasting = introduced = False
    for raw in message[:MESSAGE_CHARACTERS].replace("’", "'").split("\n"):
        line = raw.strip()
        is_fence = line.startswith(("```", "~~~")) and line.count("```") < 2
        fenced ^= is_fence
        # What is pasted runs from the line that announces it to the next gap.
        pasting = bool(line) and (pasting or introduced)
        introduced = line.endswith(":") and bool(_INTRODUCES_PASTE.search(line[-80:])) if line else introduced
        is_code = fenced or is_fence or (raw.startswith(("    ", "\t")) and not _BULLET.match(line))
        skipped = is_code or pasting or _PASTED.match(line)
        yield "" if skipped else " ".join(line.split())


def unquoted(text: str) -> str:
    """The same length, with the inside of quotes and code spans blanked: words there are not the author's."""
    return _QUOTED.sub(lambda quote: f"`{'x' * (len(quote[0]) - 2)}`", text)


def _blocks(message: str) -> Iterator[str]:
    block: list[str] = []
    for line in (*own_lines(_with_labels_joined(message)), ""):
        bullet = _BULLET.match(line)
        if block and (bullet or not line):
            yield " ".join(block)
            block = []
        if block and _was_ended(block[-1], line):
            block[-1] += "."
        if line:
            block.append(line[bullet.end() if bullet else 0 :])


def _was_ended(line: str, following: str) -> bool:
    """Whether a line without a stop was ended on purpose, not wrapped."""
    if re.search(r"(?:[.!?:,]|\b(?:an?|the|and|or|because|of|to|in|is|with|for|that|so))$", line[-10:]):
        return False
    return len(line) < 60 or following[0].isupper()


def _pieces(block: str) -> Iterator[str]:
    """Splitting a long paragraph at once is quadratic. A stretch with no stop in it is not prose."""
    at = 0
    while len(block) - at > _LONGEST_PIECE:
        stop = block.rfind(". ", at, at + _LONGEST_PIECE)
        if stop >= 0:
            yield block[at : stop + 1]
        elif (stop := block.find(". ", at)) < 0:
            return
        at = stop + 2
    yield block[at:]


def _with_labels_joined(message: str) -> str:
    """A cause and its fix as one paragraph, however they were laid out."""
    message = re.sub(
        rf"(?im)^(?:#{{1,4}} |\*\*)?{_LABEL}(?:[:*]{{0,3}} ?\n\n?|[:*]{{1,3}} )(?:- )?", r"\1: ", message
    )
    return re.sub(r"(?i)\n\n(?=(?:the )?(?:fix|solution)(?::| is| was))", "\n", message)


def _without_error_text(sentence: str, echoes: set[tuple[str, ...]]) -> str:
    """A quoted error becomes "an error". A sentence with an unquoted one is dropped."""

    def is_error(text: str) -> bool:
        return bool(_ERROR_TEXT.search(text) or (echoes and echoes & _word_runs(text)))

    def described(quote: re.Match[str]) -> str:
        is_message = quote[0].count(" ") >= 2 and _SOUNDS_LIKE_ERROR.search(quote[0])
        return "an error" if is_message or is_error(quote[0]) else quote[0]

    sentence = _QUOTED.sub(described, sentence)
    sentence = re.sub(r"\b(?:([Tt]he) |an? )?(?:error )?an error(?: error)?", _one_error, sentence)
    return "" if is_error(sentence) else sentence


def _one_error(found: re.Match[str]) -> str:
    return f"{found[1] or 'an'} error"


def _word_runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w[\w./-]*\w|\w", text.lower())
    return {tuple(words[at : at + _SHORTEST_ECHO]) for at in range(len(words) - _SHORTEST_ECHO + 1)}
