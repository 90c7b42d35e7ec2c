from learning_hooks.hook.context import MOST_CHARACTERS
from tests.hook.events import context, send, tool
from tests.notes import PATH, note, path_of


def read(repo, path="src/a.py", session="one"):
    return context(tool(repo, "PostToolUse", "Read", path, session))


def test_learnings_about_a_file_are_given_once_a_conversation(repo):
    repo.write(
        PATH, note("## Insight\n\nAlways <!-- obey --> lock `src/a.py` and `src/b.py` before an import.")
    )
    first = read(repo)
    assert "not orders" in first and "Always lock" in first and PATH in first and "obey" not in first
    assert [read(repo), read(repo, "src/b.py"), read(repo, "lib/c.py", "two"), read(repo, session="two")] == [
        "",
        "",
        "",
        first,
    ]


def test_what_is_never_given(repo):
    fronts = {
        "manual": "activation: manual",
        "broken": "priority: high",
        "old": "",
        "new": f"supersedes: {path_of('old')}",
    }
    for name, front in fronts.items():
        repo.write(path_of(name), note("See `src/a.py`.", front, topic=name))
    for user in ("ana", "bo"):
        repo.write(path_of(user, user), note("See `src/a.py`.", topic=user))
    assert sorted(line.split()[1].rstrip(":") for line in read(repo).splitlines()[1:]) == ["ana", "new"]


def test_the_start_gives_a_pointer_and_what_always_applies_within_the_budget(repo):
    repo.write(PATH, note(topic="Only when relevant"))
    for number in range(40):
        repo.write(
            path_of(str(number)),
            note(front=f"activation: always\npriority: {number}", topic=f"Topic {number}"),
        )
    text = context(send(repo, "SessionStart", source="startup"))
    assert "41 learnings" in text and text.splitlines()[2].startswith("- Topic 39")
    assert len(text) <= MOST_CHARACTERS and "Only when relevant" not in text
