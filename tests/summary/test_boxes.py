import pytest

from learning_hooks.promote.proposal import Promotion, PromotionState
from learning_hooks.summary.boxes import carry_ticks, identify_box, read_ticks, render_box, room_for_ticks

GRAMS = Promotion(PromotionState.PROPOSED, "", "Use grams.", ("CLAUDE.md", "AGENTS.md"), kind="rule")
KILOS = GRAMS._replace(text="Use kilos.")
WAITING = "**Ticked earlier.** Each is promoted if it is merged with the rule that was ticked."


def ticked(path, promotion):
    return render_box(path, promotion).replace("[ ]", "[x]")


def carry(ticks, offers):
    comment = "\n".join(render_box(*offer) for offer in offers)
    return carry_ticks(
        comment, [identify_box(*each) for each in ticks], [identify_box(*each) for each in offers]
    )


@pytest.mark.parametrize(
    ("promotion", "ending"),
    [
        (GRAMS, ": Use grams."),
        (GRAMS._replace(text="**Weights.** Use <grams>."), ": **Weights.** Use &lt;grams&gt;."),
        (GRAMS._replace(kind="skill"), ", as a skill."),
    ],
)
def test_a_box_says_what_goes_where(promotion, ending):
    label = render_box("a.md", promotion).partition(" <!--")[0]
    assert label == f"- [ ] Promote to `CLAUDE.md` and `AGENTS.md` after merging{ending}"


@pytest.mark.parametrize("path", ["a.md", "my notes/größe.md", "a-->b.md", "100%25.md"])
def test_only_a_ticked_box_is_read_back_whatever_its_path(path):
    comment = f"{render_box('other.md', KILOS)}\r\n{ticked(path, GRAMS)}\r\n"
    assert read_ticks(comment) == [identify_box(path, GRAMS)]
    assert comment.count("-->") == 2


def test_a_tick_agrees_to_the_description_of_a_skill_too():
    assert identify_box("a.md", GRAMS) != identify_box("a.md", GRAMS._replace(description="For weighing."))


def test_a_tick_stays_on_its_own_box():
    comment = carry([("b.md", GRAMS)], [("a.md", GRAMS), ("b.md", GRAMS)])
    assert comment == f"{render_box('a.md', GRAMS)}\n{ticked('b.md', GRAMS)}"


def test_a_tick_ends_when_the_rule_is_reworded():
    assert carry([("a.md", GRAMS)], [("a.md", KILOS)]) == render_box("a.md", KILOS)


def test_a_tick_follows_a_renamed_learning():
    comment = carry([("old.md", GRAMS)], [("other.md", KILOS), ("new.md", GRAMS)])
    assert comment == f"{render_box('other.md', KILOS)}\n{ticked('new.md', GRAMS)}"


def test_a_tick_whose_box_is_not_shown_waits_at_the_end_without_its_rule():
    tick = identify_box("notes/a.md", GRAMS)
    comment = carry_ticks("Report", [tick, tick], [identify_box("b.md", KILOS)])
    assert comment.partition(" <!--")[0] == f"Report\n\n{WAITING}\n\n- [x] Promote `a.md`"
    assert read_ticks(comment) == [tick]


def test_the_room_for_ticks_is_that_of_their_waiting_boxes_in_bytes():
    ticks = [identify_box("größe.md", GRAMS), identify_box("b.md", KILOS)]
    assert room_for_ticks(ticks) == len(carry_ticks("", ticks, []).encode())
