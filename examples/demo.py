"""A commit is blocked, fixed and reported, and its lesson is promoted. `make demo` runs this."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).parent.resolve()
FOLDER = Path("thoughts/shared/learnings")
OLD = ("2026-03-02-ana-seeding-order.md", "2026-03-10-ana-naive-timestamps.md")
NEW = "2026-03-19-ana-cache-after-deploy.md"


def run(command, expect=0, shown=True):
    if shown:
        print(f"\n$ {command}", flush=True)
    done = subprocess.run(shlex.split(command), capture_output=not shown, check=False)
    if done.returncode != expect:
        sys.exit(f"`{command}` gave exit {done.returncode}, not {expect}\n{done.stderr or ''}")


def set_up():
    run("git init --initial-branch=main", shown=False)
    FOLDER.mkdir(parents=True)
    for name in OLD:
        shutil.copy(EXAMPLES / name, FOLDER)
    Path("src").mkdir()
    Path("src/seed.py").write_text("ROWS = 10\n")
    Path("CLAUDE.md").write_text("# Shop\n\nRun `make test` before you push.\n")
    for command in ("git add .", "git commit -m Start", "git switch --create cache-fix"):
        run(command, shown=False)
    hook = Path(".git/hooks/pre-commit")
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(
        "#!/bin/sh\nlearning-lint check --staged && learning-lint remind --staged\n", newline="\n"
    )
    hook.chmod(0o755)


def show():
    shutil.copy(EXAMPLES / NEW, FOLDER)
    Path("src/seed.py").write_text("ROWS = 20\n")
    shutil.copy(EXAMPLES / "orders.py", "src")
    run("git add .")
    run("git commit -m 'Learn about the cache'", expect=1)
    run("learning-lint check --fix")
    run("git commit -am 'Learn about the cache'")
    run("learning-lint summary --base main")
    run(f"learning-lint promote {(FOLDER / NEW).as_posix()} --yes")
    run("git commit --quiet -am 'Promote the lesson'")
    run("learning-lint summary --base HEAD~1")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        os.environ |= {"HOME": scratch, "USERPROFILE": scratch, "XDG_CONFIG_HOME": scratch}
        Path(scratch, ".gitconfig").write_text("[user]\nname = ana\nemail = ana@example.com\n")
        Path(scratch, "shop").mkdir()
        os.chdir(Path(scratch, "shop"))
        try:
            set_up()
            show()
        finally:
            os.chdir(EXAMPLES)


if __name__ == "__main__":
    main()
