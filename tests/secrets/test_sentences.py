import pytest

from .made_up import OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, found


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
