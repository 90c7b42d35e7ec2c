from learning_hooks.check.rules.rule import RULES
from learning_hooks.repo.git import Git
from learning_hooks.summary.comparison import Comparison, between
from learning_hooks.summary.summariser import Summariser
from tests.notes import PATH, SHARED, note, path_of, token
from tests.summary.test_pull_request import RULE, summarise

BROKEN_LINK = "See [the plan](gone.md)."


def summariser(repo, config_path=None):
    root = str(repo.root)
    return Summariser(root, between(Git(root), "main", "HEAD"), config_path)


def places(findings):
    return sorted((finding.path, finding.line, finding.severity) for finding in findings)


def test_old_warnings_are_left_out_even_after_a_rename_but_old_errors_are_not(repo):
    repo.write(PATH, note(BROKEN_LINK))
    repo.write(path_of("zebra"), note("Zebras stall.", "date: soon", "Zebras"))
    repo.branch()
    (repo.root / PATH).unlink()
    repo.write(path_of("limits"), note(f"{BROKEN_LINK}\n\nAnd [this](lost.md)."))
    repo.write(path_of("zebra"), note("Zebras stall daily.", "date: soon", "Zebras"))
    assert places(summarise(repo).findings) == [
        (path_of("limits"), 10, "warning"),
        (path_of("zebra"), 5, "error"),
    ]


def test_every_finding_takes_in_untouched_learnings_and_secrets_of_earlier_commits(repo):
    repo.write(PATH, note(BROKEN_LINK))
    repo.branch()
    repo.write(path_of("zebra"), note(token(), topic="Zebras"))
    leaky = repo.commit()
    repo.write(path_of("zebra"), note(BROKEN_LINK, topic="Zebras"))
    repo.commit()
    found = [(each.path, each.severity, each.commit) for each in summariser(repo).every_finding()]
    assert sorted(found) == [
        (PATH, "warning", None),
        (path_of("zebra"), "error", leaky),
        (path_of("zebra"), "warning", None),
    ]


def test_the_findings_of_a_personal_learning_quote_none_of_it(repo):
    repo.branch()
    repo.write(path_of("mine", "ana"), note(f"{BROKEN_LINK}\n\nUse {token()}."))
    repo.write(PATH, note(BROKEN_LINK))
    link, secret, shared = sorted(summarise(repo).findings)
    assert (link.message, link.help, link.excerpt) == (RULES["broken-link"].summary, "", None)
    assert secret.excerpt is None
    assert "GitHub" in secret.message
    assert shared.excerpt.text == BROKEN_LINK


def test_checked_and_excluded_files_are_counted(repo):
    repo.write(".learning-lint.yaml", "exclude: ['**/*-draft*.md']\n")
    repo.write(path_of("gone"), note("Zebras stall.", topic="Zebras"))
    repo.branch()
    (repo.root / path_of("gone")).unlink()
    for path in (PATH, path_of("draft-1"), path_of("draft-2"), f"{SHARED}/data.csv", "README.md"):
        repo.write(path, note())
    summary = summarise(repo)
    assert (summary.checked, summary.excluded, summary.touches_learnings) == (1, 2, True)


def test_a_configuration_that_is_not_committed_is_pointed_out_unless_it_is_named(repo):
    repo.branch()
    repo.commit()
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\n")
    summary = summariser(repo).summary()
    [notice] = summary.notices
    assert notice.message.startswith("Not checked: .learning-lint.yaml is on disk but not in these commits")
    assert not summary.touches_learnings
    assert summariser(repo, ".learning-lint.yaml").summary().notices == []


def test_the_shortlist_holds_only_what_the_change_makes_promotable(repo):
    old = "rule: Always weigh zebras in grams."
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write(path_of("zebra"), note("They drift.", old, "Zebras"))
    repo.branch()
    repo.write(path_of("zebra"), note("They drift daily.", old, "Zebras"))
    repo.write(PATH, note(front=f"rule: {RULE}"))
    assert [proposal.path for proposal in summarise(repo).proposals] == [PATH]
    assert summariser(repo).summary(with_shortlist=False).proposals == []


