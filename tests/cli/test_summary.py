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
    assert (paths(result["added"]), paths(result["removed"])) == ([PATH], [path_of("old")])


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
    assert (paths(result["added"]), result["removed"], result["findings"]) == ([PATH], [], [])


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
    assert (
        result.code == 1
        and result.out.startswith("### ❌ Learnings: 1 error · 1 new\n")
        and "<details>" not in result.out
    )


def test_a_value_that_an_earlier_commit_called_a_password_is_hidden(repo):
    password = "-".join(["Plover", "ledge", "4071"])
    repo.branch()
    repo.write(PATH, note(f"The staging password is {password}."))
    repo.commit()
    repo.write(PATH, note(f"## Insight\n\nAlways give {password} to the zebra seeder."))
    result = summary(repo)
    assert result["findings"] and password not in str(result) + repo.lint("summary", "--base", "main").out


def test_an_unreadable_instruction_file_does_not_stop_the_report(repo):
    repo.write("CLAUDE.md", b"caf\xe9")
    repo.branch()
    repo.write(PATH, note(front="rule: Cap retries."))
    repo.write(path_of("leak"), note(token()))
    assert [each["rule"] for each in summary(repo)["findings"]] == ["credential"]
