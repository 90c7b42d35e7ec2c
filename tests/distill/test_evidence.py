from itertools import product
from string import ascii_lowercase

import pytest

from learning_hooks.agents.session import Turn
from learning_hooks.distill.evidence import Digest, clip_text
from learning_hooks.distill.redaction import Redactor

PASSWORD = "Zk9" + "mQ2xw7Lp"
FINDING = "The pool is never closed after a test."
NAMES = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]


def user(text):
    return [Turn("prompt", text)]


def agent(text):
    return [Turn("reply", text)]


def works(command):
    return [Turn("command", command), Turn("output", "ok")]


def fails(command, output):
    return [Turn("command", command), Turn("error", output)]


def edit(path="src/a.py"):
    return [Turn("edit", path), Turn("output")]


def digest(turns, room=20_000):
    digest = Digest(Redactor())
    for turn in turns:
        digest.add(turn)
    return digest.evidence(room)


def test_the_parts_keep_their_order_and_a_repeat_or_an_empty_one_is_not_counted():
    turns = user("Go.") + agent(FINDING) + edit() + fails("make", "no rule") + agent("I am stuck.")
    turns += user("Go.") + user("<!-- hidden -->") + agent(FINDING) + edit()
    turns += [Turn("rejection", "Use pnpm."), Turn("rejection"), *agent("Done.")]
    assert digest(turns) == (
        [
            ("prompt", "Go."),
            ("remark", FINDING),
            ("failure", "$ make\nno rule"),
            ("conclusion", "I am stuck."),
            ("prompt", "Use pnpm."),
            ("conclusion", "Done."),
        ],
        0,
    )


def test_a_failure_is_told_with_each_new_error_its_steps_and_its_remedy():
    turns = fails("make  all", "error: no pool") + edit() + fails("make all", "error: no pool\nerror: more")
    turns += (
        edit() + fails("make all", "error: no table") + works("ls") + works("dbmate up") + works("make all")
    )
    story = (
        "$ make all\nerror: no pool\nIt failed again:\nerror: no table\n"
        "After 3 steps: edited a.py; dbmate up\nThen this worked: make all"
    )
    assert digest(turns) == ([("failure", story)], 0)


@pytest.mark.parametrize(
    ("turns", "stories"),
    [
        (fails("grep a b.py", ""), []),
        (fails("cat b.py", "no such file"), ["$ cat b.py\nno such file"]),
        (fails("make", ""), ["$ make"]),
        (fails("make", "busy") + works("make"), ["$ make\nbusy\nThen this worked: make"]),
        (fails("make", "busy") + edit(), ["$ make\nbusy"]),
    ],
)
def test_a_story_has_only_what_happened(turns, stories):
    assert digest(turns) == ([("failure", story) for story in stories], 0)


def test_of_many_tries_and_steps_the_first_error_and_the_latest_are_told():
    turns = [turn for name in NAMES[:20] for turn in fails("make", f"no {name}") + edit(f"{name}.c")]
    [(_, story)], _ = digest(turns + works("make"))
    *errors, steps, _ = story.splitlines()[1:]
    assert (errors[0], errors[-1]) == ("no aa", "no at")
    assert len(errors) < 20
    assert steps.startswith("After 20 steps: ")
    assert steps.endswith("edited as.c; edited at.c")
    assert "aa.c" not in steps


def test_a_failure_loses_its_steps_and_lines_before_it_is_left_out():
    first, last, third, fourth = (f"error: the {name} is not there at all" for name in ("a", "d", "b", "c"))
    turns = fails("make", "\n".join([first, third, fourth, last])) + edit() + works("make")
    steps, remedy = "After 1 step: edited a.py", "Then this worked: make"
    stories = [part.text for room in range(300, 0, -20) for part in digest(turns, room)[0]]
    assert [story.splitlines()[1:] for story in dict.fromkeys(stories)] == [
        [first, last, third, fourth, steps, remedy],
        [first, last, third, steps, remedy],
        [first, last, remedy],
        [first, remedy],
    ]


def test_a_failure_that_took_work_stays_and_then_the_later_ones():
    turns = fails("make", "no rule") + edit() * 8 + works("make")
    turns += [turn for name in NAMES[:20] for turn in fails(f"job {name}", "no luck")]
    evidence, left_out = digest(turns, 300)
    commands = [part.text.splitlines()[0] for part in evidence]
    assert commands[:1] + commands[-2:] == ["$ make", "$ job as", "$ job at"]
    assert left_out == 21 - len(evidence)
    assert left_out > 10


