import pytest

from learning_hooks.secrets.cues import find_cues
from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.runs import find_runs
from learning_hooks.secrets.text import Text

from .made_up import OPAQUE


def cues_in(raw):
    text = Text(raw)
    hints = find_hints(text)
    cues = find_cues(text, hints[Hint.ENGLISH_CUE], hints[Hint.FOREIGN_CUE], find_runs(text, []))
    return [(raw[cue.start : cue.end], cue.expect) for cue in cues]


@pytest.mark.parametrize(
    ("raw", "name", "expect"),
    [
        ("Set db.admin-password.", "db.admin-password", Expect.PASSWORD),
        ("SECRET_KEY_TOKEN", "SECRET_KEY_TOKEN", Expect.TOKEN),
        ("fs.azure.account.key.lake", "fs.azure.account.key.lake", Expect.KEY),
        ("the pre-shared key", "key", Expect.PASSWORD),
        ("the Wi-Fi key", "key", Expect.PASSWORD),
        ("The PIN is", "PIN", Expect.PIN),
        ("pin: a", "pin", Expect.PIN),
        ("authorization: a", "authorization", Expect.TOKEN),
        ("the authorization header", "authorization", Expect.TOKEN),
        ("a PAT for", "PAT", Expect.TOKEN),
        ("the key", "key", Expect.KEY),
        ("signing key", "key", Expect.TOKEN),
        ("the\n**signing key", "key", Expect.TOKEN),
        ("public\nkey", "key", Expect.KEY),
        ("public, key", "key", Expect.KEY),
        ("Wi-Fi key", "key", Expect.PASSWORD),
        ("OpenAPI key", "key", Expect.TOKEN),
        ("public MAPS_KEY", "MAPS_KEY", Expect.KEY),
        ("token de staging", "token", Expect.TOKEN),
        ("user: ops, pass a", "pass", Expect.PASSWORD),
        ("ssh pass: a", "pass", Expect.PASSWORD),
        ("user: ops, final_pass: a", "final_pass", Expect.DOUBTFUL),
        ("first pass: a", "pass", Expect.DOUBTFUL),
        ("| ssh pass | a", "pass", Expect.DOUBTFUL),
        ("so PASS=a", "PASS", Expect.DOUBTFUL),
        ("**PASS**: a", "PASS", Expect.DOUBTFUL),
        ("the pass is Heron", "pass", Expect.DOUBTFUL),
        ("the pass was heron47 then", "pass", Expect.DOUBTFUL),
        ("the pass is ", "pass", Expect.DOUBTFUL),
        ("user ops pass heron47", "pass", Expect.DOUBTFUL),
        ("PWD=a", "PWD", Expect.PASSWORD),
        ("password=/a", "password", Expect.PASSWORD),
        ("etc/password", "password", Expect.PASSWORD),
        ("auth: a", "auth", Expect.TOKEN),
        ("a/auth b", "auth", Expect.TOKEN),
        ("a/token: b", "token", Expect.TOKEN),
        ("arn:aws:iam a:secret", "secret", Expect.SECRET),
        ("arn:aws:iam,secret", "secret", Expect.SECRET),
        (f"First\nso maps_private={OPAQUE}", "maps_private", Expect.FAINT),
    ],
    ids=lambda part: part[:30],
)
def test_a_cue_is_a_whole_name_with_what_it_promises(raw, name, expect):
    assert cues_in(raw) == [(name, expect)]


@pytest.mark.parametrize(
    "raw",
    [
        "azure.account.key.lake",
        "fs.azure.cache.key.lake",
        "pin the version",
        "It needs authorization from Pat or pat first",
        "the public key",
        "(cache key)",
        "token de paginación",
        "token de page",
        "公开 key",
        "so PASS: a",
        "the pass is done.",
        "we pass heron47",
        "users pass it",
        "in 1Password",
        "PWD=/srv",
        "/etc/passwd",
        "acme/identity-auth:v2",
        "arn:aws:kms:secret",
        "checksum/secret: a",
        f"maps_build={OPAQUE}",
        "postmark: walnut-heron",
    ],
    ids=lambda raw: ascii(raw)[:30],
)
def test_a_word_in_another_sense_is_no_cue(raw):
    assert cues_in(raw) == []


def test_cues_of_every_language_are_listed_in_order():
    assert cues_in("pw, Kennwort, token, 密码") == [
        ("pw", Expect.PASSWORD),
        ("Kennwort", Expect.PASSWORD),
        ("token", Expect.TOKEN),
        ("密码", Expect.PASSWORD),
    ]


def test_an_english_word_within_a_foreign_name_is_no_second_cue():
    assert cues_in("Kennwort_pw") == [("Kennwort_pw", Expect.PASSWORD)]
