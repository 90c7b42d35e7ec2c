import pytest

from learning_hooks.agents.markers import Added
from learning_hooks.core.errors import Refused
from learning_hooks.promote.drafting import Drafter, choose_kind, describe_skill, name_own_file, note_source
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.promote.rule_edits import Rendering
from learning_hooks.promote.scope import Scope
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests.notes import PATH, SHARED, learning, note, path_of, token

RULE = "Always cap the importer's retries at three."
STEPS = "## Steps\n\n1. Bump the version.\n2. Tag the commit.\n3. Push the tag."
STORY = "The nightly import stalled, and nobody saw it until the morning.\n\n" * 20
UNASKED = PromoteOptions()


def open_learning(repo, text):
    repo.write(PATH, text)
    repository = Repository(str(repo.root))
    return Drafter(repository, repository.secrets), Collection(repository).record(PATH)


def draft(repo, text, kind="rule", asked=UNASKED):
    drafter, record = open_learning(repo, text)
    return drafter.draft(record, asked, kind)


@pytest.mark.parametrize(
    ("text", "asked", "kind"),
    [
        (note(RULE), UNASKED, "rule"),
        (note(RULE, "applies_to: src/**"), UNASKED, "scoped-rule"),
        (note(STEPS, "applies_to: src/**\nactivation: always"), UNASKED, "rule"),
        (note(STEPS, "applies_to: src/**"), UNASKED, "skill"),
        (note(STEPS, f"rule: {RULE}"), UNASKED, "rule"),
        (note(STEPS), PromoteOptions(text=RULE), "rule"),
        (note(STEPS), PromoteOptions(scope="checkout"), "rule"),
        (note(STEPS), PromoteOptions(scope="user"), "skill"),
        (note(STEPS), PromoteOptions(target="CLAUDE.md"), "rule"),
        (note(RULE), PromoteOptions(target=".claude/skills/a/SKILL.md"), "skill"),
        (note(RULE, f"rule: {RULE}\nactivation: manual"), UNASKED, "skill"),
    ],
)
def test_the_kind_follows_from_the_learning_and_its_place(repo, text, asked, kind):
    assert choose_kind(open_learning(repo, text)[1], asked) == kind


@pytest.mark.parametrize(
    ("front", "asked", "kind", "globs"),
    [
        ("", UNASKED, "rule", ()),
        ("", PromoteOptions(kind="scoped-rule"), "scoped-rule", ()),
        ("applies_to: src/**", UNASKED, "scoped-rule", ("src/**",)),
        ("applies_to: src/**\nactivation: always", UNASKED, "rule", ()),
    ],
)
def test_a_scoped_rule_without_a_scope_is_a_plain_one_unless_it_was_asked_for(
    repo, front, asked, kind, globs
):
    drafted = draft(repo, note(RULE, front), "scoped-rule", asked)
    assert (drafted.kind, drafted.scope) == (kind, Scope(globs))


@pytest.mark.parametrize(
    ("front", "asked", "notes"),
    [
        ("", UNASKED, (False, False)),
        ("", PromoteOptions(kind="rule", text=RULE), (False, False)),
        ("", PromoteOptions(text=RULE.replace(" at", "\nat")), (False, False)),
        ("", PromoteOptions(text="Cap the importer's retries."), (True, False)),
        ("applies_to: src/**", UNASKED, (False, False)),
        ("applies_to: src/**", PromoteOptions(kind="rule"), (False, True)),
    ],
)
def test_the_marker_notes_only_what_a_person_chose_otherwise(repo, front, asked, notes):
    marker = draft(repo, note(RULE, front), "rule", asked).make_marker()
    assert (marker.has_own_text, marker.is_for_all_files) == notes


