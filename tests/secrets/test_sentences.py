import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, HEX, OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, found, random_text


@pytest.mark.parametrize(
    "template",
    [
        "The password is §.",
        "I set the password to `§` for now.",
        'The passphrase for the backup key is "§", sadly.',
        "We changed the admin password on staging to § yesterday.",
        "Use password § for the replica.",
        "`§` is the root password on that box.",
        "Use § as the password.",
        "The password for {env} is §.",
        "The password is in [the doc](a.md) and is §.",
        "> The password is\n> § today.",
        "ssh pass: §",
        "The password is:\n\n```\n§\n```\n",
        "The password for the dashboard, which nobody rotates, is\n§ until Friday.",
        "Log in as ops with §.",
        "Sign in to Grafana with `admin` and `§`.",
        "I logged in with admin / § and it worked.",
        "creds: ops:§",
        'requests.get(url, auth=("ops", "§"))',
        'smtp.login("ops", "§")',
        "Unlock the keystore with `§`.",
        "Got in using admin / §",
        "Open it with credentials `admin` and `§`.",
        'new DirectoryEntry("LDAP://dc1", "svc-sync", "§");',
        "ssh in as root with §",
        "Creds for the proxy are ops:§ for now.",
        "new PDO('mysql:host=db', 'ops', '§')",
        'mysqli_connect("db", "ops", "§")',
    ],
)
def test_password_in_prose(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize(
    "template",
    [
        "The API key we use for billing is `§`.",
        "Rotated the token; the new one is §.",
        "§ is the deploy token.",
        "On staging `${DEPLOY_TOKEN}` is §.",
        "Our Mistral key (§) expires soon.",
        "Authenticate with § against the gateway.",
        "Add the TOTP seed `§` to the app.",
        "Both ends use the pre-shared key `§`.",
    ],
)
def test_token_in_prose(template):
    assert_finds_only_real_values(template, [OPAQUE])


@pytest.mark.parametrize(
    "template",
    [
        "The password is hashed with argon2id and stored in `users.password_hash`.",
        "The password is `bcrypt`-hashed.",
        "The password is in 1Password under Staging-DB2.",
        "The password policy is NIST-800-63B.",
        "The password was rotated on 2026-03-04, see OPS-1423.",
        "Passwords must be 12-character strings in UTF-8.",
        "The secret is named `orders-db-2026`.",
        "The token bug shows in request id §.",
        "The public key is §.",
        "The cache key is §.",
        "Log in with Auth0 and OAuth2.",
        "Login: see docs/Setup2026",
        "The first pass was *plausible*, the second used probeE9.",
        "The password reset broke in Chrome126.",
        "The password prompt hangs on Ubuntu24.",
        "Password: Bitwarden, collection Harbour-2026",
        "probe -A your_password srv10.kilnworks.lan",
        "The password dialog crashes on Pixel8Pro.",
        "The key `§` was missing from the map.",
        "Decrypt it using `AES-256-GCM`.",
        'socket.connect("host", "Room42")',
    ],
)
def test_look_alikes_pass(template):
    assert found(template.replace("§", OPAQUE)) == []


@pytest.mark.parametrize(
    ("template", "value"),
    [("pass=§", "walnut" + "2019"), ("The password was changed to §.", "plum7" + "anvil")],
)
def test_a_lower_case_password_with_digits(template, value):
    assert found(template.replace("§", value)) == [value]


def test_pin():
    assert found("The door PIN is 739204.") == ["739204"]


@pytest.mark.parametrize(
    "template",
    [
        "The token belongs to principal §.",
        "The token's `jti` is §.",
        "Delete the key `HKLM\\Software\\Classes\\{§}`.",
        "metadata:\n  name: api-credentials\n  uid: §",
    ],
)
def test_uuid_near_a_cue_passes(template):
    assert found(template.replace("§", UUID)) == []


def test_recovery_phrase():
    words = " ".join(reversed("plum anvil gecko river oak tiger lamp orbit salt wagon zebra mango".split()))  # noqa: SIM905
    assert found(f"Seed phrase: `{words}`") == [words]


def test_talk_of_a_recovery_phrase_passes():
    assert not found("The seed phrase should never leave the device and nobody from support will ask for one")


# From the value that is believed most readily to the one that needs the firmest tie.
LADDER = [PASSWORDS[1], "walnut" + "47", "kestrel"]


@pytest.mark.parametrize(
    ("template", "believed"),
    [
        ("The password is `§`.", 3),
        ("The password is §.", 2),
        ("The password is\n`§` today.", 2),
        ("We set the password to `§`.", 2),
        ("Le mot de passe est `§`.", 2),
        ("The password (the old one) is §.", 2),
        ("The login (its password) is §.", 2),
        ("The password we gave our two new colleagues late last week is §.", 2),
        ("§ is the password.", 2),
        ("Use `§` as our password.", 2),
        ("## Password\n\n§\n", 2),
        ("The password, as of today:\n\n```\n§\n```", 2),
        ("密码如下所示：\n\n§\n", 2),
        ("Das Passwort wurde im Mai auf § geändert.", 2),
        ("The login (its password) changed to §.", 1),
        ("Use password § there.", 2),
        ("The password was refused, so we tried § instead.", 1),
        ("The password we chose (§) is weak.", 1),
        ("Check DB_PASSWORD § there.", 1),
        ("§ (our password) is weak.", 1),
        ("Das Passwort heute § bitte.", 1),
        ("Das Passwort eins zwei drei vier fünf sechs § bitte.", 1),
        ("The password we gave our two new colleagues late last week (§) is weak.", 1),
        ("The password broke § today.", 0),
        ("The pass was Done when we tried §.", 0),
        ("Cambiamos la clave del servidor, ahora es §.", 2),
        ("The password broke when we gave our two new colleagues a new laptop (§) each.", 0),
        ("The password expired. The release is §.", 0),
        ("The password is kept in §.", 0),
        ("The password hash is §.", 0),
        ("The password we tried\n§ today.", 0),
        ("The password broke, a=b is\n§ today.", 0),
        ("# The password\nis § today.", 0),
        ("The password\n\n§\n", 0),
        ("Run tool $DB_PASSWORD § today.", 0),
        ("The user § is the password owner.", 0),
        ("The user § is the password.", 0),
        ("§ broke the password.", 0),
        ("§\nis the password.", 0),
        ("The password has an id, and the id is §.", 0),
    ],
)
def test_the_words_between_say_how_much_a_value_must_look_like_a_password(template, believed):
    assert [value for value in LADDER if found(template.replace("§", value)) == [value]] == LADDER[:believed]


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("The password broke § today.", "Walnut" + "!47"),
        ("The password is §.", "Walnut" + "Heron2"),
        ("The password is §.", random_text(8, HEX)),
        ("We set the password to §.", random_text(12, HEX)),
        ("We set the password to §.", "walnut" + "2heron"),
        ("We set the password to `§`.", "Walnut" + "Heron2"),
        ("We set the PIN to §.", "739204"),
        ("The token is `§`.", random_text(12)),
        ("The token is §.", DIGEST),
        ("Use token § there.", DIGEST),
        ("Use token § there.", UUID),
        ("The token (§) expired.", random_text(20, HEX)),
        ("The password (§) expired.", random_text(10)),
        ("The token for staging § expired.", random_text(32, HEX)),
        ("The password for staging § expired.", random_text(11)),
        ("The password broke § today.", random_text(12)),
        ("The token we tried\n§ today.", random_text(20)),
        ("The password we tried\n`§` today.", PASSWORDS[1]),
        ("We pasted § and the token broke.", "k8Zq3xWp7mR2vT9q4JzX6wQ1"),
        ("§ (our token) expired.", UUID),
        ("The pass is §.", PASSWORDS[0]),
        ("The key is §.", OPAQUE),
    ],
    ids=lambda part: part[:30],
)
def test_a_value_that_could_be_a_name_or_an_id_is_found_where_the_sentence_is_clear(template, value):
    assert found(template.replace("§", value)) == [value]


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("We moved the password to §.", "Walnut" + "Heron2"),
        ("We moved the password to §.", "Walnut2" + "Heron"),
        ("We moved the password to §.", "walnut" + "heron2"),
        ("We moved the password to §.", random_text(11, HEX)),
        ("The token works\nBaseline is §.", DIGEST),
        ("The token broke § today.", random_text(32, HEX)),
        ("The token broke again (§) today.", random_text(32, HEX)),
        ("The token for staging § expired.", UUID),
        ("The password (§) expired.", random_text(19, HEX)),
        ("We moved the password to §.", "xqzjkwvbpfghzxqw"),
        ("The password broke § today.", random_text(11)),
        ("The password we tried\n§ today.", random_text(19)),
        ("We pasted § and the token broke.", "k8Zq3xWp7mR2vT9q4JzX6wQ"),
        ("We pasted § and the token broke.", "k8zq3xwp7mr2vt9q4jzx6wq1"),
        ("§ is the token.", DIGEST),
        ("§ is the password.", "walnut" + "heronplantains"),
        ("The password is §", "urgent!"),
        ("§ is the password.", "urgent!"),
        ("The password is §.", "see:" + PASSWORDS[1]),
        ("The key is §.", DIGEST),
        ("The key is § in the cache.", OPAQUE),
    ],
    ids=lambda part: part[:30],
)
def test_a_value_that_could_be_a_name_or_an_id_passes_where_the_sentence_is_not(template, value):
    assert found(template.replace("§", value)) == []


def test_each_cue_of_a_sentence_reads_its_own_value():
    first, second = PASSWORDS[:2]
    assert found(f"The password policy says that one password is {first} and one password is {second}.") == [
        first,
        second,
    ]
    assert found(f"{first} is the password, and {second} is the password of ana.") == [first, second]


def test_a_value_is_found_after_words_that_are_none():
    value = PASSWORDS[0]
    assert found(f"The password, 2026 edition, is {value}.") == [value]
    assert found(f"It was 47. In `db` for Heron52! {value} is the password.") == [value]


@pytest.mark.parametrize(
    ("template", "kind"), [("The token is §.", "API key or token"), ("The secret is §.", "secret")]
)
def test_the_cue_of_a_sentence_names_the_kind_of_secret(template, kind):
    start = template.index("§")
    assert Scan(template.replace("§", OPAQUE)).secrets == [(start, start + len(OPAQUE), kind)]