def test_a_learning_that_the_change_makes_stale_is_not_proposed_and_a_new_one_is_not_stale(repo):
    repo.write("CLAUDE.md", "# Shop\n\nRead `src/pay.py` first.\n")
    repo.write("src/pay.py", "pay()\n")
    repo.write(PATH, note("See `src/pay.py`."))
    repo.branch()
    (repo.root / "src/pay.py").unlink()
    repo.write(PATH, note("See `src/pay.py`.", f"rule: {RULE}"))
    repo.write(path_of("zebra"), note("It was in `src/pay.py`.", topic="Zebras"))
    summary = summarise(repo)
    assert [(entry.path, entry.note, entry.is_instruction_file) for entry in summary.stale] == [
        ("CLAUDE.md", "src/pay.py was deleted", True),
        (PATH, "src/pay.py was deleted", False),
    ]
    assert summary.proposals == []


def test_without_a_base_every_learning_is_new_and_no_code_is_a_change(repo):
    repo.write("src/pay.py", "eval(a)\n")
    repo.write(PATH, note(front="watch_for: eval("))
    head = repo.commit()
    empty = repo.git("hash-object", "-t", "tree", "--stdin")
    summary = Summariser(str(repo.root), Comparison(empty, head, [])).summary()
    assert [entry.path for entry in summary.added] == [PATH]
    assert (summary.reminders, summary.related, summary.stale) == ([], [], [])


def test_an_old_warning_of_an_instruction_file_is_left_out_and_a_new_one_is_not(repo):
    def promoted(slug):
        return f"<!-- learning-lint: promoted {path_of(slug)} 5d1c7a03:90e4b2f6 -->\n- Feed the {slug}.\n"

    repo.write("CLAUDE.md", f"# Shop\n\n{promoted('zebra')}")
    repo.branch()
    repo.write("CLAUDE.md", f"# Shop\n\n{promoted('zebra')}{promoted('camel')}")
    assert places(summarise(repo).findings) == [("CLAUDE.md", 5, "warning")]


def test_deleting_the_last_learning_warns_of_its_promoted_rule(repo):
    repo.write(PATH, note())
    repo.write(
        "CLAUDE.md", f"# Shop\n\n<!-- learning-lint: promoted {PATH} 5d1c7a03:90e4b2f6 -->\n- {RULE}\n"
    )
    repo.branch()
    (repo.root / PATH).unlink()
    assert places(summarise(repo).findings) == [("CLAUDE.md", 3, "warning")]


def test_a_configuration_that_the_change_deletes_is_pointed_out_once(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\n")
    repo.branch()
    repo.git("rm", "--cached", ".learning-lint.yaml")
    repo.git("commit", "--message", "Drop it")
    [notice] = summariser(repo).summary().notices
    assert notice.message.startswith("the configuration changed")


def test_a_secret_that_one_new_learning_shows_is_masked_in_another(repo):
    password = "Plover-" + "ledge-4817"
    repo.branch()
    repo.write(path_of("access"), note(f"The staging password is `{password}`.", topic="Access"))
    repo.write(PATH, note(f"Type {password} twice."))
    summary = summarise(repo)
    assert summary.added[1].excerpt[0].text == f"Type {'•' * len(password)} twice."
    assert "4817" not in repr(summary)


def test_a_folder_that_the_base_took_in_after_the_branch_left_is_scanned_for_secrets(repo):
    repo.branch()
    repo.git("switch", "main")
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\n")
    repo.commit()
    repo.git("switch", "change")
    repo.write("docs/solutions/a.md", f"Use {token()}.\n")
    assert places(summarise(repo).findings) == [("docs/solutions/a.md", 1, "error")]
