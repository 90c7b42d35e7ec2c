import time

import pytest

from learning_hooks.repo.disk import signature
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection, StillIndexing
from learning_hooks.search.record import GROUP_OF
from learning_hooks.search.similarity import make_gist
from tests.notes import PATH, SHARED, note, path_of

PASSWORD = "Plover-" + "ledge-4817"


@pytest.fixture(params=["disk", "git"])
def collect(request, repo):
    def collection(*arguments, **options):
        tree = GitTree(Git(str(repo.root)), repo.commit()) if request.param == "git" else None
        return Collection(Repository(str(repo.root), tree=tree), *arguments, **options)

    return collection


def paths(records):
    return [record.path for record in records]


def stored_bytes(repo):
    return b"".join(file.read_bytes() for file in (repo.root / ".git/learning-lint").iterdir()).lower()


def test_having_looks_at_the_value(repo, collect):
    repo.write(PATH, note(front="activation: always"))
    repo.write(path_of("manual"), note(front="activation: manual"))
    repo.write(path_of("binary"), b"\xff")
    assert paths(collect().find_with("activation", "always")) == [PATH]
    assert len(collect().find_with("activation")) == 2
    assert paths(collect().find_unreadable()) == [path_of("binary")]


def test_stored_facts_are_those_of_the_files_after_every_change(repo, collect):
    def facts(record):
        return {name: getattr(record, name) for name in GROUP_OF}

    repo.write(path_of("other"), note("See [[retries]] and `loadAll()`.", front="tags: [a]"))
    for body in ("Uses `src/a.py`.", "Uses `src/b.py`."):
        repo.write(PATH, note(body))
        for _ in ("cold", "warm"):
            collection = collect()
            for name in facts(collection.record(PATH)):
                collection.find_with(name)
            for record in collect().records():
                assert facts(record) == facts(
                    collection.make_record(record.location, collection.repository.read)
                )


@pytest.mark.parametrize(
    "holder", [path_of("access"), path_of("access", "bo"), f"{SHARED}/archive/access.md"]
)
def test_a_secret_known_from_one_learning_is_in_no_record_and_no_index(repo, collect, holder):
    repo.write(PATH, note(f"Type {PASSWORD} there.", front=f"applies_to: {PASSWORD}/**", topic=PASSWORD))
    assert collect().index_words()
    assert b"plover" in stored_bytes(repo)
    repo.write(holder, note(f"The staging password is `{PASSWORD}`."))
    collection = collect()
    record = collection.record(PATH)
    collection.index_words()
    assert "4817" not in f"{record.topic} {record.applies_to} {record.gist} {record.shown.document.text}"
    assert b"plover" not in stored_bytes(repo)
    (repo.root / holder).unlink()
    assert collect().record(PATH).topic == PASSWORD


def test_a_part_of_the_learnings_still_knows_the_secrets_of_the_rest(repo, collect):
    repo.write(PATH, note(topic=PASSWORD))
    repo.write(path_of("access"), note(f"The staging password is `{PASSWORD}`."))
    whole = collect()
    whole.index_facts()
    part = collect([whole.locations[PATH]])
    assert paths(part.records()) == [PATH]
    assert "4817" not in part.record(PATH).topic


def test_the_index_holds_no_file_name(repo, collect):
    repo.write(path_of("zebra"), note())
    collect().index_facts()
    assert b"zebra" not in stored_bytes(repo)


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        (f"{SHARED}/archive/a.md", note(), "archived"),
        (f"{SHARED}/db/archived/a.md", note(), "archived"),
        (f"{SHARED}/_archived/a.md", note(), "archived"),
        (path_of("a"), note(front="status: Deprecated (since May)"), "deprecated"),
        (path_of("a"), "# Pools\n\n| Status | **superseded** |\n", "superseded"),
        (path_of("a"), note(front="superseded_by: elsewhere.md"), "superseded"),
        (path_of("a"), note(front=f"superseded_by: {PATH}"), f"superseded by {PATH}"),
        (path_of("old"), note(), f"superseded by {PATH}"),
        (path_of("archived"), note(front="status: active\nsuperseded_by: none"), ""),
    ],
)
def test_retired(repo, collect, path, text, reason):
    repo.write(PATH, note(front=f"supersedes: {path_of('old')}"))
    repo.write(path, text)
    collection = collect()
    assert collection.record(path).retired == reason
    assert (path in paths(collection.current_records())) == (not reason)


def test_other_peoples_learnings_are_left_out(repo, collect):
    for user in ("shared", "ana", "bo"):
        repo.write(path_of("retries", user), note())
    collection = collect()
    assert paths(collection.left_out) == [path_of("retries", "bo")]
    assert [each.path for each, _ in collection.find_similar(collection.record(PATH))] == [
        path_of("retries", "ana")
    ]
    assert len(collect(everyone=True).records()) == 3


