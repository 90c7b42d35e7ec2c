import pytest

from tests.notes import PATH, note, path_of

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
