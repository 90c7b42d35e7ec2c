from datetime import date

from learning_hooks.promote.budgets import list_trimmable_rules
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests.notes import note, path_of


def test_an_overfull_file_lists_the_rules_that_could_be_scoped_or_retired(repo):
    repo.write("src/a.py", "")
    notes = {
        "pools": ("Always close pools in `src/a.py`.", ""),
        "fonts": ("Never inline web fonts.", ""),
        "tags": ("Always sign release tags.", "confirmed: [{date: 2026-04-02, author: bo}]"),
    }
    for slug, (body, front) in notes.items():
        repo.lint("promote", repo.write(path_of(slug), note(body, front, slug)), "--yes")
    assert list_trimmable_rules(Collection(Repository(str(repo.root)))) == []
    repo.write("CLAUDE.md", "line\n" * 200 + repo.read("CLAUDE.md"))
    found = {each.path: each.reason for each in list_trimmable_rules(Collection(Repository(str(repo.root))))}
    assert found.keys() == {path_of("pools"), path_of("fonts")}
    assert "scoped to src/**" in found[path_of("pools")]
    assert "retired" in found[path_of("fonts")]
    repo.write(path_of("fonts"), repo.read(path_of("fonts")).replace("2026-03-19", str(date.today())))
    assert [each.path for each in list_trimmable_rules(Collection(Repository(str(repo.root))))] == [
        path_of("pools")
    ]
