import pytest

from learning_hooks.core.markdown import Markdown
from learning_hooks.prose.passages import read_passages
from learning_hooks.prose.quoting import Piece, Quotation, read_lines, shorten_sentence
from learning_hooks.prose.sections import read_sections
from learning_hooks.prose.sharing_room import Part
from tests.notes import learning, note

ONE = "The first gate sticks whenever it has rained for a day."
TWO = "The second gate swings open whenever the wind is up."
THREE = "The third gate has not been opened since last spring."


def quote(body, **options):
    [section] = read_sections(learning(note(f"## Fix\n\n{body}")))
    return Quotation(section.entries, **options)


def by_text(quotation):
    return {quotation.text_of(piece): piece for piece in quotation.pieces_of(range(len(quotation.lines)))}


def taking(body, texts):
    quotation = quote(body)
    quotation.taken.update(map(by_text(quotation).get, texts))
    return quotation


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("* [x] done", [("item", "done", 1, "-")]),
        ("3) third", [("item", "third", 1, "3)")]),
        ("> [!NOTE]\n> ## Oil\n> it.", [("text", "Oil it.", 0, "")]),
        ("```sh\n  a\n    b\n```", [("code", "a\n  b", 0, "")]),
        ("~~~\na\n```", [("code", "a\n```", 0, "")]),
        ("```\na\nb", [("code", "a\nb", 0, "")]),
        ("    a\n      b", [("code", "a\n  b", 0, "")]),
        (
            "| a | b |\n|--|--|\n| c \\| d | |\n| e | f |",
            [("text", "a · b:", 0, ""), ("item", "c | d", 1, "-"), ("item", "e · f", 1, "-")],
        ),
        ("```", []),
        ("…", []),
    ],
)
def test_a_passage_is_read_without_the_marks_of_its_kind(source, lines):
    [passage] = read_passages(Markdown(source))
    assert [(line.kind.value, *line[1:]) for line in read_lines(passage)] == lines


def test_only_the_subheadings_that_are_new_are_repeated():
    body = "### A\n\n#### B\n\none\n\ntwo\n\n#### C\n\nthree\n\n### D\n\n…\n\nfour"
    assert [line.text for line in quote(body).lines] == ["A: B", "one", "two", "C", "three", "D", "four"]


@pytest.mark.parametrize(
    ("body", "wanted", "step"),
    [
        (f"{ONE} {TWO}", ONE, [ONE]),
        (f"{ONE}\n\n{TWO}", TWO, [TWO]),
        (f"Oil it. Wait. {ONE}", "Oil it.", ["Oil it.", "Wait."]),
        (f"Oil it.\n\n{ONE}", "Oil it.", ["Oil it."]),
        ("Do this:\n\n- a\n- b", "Do this:", ["Do this:", "a"]),
        (f"{ONE} Do this:\n\n- a\n- b", "b", ["Do this:", "b"]),
        (f"{ONE}\n\n- a\n- b", "b", ["b"]),
        (f"Do this:\n\n- x\n- {ONE} {TWO}\n  - a\n  - b", "b", ["Do this:", ONE, "b"]),
        (f"Do this:\n\n- x\n  - {ONE}\n    - a", "a", ["Do this:", "x", ONE, "a"]),
        (f"Do this:\n\n{ONE}\n\n- a", "a", ["a"]),
        ("Run:\n\n```\nif a:\n```\n\nDone.", "if a:", ["Run:", "if a:"]),
        (f"### A\n\nx\n\n### B\n\n{ONE}\n\n{TWO}", TWO, ["B", TWO]),
        ("### A\n\nDo this:\n\n- a\n- b", "b", ["A", "Do this:", "b"]),
        (f"**Files:** x\n\n{ONE}", ONE, [ONE]),
        (f"### A\n\n```\nx\n```\n\n{ONE}", "A", ["A", ONE]),
        (f"### A\n\n```\nx\n```\n\n### B\n\n{ONE}", "A", ["A", "x"]),
        (f"### A\n\nx\n\n### B\n\n{ONE}", "B", ["B", ONE]),
        (f"{ONE} Do this:", "Do this:", []),
        ("Do this:\n\n" + "And then:\n\n" * 30 + ONE, "Do this:", []),
    ],
)
def test_a_sentence_comes_with_what_introduces_it_and_what_it_leads_to(body, wanted, step):
    quotation = quote(body)
    assert list(map(quotation.text_of, quotation.plan_step(by_text(quotation)[wanted]))) == step


def test_what_is_taken_is_not_planned_again():
    assert taking("Do this:\n\n- a\n- b", ["Do this:", "a"]).plan_step(Piece(2, 0)) == [Piece(2, 0)]


