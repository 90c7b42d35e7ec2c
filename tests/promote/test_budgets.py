from datetime import date

import pytest

from learning_hooks.promote.budgets import Trimmable, list_trimmable_rules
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


UNDO = f"`learning-lint promote {path_of('pools')} --undo`"
CITING = "Always close pools in `src/a.py` and `lib/b.py`."
UNCONFIRMED = f"could be retired, as its learning was never confirmed or rediscovered: {UNDO}"


@pytest.mark.parametrize(
    ("body", "front", "files", "advice"),
    [
        (CITING, "", {}, f"could be scoped to lib/**, src/**: {UNDO}, then promote it `--as scoped-rule`"),
        (CITING, "", {".learning-lint.yaml": "promotion: {target: CLAUDE.md}"}, UNCONFIRMED),
        (CITING, "activation: always", {}, None),
        (
            "Always close pools.",
            "status: deprecated",
            {},
            f"could be retired, as its learning is deprecated: {UNDO}",
        ),
        ("Always close pools.", "", {path_of("twin"): note("Always close pools.", topic="Pools")}, None),
    ],
    ids=["scoped", "one target", "always on", "retired", "rediscovered"],
)
def test_the_advice_for_a_rule_in_a_full_file(repo, body, front, files, advice):
    path = repo.write(path_of("pools"), note(body, topic="Pools"))
    assert repo.lint("promote", path, "--yes").code == 0
    files = files | {
        path: repo.read(path).replace("author:", f"{front}\nauthor:"),
        "CLAUDE.md": "line\n" * 200 + repo.read("CLAUDE.md"),
        ".claude/CLAUDE.md": b"\xff",
        "src/a.py": "",
        "lib/b.py": "",
    }
    for file, content in files.items():
        repo.write(file, content)
    reason = f"CLAUDE.md is over budget (204 of 200 lines); this rule {advice}"
    expected = [Trimmable(path, "CLAUDE.md", reason)] if advice else []
    assert list_trimmable_rules(Collection(Repository(str(repo.root)))) == expected
