import json
import shutil

import pytest

from learning_hooks.search.backends.qmd import Qmd
from tests.notes import PATH, note, path_of
from tests.repository import Repository, posix_only
from tests.search.backends.stand_in import configure, install
from tests.search.backends.test_backend import answer_with, read_calls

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
    assert result.code == 0
    assert result.json["results"][0]["path"] == PATH
    assert result.err.count("\n") == 1
    assert cause in result.err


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


COLLECTIONS = """
import json, os, pathlib, sys
file = pathlib.Path(os.environ["HOME"], "collections")
known, words = json.loads(file.read_text()) if file.exists() else {}, sys.argv[1:]
if words[:2] == ["collection", "add"]:
    assert words[4] not in known and words[2] not in known.values()
    file.write_text(json.dumps(known | {words[4]: words[2]}))
elif words[:2] == ["collection", "show"]:
    print(f"Collection: {words[2]}\\n  Path:     {known[words[2]]}")
elif words[0] == "search":
    found = [each for path in known.values() for each in pathlib.Path(path).rglob("*.md")]
    print(json.dumps([{"file": str(each)} for each in sorted(found)]))
else:
    print(*known)
"""


def test_repositories_of_one_name_get_a_collection_each(repo, home, tools, tmp_path):
    install(tools, "qmd", COLLECTIONS)
    twin = Repository.create(tmp_path / "elsewhere" / repo.root.name)
    for each in (repo, twin, repo, twin):
        assert each.lint("init", "--backend", "qmd", "--yes").code == 0
    paths = json.loads((home / "collections").read_text()).values()
    assert list(paths) == [str(each.root / "thoughts") for each in (repo, twin)]
    twin.write(PATH, note())
    twin.write(path_of("theirs", "bo"), note())
    twin.write(path_of("old"), note(front="status: obsolete"))
    assert [each["path"] for each in repo.json("recall", "retries")["results"]] == [
        f"../elsewhere/shop/{PATH}"
    ]


def test_each_kind_of_folder_is_one_collection_beside_those_of_before(repo, home, tools):
    answer_with(tools, "qmd")
    folders = ["thoughts/shared/learnings", "thoughts/ana/learnings", "docs/solutions"]
    settings = Qmd({"collections": "notes"}, str(repo.root)).set_up(folders)
    assert settings == {"enabled": True, "collections": ["notes", "shop-thoughts", "shop-docs-solutions"]}
    assert read_calls(home) == [
        "collection list",
        f"collection add {repo.root}/thoughts --name shop-thoughts --mask */learnings/**/*.md",
        f"collection add {repo.root}/docs/solutions --name shop-docs-solutions --mask **/*.md",
    ]
    assert repo.exists("docs/solutions")


def test_a_search_covers_each_collection_and_says_which_hits_are_on_disk(tmp_path, home, tools):
    results = [{"file": "a.md", "title": "Zebras", "snippet": "They stall."}, {"file": "qmd://two/b.md"}]
    answer_with(tools, "qmd", search=json.dumps(results))
    assert Qmd({"collections": ["one", "two"]}, str(tmp_path)).search("-zebra", 4) == [
        (str(tmp_path / "a.md"), True, "Zebras", "They stall."),
        ("qmd://two/b.md", False, "", ""),
    ]
    assert read_calls(home) == ["status", "search zebra -c one -c two --json --full-path -n 4"]


def test_the_files_of_every_collection_are_listed(tmp_path, tools):
    answer_with(tools, "qmd", one="1 KB  qmd://one/a b.md\n", two="2 KB  qmd://two/c.md\n")
    files = Qmd({"collections": ["one", "two"]}, str(tmp_path)).list_files()
    assert files == ["qmd://one/a b.md", "qmd://two/c.md"]
