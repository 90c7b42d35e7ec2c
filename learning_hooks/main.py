"""The entry point, and the one place where a failure becomes an exit code.

Start-up is most of a hook's time, so bare paths and `hook` reach their code without importing click.
"""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from learning_hooks.core.errors import UserError
from learning_hooks.repo import workers

VERBS = (
    *("check", "explain", "init", "summary", "remind", "promote", "capture", "recall", "review"),
    *("share", "archive", "restore", "history", "status", "distill", "hook", "action"),
)


def main() -> None:
    _run(sys.argv[1:])


def fix_hook() -> None:
    _run(["check", *sys.argv[1:]], fix=True)


def filename_hook() -> None:
    _run(["check", *sys.argv[1:]], select=["name"])


def frontmatter_hook() -> None:
    _run(["check", *sys.argv[1:]], select=["frontmatter"])


def secrets_hook() -> None:
    _run(["check", *sys.argv[1:]], select=["secrets", "privacy"])


def _run(arguments: list[str], **defaults: Any) -> None:
    """`defaults` are options of `check`, which a hook gets without the parser that flags would need."""
    # Imports make many objects and no garbage; collecting rarely saves a tenth of a short run.
    gc.set_threshold(50_000)
    # Windows would otherwise run a repository's own git.exe.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    workers.allow_forking(_with_progress)
    code = _guarded(arguments, defaults)
    os._exit(code)  # everything is flushed, and tearing modules down would take another tenth


def _guarded(arguments: list[str], defaults: dict[str, Any]) -> int:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115 (None if the caller closed it)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        setattr(sys, name, stream)
    try:
        try:
            return _dispatch(arguments, defaults)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 2
    except Exception as error:
        return _report(error)


def _dispatch(arguments: list[str], defaults: dict[str, Any]) -> int:
    # A usage error is exit 2, which would block the agent, so `hook` ignores what follows it.
    if arguments[:1] == ["hook"] and not {"-h", "--help"}.intersection(arguments):
        from learning_hooks.cli.run_hook import run_hook

        return run_hook()
    named_check = arguments[:1] == ["check"]
    paths = arguments[1:] if named_check else arguments
    is_bare = all(not path.startswith("-") and os.path.lexists(path) for path in paths)
    is_verb = not named_check and bool(paths) and paths[0] in VERBS
    if is_bare and not is_verb and "_LEARNING_LINT_COMPLETE" not in os.environ:
        from learning_hooks.check.options import CheckOptions
        from learning_hooks.cli.run_check import run_check

        return run_check(CheckOptions(paths, **defaults))
    from learning_hooks.cli.group import run

    # Flags add to a hook's own, as they would after `check --select name`.
    own_flags = [f"--select={name}" for name in defaults.get("select", ())]
    if "fix" in defaults:
        own_flags.append("--fix")
    return run([*arguments[:1], *own_flags, *arguments[1:]], VERBS)


def _with_progress(jobs: Sequence[Any], label: str) -> Iterator[Any]:
    if not sys.stderr.isatty():
        yield from jobs
        return
    import click

    with click.progressbar(jobs, label=label, file=sys.stderr) as progress:
        yield from progress


def _report(error: Exception) -> int:
    from learning_hooks.cli import terminal
    from learning_hooks.repo.crash_log import explain_failure

    try:
        terminal.note(f"error: {explain_failure(error)}")
    except OSError:
        return 2
    return error.exit_code if isinstance(error, UserError) else 2
