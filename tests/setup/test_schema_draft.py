import pytest
import yaml

from learning_hooks.setup.schema_draft import draft_schema, read_notes_without_schema
from tests.notes import path_of, token
from tests.setup.plain_folder import PlainFolder

TEXT = {"type": "string"}
TWO_WORDS = ["a", "b"] * 3


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def drafted(key, values, **options):
    return yaml.safe_load(draft_schema([{key: value} for value in values], **options))["properties"]


def test_the_draft_counts_keys_and_values_with_the_commonest_first():
    notes = [{"team": "web", "level": "low"}] * 2 + [{"team": "web", "level": "high", "rare": 1}] * 3
    assert draft_schema([*notes, {"level": "high", "rare": 1}]).splitlines(keepends=True) == [
        "# A JSON Schema, drafted from the frontmatter of 6 notes. Edit it freely.\n",
        "type: object\n",
        "required: [level]\n",
        "properties:\n",
        "  level:  # in 6 notes\n",
        "    enum:\n",
        "      - high  # 4\n",
        "      - low  # 2\n",
        "  team:  # in 5 notes\n",
        "    type: string\n",
    ]


@pytest.mark.parametrize(
    ("values", "description"),
    [
        ([1, 2.5] * 3, {"type": "number"}),
        ([True, False] * 3, {"type": "boolean"}),
        ([{"a": 1}] * 5, {"type": "object"}),
        (["a", ["b"]] * 3, {"type": ["array", "string"]}),
        (["a", None] * 3, {}),
        (["2026-03-19"] * 5, TEXT | {"format": "date"}),
        (["2026-03-19"] * 4 + ["next week"], TEXT),
        (["two words", "b"] * 3, TEXT),
        (list("aabbcc"), {"enum": ["a", "b", "c"]}),
        (list("aaabbc"), {"enum": ["a", "b", "c"]}),
        (list("aabbc"), TEXT),
        (list("aaaaaabc"), TEXT),
        (list("a" * 38 + "bc"), {"enum": ["a", "b", "c"]}),
        ([f"w{number}" for number in range(100)] * 2, TEXT),
    ],
)
def test_a_key_is_described_no_more_narrowly_than_its_values_allow(values, description):
    assert drafted("level", values) == {"level": description}


@pytest.mark.parametrize(
    ("key", "in_thoughts", "is_a_list"),
    [
        ("author", False, False),
        ("type", True, True),
        ("category", False, True),
        ("category", True, False),
        ("level", True, True),
    ],
)
def test_which_keys_may_get_a_fixed_list(key, in_thoughts, is_a_list):
    assert drafted(key, TWO_WORDS, in_thoughts=in_thoughts) == {
        key: {"enum": ["a", "b"]} if is_a_list else TEXT
    }


def test_a_folder_of_the_teams_own_lists_its_categories():
    assert drafted("category", TWO_WORDS) == {"category": {"enum": ["a", "b"]}}


@pytest.mark.parametrize("key", ["promoted_to", token()], ids=["ours", "a secret"])
def test_a_key_that_we_write_or_that_is_a_secret_is_left_out(key):
    assert drafted(key, TWO_WORDS) == {}


def test_a_folder_needs_five_readable_notes_with_frontmatter_and_no_schema(folder):
    files = {
        ".learning-lint.yaml": "folders: {five: plain, four: plain, done: {preset: plain, schema: s.yaml}}",
        "s.yaml": "{}",
    }
    for number in range(5):
        for path in (f"five/{number}.md", f"four/{number}.md", f"done/{number}.md", path_of(number)):
            files[path] = f"---\nlevel: {number}\n---\n"
    files |= {"four/0.md": "No frontmatter.\n", "five/2-binary.md": b"\xff\x00"}
    notes = [{"level": number} for number in range(5)]
    assert read_notes_without_schema(folder.open(files)) == {"five": notes, None: notes}
