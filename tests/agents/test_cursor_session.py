import pytest

from learning_hooks.agents.cursor_session import working_folder


@pytest.mark.parametrize(
    ("event", "folder"),
    [
        ({"cwd": "/shop/api", "workspace_roots": ["/shop"]}, "/shop/api"),
        ({"workspace_roots": ["/c:/shop", "/c:/zoo"]}, "c:/shop"),
        ({"workspace_roots": []}, ""),
        ({"workspace_roots": "/shop"}, ""),
    ],
)
def test_without_a_working_folder_the_first_root_is_taken(event, folder):
    assert working_folder(event) == folder
