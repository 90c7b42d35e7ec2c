import base64
import random

import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, OPAQUE, PASSWORDS, assert_finds_only_real_values, found, random_text


@pytest.mark.parametrize(
    "template",
    [
        "redis://:§@cache.example.net:6379/0",
        "git clone https://ops:§@git.example.net/a.git",
        "[db](mysql://ops:§@db/app)",
        "ops:§@tcp(db:3306)/app",
    ],
)
def test_password_in_a_url(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize(
    "template",
    [
        "https://§@git.example.net/a.git",
        "https://files.example.net/a?sv=2024&sig=§&sp=r",
        "https://hooks.slack.com/services/T01/B01/§",
        "https://chat.example.net/hooks/§",
        "hooks.slack.com/services/T01/B01/§",
    ],
)
def test_token_in_a_url(template):
    assert_finds_only_real_values(template, [OPAQUE])


@pytest.mark.parametrize(
    "template",
    [
        "postgres://postgres:postgres@localhost/app",
        "amqp://guest:guest@rabbit:5672",
        "https://§@o1.ingest.sentry.io/42",
        "https://docs.google.com/document/d/§/edit",
        "https://example.com:8443/@scope/name",
        "http://localhost:3000/invite/§?to=ana@example.net",
        "http://app:$PORT/users/ana@example.net",
        "redis://cache:6379/0,ana@example.net",
        "postgres://app:${SECRETS}/db@db.example.net",
    ],
)
def test_look_alikes_pass(template):
    assert found(template.replace("§", OPAQUE)) == []


@pytest.mark.parametrize(
    "template",
    ["postgres://app:§@db.example.net/main", "amqps://app:§@queue:5671", "https://ci:§@git.acme.io/a"],
)
def test_every_base64_password_is_found(template):
    rng = random.Random(1)
    for size in [12, 18, 24, 32] * 25:
        password = base64.b64encode(rng.randbytes(size)).decode()
        at = rng.randrange(len(password) - 2)
        password = f"{password[:at]}/{password[at + 1 :]}"
        assert found(template.replace("§", password)) == [password]


def test_a_chosen_password_with_a_slash():
    assert_finds_only_real_values("mysql://ops:§@db.acme.io/app", [PASSWORDS[0].replace(".", "/")])


def test_short_secrets_in_a_path():
    code, token = f"{random_text(7, '0123456789')}/{random_text(7).lower()}", random_text(20).lower()
    assert found(f"https://hooks.zapier.com/hooks/catch/{code}/") == [code]
    assert found(f"https://thingsboard.cloud/api/v1/{token}/telemetry") == [token]


PLAIN = "kestrel"
SLASHED = f"{OPAQUE[:12]}/{OPAQUE[12:]}"


@pytest.mark.parametrize(
    ("template", "value", "kind"),
    [
        ("mysql://ops:§@db.acme.io", PLAIN, "password in a URL"),
        ("mysql://ops:§@db", "Walnut%21" + "Heron47", "password in a URL"),
        (f"https://{OPAQUE}:§@git.acme.io", PASSWORDS[0], "password in a URL"),
        ("mysql://ops:§@db", f"7392/{OPAQUE}", "password in a URL"),
        ("https://ana.b:§@git.acme.io", SLASHED, "password in a URL"),
        ("mysql://ana.b:§@db", "Walnut/" + "Heron.52", "password in a URL"),
        ("https://ana:§@git.acme.io", "Walnut/" + "Heron.52", "password in a URL"),
        ("https://§@git.acme.io", random_text(20), "token in a URL"),
        ("https://files.acme.io/a?sig=§.", f"{OPAQUE}%2B%3D", "secret in a signed URL"),
        ("https://hooks.slack.com/services/T01/B01/§", OPAQUE, "Slack webhook"),
        ("https://discord.com/api/webhooks/730218846591730218/§", random_text(60), "Discord webhook"),
        ("https://acme.io/IncomingWebhook/§", f"{DIGEST[:32]}/{DIGEST}", "Microsoft Teams webhook"),
        ("https://hooks.zapier.com/hooks/catch/§/", "7302188/" + "bq7bq7z", "Zapier webhook"),
        ("https://maker.ifttt.com/trigger/a/with/key/§", OPAQUE, "IFTTT key"),
        ("https://api.netlify.com/build_hooks/§", DIGEST[:24], "Netlify build hook"),
        ("https://mainnet.infura.io/v3/§", DIGEST[:32], "Infura key"),
        ("https://chat.acme.io/hooks/§", OPAQUE, "webhook secret"),
        ("ops:§@tcp(db)/app", PLAIN, "password in a connection string"),
        ("jdbc:oracle:thin:ops/§@db", PLAIN, "password in a connection string"),
    ],
    ids=lambda part: part[:24],
)
def test_a_finding_says_which_part_of_a_url_is_secret(template, value, kind):
    start = template.index("§")
    assert Scan(template.replace("§", value)).secrets == [(start, start + len(value), kind)]


@pytest.mark.parametrize("host", ["db", "127.0.0.1", "db.example.net"])
def test_a_plain_password_for_a_local_or_sample_host_passes(host):
    assert found(f"mysql://ops:{PLAIN}@{host}/app") == []


@pytest.mark.parametrize(
    "text",
    [
        f"mysql://{PLAIN}:{PLAIN}@db.acme.io",
        f"https://{random_text(19)}@git.acme.io",
        "https://continuous-integration-bot@git.acme.io",
        f"https://{OPAQUE}@sentry.acme.io",
        f"https://{OPAQUE}@errors.acme.io:9000/42",
        "https://acme.io:web/Walnut47@cdn.acme.io",
        f"redis://cache:6379/{OPAQUE}.txt@a",
        "mysql://ops:<password>/Walnut47@db",
        "mysql://ops:your/password@db",
        "mysql://ops:%PASS%/Walnut47@db",
        "https://files.acme.io/a?sig=walnut-heron-orchard&a=%20",
        f"https://acme.io and src/hooks/{OPAQUE}",
        f"https://hooks.slack.com/services/T01/B01/{'X' * 24}",
        "https://hooks.zapier.com/hooks/catch/123456/bq7kz2w/",
        "https://hooks.zapier.com/hooks/catch/7302188/bq7bq7/",
        "https://hooks.zapier.com/hooks/catch/7302188/your_code/",
    ],
    ids=range(16),
)
def test_a_part_of_a_url_that_gives_no_access_passes(text):
    assert found(text) == []
