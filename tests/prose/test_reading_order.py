import pytest

from learning_hooks.prose.reading_order import plan_by_points, plan_changes, plan_in_order
from learning_hooks.prose.sections import Role
from tests.prose.test_quoting import quote


def spell(body):
    """Make a full sentence of each `@name`, since a terse one would bring the next along."""
    words = body.replace("\n", " \n ").split(" ")
    told = [
        f"{word[1:]} was the gate that stuck on each day of that week." if "@" in word else word
        for word in words
    ]
    return " ".join(told).replace(" \n ", "\n")


def follow(quotation, steps):
    """Take each step, and return the first word of each of its pieces."""
    order = []
    for step in steps:
        quotation.taken.update(step)
        order.append("+".join(quotation.text_of(piece).split()[0] for piece in step))
    return " ".join(order)


def test_in_order_nothing_is_passed_over():
    quotation = quote(spell("@A @B\n\n```\nx\n```\n\n- @C"))
    assert follow(quotation, plan_in_order(quotation)) == "A B x C"


@pytest.mark.parametrize(
    ("role", "body", "order"),
    [
        (Role.PROBLEM, "- @A @B\n  - @C\n- @D @E", "A D B C E"),
        (Role.PROBLEM, "- @A\n\n  @B\n\n- @C", "A C B"),
        (Role.PROBLEM, "@A @B\n\n- @C @D\n- @E", "A B C E D"),
        (Role.PROBLEM, "@A\n\n**Rust** and @x @B\n\n@C", "A Rust C B"),
        (Role.PROBLEM, "@A\n\n### One\n\n@B @C\n\n@D\n\n### Two\n\n@E", "A One+B Two+E C D"),
        (Role.PROBLEM, "@A\n\n@B\n\n### Fix\n\n@C @D\n\n@E\n\n@F", "A Fix+C D E B F"),
        (Role.PROBLEM, "```\nx\n```\n\n@A", "A"),
        (Role.PROBLEM, "```\nx\n```", "x"),
        (Role.REMEDY, "```\nx\n```\n\n@A", "A x"),
        (Role.REMEDY, "@A\n\nRun:\n\n```\nx\n```\n\n@B", "A B Run:+x"),
        (
            Role.REMEDY,
            "### Oil each hinge\n\n@A\n\n### Lock it\n\n@B\n\n### Shut the gate\n\n@C",
            "Oil+A Shut Lock+B C",
        ),
    ],
)
def test_each_point_is_begun_before_any_is_elaborated(role, body, order):
    quotation = quote(spell(body))
    assert follow(quotation, plan_by_points(quotation, role, seek_advice=False)) == order


ADVICE = "Always oil the hinge.\n\nNever force the gate.\n\nAvoid the north gate."


@pytest.mark.parametrize(
    ("more", "seek_advice", "order"),
    [
        ("", True, "A Always Never B Avoid"),
        ("", False, "A B Always Never Avoid"),
        ("**Fix:** @C", True, "A Fix+C B Always Never Avoid"),
    ],
)
def test_instructions_come_second_where_no_heading_gives_advice(more, seek_advice, order):
    quotation = quote(spell(f"@A\n\n@B\n\n{ADVICE}\n\n{more}"))
    assert follow(quotation, plan_by_points(quotation, Role.TOPIC, seek_advice)) == order


def test_of_a_change_the_new_sentences_come_first_and_old_passages_not_at_all():
    quotation = quote(spell("@A\n\n### One\n\n@B @C"))
    assert follow(quotation, plan_changes(quotation, {spell("@A")}, {spell("@B")})) == "One+C B"
