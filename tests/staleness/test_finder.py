from learning_hooks.agents.markers import Marker
from learning_hooks.staleness.losses import Loss, LossKind
from tests.notes import PATH, note, path_of
from tests.staleness.losses import JOBS, after, commit_files, over_history

REFUND = "def refund(order):\n    return order.total\n"
CHARGE = "def charge(order):\n    return order.price\n" + "".join(f"RATE_{n} = {n}\n" for n in range(30))


def rule(path, text):
    return f"{Marker(path, '0' * 8, '0' * 8)}\n- {text}\n"


def test_each_loss_has_its_first_line_its_evidence_and_every_spelling(repo, monkeypatch):
    body = "Run `make seed`.\n\nCall `stopJob`.\n\nSee `lib/db/a.py`.\n\nSee `db/a.py`, then `make seed`."
    files = {"Makefile": "seed:\n", "src/jobs.ts": JOBS, "lib/db/a.py": "rows", "pay.py": REFUND}
    commit_files(repo, files | {PATH: note(body, "applies_to: pay.py::refund")})
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2026-05-04T12:00:00Z")
    commit_files(repo, {"Makefile": "", "src/jobs.ts": "", "lib": None, "app/b.py": "rows", "pay.py": ""})
    when = (repo.git("rev-parse", "HEAD"), "2026-05-04")
    commit_files(repo, {"other.txt": "later"})
    assert over_history(repo) == [
        Loss("pay.py#refund", 6, LossKind.ANCHOR, None, None, *when, (), ("pay.py::refund",)),
        Loss("seed", 9, LossKind.SCRIPT, None, "Makefile", *when, (), ("seed",)),
        Loss("stopJob", 11, LossKind.IDENTIFIER, None, "src/jobs.ts", *when, (), ("stopJob",)),
        Loss("lib/db/a.py", 13, LossKind.FILE, "app/b.py", None, *when, (), ("lib/db/a.py", "db/a.py")),
    ]


def test_a_loss_names_only_the_learnings_own_rules_that_cite_it(repo):
    front = "promoted_to: [../outside.md, NONE.md, GEMINI.md, CLAUDE.md, AGENTS.md]"
    files = {
        PATH: note("See `db/a.py` and `lib/db/a.py`, and call `stopJob` or `listActiveJobs`.", front),
        "GEMINI.md": "Call `stopJob`.\n" + rule(path_of("other"), "Call `stopJob`."),
        "CLAUDE.md": "Call `stopJob`.\n"
        + rule(PATH, "Read `db/a.py`, call `listActiveJobsV2`,\n  then `stopJob`."),
        "AGENTS.md": rule(PATH, "Read `lib/db/a.py`.") + "- Call `stopJob`.\n",
    }
    commit_files(repo, files | {"src/jobs.ts": JOBS, "lib/db/a.py": "rows"})
    commit_files(repo, {"src/jobs.ts": "", "lib": None})
    assert {loss.name: loss.rules for loss in over_history(repo)} == {
        "lib/db/a.py": (("CLAUDE.md", 3), ("AGENTS.md", 2)),
        "stopJob": (("CLAUDE.md", 4),),
        "listActiveJobs": (),
    }


def test_a_deleted_file_is_one_loss_with_its_definitions_except_those_that_moved(repo):
    text = note("See `src/pay.py` and `src/old.py`.", "applies_to:\n- src/pay.py#refund\n- src/pay.py#charge")
    files = {"src/pay.py": REFUND + CHARGE, "src/old.py": "old"}
    changes = {"src/pay.py": None, "src/old.py": None, "src/money.py": REFUND}
    assert after(repo, text, changes, files) == [
        "src/pay.py#refund moved to src/money.py#refund",
        "src/old.py was deleted",
        "src/pay.py was deleted",
    ]


def test_a_definition_that_was_dropped_as_its_file_moved_is_a_loss_of_its_own(repo):
    text = note("See `src/pay.py`.", "applies_to: [src/pay.py#never, src/pay.py#refund]")
    said = after(repo, text, {"src/pay.py": None, "lib/pay.py": CHARGE}, {"src/pay.py": REFUND + CHARGE})
    assert said == ["src/pay.py#refund was removed", "src/pay.py moved to lib/pay.py"]


def test_a_suppression_of_another_rule_hides_no_loss(repo):
    body = (
        "See `db/a.py`. <!-- learning-lint: ignore[broken-link] moved -->\n\n"
        "See `db/b.py`. <!-- learning-lint: ignore[stale] history -->\n\n"
        "See `db/c.py`. <!-- learning-lint: ignore[stale] history -->"
    )
    files = {f"db/{name}.py": name for name in "abc"}
    assert after(repo, note(body), {"db": None}, files) == ["db/a.py was deleted"]


def test_an_ignored_file_or_folder_has_only_left_git_but_a_move_is_still_told(repo):
    files = {"out/site/a.html": "a", "db/b.csv": "b", "db/c.py": "c", "db/d.csv": "d"}
    changes = {"out": None, "db": None, "data/d.tsv": "d", ".gitignore": "site/\n*.csv\n"}
    said = after(repo, note("See `out/site`, `db/b.csv`, `db/c.py` and `db/d.csv`."), changes, files)
    assert said == ["db/c.py was deleted", "db/d.csv moved to data/d.tsv"]


def test_a_learning_has_its_first_fifty_losses_told(repo):
    paths = [f"db/t{number:02}.py" for number in reversed(range(51))]
    said = after(
        repo, note("\n".join(f"- `{path}`" for path in paths)), {"db": None}, dict.fromkeys(paths, "")
    )
    assert said == [f"{path} was deleted" for path in paths[:50]]
