"""Making text safe to stand in an agent's context, where some plain-looking forms are live."""

import re

from learning_hooks.core.markdown import Markdown, visible_text

_MOST_PASSES = 8


def defused(text: str, flat: bool = False) -> str:
    """Visible text only, in which `@file` imports nothing and `!` before a backtick runs nothing.

    `flat` also drops indentation and blank lines, as a list item needs.
    """
    # Each step can change what counts as code, so only a text that no step changes is safe.
    for _ in range(_MOST_PASSES):
        lines = filter(None, map(str.strip, text.splitlines()))
        safer = _defused_once("\n".join(lines) if flat else text.strip())
        if safer == text:
            return text
        text = safer
    return ""


def _defused_once(text: str) -> str:
    text = visible_text(text)
    if "@" in text or "`" in text or "<!--" in text:
        markdown = Markdown(text)

        def inert(found: re.Match[str]) -> str:
            if markdown.in_code(found.start()):
                return found[0]
            # A stray backtick could pair with one of ours; a comment can form when another is cut out.
            return {"`": "\\`", "<!--": "&lt;!--"}.get(found[0]) or _as_code(found, text)

        text = re.sub(r"\\[`\\]|`|<!--|(?<![^\W_])@[^\s`<*]*[^\s`<*.,;:!?)\]]", inert, text)
    text = re.sub(r"(?:```|~~~)[^\n`]*", lambda opening: opening[0].replace("!", ""), text)
    # In a skill, `$ARGUMENTS` can vanish from between the mark and its backtick.
    return text.replace("!`", "! `").replace("!$", "! $")


def _as_code(found: re.Match[str], text: str) -> str:
    if found[0].startswith("\\"):
        return found[0]
    before = " " if text.endswith(("`", "\\"), 0, found.start()) else ""
    after = " " if text.startswith("`", found.end()) else ""
    return f"{before}`{found[0]}`{after}"
