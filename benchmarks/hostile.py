"""Time `learning-lint check` on learnings of 1 MiB that are made to slow the secret scan.

    python -m benchmarks.hostile

Each repeats one fragment, in which § stands for a short random value and ¶ for a long one.
"""

import os
import random
import re
import string
import subprocess
import sys
import tempfile
from pathlib import Path

from learning_hooks.core.limits import LEARNING_BYTES

FRAGMENTS = [
    *(
        "password ",
        "pw ",
        "login:",
        "key:",
        "pw=§ ",
        "pw § ",
        "key ¶ ",
        "pw:§|",
        "pw:§|pw:\xad://",
        "| pw | § |\n",
    ),
    *("密码", "密码是§ ", "clave ¶ ", "пароль § ", "mysql -p§ ", "curl -u ", "a://u:§/", "a://u:§@h "),
    *("¶", "¶ ", "¶\n", "ghp_¶¶ ", "sk-", "-¶ BEGIN PRIVATE KEY", "%41", "a\u200b", 'ab" + "', "/home/§ "),
    *("§@tide.dev ", "4", "4929 ", "# gitleaks:allow pw=§\n"),
    *(" -p\n", "openssl rand ", "gh secret set A -b § ", "ssh -a b.c d@e.io ", "0", "key", "a; x=§&"),
    *("ghp_¶¶ # learning-lint: ignore[credential] a\n", "<!-- learning-lint: ignore[secrets] a -->\n"),
]


def note(fragment):
    rng = random.Random(0)

    def value(mark):
        return "".join(rng.choices(string.ascii_letters + string.digits, k=8 if mark[0] == "§" else 24))

    text = re.sub("[§¶]", value, fragment * (LEARNING_BYTES // len(fragment)))
    return text.encode()[:LEARNING_BYTES].decode(errors="ignore").encode()


def main():
    print("| Fragment | CPU seconds | Scanned |\n|---|--:|---|")
    for fragment in FRAGMENTS:
        with tempfile.TemporaryDirectory() as root:
            path = Path(root, "thoughts/shared/learnings/2026-01-01-ana-hostile.md")
            path.parent.mkdir(parents=True)
            path.write_bytes(note(fragment))
            before = sum(os.times()[2:4])
            command = [sys.executable, "-m", "learning_hooks", "check", "--no-cache", "--format", "concise"]
            output = subprocess.run(command, cwd=root, capture_output=True).stdout
            scanned = "refused" if b"too many possible secrets" in output else "yes" if output else "failed"
            print(f"| `{fragment!r}` | {sum(os.times()[2:4]) - before:.1f} | {scanned} |", flush=True)


if __name__ == "__main__":
    main()
