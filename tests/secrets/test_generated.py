import base64
import random

import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, OPAQUE, assert_finds_only_real_values, found

PADDED = [base64.b64encode(random.Random(seed).randbytes(32)).decode() for seed in range(20)]


@pytest.mark.parametrize(
    "template",
    [
        "```sh\nopenssl rand -base64 32\n# Result: §\n```",
        "$ openssl rand -base64 32\n§\n",
        "openssl rand -base64 32  # → §",
        "```sh\nwg genkey\n```\n\nOutput:\n\n```text\n§\n```",
        "Ran `head -c 32 /dev/urandom | base64` and got `§`.",
        'python -c "import secrets; print(secrets.token_urlsafe())"\n# §',
    ],
)
def test_the_output_of_a_generator_is_a_secret(template):
    assert_finds_only_real_values(template, [OPAQUE, *PADDED])


@pytest.mark.parametrize(
    "text",
    [
        f"openssl rand -hex 32 > seed\ngit checkout {DIGEST}",
        "openssl rand -hex 32\n./scripts/rotate-everything-2026.sh",
        f"openssl rand -hex 32\nCOMMIT={DIGEST}",
    ],
)
def test_the_next_command_is_no_output(text):
    assert found(text) == []


def test_a_generator_without_output_does_not_hide_the_output_of_the_next():
    lead = "Install pwgen.\n\nOr else, run this.\n\nopenssl rand -base64 24\n"
    assert Scan(lead + OPAQUE).secrets == [(len(lead), len(lead + OPAQUE), "generated secret")]
