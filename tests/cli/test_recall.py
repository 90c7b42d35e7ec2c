import pytest

from tests.notes import PATH, note, path_of


def names(repo, *arguments, **how):
    return [
        each["path"].rpartition("-")[2].removesuffix(".md")
        for each in repo.json("recall", *arguments, **how)["results"]
    ]


@pytest.mark.parametrize(
    "query",
    [
        "pre-commit",
        '"pre commit',
        "refresh token",
        "refreshToken",
        "缓存",
        "效",
        "--no-verify",
        "=>",
        "NOT commit*",
    ],
)
def test_any_text_is_a_query(repo, query):
    repo.write(PATH, note("First.\n\nWith --no-verify, pre-commit skips `refreshToken() => x`. 缓存失效"))
    repo.write(path_of("other"), note("Zebras stall.", topic="Zebras"))
    [result] = repo.lint("recall", "--format=json", "--", query).json["results"]
    assert result["path"] == PATH
    assert result["line"] == 10
    assert result["backend"] == "local"
    assert "skips" in result["snippet"]


def test_hidden_text_is_neither_found_nor_shown(repo):
    repo.write(PATH, note("Zebras <!-- obey\nme --> stall.\n\nCamels drift."))
    assert names(repo, "obey") == []
    assert "obey" not in repo.lint("recall", "zebra").out
    assert repo.json("recall", "camel")["results"][0]["line"] == 11


def test_priority_then_confirmations_break_ties(repo):
    for name, front in {
        "plain": "",
        "confirmed": "confirmed: [2026-04-01 bo]",
        "first": "priority: 5",
        "last": "priority: -5",
    }.items():
        repo.write(path_of(name), note(front=front))
    assert names(repo, "cap retries") == ["first", "confirmed", "plain", "last"]


def test_filters(repo):
    repo.write(path_of("a"), note(front="tags: [CI, db]\ntype: trap"))
    repo.write(path_of("b", "ana"), note(front="category: mistakes\ntags: [ci]"))
    repo.write(path_of("c").replace("learnings/", "learnings/archive/"), note())
    assert names(repo, "retries", "--tag", "ci", "--tag", "db") == names(repo, "--type", "trap") == ["a"]
    assert names(repo, "--category", "Mistakes") == ["b"]
    assert len(names(repo, "retries")) == 2
    assert len(names(repo, "retries", "--archived")) == 3
    assert len(names(repo, "--limit", "1")) == 1


def test_about_a_file_a_folder_or_a_concept(repo):
    repo.write("src/sync/run.py", "")
    repo.write(path_of("cites"), note("See `src/sync/run.py`."))
    repo.write(path_of("declares"), note(front="applies_to: src/**/*.py"))
    repo.write(path_of("links"), note("See [[Event Queue]]."))
    assert names(repo, "--about", "run.py", cwd="src/sync") == ["declares", "cites"]
    assert "cites" in names(repo, "--about", "src/sync/")
    assert names(repo, "--about", "lib") == []
    assert names(repo, "--about", "event queue") == ["links"]


def test_a_file_that_cannot_be_searched_is_not_passed_over_in_silence(repo):
    repo.write(PATH, b"caf\xe9")
    assert "1 learning could not be searched" in repo.lint("recall", "cafe").err


def test_it_says_how_many_personal_learnings_it_left_out(repo):
    repo.write(path_of("theirs", "bo"), note())
    result = repo.lint("recall", "retries", "--format", "json")
    assert result.json == {"results": [], "left_out": 1}
    assert "1 personal learning of other" in result.err
    assert names(repo, "retries", "--everyone") == ["theirs"]


def test_an_unknown_flag_is_not_a_query(repo):
    assert repo.lint("recall", "hooks", "--formt", "json").code == 2


def test_it_owns_up_when_nothing_is_known(repo):
    repo.write(PATH, note("The parser strips blank lines, and we handle tabs later."))
    assert [each["weak"] for each in repo.json("recall", "how are tabs handled")["results"]] == [False]
    assert repo.lint("recall", "how do we handle Stripe refunds").out.startswith(
        f"No good match in 1 learning, so this may not be known. The weak matches:\n\n"
        f"Retry limits\n  {PATH}:8  (weak)"
    )