@pytest.mark.parametrize(
    ("text", "kind", "asked"),
    [
        (note(RULE), "rule", PromoteOptions(text=f"Always send {token()}.")),
        (note(RULE, f"applies_to: src/{token()}/**"), "scoped-rule", UNASKED),
        (note(STEPS, f"applies_when: sending {token()}"), "skill", UNASKED),
    ],
    ids=["wording", "scope", "description"],
)
def test_a_secret_is_refused_in_all_that_would_be_copied(repo, text, kind, asked):
    with pytest.raises(Refused, match="its text holds a secret"):
        draft(repo, text, kind, asked)


@pytest.mark.parametrize(("length", "has_source"), [(500, True), (501, False)])
def test_a_rule_names_its_source_only_within_500_characters(repo, length, has_source):
    source = f" Details: `{PATH}`."
    rule = "Always cap the importer's retries in `".ljust(length - len(source) - 2, "x") + "`."
    text = note(f"{STORY}## Insight\n\n{rule}", topic="Importer retries")
    assert draft(repo, text).text == rule + source * has_source


@pytest.mark.parametrize(
    ("file", "added", "rendering"),
    [
        ("AGENTS.md", Added.RULE, Rendering(f"- For `src/**`: {RULE}\n")),
        ("src/AGENTS.md", Added.RULE, Rendering(f"- {RULE}\n")),
        ("src/notes.md", Added.RULE, Rendering(f"- For `src/**`: {RULE}\n")),
        (".claude/rules/a.md", Added.RULE, Rendering(f"- For `src/**`: {RULE}\n")),
        (".claude/rules/a.md", Added.WHOLE, Rendering(f"- {RULE}\n", '---\npaths:\n  - "src/**"\n---\n\n')),
    ],
)
def test_a_scope_is_put_in_words_unless_the_file_implies_it(repo, file, added, rendering):
    repo.write("src/AGENTS.md", "# Source\n")
    drafter, record = open_learning(repo, note(RULE, "applies_to: src/**"))
    assert drafter.render(drafter.draft(record, UNASKED, "scoped-rule"), file, added) == rendering


@pytest.mark.parametrize(
    ("file", "front", "keys", "link"),
    [
        (".claude/skills/a/SKILL.md", "", "name: a\ndescription: Retry limits\n", "../../../db.md"),
        (
            "SKILL.md",
            "activation: manual",
            "name: retries\ndescription: Retry limits\ndisable-model-invocation: true\n",
            "db.md",
        ),
    ],
)
def test_a_skill_without_steps_is_the_whole_body_under_one_title(repo, file, front, keys, link):
    repo.write("db.md", "")
    drafter, record = open_learning(repo, note("# Retry limits\n\nSee [it](../../../db.md).", front))
    rendering = drafter.render(drafter.draft(record, UNASKED, "skill"), file, Added.SKILL)
    assert rendering == Rendering(f"# Retry limits\n\nSee [it]({link}).\n", f"---\n{keys}---\n\n")


@pytest.mark.parametrize(
    ("front", "description"),
    [
        ("", "Retry limits."),
        ("applies_when: [importing, tuning]", "Retry limits. Use when: importing; tuning"),
    ],
)
def test_a_skill_is_described_by_its_topic_and_occasions(front, description):
    assert describe_skill(learning(note(front=front, topic="Retry  limits."))) == description


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        (path_of("retry-limits"), note(), "retry-limits"),
        (path_of("Node_20.LTS"), note(), "node-20-lts"),
        (path_of("aux"), note(), "learning-aux"),
        (path_of("重试"), note(), "learning-2026-03-19"),
        (f"{SHARED}/重试.md", "Cap retries.\n", "learning-undated"),
    ],
)
def test_a_file_of_its_own_has_a_name_that_every_system_takes(path, text, name):
    assert name_own_file(learning(text, path)) == name


@pytest.mark.parametrize(
    ("path", "source"), [(PATH, f" Details: `{PATH}`."), (path_of("a", "ana"), ""), (path_of("a`b"), "")]
)
def test_only_a_shared_learning_with_a_plain_name_is_pointed_at(path, source):
    assert note_source(learning(note(), path)) == source
