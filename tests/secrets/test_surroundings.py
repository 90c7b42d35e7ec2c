import pytest

from learning_hooks.secrets.surroundings import (
    is_a_credential_key,
    is_among_digests,
    is_called_an_id,
    names_something_else,
)
from learning_hooks.secrets.text import Text

from .made_up import DIGEST, OPAQUE, UUID


@pytest.mark.parametrize(
    ("lead", "is_id"),
    [
        ('"tenantId": "', True),
        ("The commit is `", True),
        ("Empreinte : ", True),
        ("It is valid: ", False),
        ("Its id\n", False),
    ],
)
def test_the_words_just_before_a_value_may_call_it_an_id(lead, is_id):
    assert is_called_an_id(Text(lead + OPAQUE), len(lead)) is is_id


def test_a_preposition_or_a_noun_introduces_something_else():
    leads = [" is kept in ", " for the user ", " is hashed with ", " is ", " in staging is ", " within "]
    assert list(filter(names_something_else, leads)) == leads[:3]


@pytest.mark.parametrize(
    ("lead", "is_among"),
    [
        ("HASHES:\n  Kit: 1\n\tAuth: ", True),
        ("HASHES:\n  Kit: 1\nAuth: ", False),
        ("HASHES:\nOTHERS:\n  Auth: ", False),
    ],
)
def test_a_value_is_among_digests_while_it_is_indented_under_their_heading(lead, is_among):
    assert is_among_digests(Text(lead + DIGEST), len(lead)) is is_among


@pytest.mark.parametrize(
    ("template", "value", "grants_access"),
    [
        ("key §", OPAQUE, True),
        ("key § in the cache", OPAQUE, False),
        ("cache\nkey §\ncache", OPAQUE, True),
        ("key § for https://redis.acme.io", OPAQUE, True),
        ("key §", DIGEST, False),
        ("key §", UUID, False),
        ("key § was revoked", DIGEST, True),
        ("staging key §", UUID, True),
        ("staging key § in Redis", DIGEST, False),
    ],
)
def test_its_line_says_whether_a_key_grants_access(template, value, grants_access):
    start = template.index("§")
    assert is_a_credential_key(Text(template.replace("§", value)), start, start + len(value)) is grants_access
