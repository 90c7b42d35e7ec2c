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
