import pytest

from learning_hooks.staleness.losses import Loss, LossKind
from learning_hooks.summary.contents import Entry
from learning_hooks.summary.links import Links
from learning_hooks.summary.stale_section import advise_on, group_by_cause, render_cause
from tests.notes import PATH, note, path_of

JOBS = "export function listActiveJobs() {}\n"


def report_change(repo, files):
    """Return the lines of the report on a branch that writes `files`, and deletes those with no text."""
    repo.branch()
    for path, text in files.items():
        if text is None:
            (repo.root / path).unlink()
        else:
            repo.write(path, text)
    repo.commit()
    return repo.lint("summary", "--base", "main").out.splitlines()


def test_each_place_that_relies_on_a_deleted_file_is_linked_at_its_line(repo):
    repo.write("src/jobs.ts", JOBS)
    repo.write("AGENTS.md", "# Shop\n\nRead `src/jobs.ts` first.\n")
    repo.write(PATH, note("Read `src/jobs.ts` once."))
    repo.write(path_of("zebra"), note("It stalls.\n\nBlame `src/jobs.ts`.", topic="Zebra"))
    lines = report_change(repo, {"src/jobs.ts": None})
    assert [line for line in lines if line.startswith("  - ")] == [
        "  - [`AGENTS.md:3`](AGENTS.md?plain=1#L3)",
        f"  - [Retry limits]({PATH}?plain=1#L8), line 8",
        f"  - [Zebra]({path_of('zebra')}?plain=1#L10), line 10",
    ]


def test_a_moved_file_is_named_with_its_new_path_and_the_command_that_mends_it(repo):
    repo.write("src/jobs.ts", JOBS)
    repo.write(PATH, note("See `src/jobs.ts`."))
    lines = report_change(repo, {"src/jobs.ts": None, "lib/jobs.ts": JOBS})
    assert "- This change moves `src/jobs.ts` (now `lib/jobs.ts`), which 1 learning relies on:" in lines
    assert "`learning-lint review --fix` rewrites the paths that moved." in lines


DELETED = Loss("a.py", 3, LossKind.FILE)
MOVED = Loss("b.py", 4, LossKind.FILE, moved_to="c.py")
NAME = Loss("pay", 5, LossKind.IDENTIFIER, held_by="a.py")


def citing(*losses, path="one.md"):
    return Entry(path, "Note", losses=losses, is_instruction_file=path.isupper())


def render(*entries, most_rows=10):
    return [render_cause(cause, Links(str), most_rows) for cause in group_by_cause(list(entries))]


@pytest.mark.parametrize(
    ("losses", "said"),
    [
        ([DELETED], "deletes `a.py`"),
        ([DELETED, DELETED._replace(name="b.py")], "deletes `a.py` and `b.py`"),
        ([Loss("seed", 1, LossKind.SCRIPT, held_by="Makefile")], "removes the script `seed` from `Makefile`"),
        ([NAME, NAME._replace(name="void")], "removes `pay` and `void` from `a.py`"),
        ([NAME, NAME._replace(name="void", held_by="b.py")], "removes `pay` and `void`"),
        ([NAME._replace(moved_to="b.py")], "moves `pay` (now in `b.py`)"),
        ([MOVED], "moves `b.py` (now `c.py`)"),
    ],
)
def test_things_that_went_the_same_way_are_one_cause(losses, said):
    line = losses[0].line
    assert render(citing(*losses)) == [
        f"- This change {said}, which 1 learning relies on:\n  - [Note](one.md?plain=1#L{line}), line {line}"
    ]


def test_each_line_that_relies_on_a_cause_is_listed_once():
    first = DELETED._replace(rules=(("RULES", 9),))
    losses = [first, first._replace(name="b.py"), first._replace(name="c.py", line=6)]
    assert render(citing(*losses, path="AGENTS"), citing(*losses))[0].split("\n") == [
        "- This change deletes `a.py`, `b.py` and `c.py`,"
        " which 1 instruction file, 1 learning and 1 promoted rule rely on:",
        "  - [`AGENTS:3`](AGENTS?plain=1#L3)",
        "  - [`AGENTS:6`](AGENTS?plain=1#L6)",
        "  - [Note](one.md?plain=1#L3), line 3",
        "  - [`RULES:9`](RULES?plain=1#L9)",
    ]


@pytest.mark.parametrize(
    ("most_rows", "last"), [(3, "[Note](c.md?plain=1#L3), line 3"), (1, "… and 2 more.")]
)
def test_places_without_room_are_counted(most_rows, last):
    [text] = render(*(citing(DELETED, path=f"{name}.md") for name in "abc"), most_rows=most_rows)
    assert text.split("\n  - ")[0] == "- This change deletes `a.py`, which 3 learnings rely on:"
    assert text.split("\n  - ")[-1] == last


def test_what_agents_read_comes_first_and_what_a_command_mends_last():
    ruled = DELETED._replace(name="ruled.py", rules=(("RULES", 9),))
    entries = [citing(MOVED, DELETED), citing(ruled, path="two.md"), citing(NAME, path="AGENTS")]
    assert [cause.losses for cause in group_by_cause(entries)] == [[NAME], [ruled], [DELETED], [MOVED]]


CORRECT = "Correct or archive each learning, or run `learning-lint review --keep PATH` if it still holds."
REWRITE = "`learning-lint review --fix` rewrites the paths that moved."


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        (citing(DELETED), CORRECT),
        (citing(MOVED), REWRITE),
        (citing(MOVED, DELETED), f"{CORRECT} {REWRITE}"),
        (
            citing(MOVED, path="AGENTS"),
            "Correct each instruction file, since agents follow it as it is written.",
        ),
    ],
)
def test_the_advice_fits_what_was_lost(entry, advice):
    assert advise_on(group_by_cause([entry])) == advice


def test_a_learning_is_linked_at_its_first_line_that_cites_any_of_the_losses(repo):
    repo.write("src/jobs.ts", JOBS)
    repo.write("src/queue.ts", JOBS)
    repo.write("AGENTS.md", "Read `src/jobs.ts` and then `src/queue.ts`.\n")
    repo.write(PATH, note("Read `src/queue.ts` once.\n\nThen read `src/jobs.ts`."))
    lines = report_change(repo, {"src/jobs.ts": None, "src/queue.ts": None})
    [place] = [line for line in lines if line.startswith("  - ") and PATH in line]
    assert place.endswith(", line 8")
