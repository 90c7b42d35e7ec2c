import pytest

from learning_hooks.search.relevance import Files


@pytest.mark.parametrize(
    ("cited", "file", "about"),
    [
        ("src/sync/run.py", "src/sync/run.py", True),
        ("sync/run.py", "src/sync/run.py", True),
        ("ledger.py", "src/sync/ledger.py", True),
        ("src/sync", "src/sync/run.py", True),
        ("index.ts", "src/sync/index.ts", False),
        ("src", "src/run.py", False),
        ("docs/guide.md", "site/docs/guide.md", False),
    ],
)
def test_what_a_citation_is_about(cited, file, about):
    assert bool(Files([file]).relevance([cited], [], exists=lambda path: path == "docs/guide.md")[0]) is about
