"""Sizes past which input is refused. docs/limits.md states them."""

from learning_hooks.core.errors import Unreadable

MIB = 1024 * 1024
LEARNING_BYTES = MIB
ATTACHMENT_BYTES = 16 * MIB
INSTRUCTION_BYTES = 4 * MIB
SOURCE_BYTES = 4 * MIB  # of a file in which an anchor is looked for
FINDINGS_PER_RULE = 1000  # listed for one file; all are fixed
SCAN_STEPS_PER_MIB = 400_000  # of the secret scan, and as many for any smaller text: about two seconds
YAML_CHARACTERS = 64 * 1024
YAML_DEPTH = 32
YAML_EXPANDED_CHARACTERS = MIB


def refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise Unreadable(f"is over the limit of {limit // MIB} MiB", "shorten it, or list it under `exclude`")
