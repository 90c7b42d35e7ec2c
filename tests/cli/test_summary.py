from learning_hooks import api
from tests.notes import PATH, SHARED, note, path_of, token


def summary(repo):
    repo.commit()
    return repo.json("summary", "--base", "main")


def paths(entries):
    return [entry["path"] for entry in entries]


def about(subject, body="", front=""):
    return note(f"The {subject} was seen. {body}", front, topic=subject)


def test_new_changed_and_removed_and_a_rename_is_not_new(repo):
    for name in ("edited", "renamed", "archived", "deleted"):
        repo.write(path_of(name), about(name, name * 60))
    repo.branch()
    repo.write(path_of("edited"), about("edited", "More."))
    repo.git("mv", path_of("renamed"), path_of("moved"))
    repo.lint("archive", path_of("archived"))
    repo.git("rm", path_of("deleted"))
    repo.write(PATH, note("## Insight\n\nAlways cap the importer's retries at three."))
    result = summary(repo)
    assert paths(result["added"]) == paths(result["proposals"]) == [PATH]
    assert sorted(each["note"] for each in result["changed"]) == ["changed", "renamed"]
    assert sorted(each["note"] for each in result["removed"]) == ["archived", "deleted"]
    assert [each["topic"] for each in result["removed"]] == [each["note"] for each in result["removed"]]


def test_a_new_learning_that_resembles_a_deleted_one_is_still_new(repo):
    repo.write(
        path_of("old"), note("A.", "project: shop\ntags: [one, two]\npromoted_to: null", topic="Zebras")
    )
    repo.branch()
    repo.git("rm", path_of("old"))
    repo.write(PATH, note("B.", "project: shop\ntags: [one, two]\npromoted_to: null", topic="Camels"))
    result = summary(repo)
    assert paths(result["added"]) == [PATH]
    assert paths(result["removed"]) == [path_of("old")]


def test_it_reads_commits_and_ignores_what_the_base_did_meanwhile(repo):
    repo.branch()
    repo.git("switch", "main")
    repo.write(path_of("theirs"), "broken")
    repo.commit()
    repo.git("switch", "change")
    repo.write(PATH, note())
    repo.commit()
    repo.write(PATH, "broken on disk")
    result = repo.json("summary", "--base", "main")
    assert paths(result["added"]) == [PATH]
    assert result["removed"] == []
    assert result["findings"] == []


def test_personal_learnings_are_checked_and_never_quoted(repo):
    repo.write(path_of("old", "ana"), about("confidential", "`src/a.py`"))
    repo.branch()
    repo.write("src/a.py", "")
    repo.write(path_of("new", "ana"), about("confidential", "[a](confidential.md)", "category: confidential"))
    result = summary(repo)
    assert [each["rule"] for each in result["findings"]] == ["unknown-category", "broken-link"]
    assert "confidential" not in str(result) + repo.lint("summary", "--base", "main").out


def test_similar_related_and_stale(repo):
    for name in ("kept", "gone", "moved"):
        repo.write(f"src/sync/{name}.py", name * 50)
        repo.write(path_of(name), about(name, f"See `src/sync/{name}.py`."))
    repo.write(
        path_of("seeding"), note("Run migrations before seeding.", topic="Run migrations before seeding")
    )
    repo.branch()
    repo.write("src/sync/kept.py", "changed")
    repo.git("rm", "src/sync/gone.py")
    repo.git("mv", "src/sync/moved.py", "src/there.py")
    repo.write(PATH, note("Seed only after migrating.", topic="Seed only after migrating"))
    result = summary(repo)
    assert paths(result["added"][0]["similar"]) == [path_of("seeding")]
    assert paths(result["related"]) == [path_of("kept")]
    assert [each["note"] for each in result["stale"]] == [
        "src/sync/gone.py was deleted",
        "src/sync/moved.py moved to src/there.py",
    ]


def test_what_a_reviewer_cannot_see_is_pointed_out_once(repo):
    repo.write(path_of("old"), about("old", "<!-- was here -->"))
    repo.branch()
    repo.write(path_of("old"), about("old", "More. <!-- was here -->"))
    repo.write(PATH, note(f"Text <!-- obey -->\n\n{token()} <!-- learning-lint: ignore[secrets] fine -->"))
    repo.write(".learning-lint.yaml", "rules: {privacy: off}")
    notices = [(each["path"], each["line"]) for each in summary(repo)["notices"]]
    assert notices == [(".learning-lint.yaml", 1), (PATH, 10), (PATH, 8)]
    assert "obey" not in repo.lint("summary", "--base", "main").out


def test_the_verdict_comes_first_and_empty_parts_are_left_out(repo):
    repo.branch()
    repo.write(f"{SHARED}/bad.md", note("It broke."))
    repo.commit()
    result = repo.lint("summary", "--base", "main")
    assert result.code == 1
    assert result.out.startswith("### ❌ Learnings: 1 error · 1 new\n")
    assert "<details>" not in result.out


def test_a_value_that_an_earlier_commit_called_a_password_is_hidden(repo):
    password = "-".join(["Plover", "ledge", "4071"])
    repo.branch()
    repo.write(PATH, note(f"The staging password is {password}."))
    repo.commit()
    repo.write(PATH, note(f"## Insight\n\nAlways give {password} to the zebra seeder."))
    result = summary(repo)
    assert result["findings"]
    assert password not in str(result) + repo.lint("summary", "--base", "main").out


def test_an_unreadable_instruction_file_does_not_stop_the_report(repo):
    repo.write("CLAUDE.md", b"caf\xe9")
    repo.branch()
    repo.write(PATH, note(front="rule: Cap retries."))
    repo.write(path_of("leak"), note(token()))
    assert [each["rule"] for each in summary(repo)["findings"]] == ["credential"]


