import re
import string
from itertools import pairwise
from pathlib import Path

import pytest

from learning_hooks.secrets import providers
from learning_hooks.secrets.mask import Scan
from learning_hooks.secrets.scan import Secret

from .made_up import ALNUM, DIGEST, HEX, OPAQUE, TOKEN, b64, found, random_text

ALPHABETS = {
    providers.HEX: HEX,
    providers.CAPITALS: string.ascii_uppercase + string.digits,
    "A-Z0-9-": string.ascii_uppercase + string.digits,
}


def jwt(claims):
    return ".".join([b64('{"alg":"HS256"}'), b64(claims), random_text(43)]).replace("=", "")


@pytest.mark.parametrize(("kind", "prefixes", "alphabet", "least"), providers.PREFIXED_FORMATS)
def test_every_prefixed_format(kind, prefixes, alphabet, least):
    for prefix in prefixes.split():
        token = prefix + random_text(least, ALPHABETS.get(alphabet, ALNUM))
        assert Scan(f"Try {token}.").secrets == [Secret(4, 4 + len(token), kind)]


@pytest.mark.parametrize(
    "token",
    [
        jwt('{"sub":"ops"}'),
        f"{random_text(3)}8Q~{random_text(34)}",
        f"M{random_text(25)}.{random_text(6)}.{random_text(38)}",
        f"{random_text(32, HEX)}-us12",
        f"{random_text(10, string.digits)}:AA{random_text(33)}",
        f"{random_text(14)}.atlasv1.{random_text(67)}",
        f"token-{random_text(5, HEX)}:{random_text(54, HEX)}",
        f"zr1.{random_text(12)}.{random_text(40)}",
        f"zorp_{random_text(40)}",
        f"weatherlySECRET-{random_text(32).lower()}",
        f"{random_text(3)}8Q~{random_text(11)}.{random_text(10)}~{random_text(11, seed=1)}",
        "xoxs-" + "-".join(random_text(10, alphabet, n) for n, alphabet in enumerate([HEX[:10]] * 3 + [HEX])),
        f"FLWSECK_TEST-{random_text(12, HEX)}",
        "tfp_" + ".".join(random_text(14, seed=n).lower() for n in range(4)),
        f"{random_text(16, string.digits)}|{random_text(27)}",
        f"acme_live_{random_text(32, HEX)}",
    ],
    ids=range(16),
)
def test_token_without_a_known_prefix(token):
    assert found(f"It works with {token}.") == [token]


@pytest.mark.parametrize(
    "template",
    ["§", "**§**", "_§_", "(§).", "[a](https://example.com/§)", "2026-01-01-ana-§.md", "\xff\0§\0"],
)
def test_token_ends_with_its_alphabet(template):
    for token in (TOKEN, "glpat-" + random_text(20)):
        assert found(template.replace("§", token)) == [token]


@pytest.mark.parametrize("cut", [10, 22, 32])
def test_wrapped_token(cut):
    wrapped = f"{TOKEN[:cut]}\n{TOKEN[cut:]}"
    assert found(f"Use {wrapped}\nnext") == [wrapped]


def test_every_row_names_its_source():
    rows = Path(providers.__file__).read_text(encoding="utf-8").splitlines()
    for above, row in pairwise(rows):
        assert not row.startswith('    ("') or "),  # " in row or re.fullmatch(r" +# [a-z][\w./-]+", above), (
            row
        )


def test_an_aws_key_whose_letters_spell_words():
    key = "AKIA" + "TOMBER4SALINDO7Q"
    assert found(f"It is {key}.") == [key]


def test_aws_secret_beside_its_id():
    pair = ["AKIA" + random_text(16, string.ascii_uppercase), random_text(40)]
    assert found(",".join(pair)) == pair


@pytest.mark.parametrize(
    "value",
    [
        "ghp_" + "x" * 36,
        TOKEN[:12] + "...",
        "sk-ant-api03-" + random_text(20) + "…",
        "pk_live_" + random_text(40),
        "price_" + random_text(24),
        "resp_" + random_text(48, HEX),
        "build-" + random_text(40, HEX),
        "sha512-" + random_text(86) + "==",
        jwt('{"role":"anon"}'),
        "gradle-Linux-" + random_text(40, HEX),
        f"token-service-{random_text(10, HEX)}-x2kqz",
        "api-" + random_text(40, HEX),
        "ntf_" + random_text(32, HEX),
        f"u6_{random_text(20)}-{random_text(19)}",
    ],
    ids=range(14),
)
def test_look_alikes_pass(value):
    assert found(f"It shows `{value}` there.") == []


def test_prefix_that_shortens_the_noun_before_it_is_an_id():
    assert found(f"The shipment `shp_{random_text(36)}` is stuck.") == []


BEGIN, END = (f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END"))
ROWS = [random_text(64, seed=seed) for seed in range(3)] + [random_text(6) + "=="]


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n    ", "\n> ", "\\n", " ", '\\n" +\n  "'])
def test_span_is_the_key_material(gap):
    assert found(gap.join([BEGIN, *ROWS, END])) == [gap.join(ROWS)]


@pytest.mark.parametrize("body", ["...", "[REDACTED]", ROWS[0] + "...", "x" * 64])
def test_elided_key_passes(body):
    assert found(f"{BEGIN}\n{body}\n{END}") == []


@pytest.mark.parametrize("rest", ["\npython3 run.py", "\nsha256sum a.tgz", f"\n{DIGEST}", f" \\\n  {OPAQUE}"])
def test_the_next_line_of_a_script_is_no_part_of_a_token(rest):
    assert found(f"deploy {TOKEN}{rest}") == [TOKEN]
