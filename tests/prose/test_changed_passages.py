from learning_hooks.prose.changed_passages import quote_changes
from tests.notes import learning, note
from tests.prose.test_excerpt import FIX, story


def changes(old, new):
    return [(part.heading, part.text) for part in quote_changes(learning(old), learning(new))]


def test_a_change_shows_only_the_new_entry():
    old = f"# Learnings\n\n## One\n\n**Status**: pending\n\n{story()}\n"
    new = f"{old}\n## Two\n\n**Status**: new\n\n### Summary\n\n{FIX}\n"
    assert changes(old, new) == [("Two", f"**Summary**\n\n{FIX}")]


def test_a_change_shows_the_reworded_sentence_of_a_long_paragraph():
    old = " ".join(story().split())
    [(_, text)] = changes(f"{old} Use grams.", f"{old} Use kilograms.")
    assert text.endswith("… Use kilograms.")


def test_a_reworded_rule_is_a_change():
    assert changes(note(front="rule: Use grams."), note(front="rule: Use kilos.")) == [("", "Use kilos.")]


def test_a_status_is_shown_if_nothing_else_changed():
    old = "# Learnings\n\n## One\n\n**Status**: pending\n\nText."
    assert changes(old, old.replace("pending", "obsolete")) == [("One", "Status: obsolete")]


def test_rewrapping_is_no_change():
    assert changes("Use grams\nalways.", "Use\ngrams always.") == []


def test_a_changed_listing_is_quoted_from_its_first_new_line():
    old = "```\n" + "".join(f"open_gate({number})\n" for number in range(50))
    assert changes(f"{old}```", f"{old}lock_gates()\n```") == [("", "```\n…\nlock_gates()\n```")]


def test_a_new_row_of_a_table_is_quoted_under_its_header():
    old = "| Gate | Key |\n|---|---|\n" + "".join(f"| gate {n} | key number {n} |\n" for n in range(90))
    [(_, text)] = changes(old, f"{old}| back door | none |\n")
    assert text.startswith("Gate · Key:")
    assert text.endswith("- back door · none")


def test_a_huge_change_gives_a_small_excerpt():
    [(_, text)] = changes("Do:", "Do:\n" + f"- {FIX}\n" * 15_000)
    assert text == f"- {FIX}"


def test_a_listing_whose_first_line_is_new_or_that_only_lost_lines_is_quoted_from_its_start():
    assert changes("```\na\nb\n```", "```\nc\nb\n```") == [("", "```\nc\nb\n```")]
    assert changes("```\na\nb\n```", "```\nb\n```") == [("", "```\nb\n```")]


def test_a_new_last_line_of_a_paragraph_is_no_listing():
    assert changes("Oil\nthe\ngate", "Oil\nthe\ndoor") == [("", "Oil the door")]


def test_an_unchanged_listing_is_not_quoted_beside_a_new_paragraph():
    assert changes("```\na\nb\n```", "```\na\nb\n```\n\nOil it.") == [("", "Oil it.")]
