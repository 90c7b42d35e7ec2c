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
