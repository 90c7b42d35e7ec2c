"""How often `recall` puts the right learning first: python -m benchmarks.recall CORPUS

Each query is a learning's first `symptoms` entry; that key and the Symptoms section are removed.
Beside it: plain BM25 with Porter stemming over any word, as SQLite's FTS5 gives it.
"""

import argparse
import re
import sqlite3
import tempfile
from pathlib import Path

import frontmatter
import yaml

from benchmarks.corpus import lay_out, sources
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.recall import Question, Recaller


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


def ours(root):
    collection = Collection(Repository(str(root)))
    return lambda query: [result.path for result in Recaller(collection, Question(query)).results()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    print(
        "| Repository | Queries | First | In top 5 | BM25 first | BM25 in top 5 |\n|---|--:|--:|--:|--:|--:|"
    )
    for source in sources(corpus):
        with tempfile.TemporaryDirectory() as scratch:
            root = lay_out(corpus, Path(scratch), only=source["folder"])
            if queries := remove_symptoms(root):
                cells = []
                for search in (ours(root), plain_bm25(root)):
                    found = {path: search(query) for path, query in queries.items()}
                    cells += [
                        sum(path in paths[:top] for path, paths in found.items()) / len(found)
                        for top in (1, 5)
                    ]
                print(
                    f"| {source['folder']} | {len(queries)} | {' | '.join(f'{cell:.1%}' for cell in cells)} |"
                )


if __name__ == "__main__":
    main()
