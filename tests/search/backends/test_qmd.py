import shutil

import pytest

from tests.notes import PATH, note
from tests.repository import Repository, posix_only
from tests.search.backends.stand_in import configure, install

pytestmark = posix_only
LOGGING = """
import os, sys
print(sys.argv[1], file=open(os.environ["HOME"] + "/calls", "a"))
print("Vectors:  {} embedded" if sys.argv[1] == "status" else "[]")
"""


@pytest.mark.parametrize(
    ("vectors", "calls"), [(0, "status search update status"), (7, "status query update status embed")]
)
def test_semantic_search_only_where_there_are_embeddings(repo, home, tools, vectors, calls):
    install(tools, "qmd", LOGGING.format(vectors))
    configure(home, qmd={"enabled": True, "collections": ["notes"]})
    repo.lint("recall", "zebra")
    repo.lint("capture", "Zebras stall.")
    assert (home / "calls").read_text().split() == calls.split()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import time; time.sleep(60)", "no answer within"),
        ("raise SystemExit('broken')", "broken"),
        ("print('{')", "not the JSON"),
        (None, "not on PATH"),
    ],
)
def test_the_local_result_stands(repo, home, tools, source, cause):
    if source:
        install(tools, "qmd", source)
    configure(home, qmd={"enabled": True, "timeoutSeconds": 1 if "sleep" in (source or "") else 30})
    repo.write(PATH, note())
    result = repo.lint("recall", "retries", "--format", "json", env={"PATH": str(tools)})
    assert (result.code, result.json["results"][0]["path"]) == (0, PATH)
    assert result.err.count("\n") == 1 and cause in result.err


@pytest.mark.skipif(not shutil.which("qmd"), reason="needs the real qmd on PATH")
def test_the_real_qmd_reaches_another_repository(repo, tmp_path):
    other = Repository.create(tmp_path / "other")
    for each in (repo, other):
        assert each.lint("init", "--backend", "qmd", "--yes").code == 0
    path = other.json("capture", "The zebra importer stalls on empty batches.", "--shared")["path"]
    results = repo.json("recall", "zebra importer")["results"]
    assert [(each["backend"], each["path"]) for each in results] == [("qmd", f"../other/{path}")]
    assert repo.json("status")["backends"]["qmd"] == "on, 1 file"
    other.lint("archive", path)
    assert repo.json("recall", "zebra importer")["results"] == []
