import base64
import random

import pytest

from .made_up import OPAQUE, PASSWORDS, assert_finds_only_real_values, found, random_text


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
