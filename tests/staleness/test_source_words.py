import pytest

from learning_hooks.staleness.source_words import find_in_code, is_test
from tests.notes import note
from tests.staleness.losses import after

CODE = (
    b"# first\nrun(load_rows)  # beside\n  // slashes\n/* block\n * star\n */\n-- dashes\n#define MAX_ROWS\n"
)


@pytest.mark.parametrize("others", [0, 100])
def test_a_word_counts_only_whole_and_outside_a_line_of_comment(others):
    words = {b"first", b"load_rows", b"load", b"slashes", b"block", b"star", b"dashes", b"MAX_ROWS", b"gone"}
    words.update(b"other%d" % number for number in range(others))
    assert find_in_code(words, CODE) == {b"load_rows", b"MAX_ROWS"}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("tests/a.py", True),
        ("a.spec.ts", True),
        ("Fixtures/a.py", True),
        ("latest.py", False),
        ("special.py", False),
    ],
)
def test_a_test_is_known_by_a_whole_word_of_its_path(path, expected):
    assert is_test(path) is expected


def test_a_deleted_data_file_is_in_use_only_if_a_program_spells_its_whole_path(repo):
    files = dict.fromkeys([f"var/{name}.json" for name in "abcdefg"] + ["var/run.py"], "{}")
    files |= {
        "src/save.py": "x = 1\n# var/a.json\nopen('var/a.json')\n# var/b.json\n"
        "open('myvar/c.json', 'var/d.jsonl')\n",
        "src/load.py": "open('./var/e.json', 'var/a.json', 'var/run.py')\n",
        "tests/test_save.py": "open('var/f.json')\n",
        "settings.toml": "state = 'var/g.json'\n",
    }
    text = note(" ".join(f"`{path}`" for path in files if path.startswith("var/")))
    gone = ["b.json", "c.json", "d.json", "f.json", "g.json", "run.py"]
    assert after(repo, text, {"var": None}, files) == [f"var/{name} was deleted" for name in gone]
