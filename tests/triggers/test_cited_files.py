import pytest

from learning_hooks.triggers.cited_files import CitableFiles

FILES = CitableFiles(["src/pay.py", "old/src/pay.py", "web/ui/app.js", "web/ui/app.css", "web/setup.py"])


@pytest.mark.parametrize(
    ("citation", "files"),
    [
        ("pay.py", ["src/pay.py", "old/src/pay.py"]),
        ("src/pay.py", ["src/pay.py"]),
        ("ui/app.js", ["web/ui/app.js"]),
        ("i/app.js", []),
        ("setup.py", []),
    ],
)
def test_a_citation_means_each_file_that_ends_so_unless_it_is_a_path_itself(citation, files):
    assert FILES.named_by(citation, exists=lambda path: path in ("setup.py", "src/pay.py")) == files


def test_a_top_level_folder_is_too_wide_to_be_cited():
    assert FILES.by_folder == {"old/src": ["old/src/pay.py"], "web/ui": ["web/ui/app.js", "web/ui/app.css"]}
