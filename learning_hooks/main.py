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
    "check",
    "explain",
    "init",
    "summary",
    "remind",
    "promote",
    "capture",
    "recall",
    "review",
    "share",
    "archive",
    "restore",
    "history",
    "status",
    "distill",
    "hook",
    "action",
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


def _run(arguments: list[str], fix: bool = False, select: Sequence[str] = ()) -> None:
    """Run a command and end the process. `fix` and `select` are the options that a hook gives `check`."""
    # Imports make many objects and no garbage; collecting rarely saves a tenth of a short run.
    gc.set_threshold(50_000)
    # Windows would otherwise run a repository's own git.exe.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    workers.allow_forking(_show_progress)
    code = _run_to_exit_code(arguments, fix, select)
    os._exit(code)  # Everything is flushed, and tearing modules down would take another tenth.


def _run_to_exit_code(arguments: list[str], fix: bool = False, select: Sequence[str] = ()) -> int:
    _prepare_streams()
    try:
        try:
            return _dispatch(arguments, fix, select)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 2
    except Exception as error:
        return _report_failure(error)


def _prepare_streams() -> None:
    """Make the output UTF-8 with plain line feeds on every system."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # The caller has closed it.
            stream = open(os.devnull, "w")  # noqa: SIM115
            setattr(sys, name, stream)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _dispatch(arguments: list[str], fix: bool, select: Sequence[str]) -> int:
    # A usage error is exit 2, which would block the agent, so `hook` ignores what follows it.
    if arguments[:1] == ["hook"] and "-h" not in arguments and "--help" not in arguments:
        from learning_hooks.cli.run_hook import run_hook

        return run_hook()

    paths = _read_bare_paths(arguments)
    if paths is not None:
        from learning_hooks.check.options import CheckOptions
        from learning_hooks.cli.run_check import run_check

        return run_check(CheckOptions(paths, fix=fix, select=select))

    from learning_hooks.cli.group import run

    # Flags add to a hook's own, as they would after `check --select name`.
    own_flags = [f"--select={name}" for name in select]
    if fix:
        own_flags.append("--fix")
    return run([*arguments[:1], *own_flags, *arguments[1:]], VERBS)


def _read_bare_paths(arguments: list[str]) -> list[str] | None:
    """Return the paths if the arguments ask only to check existing files, and None if they need a parser."""
    if "_LEARNING_LINT_COMPLETE" in os.environ:  # The shell asks click for completions.
        return None
    paths = arguments
    if arguments and arguments[0] in VERBS:
        if arguments[0] != "check":
            return None
        paths = arguments[1:]
    if any(path.startswith("-") or not os.path.lexists(path) for path in paths):
        return None
    return paths


def _show_progress(jobs: Sequence[Any], label: str) -> Iterator[Any]:
    if not sys.stderr.isatty():
        yield from jobs
        return
    import click  # It is slow to import, and only a long run on a terminal needs it.

    with click.progressbar(jobs, label=label, file=sys.stderr) as progress:
        yield from progress


def _report_failure(error: Exception) -> int:
    """Print the failure and return its exit code. A run that succeeds is spared these imports."""
    from learning_hooks.cli import terminal
    from learning_hooks.repo.crash_log import explain_failure

    try:
        terminal.note(f"error: {explain_failure(error)}")
    except OSError:
        return 2
    return error.exit_code if isinstance(error, UserError) else 2
