"""The form of a learning that may be printed, stored in an index or given to an agent."""

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.secrets.mask import masked_together


class Shown(Learning):
    """Its path and text, each without the secrets of either. There is no way to make an unmasked one."""

    def __init__(self, learning: Learning) -> None:
        path, text = masked_together(learning.path, learning.document.text)
        document = learning.document if text == learning.document.text else Document(text)
        super().__init__(learning.location._replace(path=path), document)
