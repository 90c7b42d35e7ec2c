from tests.notes import fixed, note


def test_a_home_path_into_the_repository_becomes_relative(repo):
    repo.write("src/a.py", "")
    text = note("See [it](/Users/ana/code/shop/src/a.py#L3) and `/home/bo/shop/src/a.py`.")
    assert fixed(text, root=repo.root) == note("See [it](../../../src/a.py#L3) and `src/a.py`.")


def test_a_path_into_another_project_is_only_a_guess(repo):
    repo.write("src/a.py", "")
    text = note("See /Users/ana/code/other/src/a.py now.")
    assert fixed(text, root=repo.root) == text
    assert fixed(text, unsafe=True, root=repo.root) == note("See src/a.py now.")
