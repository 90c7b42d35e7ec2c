"""Passing an agent's event in and its answer out. It is apart from the verb so that it needs no click."""

import sys

from learning_hooks.hook.answer import answer

_MOST_BYTES = 64 * 1024 * 1024


def run_hook() -> int:
    code, output, error = answer(sys.stdin.buffer.read(_MOST_BYTES) if sys.stdin else b"")
    for text, stream in ((output, sys.stdout), (error, sys.stderr)):
        if text:
            print(text, file=stream, flush=True)
    return code
