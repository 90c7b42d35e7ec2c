import pytest

from learning_hooks.secrets.names import Expect, expect_from, is_translated, qualify_by_neighbours

NAMES = {
    Expect.PASSWORD: [
        *("password", "dbPassword", "DB_PASSWORD_PROD", "password_new_value", "passwordB64", "adminpasswd"),
        *("pw", "dbPw", "appPwd", "x_pwd", "xPassword", "bindpw", "storepass"),
        *("db_pass", "mysql_pass", "GRAFANA_PASS", "--pass", "wifi key", "office pre-shared key"),
    ],
    Expect.DOUBTFUL: ["pass", "PASS", "final_pass"],
    Expect.PIN: ["PIN", "sim_pin"],
    Expect.SECRET: ["secret", "clientSecret", "SECRET_KEY_BASE", "totp_seed", "GitHub recovery codes"],
    Expect.TOKEN: [
        "token",
        "Admin API key",
        "accesskey",
        "authtoken",
        "CURSOR_TOKEN",
        "wifi_token",
        "TOKEN_V2",
    ],
    Expect.KEY: ["key", "MAPS_KEY", "tokens"],
    Expect.SESSION: ["Set-Cookie"],
    Expect.LOGIN: ["creds", "db_login"],
    None: [
        *("", "2026", "value", "seed", "monkey", "bypass", "password_file", "hashed_password"),
        *("xPw", "qzPwd", "csrftoken", "existingSecret", "imagePullSecrets"),
        *("cursor_token", "CSRF_TOKEN", "CACHE_KEY", "NEXT_PUBLIC_API_KEY"),
    ],
}


@pytest.mark.parametrize("expect", NAMES)
def test_a_name_says_what_its_value_would_be(expect):
    assert {name: expect_from(name) for name in NAMES[expect]} == dict.fromkeys(NAMES[expect], expect)


@pytest.mark.parametrize(
    ("noun", "neighbours", "expect"),
    [
        (Expect.KEY, "", Expect.KEY),
        (Expect.KEY, "api", Expect.TOKEN),
        (Expect.KEY, "api cache", Expect.TOKEN),
        (Expect.SECRET, "api", Expect.SECRET),
        (Expect.KEY, "api public", None),
        (Expect.TOKEN, "api page", None),
        (Expect.KEY, "cache", None),
        (Expect.KEY, "primary", None),
    ],
)
def test_words_on_either_side_qualify_a_foreign_noun(noun, neighbours, expect):
    assert qualify_by_neighbours(noun, set(neighbours.split())) is expect


def test_a_name_is_translated_unless_it_is_english():
    names = ["Kennwort", "密码", "clé_token", "password"]
    assert list(filter(is_translated, names)) == names[:-1]
