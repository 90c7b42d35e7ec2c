import json

import pytest

from learning_hooks.recall.everywhere import open_projects, recall_everywhere
from learning_hooks.recall.recaller import Question
from tests.hook.events import context, send
from tests.notes import PATH, note, path_of
from tests.repository import Repository, posix_only


@pytest.fixture
def zoo(home):
    zoo = Repository.create(home / "work/zoo")
    zoo.write(PATH, note("Feed the lions before the gates open.", "activation: always", topic="Lion feeding"))
    list_projects(home, "~/work/zoo")
    return zoo


def list_projects(home, *folders):
    (home / ".agentic-learnings.json").write_text(json.dumps({"projects": list(map(str, folders))}))


def search(repo, *arguments):
    results = repo.json("recall", "--everywhere", *arguments)["results"]
    return [(result["project"], result["topic"]) for result in results]


def test_one_ranking_in_which_each_result_names_its_project(repo, zoo):
    repo.write(PATH, note("The gates stick in winter.", topic="Sticky gates"))
    assert search(repo, "feeding lions before the gates open") == [
        ("zoo", "Lion feeding"),
        ("shop", "Sticky gates"),
    ]
    assert search(repo, "sticky gates") == [("shop", "Sticky gates"), ("zoo", "Lion feeding")]
    assert (
        f"{zoo.root.resolve() / PATH}:9  (in zoo)" in repo.lint("recall", "lions gates", "--everywhere").out
    )


def test_a_word_is_as_rare_as_it_is_in_all_projects_together(repo, zoo):
    for number in range(10):
        zoo.write(path_of(str(number)), note(f"Pen {number} is in the north.", topic="Pens"))
    for place in (repo, zoo):
        place.write(path_of("quokka"), note("The quokka bites.", topic="Quokka"))
    scores = [result["score"] for result in repo.json("recall", "quokka", "--everywhere")["results"]]
    assert len(scores) == 2
    assert scores[0] == scores[1]


def test_nothing_leaves_its_project_unasked(repo, zoo):
    repo.write(PATH, note())
    assert repo.json("recall", "lions")["results"] == []
    assert "Nothing found" in repo.lint("recall", "--", "lions", "--everywhere").out
    assert "lions" not in context(send(repo, "SessionStart"))


def test_a_project_that_has_moved_or_is_broken_costs_a_warning(repo, zoo, home):
    broken = Repository.create(home / "broken")
    broken.write(".learning-lint.yaml", "exlude: []")
    (home / "emptied").mkdir()
    list_projects(home, "moved", broken.root, "emptied", zoo.root)
    result = repo.lint("recall", "lions", "--everywhere")
    assert result.code == 0
    assert "Lion feeding" in result.out
    assert result.err.count("was not searched") == 3


def test_projects_that_are_no_list_are_an_error(repo, home):
    (home / ".agentic-learnings.json").write_text('{"projects": "~/work/zoo"}')
    assert repo.lint("recall", "lions", "--everywhere").code == 2
    assert repo.lint("recall", "lions").code == 0


def test_each_projects_secrets_and_personal_learnings_stay_hidden(repo, zoo):
    password = "Zk9" + "mQ2xw7Lp"
    zoo.write("thoughts/shared/learnings/setup.sh", f"DB_PASSWORD={password}\n")
    zoo.write(path_of("mine", "bo"), note("The lions are mine.", topic="Private lions"))
    zoo.write(path_of("login"), note(f"The lions' feeder takes {password} at login.", topic="Feeder"))
    repo.write(PATH, note(f"The lions' page takes {password} too."))
    text = repo.lint("recall", "lions", "--everywhere").text
    assert text.count("takes") == 2
    assert password not in text
    assert "Private lions" not in text


@posix_only
def test_a_learning_is_found_once_by_whatever_way_it_is_reached(repo, zoo, home):
    zoo.commit()
    zoo.git("worktree", "add", home / "zoo-fix")
    list_projects(home, zoo.root, "work/zoo/")
    (repo.root / "thoughts").symlink_to(zoo.root / "thoughts")
    assert len(search(repo, "lions")) == 1
    assert search(Repository(home / "zoo-fix"), "lions") == [("zoo", "Lion feeding")]


def open_beside(collection, question):
    return open_projects(collection, question, everyone=False)


def test_settings_without_projects_cost_a_warning(collect):
    collection = collect(a=note())
    assert len(open_beside(collection, Question())) == 1
    assert collection.repository.warnings == [
        "~/.agentic-learnings.json lists no projects; run `learning-lint init --add-project` in each"
    ]


def test_a_project_is_opened_once_and_though_all_its_learnings_are_left_out(collect, home):
    Repository(home / "zoo").write(path_of("mine", "bo"), note())
    list_projects(home, "zoo", "~/zoo/")
    collection = collect(a=note())
    recallers = open_beside(collection, Question())
    assert [len(recaller.collection.left_out) for recaller in recallers] == [0, 1]
    assert collection.repository.warnings == []


def test_the_limit_holds_for_all_projects_together_and_a_retired_result_says_why(collect, home):
    Repository(home / "zoo").write(PATH, note(front="priority: 5\nstatus: obsolete", topic="first"))
    list_projects(home, "zoo")
    collection = collect(a=note(front="priority: 4", topic="second"), b=note(topic="third"))
    located = recall_everywhere(open_beside(collection, Question(limit=2, archived=True)))
    assert [(root, result.topic, result.retired) for root, result in located] == [
        (str((home / "zoo").resolve()), "first", "obsolete"),
        (collection.repository.root, "second", None),
    ]


def test_a_stale_learning_of_another_project_says_what_is_gone(collect, zoo):
    zoo.write("src/gate.py", "print('open')\n")
    zoo.write(PATH, note("Run `src/gate.py` before the lions wake."))
    zoo.commit()
    (zoo.root / "src/gate.py").unlink()
    zoo.commit()
    [(_, result)] = recall_everywhere(open_beside(collect(a=note()), Question("lions")))
    assert result.stale == "src/gate.py was deleted"
