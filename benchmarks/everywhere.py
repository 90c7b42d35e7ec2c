"""What `recall --everywhere` costs in time and in ranking.

    python -m benchmarks.everywhere CORPUS

Each source of the corpus is a repository of its own. The queries are those of `benchmarks.recall`.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.corpus import git, lay_out, sources
from benchmarks.recall import remove_symptoms
from learning_hooks.recall.everywhere import recall_everywhere
from learning_hooks.recall.recaller import Question, Recaller
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection

TIMED_QUERIES = 20


def compare_rankings(queries_by_root):
    collections = {root: Collection(Repository(str(root)), everyone=True) for root in queries_by_root}
    print("| Repository | Queries | First, alone | First, everywhere |\n|---|--:|--:|--:|")
    rows = []
    for root, queries in queries_by_root.items():
        alone = everywhere = 0
        for path, query in queries.items():
            recallers = {
                key: Recaller(collection, Question(query, limit=1)) for key, collection in collections.items()
            }
            if [result.path for result in recallers[root].results()] == [path]:
                alone += 1
            if [entry.result.path for entry in recall_everywhere(list(recallers.values()))] == [path]:
                everywhere += 1
        if queries:
            rows.append((root.name, len(queries), alone, everywhere))
    rows.append(("All", *(sum(row[column] for row in rows) for column in (1, 2, 3))))
    for name, count, alone, everywhere in rows:
        print(f"| {name} | {count} | {alone / count:.1%} | {everywhere / count:.1%} |")


def measure_cpu_seconds(root, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run(["learning-lint", "recall", *arguments], cwd=root, check=True, capture_output=True)
    assert b"was not searched" not in run.stderr, run.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_times(queries_by_root):
    largest = max(queries_by_root, key=lambda root: len(list(root.glob("copy0/**/*.md"))))
    queries = [query for queries in queries_by_root.values() for query in queries.values()]
    alone, everywhere = [], []
    for query in queries[:: max(len(queries) // TIMED_QUERIES, 1)]:
        for flags, times in (([], alone), (["--everywhere"], everywhere)):
            measure_cpu_seconds(largest, *flags, "--", query)  # fills the indexes and the cached stale marks
            times.append(measure_cpu_seconds(largest, *flags, "--", query))
    one, many = statistics.median(alone), statistics.median(everywhere)
    print(f"\nMedian CPU time of {len(alone)} queries: {one * 1000:.0f} ms in {largest.name},")
    print(f"{many * 1000:.0f} ms in all {len(queries_by_root)}, or {many / one:.1f} times as much.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        queries_by_root = {}
        for source in sources(corpus):
            root = lay_out(corpus, Path(home, source["folder"]), only=source["folder"])
            queries_by_root[root] = remove_symptoms(root)
            git(root, "add", "--all")
            git(root, "commit", "--message", "Add the learnings")
        Path(home, ".agentic-learnings.json").write_text(
            json.dumps({"projects": list(map(str, queries_by_root))})
        )
        compare_rankings(queries_by_root)
        compare_times(queries_by_root)


if __name__ == "__main__":
    main()