@pytest.mark.parametrize(
    ("body", "leads_to_listing"),
    [
        ("Run:\n\n```\nx\n```", True),
        ("Run it.\n\n```\nx\n```", False),
        ("- Run:\n\n  ```\n  x\n  ```", False),
        ("Run:\n\n- x", False),
        ("Run:", False),
    ],
)
def test_only_a_paragraph_that_ends_in_a_colon_leads_to_a_listing(body, leads_to_listing):
    assert quote(body).leads_to_listing(Piece(0, 0)) is leads_to_listing


@pytest.mark.parametrize(
    ("body", "taken", "text"),
    [
        (f"{ONE} {TWO} {THREE}", [ONE, TWO], f"{ONE} {TWO}"),
        (f"{ONE} {TWO} {THREE}", [ONE, THREE], f"{ONE} … {THREE}"),
        (f"{ONE} {TWO} {THREE}", [THREE], THREE),
        (f"- a\n\n{ONE}\n\n{TWO}", ["a", ONE, TWO], f"- a\n\n{ONE} {TWO}"),
        (f"{ONE}\n\n{TWO}", [ONE, TWO], f"{ONE} {TWO}"),
        (f"{ONE} {TWO}\n\n{THREE}", [ONE, THREE], f"{ONE}\n\n{THREE}"),
        (f"{ONE}\n\n{TWO} {THREE}", [ONE, THREE], f"{ONE}\n\n{THREE}"),
        (f"{ONE}\n\n**Oil** it.", [ONE, "Oil it."], f"{ONE}\n\nOil it."),
        ("### A\n\na\n\n### 2. B:\n\nb", ["A", "a", "2. B:"], "**A**\n\na\n\nFurther points: B."),
        ("- a\n- b\n\n### C\n\nc", ["a", "b", "C"], "- a\n- b …\n\nFurther points: C."),
        ("### A\n\na\n\n### B\n\nb", ["A", "B", "b"], "**B**\n\nb\n\nFurther points: A."),
        ("### A\n\na\n\n### B\n\nb", ["A", "B"], "Further points: A · B."),
    ],
)
def test_what_is_taken_reads_as_one_text_with_its_omissions_marked(body, taken, text):
    assert Part("", tuple(taking(body, taken).taken_lines())).text == text


def test_only_an_outermost_subheading_names_a_point():
    quotation = quote("### A\n\na\n\n#### B\n\nb\n\n### C\n\n#### D\n\nd")
    assert [quotation.name_point(number) for number in (0, 2, 4)] == ["A", "", "C"]


@pytest.mark.parametrize(
    ("body", "taken", "is_cut"),
    [
        ("- a\n- b", ["a"], True),
        ("- a\n- b", ["b"], False),
        ("- a\n\nb\n\n- c", ["a"], False),
        ("a\n\n- b", ["a"], False),
        ("### A\n\na\n\n### B\n\nb", ["A", "a"], True),
        ("### A\n\na\n\nb", ["A", "a"], False),
        ("a\n\n### B\n\nb", ["a"], False),
    ],
)
def test_a_quotation_is_cut_inside_a_list_or_between_subheadings(body, taken, is_cut):
    assert taking(body, taken).is_list_cut() is is_cut


LONG_LISTING = "\n".join(f"open_gate({number})" for number in range(100))


def quote_listing(listing, after="", **options):
    [text] = quote(f"```\n{listing}\n```\n\n{after}", **options).sentences_of(0)
    return text


@pytest.mark.parametrize(
    ("before", "listing", "opening"),
    [
        ("", LONG_LISTING, ""),
        ("", f"# Good\n{LONG_LISTING}", ""),
        ("# Bad\nx\n", f"# Good\n{LONG_LISTING}", "…\n"),
    ],
)
def test_a_long_listing_is_cut_after_a_whole_line(before, listing, opening):
    text = quote_listing(before + listing)
    kept = text.removeprefix(opening).split("\n")[:-1]
    assert len(kept) > 1
    assert text == opening + "\n".join([*listing.split("\n")[: len(kept)], "…"])


def test_a_listing_gets_more_room_where_there_is_no_prose():
    assert len(quote_listing(LONG_LISTING, "Done.")) < len(quote_listing(LONG_LISTING)) < len(LONG_LISTING)
    assert quote_listing(LONG_LISTING, keep_whole=True) == LONG_LISTING


def test_a_listing_of_one_long_line_is_cut_inside_it():
    first, last = quote_listing("x" * 1000).split("\n")
    assert (set(first), last) == ({"x"}, "…")


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("x" * 500, "x" * 500),
        ("x" * 501, "x" * 499 + "…"),
        ("a " + "x" * 600, "a " + "x" * 497 + "…"),
        ("x" * 300 + ", " + "y" * 300, "x" * 300 + "…"),
        ("x" * 400 + " `" + "a " * 100 + "`", "x" * 400 + "…"),
    ],
    ids=["it fits", "no space", "only an early space", "at a space", "outside code"],
)
def test_a_sentence_over_500_characters_is_cut(sentence, short):
    assert shorten_sentence(sentence) == short