def test_of_countless_failures_the_earliest_are_forgotten_and_counted():
    turns = [turn for name in NAMES for turn in fails(f"cat {name}", "gone")]
    evidence, left_out = digest(turns, 1_000_000)
    assert left_out > 0
    assert [part.text for part in evidence] == [f"$ cat {name}\ngone" for name in NAMES[left_out:]]


@pytest.mark.parametrize(
    ("turns", "remarks"),
    [
        (agent(FINDING) + works("make"), []),
        (agent("Odd.") + edit(), []),
        (agent(f"{FINDING} " * 10) + works("make"), [" ".join([FINDING] * 10)]),
        (fails("make", "no") + agent(FINDING) + works("ls"), [FINDING]),
        ([Turn("error", "denied"), *agent(FINDING), *works("ls")], [FINDING]),
        (fails("make", "no") + works("ls") + agent(FINDING) + works("ls"), []),
        (agent(f"Found it.\n{FINDING} Let me fix it.\n\nNow the tests:") + edit(), [f"Found it.\n{FINDING}"]),
        (agent("Found it. Let me look.") + agent(FINDING) + edit(), [f"Found it.\n\n{FINDING}"]),
    ],
)
def test_a_short_remark_counts_only_after_a_failure_or_before_an_edit(turns, remarks):
    assert [text for kind, text in digest(turns)[0] if kind == "remark"] == remarks


def test_a_diagnosis_gets_room_before_a_longer_aside():
    turns = agent(f"{FINDING} " * 10) + works("make") + agent(FINDING) + edit()
    assert digest(turns, 430) == ([("remark", FINDING)], 1)


def test_short_speeches_stay_whole_and_long_ones_share_the_rest():
    evidence, left_out = digest(user("one " * 2000) + user("Stop.") + user("two " * 1000), 3000)
    one, stop, two = (part.text for part in evidence)
    assert (stop, left_out) == ("Stop.", 0)
    assert len(one) == len(two)
    assert 2700 < len(one + two) < 3000


def test_where_not_all_speeches_fit_the_short_and_the_later_stay():
    turns = user("Stop.") + [turn for name in NAMES[:10] for turn in user(f"{name} " * 500)]
    evidence, left_out = digest(turns, 1000)
    assert [part.text.split()[0] for part in evidence] == ["Stop.", "ai", "aj"]
    assert left_out == 8


@pytest.mark.parametrize("room", [0, 500, 2000, 5000])
def test_all_the_parts_together_keep_within_the_room(room):
    turns = []
    for name in NAMES[:30]:
        turns += (
            user(f"{name}\n" * 30) + fails(f"job {name}", "no luck") + agent(f"{name}: {FINDING}") + edit()
        )
    evidence, left_out = digest(turns, room)
    printed = "".join(f"{kind}:\n  {text.replace(chr(10), chr(10) + '  ')}\n\n" for kind, text in evidence)
    assert room / 2 <= len(printed) <= room
    assert len(evidence) + left_out == 90


def test_a_secret_that_the_user_gives_in_answer_is_redacted():
    evidence, _ = digest(
        agent("What is the database password?") + user(PASSWORD) + fails(f"db {PASSWORD}", "")
    )
    assert evidence[1:] == [("prompt", "REDACTED"), ("failure", "$ db REDACTED")]


@pytest.mark.parametrize(
    ("limit", "clipped"),
    [
        (50, "one two three four five six seven eight nine final"),
        (35, "one two three four […] final"),
        (49, "one two three four five six […] nine final"),
    ],
)
def test_a_long_text_keeps_whole_words_from_its_start_and_its_end(limit, clipped):
    assert clip_text("one two three four five six seven eight nine final", limit) == clipped


def test_long_code_is_cut_before_any_prose_and_only_if_need_be():
    text = "Before.\n```py\none\ntwo\nthree\nfour\nfive\n```\nAfter."
    assert clip_text(text, len(text)) == text
    assert clip_text(text, len(text) - 1) == "Before.\n```py\none\ntwo\n[…]\n```\nAfter."
