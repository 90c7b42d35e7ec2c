"""Making text safe to stand in an agent's context, where some plain-looking forms are live."""

import re

from learning_hooks.core.markdown import Markdown, visible_text

_MOST_PASSES = 8
# An escape, a stray backtick, the start of a comment, or an import.
_LIVE = r"\\[`\\]|`|<!--|(?<![^\W_])@[^\s`<*]*[^\s`<*.,;:!?)\]]"


def defuse(text: str, flat: bool = False) -> str:
    """Return only the visible text, in which `@file` imports nothing and `!` before a backtick runs nothing.

    `flat` also drops indentation and blank lines, as a list item needs.
    """
    # Each step can change what counts as code, so only a text that no step changes is safe.
    for _ in range(_MOST_PASSES):
        if flat:
            trimmed = "\n".join(line.strip() for line in text.splitlines() if line.strip())
        else:
            trimmed = text.strip()
        safer = _defuse_once(trimmed)
        if safer == text:
            return text
        text = safer
    return ""


def _defuse_once(text: str) -> str:
    text = visible_text(text)
    if "@" in text or "`" in text or "<!--" in text:
        markdown = Markdown(text)
        text = re.sub(_LIVE, lambda match: _make_inert(match, markdown), text)
    text = re.sub(r"(?:```|~~~)[^\n`]*", lambda opening: opening[0].replace("!", ""), text)
    # In a skill, `$ARGUMENTS` can vanish from between the mark and its backtick.
    return text.replace("!`", "! `").replace("!$", "! $")


def _make_inert(match: re.Match[str], markdown: Markdown) -> str:
    if markdown.in_code(match.start()) or match[0].startswith("\\"):
        return match[0]
    if match[0] == "`":
        return "\\`"  # it could pair with one of ours
    if match[0] == "<!--":
        return "&lt;!--"  # a comment can form when another is cut out
    before = " " if markdown.text.endswith(("`", "\\"), 0, match.start()) else ""
    after = " " if markdown.text.startswith("`", match.end()) else ""
    return f"{before}`{match[0]}`{after}"
