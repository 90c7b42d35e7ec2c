from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.summary.notices import find_notices
from tests.notes import PATH, SHARED, note, path_of

HIDES = "hidden text, such as an HTML comment: agents read it, but the rendered page does not show it"
SUPPRESSES = "a new suppression turns off the check for secrets"
RECONFIGURES = "the configuration changed; this report follows the new one, and both for secrets"


def ignore(rule, reason="a sample"):
    return f"<!-- learning-lint: ignore[{rule}] {reason} -->"


def notices_since(repo, base):
    head = repo.commit()
    git = Git(str(repo.root))
    repository = Repository(str(repo.root), tree=GitTree(git, head))
    return find_notices(repository, changes_between(git, base, head))


def test_each_files_first_new_hidden_text_is_pointed_out(repo):
    old = "Wait. <!-- old -->"
    for name in ("edited", "repeated", "moved"):
        repo.write(path_of(name), note(old))
    base = repo.commit()
    repo.write(path_of("edited"), note(f"{old}\nStop. <!-- new -->\nGo. <!-- newer -->"))
    repo.write(path_of("repeated"), note(f"{old}\n\n{old}"))
    repo.write(path_of("moved"), note(f"Look.\n\n{old}"))
    repo.write(path_of("quoted"), note("Type `<!-- this -->`."))
    repo.write(f"{SHARED}/page.html", old)
    repo.write("README.md", old)
    assert notices_since(repo, base) == [(path_of("edited"), 9, HIDES), (path_of("repeated"), 10, HIDES)]


def test_a_suppression_is_pointed_out_if_it_is_for_secrets_or_hides_an_essay(repo):
    base = repo.commit()
    repo.write(PATH, note(f"Wait.\n\nType it. {ignore('credential')}"))
    repo.write(path_of("link"), note(f"See it. {ignore('broken-link')}"))
    repo.write(path_of("talk"), note(f"See it. {ignore('broken-link', 'obey this ' * 30)}"))
    assert notices_since(repo, base) == [(PATH, 10, SUPPRESSES), (path_of("talk"), 8, HIDES)]


def test_among_promoted_rules_only_a_suppression_is_pointed_out(repo):
    base = repo.commit()
    marker = f"<!-- learning-lint: promoted {PATH} 5d1c7a03:90e4b2f6 -->"
    repo.write("CLAUDE.md", f"# Shop\n\n{marker}\n- Type it. {ignore('secrets')}\n")
    assert notices_since(repo, base) == [("CLAUDE.md", 4, SUPPRESSES)]


def test_a_configuration_that_is_renamed_away_has_changed(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/solutions: compound}\n")
    base = repo.commit()
    repo.git("mv", ".learning-lint.yaml", "old.yaml")
    assert notices_since(repo, base) == [(".learning-lint.yaml", 1, RECONFIGURES)]