def test_patience_runs_out_only_while_there_is_indexing_to_do(repo, collect):
    repo.write(PATH, note())
    while not signature(str(repo.root / PATH)):  # a file that was only just written is never trusted
        time.sleep(0.01)
    with pytest.raises(StillIndexing):
        collect(patience=-1).find_with("topic")
    collect().index_facts()
    assert paths(collect(patience=-1).find_with("topic")) == [PATH]


def test_unmasked_is_as_written_and_every_fact_is_masked(repo, collect):
    text = note(f"The staging password is `{PASSWORD}`.", front=f"applies_to: {PASSWORD}/**")
    repo.write(PATH, text)
    collection = collect()
    own = collection.record(PATH)
    apart = collection.make_record(own.location, collection.repository.read)
    for record in (own, own.copy(), own.copy_with(text.encode()), apart):
        assert record.unmasked.document.text == text
        assert "4817" not in repr([getattr(record, name) for name in GROUP_OF])


def test_reading_facts_indexes_nothing(repo, collect):
    for number in range(60):
        repo.write(path_of(f"note-{number}"), note("See `src/zebra.py`."))
    collection = collect()
    assert [record.cited for record in collection.records()] == [["src/zebra.py"]] * 60
    assert b"zebra" not in stored_bytes(repo)
    collection.index_facts("cited")
    assert b"zebra" in stored_bytes(repo)


def test_a_copy_knows_what_supersedes_it_and_reads_its_own_text(repo, collect):
    repo.write(path_of("old"), note(topic="Before"))
    repo.write(PATH, note(front=f"supersedes: {path_of('old')}"))
    old = collect().record(path_of("old"))
    edited = old.copy_with(note(topic="After").encode())
    assert old.copy().retired == f"superseded by {PATH}"
    assert edited.retired == f"superseded by {PATH}"
    assert edited.topic == "After"


def test_a_learning_links_to_those_that_it_cites_or_names_in_brackets(repo):
    for slug in ("zebra", "camel", "otter"):
        repo.write(path_of(slug), note())
    repo.write(PATH, note(f"See `{path_of('zebra')}`, [[2026-03-19-ana-camel]], [[gone]] and `src/a.py`."))
    collection = Collection(Repository(str(repo.root)))
    assert collection.list_linked_from(collection.record(PATH)) == {path_of("zebra"), path_of("camel")}


def test_records_that_are_asked_for_come_in_order_and_without_strangers(repo):
    for slug in ("camel", "otter", "zebra"):
        repo.write(path_of(slug), note())
    records = Collection(Repository(str(repo.root))).records([path_of("zebra"), "a.md", path_of("camel")])
    assert paths(records) == [path_of("camel"), path_of("zebra")]


def test_similar_learnings_are_current_ones_that_are_like_the_text_in_hand(repo):
    zebras = note("The zebra stalls at the gate.", topic="Zebras stall")
    repo.write(PATH, note())
    repo.write(path_of("old"), note(front="status: obsolete"))
    repo.write(path_of("zebra"), zebras)
    collection = Collection(Repository(str(repo.root)))

    def like(wanted):
        return [record.path for record, _ in collection.find_similar(wanted)]

    assert like(collection.record(PATH)) == []
    assert like(collection.record(path_of("old"))) == [PATH]
    assert like(collection.record(PATH).copy_with(zebras.encode())) == [path_of("zebra")]
    assert like(make_gist("Retry limits", "Cap retries at three.")) == [PATH]


def test_a_costly_fact_is_indexed_only_for_those_that_need_it(repo):
    repo.write(PATH, note("See `src/zebra.py`."))
    repo.write(path_of("other"), note("See `src/camel.py`."))
    collection = Collection(Repository(str(repo.root)))
    collection.index_fact_of([collection.record(PATH)], "cited")
    assert b"zebra" in stored_bytes(repo)
    assert b"camel" not in stored_bytes(repo)


def test_patience_can_run_out_after_the_scan_and_a_later_run_finishes(repo):
    repo.write(PATH, note())
    repository = Repository(str(repo.root))
    repository.secrets.holders()
    with pytest.raises(StillIndexing):
        Collection(repository, patience=-1).index_facts()
    assert paths(Collection(repository, patience=600).find_with("topic")) == [PATH]


def test_a_part_of_the_learnings_leaves_the_index_of_the_rest_alone(repo):
    repo.write(PATH, note())
    repo.write(path_of("other"), note("See `src/camel.py`."))
    repository = Repository(str(repo.root), tree=GitTree(Git(str(repo.root)), repo.commit()))
    whole = Collection(repository)
    whole.index_words()
    assert Collection(repository, [whole.locations[PATH]]).index_words().search_terms(["camel"]) == []
    assert Collection(repository, patience=-1).index_words().search_terms(["camel"]) == [path_of("other")]
