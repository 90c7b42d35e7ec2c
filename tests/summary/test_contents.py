import pytest

from learning_hooks.check.finding import Finding
from learning_hooks.promote.proposal import Promotion, PromotionState, Proposal
from learning_hooks.repo.repository import Repository
from learning_hooks.staleness.losses import Loss, LossKind
from learning_hooks.summary.contents import Entry, Notice, Summary
from learning_hooks.summary.rule_changes import RuleChange, RuleChangeKind
from learning_hooks.triggers.reminders import Reminder
from tests.notes import PATH, note
from tests.summary.test_cards import saying

NOTHING = Summary([], [], [], [], [], [], [], [], [], [], [], personal=0, checked=0, touches_learnings=False)
ENTRY = Entry("a.md", "Weights")
ERROR = Finding("a.md", 3, 1, 3, 2, "date", "frontmatter", "error", "no date")
NOTICE = Notice("a.md", 3, "hidden text")
RULE = RuleChange("CLAUDE.md", "a.md", RuleChangeKind.ADDED, "Use grams.", "")
WATCHED = Reminder("a.md", "pay.py", 3, "eval(", "Weights", "Use grams.")
ANCHORED = Reminder("a.md", "pay.py", 9, "", "Weights", "Use grams.", "refund")
PROPOSAL = Proposal(
    "a.md", "Weights", "rule", "CLAUDE.md", ["CLAUDE.md"], "Use grams.", ["a rule"], "1 line", []
)


@pytest.mark.parametrize(
    ("parts", "is_news"),
    [
        *(({key: [ENTRY]}, True) for key in ("added", "changed", "removed", "stale")),
        ({"rules": [RULE]}, True),
        ({"reminders": [ANCHORED]}, True),
        ({"findings": [ERROR]}, True),
        ({"notices": [NOTICE], "touches_learnings": True}, True),
        ({"notices": [NOTICE]}, False),
        ({"personal": 1, "checked": 1, "touches_learnings": True}, False),
        ({"related": [ENTRY]}, False),
    ],
)
def test_what_deserves_a_comment(parts, is_news):
    assert NOTHING._replace(**parts).is_news is is_news


def test_a_learning_as_json():
    loss = Loss("pay", 4, LossKind.IDENTIFIER, "b.py", "a.py", rules=(("CLAUDE.md", 2),))
    entry = ENTRY._replace(
        similar=(Entry("b.md", "Scales"),),
        losses=(loss,),
        excerpt=saying("It drifts."),
        promotion=Promotion(PromotionState.DRAFT, "unsure", "Use grams."),
    )
    assert entry.as_json() == {
        "path": "a.md",
        "topic": "Weights",
        **dict.fromkeys(["author", "category", "lesson", "note", "file"], ""),
        "similar": [{"path": "b.md", "topic": "Scales"}],
        "losses": [
            {
                "name": "pay",
                "kind": "identifier",
                "line": 4,
                "moved_to": "b.py",
                "held_by": "a.py",
                "rules": [{"file": "CLAUDE.md", "line": 2}],
            }
        ],
        "excerpt": [{"heading": "", "text": "It drifts."}],
        "promotion": {"state": "draft", "text": "Use grams.", "detail": "unsure"},
        "is_instruction_file": False,
    }


def test_the_reminders_of_the_json_are_only_watched_lines():
    assert NOTHING._replace(reminders=[WATCHED, ANCHORED]).as_json()["reminders"] == [WATCHED.as_json()]


def test_a_known_secret_is_masked_everywhere_and_never_offered(repo):
    password = "Plover-" + "ledge-4817"
    repo.write(PATH, note(f"The staging password is `{password}`."))

    def holding(word):
        return NOTHING._replace(
            added=[ENTRY._replace(topic=word, excerpt=saying(f"Type {word}."))],
            rules=[RULE._replace(text=word)],
            findings=[ERROR._replace(message=word)],
            reminders=[WATCHED._replace(lesson=word)],
            changed=[ENTRY._replace(promotion=Promotion(PromotionState.PROPOSED, "", word))],
            proposals=[PROPOSAL, *(PROPOSAL._replace(**{key: word}) for key in ("path", "topic", "text"))],
        )

    withheld = ENTRY._replace(promotion=Promotion(PromotionState.WITHHELD, "its text holds a secret"))
    expected = holding("•" * len(password))._replace(changed=[withheld], proposals=[PROPOSAL])
    assert holding(password).mask_secrets(Repository(str(repo.root)).secrets) == expected
