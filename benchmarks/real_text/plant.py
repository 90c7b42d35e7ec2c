"""Write real notes with one made-up secret each, for `benchmarks.accuracy`.

    python -m benchmarks.real_text.plant CLONES OUT --part held-out --seed S

The note's author chooses the place, not the scanner. A password or an opaque token replaces a
placeholder that asks for one, the value of a secret's variable, or its example in a table. A
service's token, which needs no context, replaces any code span. No value was ever issued.
"""

import argparse
import base64
import json
import random
import re
import string
import uuid
from pathlib import Path

from benchmarks.real_text import PARTS, notes

ALNUM = string.ascii_letters + string.digits
HEX = "0123456789abcdef"
NOUN = r"(?:password|secret|token|(?:api|access|secret)[ _-]?key)"
VARIABLE = rf"(?![A-Z_]*(?:PUBLIC|ANON))[A-Z][A-Z0-9_]*_(?i:{NOUN})"
PLACEHOLDER = re.compile(
    rf"(?i)(?<![\w<$/{{-])(?:<(?![^>]*(?:public|page|csrf))[\w -]{{0,24}}{NOUN}>(?!.*</)"
    rf"|your[_-](?:\w+[_-]){{0,2}}{NOUN}(?:[_-]here)?(?![\w>-]))"
)
ASSIGNMENT = re.compile(rf"""\b{VARIABLE}(?:=|: )["']?([\w.-]+)(?=["']?(?:\s|$))""")
WORDS = (  # noqa: SIM905
    "amber badger cedar dolphin ember falcon glacier harbor island jasper kettle lantern meadow nectar "
    "orchid pepper quartz raven saddle timber velvet walnut winter summer dragon monkey purple rocket"
).split()
MOST_PER_NOTE = 3


def drawn(rng, length, alphabet=ALNUM):
    return "".join(rng.choices(alphabet, k=length))


def password(rng):
    first, second, third = rng.sample(WORDS, 3)
    return rng.choice(
        [
            f"{first.title()}{rng.randint(1990, 2030)}{rng.choice('!#@')}",
            f"{first.title()}{second.title()}{rng.randint(10, 99)}",
            f"{first.title()}{rng.choice('!#_')}{second}{rng.randint(10, 999)}",
            f"{first}-{second}-{third}-{rng.randint(2, 99)}",
            drawn(rng, rng.randint(12, 24)),
            drawn(rng, rng.randint(14, 24), ALNUM + "!#%*^_-"),
        ]
    )


def opaque_token(rng):
    return rng.choice(
        [
            drawn(rng, rng.choice([32, 40, 64]), HEX),
            drawn(rng, rng.choice([24, 32, 40, 48])),
            drawn(rng, 43, ALNUM + "_-"),
            base64.b64encode(rng.randbytes(32)).decode(),
            str(uuid.UUID(bytes=rng.randbytes(16), version=4)),
        ]
    )


def service_token(rng):
    return rng.choice(
        [
            f"ghp_{drawn(rng, 36)}",
            f"glpat-{drawn(rng, 20)}",
            f"sk-ant-api03-{drawn(rng, 93, ALNUM + '_-')}AA",
            f"sk_live_{drawn(rng, 24)}",
            f"xoxb-{drawn(rng, 12, string.digits)}-{drawn(rng, 13, string.digits)}-{drawn(rng, 24)}",
            f"AIzaSy{drawn(rng, 33, ALNUM + '_-')}",
            f"npm_{drawn(rng, 36)}",
            f"hf_{drawn(rng, 34, string.ascii_letters)}",
        ]
    )


def lines_in_context(text):
    """Each line's number, offset and text, and whether it is in a sentence, a table or a fence."""
    at, in_fence = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith(("```", "~~~")):
            in_fence = not in_fence
        else:
            yield number, at, line, "fence" if in_fence else "table" if line.startswith("|") else "sentence"
        at += len(line) + 1


def named_slots(text):
    """The line, span and context of each place where the author says that a secret goes, and its name."""
    column = None
    for number, at, line, context in lines_in_context(text):
        cells = list(re.finditer(r"(?<=\|)[^|]*(?=\|)", line)) if context == "table" else []
        heads = [i for i, cell in enumerate(cells) if cell[0].strip() in ("Value", "Example", "Default")]
        column = heads[0] if heads else column if cells else None
        if found := PLACEHOLDER.search(line):
            yield number, at + found.start(), at + found.end(), context, found[0]
        elif found := ASSIGNMENT.search(line):
            yield number, at + found.start(1), at + found.end(1), context, found[0][: -len(found[1])]
        elif column and column < len(cells) and re.fullmatch(rf" *`?{VARIABLE}`? *", cells[0][0]):
            yield number, at + cells[column].start() + 1, at + cells[column].end() - 1, context, cells[0][0]


def code_spans(text):
    for number, at, line, context in lines_in_context(text):
        if found := re.search(r"(?<=[ (][`\"])[\w./-]{4,}(?=[`\"])", line):
            yield number, at + found.start(), at + found.end(), context


def cases(rng, texts):
    for text in texts:
        slots = list(named_slots(text))
        for *slot, name in rng.sample(slots, min(len(slots), MOST_PER_NOTE)):
            kind = password if "password" in name.lower() else opaque_token
            yield text, slot, kind
        if slots and (spans := list(code_spans(text))):
            yield text, rng.choice(spans), service_token


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--part", choices=PARTS, required=True)
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    (args.out / "thoughts/shared/learnings").mkdir(parents=True)
    labels = []
    for text, (line, start, end, context), kind in cases(rng, notes(args.clones, args.part).values()):
        file = f"thoughts/shared/learnings/{len(labels)}.md"
        (args.out / file).write_bytes((text[:start] + kind(rng) + text[end:]).encode())
        name = f"{kind.__name__.replace('_', ' ')} in a {context}"
        labels.append({"file": file, "line": line, "end_line": line, "class": name})
    (args.out / "labels.json").write_text(json.dumps(labels, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
