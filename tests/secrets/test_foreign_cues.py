import pytest

from learning_hooks.secrets.foreign_cues import find_foreign_cues
from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.text import Text


def cues_in(raw):
    text = Text(raw)
    cues = find_foreign_cues(text, find_hints(text)[Hint.FOREIGN_CUE])
    return [(raw[cue.start : cue.end], cue.expect) for cue in cues]


@pytest.mark.parametrize(
    ("raw", "name", "expect"),
    [
        ("Das Datenbankpasswort ist", "Datenbankpasswort", Expect.PASSWORD),
        ("DB2_SENHA-dev=", "DB2_SENHA-dev", Expect.PASSWORD),
        ("dbSenha", "dbSenha", Expect.PASSWORD),
        ("a senha", "senha", Expect.PASSWORD),
        ("库Senha库", "Senha", Expect.PASSWORD),
        ("İİ CONTRASEÑA", "CONTRASEÑA", Expect.PASSWORD),
        ("une phrase secrète", "phrase secrète", Expect.PASSWORD),
        ("Version: Kennwort", "Kennwort", Expect.PASSWORD),
        ("Version neues Kennwort", "Kennwort", Expect.PASSWORD),
        ("哈希密码", "密码", Expect.PASSWORD),
        ("密码是哈希", "密码", Expect.PASSWORD),
        ("Passwort öffentlich", "Passwort", Expect.PASSWORD),
        ("la clé", "clé", Expect.KEY),
        ("la clé d'API", "clé", Expect.TOKEN),
        ("API-Schlüssel", "API-Schlüssel", Expect.TOKEN),
        ("la clé reste publique", "clé", Expect.KEY),
        ("cache puis clé", "clé", Expect.KEY),
        ("キー公開", "キー", Expect.KEY),
    ],
    ids=ascii,
)
def test_a_foreign_cue_is_the_whole_name_that_holds_the_noun(raw, name, expect):
    assert cues_in(raw) == [(name, expect)]


@pytest.mark.parametrize(
    "raw",
    [
        "resenha",
        "db-resenha Senhorita",
        "Kennwortschatzkiste",
        "패키지",
        "密码学",
        "密码的长度",
        "Passwort-Richtlinie",
        "hash du mot de passe",
        "la clé publique",
        "la clé de cache",
        "öffentlicher Schlüssel",
        "Primärschlüssel",
        "公開キー",
    ],
    ids=ascii,
)
def test_a_noun_within_another_word_or_about_another_subject_is_no_cue(raw):
    assert cues_in(raw) == []


def test_a_word_with_two_senses_is_a_cue_for_each():
    assert cues_in("la clave") == [("clave", Expect.DOUBTFUL), ("clave", Expect.KEY)]


def test_a_noun_that_is_no_cue_does_not_hide_those_after_it():
    assert cues_in("resenha, 密码学, 密码长度, 密码令牌") == [
        ("密码", Expect.PASSWORD),
        ("令牌", Expect.TOKEN),
    ]
