"""Find the pasted output of a command that makes a secret, such as `openssl rand`.

The command says what the value is, so its label may be neutral or missing.
"""

from collections.abc import Iterator

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.text import Secret, Span, Text, regex
from learning_hooks.secrets.values import read_value

GENERATORS = ("openssl rand", "secrets.token_", "randombytes(", "/dev/urandom", "pwgen", "genkey", "genpsk")

_MARKUP = r"(?:```[a-z]{1,12}\s|[^\w=+/]|//\ ){0,24}+"
_UP_TO_THE_OUTPUT = rf"""(?x)
    [^\n]{{0,100}}? (?:\n|`|\ \#|\ //) {_MARKUP}                                 # the rest of the command
    (?:(?:[a-z][a-z ]{{0,30}}:|(?:and\ )?(?:got|gave|printed)\ |=>) {_MARKUP})?  # a label
    (?=[\w+/-]{{16}})
"""


def find_generated(text: Text, generators: list[Span]) -> Iterator[Secret]:
    """Read the output that follows each of the places where a generator is named."""
    for _, generator_end in generators:
        text.allowance.spend(10)
        lead = regex(_UP_TO_THE_OUTPUT).match(text.lower, generator_end)
        if not lead:
            continue
        value = read_value(text, lead.end())
        if is_real(value.text, Expect.FAINT, Tie.LITERAL):
            yield Secret(value.start, value.end, "generated secret")