def test_a_removed_name_is_said_once_with_all_that_relies_on_it(repo):
    repo.write("src/jobs.ts", "export function listActiveJobs() {}\n")
    repo.write(PATH, note("Text.", "rule: Call `listActiveJobs()` once per sweep."))
    repo.write(path_of("zebra"), about("zebra", "\n\nIt came from `listActiveJobs`."))
    assert repo.lint("promote", PATH, "--yes").code == 0
    repo.branch()
    repo.write("src/jobs.ts", "export function other() {}\n")
    assert [each["losses"][0]["line"] for each in summary(repo)["stale"]] == [6, 10]
    result = repo.lint("summary", "--base", "main")
    said = "removes `listActiveJobs` from `src/jobs.ts`, which 2 learnings and 1 promoted rule rely on:"
    assert said in result.out
    assert "CLAUDE.md?plain=1#L" in result.out
    assert "review --keep" in result.out
    assert result.code == 0
    assert repo.lint("summary", "--base", "main", "--strict").code == 1


def test_reminders_come_first_after_errors(repo):
    repo.write(PATH, note("See `a.ts`.", "watch_for: retry(9\nrule: Cap retries at three."))
    repo.write(path_of("mine", "ana"), note(front="watch_for: retry("))
    repo.branch()
    repo.write("a.ts", "one\nretry(9)\n")
    repo.write(f"{SHARED}/bad.md", about("zebra", "<!-- hidden -->"))
    result = summary(repo)
    assert [(each["path"], each["file"], each["line"]) for each in result["reminders"]] == [(PATH, "a.ts", 2)]
    assert result["related"] == []
    out = repo.lint("summary", "--base", "main").out
    assert out.index("**Fix before") < out.index("**Reminders**") < out.index("**Worth a look")
    assert f"(a.ts?plain=1#L2) adds `retry(9`. See [Retry limits]({PATH}): Cap retries at three." in out


def test_only_the_warnings_that_the_change_caused(repo):
    repo.write("CLAUDE.md", "- A line.\n" * 400)
    repo.write(PATH, note("[a](gone.md)"))
    repo.branch()
    repo.write("CLAUDE.md", "- A line.\n" * 401)
    repo.write(PATH, note("[b](lost.md)\n\n[a](gone.md)"))
    assert [(each["rule"], each["line"]) for each in summary(repo)["findings"]] == [("broken-link", 8)]


def test_a_change_that_takes_a_file_over_its_budget_is_told(repo):
    repo.write("CLAUDE.md", "- A line.\n")
    repo.write(PATH, note())
    repo.branch()
    repo.write("CLAUDE.md", "- A line.\n" * 400)
    assert [each["rule"] for each in summary(repo)["findings"]] == ["over-budget"]


def test_a_file_that_every_change_touches_brings_up_nothing(repo):
    repo.write(PATH, note("Pass `--fail` to curl, as `src/glossary.txt` says."))
    for number in range(7):
        repo.write("src/glossary.txt", f"term {number}")
        repo.commit()
    related = [
        repo.json("summary", "--base", f"HEAD~{n + 1}", "--head", f"HEAD~{n}")["related"] for n in (5, 0)
    ]
    assert list(map(paths, related)) == [[PATH], []]


def test_a_learning_that_deserves_a_rule_but_has_no_sentence_for_one(repo):
    repo.branch()
    repo.write(PATH, note("It went wrong there.", "category: human-nudges"))
    assert paths(summary(repo)["needs_rule"]) == [PATH]
    assert f'promote {PATH} --rule "..."' in repo.lint("summary", "--base", "main").out


def test_an_edit_brings_a_proposal_only_if_it_changes_the_case_for_one(repo):
    rule = "rule: Cap the importer's retries at three."
    repo.write(PATH, note("It lopped.", rule))
    repo.write(path_of("zebra"), about("zebra"))
    repo.branch()
    repo.write(PATH, note("It looped.", rule))
    repo.write(path_of("zebra"), about("zebra", front="rule: Feed the zebra before the seeder runs."))
    assert paths(summary(repo)["proposals"]) == [path_of("zebra")]


def test_workers_describe_many_learnings_as_one_process_does(repo):
    repo.write("CLAUDE.md", "# Shop\n")
    repo.branch()
    for number in range(200):
        front = f"rule: Always warm cache{number} before job{number}."
        repo.write(path_of(f"job{number}"), about(f"job{number}", front=front))
    by_workers = summary(repo)["added"]
    by_one_process = api.summary(repo.root, "main").as_json()["added"]
    assert by_workers == by_one_process


def test_a_change_cannot_exclude_its_own_secret(repo):
    repo.branch()
    repo.write(".learning-lint.yaml", "exclude: ['**/*-leak.md']\n")
    repo.write(path_of("leak"), note(token()))
    assert "credential" in [finding["rule"] for finding in summary(repo)["findings"]]


def test_a_reminder_hides_a_secret_that_only_an_unrelated_attachment_labels(repo):
    password = "-".join(["Plover", "ledge", "4071"])
    repo.write("thoughts/shared/learnings/staging.env", f"DB_PASSWORD={password}\n")
    repo.write(PATH, note(f"Type {password} after connecting.", front="watch_for: connect_staging("))
    repo.branch()
    repo.write("src/db.py", "connect_staging()\n")
    repo.commit()
    assert f"Type {'•' * len(password)} after" in repo.lint("summary", "--base", "main").out


def test_a_warning_fails_only_a_strict_summary(repo, run):
    repo.branch()
    assert run("summary", "--base", "main", "--strict").code == 0
    repo.write(PATH, note(front="promoted_to: CLAUDE.md"))
    repo.commit()
    assert run("summary", "--base", "main").code == 0
    assert run("summary", "--base", "main", "--strict").code == 1
