import json

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.user_config import UserConfig


def base_path(path):
    return {"backends": {"local": {"basePath": path}}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"user": "ana",}', ":2: not valid JSON"),
        ("[]", 'expected {"backends"'),
        ('"ana"', 'expected {"backends"'),
        ("null", 'expected {"backends"'),
        ('{"backends": ["local"]}', 'expected {"backends"'),
        ('{"backends": {"local": true}}', 'expected {"backends"'),
    ],
)
def test_a_file_of_the_wrong_shape_is_refused_with_the_cause(text, cause):
    with pytest.raises(CannotRun, match=cause):
        UserConfig(text)


@pytest.mark.parametrize("projects", ["~/work/zoo", [1]])
def test_projects_must_be_a_list_of_folders(projects):
    with pytest.raises(CannotRun, match="FOLDER"):
        UserConfig(json.dumps({"projects": projects})).list_projects()


def test_a_blank_file_gives_the_defaults():
    assert UserConfig(" \n").base_path == "thoughts/{user}/learnings/"


@pytest.mark.parametrize(
    ("settings", "user"),
    [
        ({"user": "ana", "author": "bo"}, "ana"),
        ({"author": "bo"} | base_path("thoughts/cy/learnings/"), "bo"),
        (base_path("thoughts/cy/learnings/"), "cy"),
        (base_path("thoughts/shared/learnings/"), ""),
        (base_path("notes/cy/"), ""),
        ({}, ""),
    ],
)
def test_the_user_is_named_or_is_the_owner_of_the_base_path(settings, user):
    assert UserConfig(json.dumps(settings)).user == user


def test_endless_nesting_is_refused():
    with pytest.raises(CannotRun, match="nested too deeply"):
        UserConfig("[" * 200_000)


@pytest.mark.parametrize(
    ("path", "is_usual"), [("thoughts/{user}/learnings", True), ("", True), ("notes/{user}", False)]
)
def test_the_usual_base_path_needs_no_final_slash(path, is_usual):
    assert UserConfig(json.dumps(base_path(path))).has_usual_base_path is is_usual
