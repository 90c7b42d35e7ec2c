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


def kinds(text):
    return [secret.kind for secret in Scan(text).secrets]


def test_one_character_less_than_any_issued_token_is_not_of_that_kind():
    for kind, prefixes, alphabet, least in providers.PREFIXED_FORMATS:
        token = prefixes.split()[0] + random_text(least - 1, ALPHABETS.get(alphabet, ALNUM))
        assert kind not in kinds(token), token


CAPITALS = ALPHABETS[providers.CAPITALS]
GITLAB = "glpat-" + random_text(20)
AWS_ID = "AKIA" + random_text(16, CAPITALS)


@pytest.mark.parametrize(
    ("template", "token", "kind"),
    [
        ("§", f"acme_sk_{OPAQUE}", "secret API key"),
        ("acme_§", TOKEN, "GitHub token"),
        ("<!--§-->", GITLAB, "GitLab token"),
        ("__§__", GITLAB, "GitLab token"),
        ("§", f"{GITLAB}--", "GitLab token"),
        ("§", f"{GITLAB}_", "GitLab token"),
        ("§...and so on", "glpat-" + OPAQUE, "GitLab token"),
        ("§", "LTAI" + random_text(20), "Alibaba Cloud access key"),
        ("§", "s." + "k8Zq3xWp7mR2vT9q4JzX6wQ1", "Vault token"),
        (
            "§",
            "xoxb-"
            + "-".join(random_text(12, string.digits, seed) for seed in (1, 2))
            + f"-{random_text(24)}",
            "Slack token",
        ),
        ("§", f"sk-ant-{'walnut-heron-' * 4}{OPAQUE}", "Anthropic key"),
        ("§", "fc-" + random_text(40, HEX), "Firecrawl key"),
        ("§", "AGE-SECRET-KEY-1" + random_text(58, CAPITALS), "age secret key"),
        ("§", "ghp_" + random_text(250), "GitHub token"),
        ("§", jwt('{"sub":"ops"}'), "JSON Web Token"),
        ("§", f"{random_text(32, HEX)}-us12", "Mailchimp key"),
        ("firebaseConfig\n§", TOKEN, "GitHub token"),
        ("https://acme.io/" + "orchard/" * 40 + "§", TOKEN, "GitHub token"),
    ],
    ids=range(18),
)
def test_a_token_is_found_whole_and_named(template, token, kind):
    start = template.index("§")
    assert Scan(template.replace("§", token)).secrets == [(start, start + len(token), kind)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{AWS_ID}7", "AWS access key"),
        (f"{AWS_ID}q", "AWS access key"),
        ("LTAI" + random_text(21), "Alibaba Cloud access key"),
        ("LTAI" + f"WalnutHeronOrchard.{OPAQUE}", "Alibaba Cloud access key"),
        ("s." + "xqzjkWvbpf7Ghzxqw9Kjzvb2", "Vault token"),
        (f"glpat-{random_text(31)}...", "GitLab token"),
        (f"glpat-{OPAQUE}EXAMPLE", "GitLab token"),
        (f"{OPAQUE}/glpat-walnut-heron-orchard-lantern", "GitLab token"),
        (f"{random_text(300)}/{TOKEN}", "GitHub token"),
        (f"{OPAQUE}/{'0' * 32}-us12", "Mailchimp key"),
    ],
    ids=range(10),
)
def test_what_its_service_would_not_issue_is_not_named_after_it(text, kind):
    assert kind not in kinds(text)


@pytest.mark.parametrize("template", ["firebaseConfig\n§", "§\nauthDomain", "PUBLIC_FIREBASE\n§"])
def test_the_key_of_a_firebase_web_configuration_is_public(template):
    key = "AIza" + random_text(35)
    assert found(template.replace("§", key)) == []


@pytest.mark.parametrize(
    ("rest", "is_part"),
    [
        ("k8Z", True),
        ("kQz", True),
        ("k8Zq3xWp", True),
        ("Then", False),
        ("WalnutHeron", False),
        ("k8Zq3xWp=1", False),
        ("k8Zq3xWp: a", False),
        ("ghp_k8Zq3xWp", False),
    ],
)
def test_the_next_line_continues_a_whole_token_only_if_it_is_in_its_style(rest, is_part):
    wrapped = f"{TOKEN}\n{rest}"
    assert found(wrapped) == [wrapped if is_part else TOKEN]


@pytest.mark.parametrize(
    ("rest", "is_part"), [("k8z", True), ("THEN", False), ("then", False), ("2026", False)]
)
def test_a_word_or_a_number_does_not_complete_a_token_that_is_too_short(rest, is_part):
    wrapped = f"ghp_{random_text(28)}\n{rest}"
    assert kinds(wrapped).count("GitHub token") == is_part


def test_a_token_in_one_case_is_continued_by_a_long_row_only():
    token = "dop_v1_" + random_text(60, HEX)
    assert found(f"{token}\n{DIGEST[:16]}") == [f"{token}\n{DIGEST[:16]}"]
    assert found(f"{token}\n{DIGEST[:15]}") == [token]


def test_a_token_wrapped_over_three_lines_is_one_finding():
    wrapped = "\n".join([TOKEN, random_text(30), random_text(31)])
    assert Scan(f"{wrapped}\n\n{GITLAB}").secrets == [
        (0, len(wrapped), "GitHub token"),
        (len(wrapped) + 2, len(wrapped) + 2 + len(GITLAB), "GitLab token"),
    ]


@pytest.mark.parametrize("gap", ["\n", "/"])
def test_neighbouring_tokens_are_separate_findings(gap):
    other = "gho_" + random_text(36, seed=1)
    assert found(f"{GITLAB}{gap}{other}") == [GITLAB, other]


def test_only_the_first_secret_key_near_an_aws_id_is_its_own():
    text = f"{AWS_ID} {DIGEST} {'Walnut' * 6}Plum {random_text(40)} {random_text(40, seed=1)}"
    assert [(text[start:end], kind) for start, end, kind in Scan(text).secrets] == [
        (AWS_ID, "AWS access key"),
        (random_text(40), "AWS secret key"),
    ]


def test_a_longer_string_is_no_aws_secret_at_any_distance_from_the_id():
    for distance in range(1, 240):
        assert found(AWS_ID + " " * distance + random_text(44)) == [AWS_ID]


def test_a_string_beside_another_token_is_no_aws_secret():
    assert found(f"{TOKEN} {random_text(40)}") == [TOKEN]


def test_a_token_after_a_slash_is_found_far_into_a_text():
    lead = "Some words. " * 50 + "See deploy/"
    assert Scan(lead + TOKEN).secrets == [(len(lead), len(lead + TOKEN), "GitHub token")]
