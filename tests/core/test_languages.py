import pytest

from learning_hooks.core.languages import is_source_code


@pytest.mark.parametrize(
    ("path", "is_code"),
    [
        ("src/a.py", True),
        ("v1.2/A.test.TSX", True),
        ("a.yaml", False),
        ("a.sh", False),
        ("a.md", False),
        ("Makefile", False),
    ],
)
def test_source_code_is_neither_settings_nor_prose_nor_a_script(path, is_code):
    assert is_source_code(path) is is_code
