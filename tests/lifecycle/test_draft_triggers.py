import frontmatter
import pytest

from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.lifecycle.draft_triggers import (
    has_only_triggers,
    inherit_triggers,
    keep_triggers,
    unset_keys,
)
from learning_hooks.lifecycle.drafts import Draft
from tests.notes import PATH, learning, note

FRONT = """applies_to: src/a.py, src/b.py
watch_for: [utcnow(, now(), today(]
symptoms:
  - naive and aware
team: pay"""


@pytest.fixture
def shop(repo):
    repo.write("src/a.py", "def clock():\n    return 1\n")
    repo.write("src/b.py", "")
    repo.write(PATH, note(front=FRONT))
    repo.commit()
    return repo


def update(repo, *flags):
    return repo.lint("capture", "--update", PATH, "--expect", repo.git("hash-object", PATH), *flags)


def keys(repo, path=PATH):
    return frontmatter.loads(repo.read(path)).metadata


@pytest.mark.parametrize(
    ("flags", "key", "value"),
    [
        (["--unset", "watch_for"], "watch_for", None),
        (["--unset", "team"], "team", None),
        (["--unset", "watch-for=now()"], "watch_for", ["utcnow(", "today("]),
        (["--unset", "symptoms=naive and aware"], "symptoms", None),
        (["--unset", "applies_to=src/a.py"], "applies_to", ["src/b.py"]),
        (["--unset", "watch_for", "--watch-for", "time.time("], "watch_for", ["time.time("]),
        (["--unset", "watch_command", "--watch-command", "date -u"], "watch_command", ["date -u"]),
        (["--applies-to", "src/a.py#clock"], "applies_to", ["src/a.py", "src/b.py", "src/a.py#clock"]),
    ],
)
def test_an_update_removes_and_replaces_keys(shop, flags, key, value):
    assert update(shop, *flags).code == 0
    assert keys(shop).get(key) == value


@pytest.mark.parametrize(
    ("before", "unset", "after"),
    [
        ("tags: queue, deploy", "tags=queue", "tags: [deploy]"),
        ("tags: [queue, null, deploy]", "tags=deploy", "tags: [queue, null]"),
        ("applies_to: [none, src/a.py]", "applies_to=src/a.py", "applies_to: [none]"),
        ("symptoms: naive, and aware", "symptoms=naive, and aware", ""),
        ("team: pay", "team=pay", ""),
    ],
)
def test_only_the_named_entry_is_removed(before, unset, after):
    assert unset_keys(learning(note(front=before)), [unset]).document.text == note(front=after)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--set", "watch_for=[]"], "--unset watch_for"),
        (["--set", "symptoms=null"], "--unset symptoms"),
        (["--unset", "wach_for"], "has no `wach_for`"),
        (["--unset", "watch_for=other"], "has no entry"),
        (["--unset", "promoted_to"], "--undo"),
    ],
)
def test_a_removal_that_cannot_work_is_refused(shop, flags, said):
    assert said in update(shop, *flags).err
    assert shop.read(PATH) == note(front=FRONT)


def test_a_confirmation_adds_triggers(shop):
    done = shop.lint("capture", "--confirm", PATH, "--applies-to", "src/a.py#clock", "--unset", "symptoms")
    assert "`src/a.py#clock` covers lines 1-2." in done.out
    assert len(keys(shop)["confirmed"]) == 1
    assert "symptoms" not in keys(shop)


@pytest.mark.parametrize("flags", [["--rule", "Do it."], ["--unset", "team"], ["Some text."]])
def test_a_confirmation_takes_nothing_else(shop, flags):
    assert shop.lint("capture", "--confirm", PATH, *flags).code == 2


def test_triggers_carry_over_to_the_learning_that_supersedes(shop):
    flags = ["--supersedes", PATH, "--symptom", "offset is missing", "--unset", "watch_for=now()"]
    result = shop.json(
        "capture", "Use the shop's clock.", "--category", "patterns", *flags, "--unset", "applies_to"
    )
    new = keys(shop, result["path"])
    assert new["symptoms"] == ["offset is missing", "naive and aware"]
    assert new["watch_for"] == ["utcnow(", "today("]
    assert "applies_to" not in new
    assert "Kept from the old learning: watch_for, symptoms." in " ".join(result["advice"])


@pytest.mark.parametrize(
    ("draft", "agents", "watched"),
    [
        (Draft(), ("tester", "builder"), ("call_a(", "call_b(", "call_c(")),
        (Draft(watch_for=("call_b(",)), ("tester", "builder"), ("call_b(", "call_a(", "call_c(")),
        (Draft(agent=("writer",), unset=["watch_for"]), ("writer",), ()),
        (Draft("---\nagent: writer\n---\nText.", unset=["watch-for=call_b("]), (), ("call_a(", "call_c(")),
        (Draft(unset=["agent"]), (), ("call_a(", "call_b(", "call_c(")),
    ],
)
def test_agents_and_triggers_are_inherited_once_unless_the_draft_says_otherwise(draft, agents, watched):
    fronts = [
        "agent: tester\nwatch_for: [call_a(, call_b(]",
        "agent: [builder, tester]\nwatch_for: [call_b(, call_c(]",
    ]
    inherited = inherit_triggers(draft, [learning(note(front=front)) for front in fronts])
    assert inherited == draft._replace(agent=agents, watch_for=watched)


@pytest.mark.parametrize(
    ("draft", "triggers", "has_no_more"),
    [
        (Draft(), None, True),
        (Draft("Text."), None, False),
        (Draft(rule="Do it.", symptoms=["slow"]), Draft(symptoms=["slow"]), False),
        (Draft(unset=["watch-for=call_a("]), Draft(unset=["watch-for=call_a("]), True),
        (Draft(unset=["symptoms", "team"]), Draft(unset=["symptoms", "team"]), False),
    ],
)
def test_a_drafts_triggers_are_told_from_the_rest(draft, triggers, has_no_more):
    assert keep_triggers(draft) == triggers
    assert has_only_triggers(draft) is has_no_more


def test_a_known_key_that_is_absent_does_not_stop_the_other_removals():
    assert unset_keys(learning(note(front="team: pay")), ["symptoms", "team"]).document.text == note()


def test_an_entry_of_an_absent_key_cannot_be_removed():
    with pytest.raises(CannotRun, match="has no `symptoms`"):
        unset_keys(learning(note()), ["symptoms=slow"])


def test_no_key_is_removed_from_broken_yaml():
    with pytest.raises(Refused, match="frontmatter"):
        unset_keys(learning(note(front="team: a: b")), ["team"])
