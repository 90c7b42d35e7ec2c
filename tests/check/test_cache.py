import os
import random
import time

import pytest

from learning_hooks.check.checker import Checker
from learning_hooks.check.run import CheckOptions, check_files
from tests.notes import PATH, SHARED, note, path_of, token
from tests.repository import posix_only

CONFIG = ".learning-lint.yaml"
PASSWORD = "-".join(["Plover", "ledge", "4071"])
TEXTS = [
    note(),
    note("See [a](../../../src/a.py)."),
    note(f"I typed {PASSWORD}; see [a](gone.md)."),
    note(f"The staging password is `{PASSWORD}`."),
    note(front="topic: a: b"),
    note(front="severity: high\npromoted_to: src/a.py"),
]
CONFIGS = [
    "",
    "rules: {broken-link: error}",
    "categories: [mistakes]",
    "schema: s.yaml",
    "exclude: ['*-a.md']",
]


def settled(repo, **options):
    """A file is trusted to its times only once a further write would change them."""
    time.sleep(0.025)
    return check_files(CheckOptions(**options), str(repo.root))


def cached_bytes(repo):
    return b"".join(path.read_bytes() for path in repo.root.glob(".git/learning-lint/results-*"))


def test_only_changed_files_are_checked_again(repo, monkeypatch):
    for number, text in enumerate(TEXTS[:3]):
        repo.write(path_of(f"n{number}"), text)
    first = settled(repo)
    checked = []
    read_subject = Checker.subject

    def record_and_read(checker, location, **options):
        checked.append(location.path)
        return read_subject(checker, location, **options)

    monkeypatch.setattr(Checker, "subject", record_and_read)
    assert settled(repo) == first
    assert checked == []
    repo.write(PATH, note())
    assert settled(repo).checked == 4
    assert checked == [PATH]


def test_an_edit_that_keeps_size_and_modification_time_is_noticed(repo):
    repo.write(PATH, note("x" * len(token())))
    before = os.stat(repo.root / PATH)
    assert settled(repo).findings == []
    repo.write(PATH, note(token()))
    os.utime(repo.root / PATH, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [finding.rule for finding in settled(repo).findings] == ["credential"]


def test_it_holds_no_secret_even_one_that_is_named_later(repo):
    repo.write(PATH, TEXTS[2])
    settled(repo)
    repo.write(path_of("named"), TEXTS[3])
    repo.write(path_of("clean"), note())
    settled(repo)
    assert path_of("clean").encode() in cached_bytes(repo)
    assert PASSWORD.encode() not in cached_bytes(repo)


def test_a_broken_one_is_rebuilt_and_no_cache_writes_none(repo):
    repo.write(PATH, TEXTS[1])
    assert repo.rules("--no-cache") == ["broken-link"]
    assert not cached_bytes(repo)
    settled(repo)
    [file], whole = repo.root.glob(".git/learning-lint/results-*"), cached_bytes(repo)
    for damaged in (b"", whole[:-9], whole.replace(b"broken-link", b"broken-lynx")):
        file.write_bytes(damaged)
        assert repo.rules() == ["broken-link"]
        assert len(cached_bytes(repo)) > len(whole) // 2


@posix_only
def test_it_is_never_kept_in_the_work_tree(repo):
    repo.write(PATH, note())
    (repo.root / "planted").mkdir()
    (repo.root / ".git/learning-lint").symlink_to(repo.root / "planted")
    assert settled(repo).checked == 1
    assert not list((repo.root / "planted").iterdir())


@pytest.mark.parametrize("seed", range(4))
def test_cached_and_uncached_runs_agree_after_random_changes(repo, seed):
    choose = random.Random(seed).choice
    paths = [path_of(slug) for slug in ("a", "A", "b", "c", "d")]
    repo.write("s.yaml", "{}")

    def rename():
        old = choose(paths)
        if repo.exists(old):
            os.replace(repo.root / old, repo.root / choose(paths))

    steps = [
        *[lambda: repo.write(choose(paths), choose(TEXTS))] * 3,
        rename,
        lambda: repo.write("src/a.py", ""),
        lambda: (repo.root / choose([*paths, "src/a.py", "src/a.py"])).unlink(missing_ok=True),
        lambda: repo.write(CONFIG, choose(CONFIGS)),
        lambda: repo.write("s.yaml", choose(["{}", "required: [severity]"])),
    ]
    for number in range(10):
        repo.write(path_of(f"steady{number}"), choose([*TEXTS[:3], TEXTS[5]]))
    for _ in range(30):
        choose(steps)()
        options = choose([{}, {}, {"paths": [SHARED]}, {"preset": "plain"}, {"select": ["name"]}])
        assert settled(repo, **options) == check_files(CheckOptions(no_cache=True, **options), str(repo.root))
