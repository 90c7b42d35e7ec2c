import frontmatter
import pytest

from learning_hooks.check.checker import Checker
from learning_hooks.core.config import Config
from learning_hooks.core.errors import Refused
from learning_hooks.repo.repository import Repository
from learning_hooks.staleness.fixing import rewrite_moved_paths
from tests.notes import PATH, learning, note, path_of, token

OLD = "src/page.tsx"


def rewritten(text, new):
    checker = Checker(Repository("/nowhere", Config()))
    return rewrite_moved_paths(checker, learning(text), {OLD: new}).after.decode()


@pytest.mark.parametrize(
    "new",
    [
        *("app/[id]/page.tsx", "@app/page.tsx", "a, b/page.tsx", "a #1/page.tsx", "a: b/page.tsx"),
        *("it's/page.tsx", 'say "a"/page.tsx', "[id]/page.tsx", "&a/page.tsx", "%a/page.tsx", "true", "2026"),
    ],
)
@pytest.mark.parametrize(
    "written",
    [
        "X",
        "[X]",
        "[a.ts, X] # both",
        "'X'",
        '["X"]',
        "\n  - X\n  - a.ts",
        "See X\n  first",
        "|\n  See X",
        "{X: a}",
    ],
)
def test_the_frontmatter_reads_as_before_with_the_new_path(written, new):
    def read_files(text):
        return frontmatter.loads(text)["files"]

    text = note(front=f"files: {written.replace('X', OLD)}\ntags: [a]")
    before = read_files(text)
    if isinstance(before, str):
        expected = before.replace(OLD, new)
    elif isinstance(before, list):
        expected = [item.replace(OLD, new) for item in before]
    else:
        expected = {new: "a"}
    assert read_files(rewritten(text, new)) == expected


def test_a_value_is_quoted_only_if_it_must_be():
    front = "rule: Memoise rows in X, always # why\napplies_to: ['X']"
    assert rewritten(note(front=front.replace("X", OLD)), "app/a.tsx") == note(
        front=front.replace("X", "app/a.tsx")
    )


def test_line_ends_stay():
    text = note(f"See `{OLD}`.", f"applies_to: [{OLD}]").replace("\n", "\r\n")
    expected = note("See `[id]/a.tsx`.", 'applies_to: ["[id]/a.tsx"]').replace("\n", "\r\n")
    assert rewritten(text, "[id]/a.tsx") == expected


def test_a_path_of_an_old_commit_stays():
    body = "Never run `{}` twice. For the old one, run `git show 3fa9c21:src/page.tsx`."
    assert rewritten(note(body.format(OLD)), "app/a.tsx") == note(body.format("app/a.tsx"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("`X`", "`(shop)/a.tsx`"),
        ("`tsx X --all`", "`tsx '(shop)/a.tsx' --all`"),
        ('`tsx "X"`', '`tsx "(shop)/a.tsx"`'),
        ("```sh\ntsx X\n```", "```sh\ntsx '(shop)/a.tsx'\n```"),
        ("```ts\n// X\n```", "```ts\n// (shop)/a.tsx\n```"),
    ],
)
def test_a_command_still_runs(before, after):
    assert rewritten(note(before.replace("X", OLD)), "(shop)/a.tsx") == note(after)


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        (note(f"See `{OLD}`."), "a`b/page.tsx", "Markdown"),
        (note(f"See `{OLD}`."), f"{token()}/page.tsx", "credential"),
        (note(front=f"applies_to: {OLD}"), "{a,b}/page.tsx", "would not select itself"),
        (note(front=f"files: [&page {OLD}, *page]"), "[id]/page.tsx", "safely"),
        (note(front=f"applies_to: {OLD}", topic="A: b"), "app/page.tsx", "not valid YAML"),
    ],
)
def test_an_edit_that_does_not_read_back_is_refused(text, new, reason):
    with pytest.raises(Refused, match=reason):
        rewritten(text, new)


def test_one_refusal_does_not_hold_back_the_other_learnings(repo):
    broken = note(front=f"applies_to: {OLD}", topic="A: b")
    repo.write(path_of("broken"), broken)
    repo.write(PATH, note(f"See `{OLD}`."))
    repo.write(OLD, "page")
    repo.commit()
    repo.git("mv", "src", "app")
    repo.commit()
    result = repo.lint("review", "--fix")
    assert result.code == 1
    assert f"{path_of('broken')} was left as it is" in result.err
    assert repo.read(path_of("broken")) == broken
    assert repo.read(PATH) == note("See `app/page.tsx`.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("`tsx 'X'`", "`tsx '(shop)/a.tsx'`"),
        ("`tsx 'a' \"b\" X`", "`tsx 'a' \"b\" '(shop)/a.tsx'`"),
        ("It's `tsx X`", "It's `tsx '(shop)/a.tsx'`"),
        ("```sh\n# it's slow\ntsx X\n```", "```sh\n# it's slow\ntsx '(shop)/a.tsx'\n```"),
        ("Run tsx X now", "Run tsx (shop)/a.tsx now"),
    ],
)
def test_only_an_open_quote_of_the_same_command_spares_a_path_its_quotes(before, after):
    assert rewritten(note(before.replace("X", OLD)), "(shop)/a.tsx") == note(after)


@pytest.mark.parametrize("front", ["", "---\ntopic: Pages\n---\n"])
def test_a_path_that_opens_the_body_is_rewritten_once(front):
    assert rewritten(f"{front}{OLD} is slow.\n", "app/a.tsx") == f"{front}app/a.tsx is slow.\n"


def test_only_the_values_that_change_are_quoted_anew():
    text = note(front=f"tags: [a, 'b']\nfiles: [{OLD}, c.ts] # both")
    assert rewritten(text, "[id]/a.tsx") == text.replace(OLD, '"[id]/a.tsx"')


def test_a_scope_follows_its_file_beside_patterns_that_stay():
    text = note(front=f"applies_to: ['*.{{ts,tsx}}', {OLD}, '{OLD}#Page']")
    assert rewritten(text, "app/a.tsx") == text.replace(OLD, "app/a.tsx")


def test_an_error_that_was_there_before_does_not_hold_up_the_fix():
    text = note(f"See `{OLD}`.", "date: soon")
    assert rewritten(text, "app/a.tsx") == text.replace(OLD, "app/a.tsx")
