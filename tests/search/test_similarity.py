import pytest

from learning_hooks.search.similarity import Neighbours, make_gist


@pytest.mark.parametrize(
    ("old", "new", "similar"),
    [
        ("Run migrations before seeding", "Seed only after migrating", True),
        ("qmd indexes only on update", "Nothing is indexed until you run qmd update", True),
        ("部署之后缓存失效", "缓存在部署之后失效", True),
        ("Run migrations before seeding", "Run the linter before pushing", False),
        ("Run make test before pushing", "Run make docs before releasing", False),
        ("Always use pnpm for installs", "Always use UTC for timestamps", False),
    ],
)
def test_rewordings(old, new, similar):
    assert bool(Neighbours([("old", make_gist(old, old))]).find_near(make_gist(new, new))) is similar


def test_a_twin_is_found_among_many_that_share_its_commonest_words():
    others = [(f"{at}", make_gist("", f"deploy cache worker queue w{at} x{at}")) for at in range(1000)]
    twin = make_gist("", "deploy cache worker queue zebra stalls")
    neighbours = Neighbours([*others, ("twin", twin)])
    assert [key for key, _ in neighbours.find_near(twin)] == ["twin"]
    assert neighbours.find_near("twin") == neighbours.find_near(twin)


def test_the_nearest_comes_first_and_an_equal_text_scores_one():
    words = "zebra camel otter heron llama bison"
    texts = {"part": "zebra camel otter heron tapir okapi", "same": words, "subject": "zebra camel ibex yak"}
    neighbours = Neighbours([(key, make_gist("", text)) for key, text in texts.items()])
    matches = neighbours.find_near(make_gist("", words), threshold=0.01)
    assert [key for key, _ in matches] == ["same", "part"]
    assert matches[0][1] == pytest.approx(1)


def test_a_part_of_a_text_does_not_cover_it():
    neighbours = Neighbours([("part", make_gist("", "zebra camel otter"))])
    whole = make_gist(
        "", "zebra camel otter heron llama bison tapir okapi ibex yak koala lemur gecko moose elk"
    )
    assert [key for key, _ in neighbours.find_near(whole, threshold=0.6)] == ["part"]
    assert neighbours.find_near(whole, threshold=0.6, covering=True) == []


def score(ours, theirs, **options):
    neighbours = Neighbours([("theirs", make_gist(*theirs))])
    return dict(neighbours.find_near(make_gist(*ours), threshold=0.01, **options)).get("theirs", 0)


def test_a_gist_leaves_out_a_templates_words_and_stresses_the_title():
    gist = make_gist("Zebra lesson", "Problem: camel camel otter")
    assert gist.title == {"zebra": 1}
    assert list(gist.whole) == ["zebra", "camel", "otter"]


def test_only_the_first_2500_characters_count():
    assert make_gist("", "zebra".rjust(2500) + "x camel").whole == {"zebra": 1}


@pytest.mark.parametrize(
    ("ours", "theirs", "is_near"),
    [
        ("zebra", "zebra", True),
        ("zebra", "zebra camel", False),
        ("zebra camel otter", "zebra camel heron llama", True),
        ("zebra camel otter bison", "zebra camel heron llama", False),
        ("zebra camel otter bison", "zebra camel otter llama", True),
    ],
)
def test_a_word_or_two_in_common_is_enough_only_for_a_tiny_text(ours, theirs, is_near):
    assert (score(("", ours), ("", theirs)) > 0) is is_near


def test_one_line_is_measured_against_as_much_of_a_page():
    line, page = ("", "zebra camel otter"), ("", "zebra camel otter " * 3 + "heron llama bison tapir")
    assert score(line, page) == pytest.approx(1)
    assert score(page, line) == pytest.approx(1)


def test_equal_titles_are_near_but_not_as_near_as_equal_texts():
    ours, theirs = (("Zebra camel", " ".join(f"{letter}{n} " * 9 for n in range(30))) for letter in "wx")
    assert 0.5 < score(ours, theirs) < score(ours, ours)


def test_a_rare_word_in_common_counts_more_than_a_frequent_one():
    texts = {"rare": "zebra camel otter ibex", "usual": "zebra camel deploy yak"}
    texts |= {f"other {number}": f"deploy w{number}" for number in range(50)}
    neighbours = Neighbours([(key, make_gist("", text)) for key, text in texts.items()])
    scores = dict(neighbours.find_near(make_gist("", "zebra camel otter deploy")))
    assert scores["rare"] > scores["usual"]
    assert [key in neighbours for key in ("rare", "other 49", "absent")] == [True, True, False]
