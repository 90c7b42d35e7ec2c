import pytest

from tests.notes import PATH, note, path_of
from tests.summary.test_pull_request import summarise

PAY = "def charge():\n    return 1\n\n\ndef refund():\n    return 2\n"
ANCHORED = "applies_to: src/pay.py#refund\nrule: Refund an order only once."


@pytest.fixture
def shop(repo):
    repo.write("src/pay.py", PAY)
    repo.write(PATH, note("See `src/pay.py`.", front=ANCHORED))
    return repo


def change(repo, text):
    repo.branch()
    repo.write("src/pay.py", text)
    repo.commit()
    return repo.json("summary", "--base", "main")


def test_an_anchor_stands_with_the_reminders_and_never_fails_strict(shop):
    summary = change(shop, PAY.replace("2", "3"))
    [entry] = summary["related"]
    assert (entry["path"], entry["tie"], entry["file"], entry["line"]) == (PATH, "anchor", "src/pay.py", 6)
    assert summary["reminders"] == []
    report = shop.lint("summary", "--base", "main", "--strict")
    assert report.code == 0
    assert "**Reminders**\n\n- [`pay.py:6`](src/pay.py?plain=1#L6) changes `refund`. See " in report.out
    assert "May be related" not in report.out


def test_a_change_elsewhere_in_its_file_brings_up_no_guess(shop):
    assert change(shop, PAY.replace("1", "3"))["related"] == []


def test_every_anchor_is_listed_and_globs_and_guesses_are_folded(shop):
    for number in range(3):
        shop.write(path_of(f"anchor-{number}"), note(front=ANCHORED))
    shop.write(path_of("glob"), note(front="applies_to: src/**"))
    shop.write(path_of("guess"), note(topic="pay.py rounds down", body="Round in `src/pay.py`."))
    ties = [entry["tie"] for entry in change(shop, PAY.replace("2", "3"))["related"]]
    assert ties == ["anchor"] * 4 + ["glob", "guess"]
    folded = shop.lint("summary", "--base", "main").out.partition("<details><summary><b>May be related")[2]
    assert folded.count("\n- ") == 2


def test_a_learning_with_a_watch_and_an_anchor_is_said_once(shop):
    shop.write(PATH, note(front=f"{ANCHORED}\nwatch_for: uuid4("))
    change(shop, PAY.replace("2", "uuid4()"))
    report = shop.lint("summary", "--base", "main").out
    assert "adds `uuid4(`; [`pay.py:6`](src/pay.py?plain=1#L6) changes `refund`." in report
    assert report.count("Refund an order only once.") == 1


def test_a_removed_definition_is_stale_and_no_reminder(shop):
    summary = change(shop, PAY.partition("def refund")[0])
    assert [entry["path"] for entry in summary["stale"]] == [PATH]
    assert summary["related"] == []


def test_only_the_teams_current_learnings_speak(repo):
    triggers = "watch_for: uuid4(\napplies_to: src/**"
    repo.write(PATH, note(front=triggers))
    repo.write(path_of("old"), note(front=f"{triggers}\nstatus: obsolete"))
    repo.write(path_of("mine", "ana"), note(front=triggers))
    repo.write(path_of("binary"), b"\xff")
    repo.branch()
    repo.write("src/pay.py", "import uuid\nuuid4()\n")
    summary = summarise(repo)
    assert [(each.path, each.file, each.line) for each in summary.reminders] == [(PATH, "src/pay.py", 2)]
    assert summary.related == []


def test_a_learning_that_the_same_change_edits_is_not_also_related(shop):
    shop.write(path_of("glob"), note(front="applies_to: src/**"))
    shop.branch()
    shop.write("src/pay.py", PAY.replace("2", "3"))
    shop.write(PATH, note("See `src/pay.py` again.", front=ANCHORED))
    shop.write(path_of("glob"), note("Cap them at four.", front="applies_to: src/**"))
    assert summarise(shop).related == []


def test_at_most_three_globs_are_related_and_none_to_a_file_that_only_moved(repo):
    for number in range(4):
        repo.write(path_of(f"glob-{number}"), note(front=f"applies_to: src/m{number}/**"))
    repo.write(path_of("a-move"), note(front="applies_to: lib/**"))
    repo.write("lib/pay.py", PAY)
    repo.branch()
    repo.git("mv", "lib/pay.py", "lib/till.py")
    assert summarise(repo).related == []
    for number in range(4):
        repo.write(f"src/m{number}/a.py", f"a = {number}\n")
    assert [entry.tie for entry in summarise(repo).related] == ["glob"] * 3


def test_a_changed_definition_still_speaks_when_its_learning_is_stale_for_another_reason(shop):
    shop.write("src/tax.py", "RATE = 1\n")
    shop.write(PATH, note("See `src/tax.py`.", front=ANCHORED))
    shop.branch()
    (shop.root / "src/tax.py").unlink()
    shop.write("src/pay.py", PAY.replace("2", "3"))
    summary = summarise(shop)
    assert [entry.note for entry in summary.stale] == ["src/tax.py was deleted"]
    assert [(each.definition, each.line) for each in summary.reminders] == [("refund", 6)]