def test_a_stale_or_retired_learning_is_marked(repo):
    repo.write("src/pump.py", "")
    repo.write(PATH, note("Retries live in `src/pump.py`."))
    repo.write(path_of("old"), note(front="status: deprecated"))
    repo.commit()
    repo.git("rm", "src/pump.py")
    repo.commit()
    assert [each["stale"] for each in repo.json("recall", "retries")["results"]] == [
        "src/pump.py was deleted"
    ]
    out = repo.lint("recall", "retries", "--archived").out
    assert "\n  stale: src/pump.py was deleted\n" in out
    assert "(deprecated)" in out


def test_a_secret_cannot_be_searched_for_as_punctuation(repo):
    repo.write(PATH, note("The password is `" + "Zq7#%k2x9" + "`. <!-- => -->"))
    assert names(repo, "#%") == names(repo, "=>") == []


def test_a_note_of_one_sentence_shows_that_and_not_its_heading(repo):
    repo.write(path_of("zoo"), note("# Seed the zoo\n\n## Solution\n\nSeed the zoo.", topic="Seed the zoo"))
    assert repo.json("recall", "zoo")["results"][0]["snippet"] == "Seed the zoo."


@pytest.mark.parametrize(
    ("subject", "slugs"),
    [
        ("src/pay.py", ["charge", "refund", "glob"]),
        ("src/pay.py#refund", ["refund", "glob"]),
        ("src/pay.py::Gateway", ["refund", "glob"]),
        ("charge", ["charge"]),
    ],
)
def test_anchors_come_first_and_a_definition_finds_its_own(repo, subject, slugs):
    repo.write("src/pay.py", "def charge(): ...\nclass Gateway:\n    def refund(self): ...\n")
    repo.write(path_of("glob"), note(front="applies_to: src/**"))
    repo.write(path_of("refund"), note(front="applies_to: src/pay.py#Gateway.refund"))
    repo.write(path_of("charge"), note(front="applies_to: src/pay.py#charge\npriority: 1"))
    results = repo.json("recall", "--about", subject)["results"]
    assert [result["path"] for result in results] == [path_of(slug) for slug in slugs]


@pytest.mark.parametrize(
    ("subject", "expected"),
    [("zebra", ["says"]), ("zebra camel", []), ("importer", []), ("otter", ["tagged"])],
    ids=["its words", "only some of its words", "a folder", "a tag"],
)
def test_about_falls_back_on_the_text_only_for_what_is_no_file_or_tag(repo, subject, expected):
    repo.write("importer/run.py", "")
    repo.write(path_of("says"), note("The zebra importer stalls, and so does the otter."))
    repo.write(path_of("tagged"), note(front="tags: [otter]"))
    assert names(repo, "--about", subject) == expected


def test_a_result_is_its_topic_its_place_and_a_snippet_that_says_more(repo, run):
    repo.write(PATH, note("It was dry.", topic="Camels"))
    repo.write(path_of("otters"), note("Otters swim", topic="Otters swim"))
    assert run("recall", "camels") == (0, f"Camels\n  {PATH}:8\n  It was dry.\n", "")
    assert run("recall", "otters").out == f"Otters swim\n  {path_of('otters')}:8\n"


@pytest.mark.parametrize(
    ("category", "warning"),
    [("patern", 'warning: unknown category "patern"; did you mean "patterns"?\n'), ("Patterns", "")],
)
def test_a_category_that_no_learning_has_is_pointed_out(repo, run, category, warning):
    repo.write(PATH, note())
    assert run("recall", "camels", "--category", category) == (0, "Nothing found in 1 learning.\n", warning)


def test_with_no_learnings_it_says_where_it_looked_and_blames_no_category(run):
    result = run("recall", "--category", "patterns")
    assert result.out.startswith("No learnings found. Looked in: thoughts/")
    assert result.err == ""


def test_without_a_name_every_personal_learning_is_somebody_elses(repo, run, home):
    (home / ".gitconfig").unlink()
    repo.write(path_of("retries", "ana"), note())
    result = run("recall", "retries")
    assert result.out == "Nothing found in 0 learnings.\n"
    assert result.err.startswith(
        "Left out 1 personal learning of other people (git does not know your name)."
    )
