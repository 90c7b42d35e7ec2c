from tests.notes import PATH, SHARED, note, path_of
from tests.summary.test_pull_request import summarise


def archived(slug, user="shared"):
    return path_of(slug, user).replace("/learnings/", "/learnings/archive/")


def about(word, front=""):
    return note(f"The {word} ran off to {word}land with {word}s{word}.", front, topic=word)


def move(repo, old, new):
    repo.write(new, repo.read(old))
    (repo.root / old).unlink()


def test_each_learning_is_listed_with_what_happened_to_it(repo):
    for word in ("bison", "camel", "gecko", "heron", "koala", "lemur"):
        repo.write(path_of(word), about(word))
    for word in ("llama", "moose"):
        repo.write(archived(word), about(word))
    for word in ("okapi", "otter", "tapir"):
        repo.write(path_of(word, "ana"), about(word))
    repo.branch()
    repo.write(path_of("bison"), about("bison", "tags: [herd]"))
    repo.write(path_of("camel"), about("camel", "rule: Always water the camel."))
    move(repo, path_of("gecko"), path_of("geckos"))
    move(repo, path_of("heron"), archived("heron"))
    (repo.root / path_of("koala")).unlink()
    move(repo, path_of("lemur"), path_of("lemur", "ana"))
    move(repo, archived("llama"), path_of("llama"))
    repo.write(archived("moose"), about("moose", "tags: [herd]"))
    move(repo, path_of("okapi", "ana"), path_of("okapi"))
    move(repo, path_of("otter", "ana"), archived("otter", "ana"))
    (repo.root / path_of("tapir", "ana")).unlink()
    repo.write(f"{SHARED}/herd.csv", "Counted.\n")
    summary = summarise(repo)
    assert [(entry.path, entry.is_newly_promotable) for entry in summary.added] == [(path_of("okapi"), True)]
    assert {entry.path: (entry.note, entry.is_newly_promotable) for entry in summary.changed} == {
        path_of("bison"): ("changed", False),
        path_of("camel"): ("changed", True),
        path_of("geckos"): ("renamed", False),
        path_of("llama"): ("restored", True),
        archived("moose"): ("changed", False),
    }
    assert {entry.path: (entry.note, entry.topic) for entry in summary.removed} == {
        archived("heron"): ("archived", "heron"),
        path_of("koala"): ("deleted", "koala"),
        path_of("lemur"): ("deleted", "lemur"),
    }
    assert summary.personal == 1


def test_a_new_learning_is_only_said_to_be_like_shared_ones(repo):
    repo.write(path_of("mine", "ana"), note())
    repo.write(path_of("limits"), note())
    repo.write(path_of("zebra"), about("zebra"))
    repo.branch()
    repo.write(PATH, note())
    [entry] = summarise(repo).added
    assert [(other.path, other.topic) for other in entry.similar] == [(path_of("limits"), "Retry limits")]


def test_a_new_learning_that_goes_straight_to_the_archive_is_not_new(repo):
    repo.branch()
    repo.write(archived("zebra"), about("zebra"))
    summary = summarise(repo)
    assert summary.added == []
    assert [entry.note for entry in summary.removed] == ["archived"]
