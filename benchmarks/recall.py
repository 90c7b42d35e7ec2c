"""How often `recall` finds the right learning.

    python -m benchmarks.recall CORPUS [--questions FILE]

By default each query is a learning's first `symptoms` entry; that key and the Symptoms section are removed.
Beside it: plain BM25 with Porter stemming over any word, as SQLite's FTS5 gives it.

Each line of FILE is {"repo": folder, "question": text, "answers": [paths]}; no paths means no answer.
"""

import argparse
import json
import re
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path

import frontmatter
import yaml

from benchmarks.corpus import lay_out, sources
from learning_hooks.core.user_config import UserConfig
from learning_hooks.recall.recaller import Question, Recaller
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.enabled import make_backend
from learning_hooks.search.backends.mirror import send_all
from learning_hooks.search.backends.semantic import DEFAULT_MODEL
from learning_hooks.search.collection import Collection


def remove_symptoms(root):
    """By path, the query that should find it."""
    queries = {}
    for path in root.glob("copy0/**/*.md"):
        text = path.read_text(encoding="utf-8")
        try:
            symptoms = frontmatter.parse(text)[0].get("symptoms")
        except yaml.YAMLError:
            symptoms = None
        if symptoms and isinstance(symptoms, list) and isinstance(symptoms[0], str):
            queries[path.relative_to(root).as_posix()] = symptoms[0]
        text = re.sub(r"(?m)^symptoms:.*\n(?:[ -](?!--).*\n)*", "", text)
        path.write_text(re.sub(r"(?ims)^##+ Symptoms?\b.*?(?=^##? |\Z)", "", text), encoding="utf-8")
    return queries


def plain_bm25(root):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE notes USING fts5(path UNINDEXED, text, tokenize = porter)")
    files = (
        (path.relative_to(root).as_posix(), path.read_text(encoding="utf-8"))
        for path in root.glob("copy0/**/*.md")
    )
    db.executemany("INSERT INTO notes VALUES (?, ?)", files)

    def search(query):
        words = " OR ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", query))
        return [
            path
            for (path,) in db.execute(
                "SELECT path FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT 5", (words,)
            )
        ]

    return search


def ours(root, model):
    """A search that reads none of this machine's settings."""
    repository = Repository(str(root))
    repository.user_config = UserConfig()
    if model:
        backend = make_backend(repository, "semantic", model=model)
        repository.user_config = UserConfig(json.dumps({"backends": {"semantic": backend.set_up([])}}))
        send_all(repository, backend)
    collection = Collection(repository, everyone=True)
    return lambda query: Recaller(collection, Question(query)).results()


def repositories(corpus):
    for source in sources(corpus):
        with tempfile.TemporaryDirectory() as scratch:
            yield source["folder"], lay_out(corpus, Path(scratch), only=source["folder"])


def by_symptoms(corpus, model):
    print("| Repository | Queries | First | In top 5 | All weak | BM25 first | BM25 in top 5 |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, root in repositories(corpus):
        if queries := remove_symptoms(root):
            results = list(map(ours(root, model), queries.values()))
            found = [[each.path for each in row] for row in results]
            counts = [
                *among_first(queries, found),
                sum(all(each.weak for each in row) for row in results),
                *among_first(queries, list(map(plain_bm25(root), queries.values()))),
            ]
            print(f"| {name} | {len(queries)} | {' | '.join(f'{n / len(queries):.1%}' for n in counts)} |")


def among_first(answers, found):
    return [sum(path in row[:top] for path, row in zip(answers, found, strict=True)) for top in (1, 5)]


def by_questions(corpus, model, file):
    questions, counts = list(map(json.loads, file.read_text(encoding="utf-8").splitlines())), Counter()
    for name, root in repositories(corpus):
        search = ours(root, model)
        for question in (each for each in questions if each["repo"] == name):
            results = search(question["question"])
            right = [each.path.removeprefix(f"copy0/{name}/") in question["answers"] for each in results]
            kind = "with an answer" if question["answers"] else "with no answer"
            counts[kind] += 1
            counts[f"{kind}: only weak matches"] += all(each.weak for each in results)
            if question["answers"]:
                counts[f"{kind}: first"] += any(right[:1])
                counts[f"{kind}: in the top three"] += any(right[:3])
    for name, count in sorted(counts.items()):
        print(f"{count:4} {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--questions", type=Path)
    parser.add_argument("--semantic", nargs="?", const=DEFAULT_MODEL, metavar="MODEL")
    arguments = parser.parse_args()
    if arguments.questions:
        by_questions(arguments.corpus, arguments.semantic, arguments.questions)
    else:
        by_symptoms(arguments.corpus, arguments.semantic)


if __name__ == "__main__":
    main()
