"""The form of a learning that may be printed, stored in an index or given to an agent."""

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.secrets.mask import Masker, masked_together


class Shown(Learning):
    """Its path and text, each without the secrets of either."""

    def __init__(self, learning: Learning, known: Masker | None = None, is_scanned: bool = False) -> None:
        """`known` hides the secrets of other learnings. `is_scanned` says that this one has none."""
        path, text = learning.path, learning.document.text
        if not is_scanned:
            path, text = masked_together(path, text)
        if known:
            path, text = known.hide(path), known.hide(text)
        document = learning.document if text == learning.document.text else Document(text)
        super().__init__(learning.location._replace(path=path), document)
