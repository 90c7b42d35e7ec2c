"""What stands near a word for a secret in real notes, and is something else."""

import string

import pytest

from learning_hooks.secrets.judge import Tie, has_symbol, is_commit, is_real, is_versioned_name
from learning_hooks.secrets.names import Expect

from .made_up import DIGEST, HEX, OPAQUE, PASSWORDS, UUID, b64, found, random_text

LOWER = string.ascii_lowercase + string.digits
ID = random_text(20, LOWER)


@pytest.mark.parametrize(
    "text",
    [
        # A verb, a verdict or a round of work is no label.
        "- [x] Tests pass: `bun test packages/core/`",
        "Every gate must pass: `go mod tidy`, then a build.",
        "| Check | Result | Evidence |\n|---|---|---|\n| Reads its input | PASS | `DATA=$(cat)` |",
        "The one open item from this pass is Q4-CACHE: nobody measured it.",
        'final_pass: "Editor\'s last readthrough"',
        'Routes read `ctx.get("user")` and pass `userId: user.id` into `Scope` (`src/files.ts:41,58`).',
        "An empty list must not fail `shape_pass` by itself; that brings back the app#1298 bug.",
        "[root@box ~]# passwd shopuser1",
        # A path, link, command, reference or call is no value.
        "Reading a secret goes through `secret_get` (`packages/cli/src/extension.ts:1200-1260`).",
        "Take the folder from `pwd -P` (drop the first `/`), then list `~/.tool/<slug>/*.jsonl` by age.",
        "`DB_PASSWORD` (1Password-backed through the team vault).",
        "| `auth not found; run tool login` | 2 | Run `tool login` | [a.go:12-40](../cmd/a.go#L12-L40) |",
        "- OAuth: https://learn.example.com/en-us/azure/develop/v2-oauth2-auth-code-flow",
        "The decoded token comes from Qwen2.5-Coder-7B.",
        "Token efficiency: 1.5KB/request",
        "Fixed by browser OAuth (acme/shop#1234).",
        "secret_value = repr(os.urandom(16))",
        "| Registry login | by hand | `docker/login-action@v3` |",
        "Redact passwords from any query that is sent to Context7.",
        "Whose password was hijacked?",
        "See *CWE-259: Use of Hard-coded Password*, *CWE-327: Risky Algorithm* and others.",
        f"See https://github.com/acme/app/pull/12/files#diff-{random_text(64, HEX)}R120 for the change.",
        f"https://videos.example.net/playlist?list=PL_{random_text(31)}",
        f"![](https://img.example.net/a/watermark,shadow_10,text_{random_text(44)},size_16.png)",
        "Each password is hashed (usually, it's `2^work` iterations).",
        "$pass = ConvertTo-SecureString $passlist[$line] -AsPlainText",
        "replacement: 'PASSWORD=***FILTERED***'",
        '#=> #<Book:0x00000001142e4c48 id: 13, title: "The Secret History">',
        "password: <pw> # encoded, but should use encryption-at-rest!",
        # A cue reaches its own value and no further.
        "├─ OpenAI (needs secret key)\n├─ Local (embeddinggemma-300M) → downloads itself",
        "# ZIP password\nzip2john a.zip > a.txt",
        "..%2F..%2Fetc%2Fpasswd\n..%252F..%252Fetc%252Fpasswd",
        "CREATE USER a WITH PASSWORD '<pw>';\nGRANT SELECT ON orders TO n8n_workflow;",
        "run('db/0', 'get-password', {'username': 'operator'})",
        '+  ("secret_removed", _Kind.secret),\n+  ("foo", _Kind.a),\n+  ("kabloozle_bar_baz", _Kind.b),',
        "{ role: 'admin', password: '<pw>' },\n{ role: 'landlord', password: '<pw>' },",
        "docker run -e RANDOM_ROOT_PASSWORD=1 --platform linux/arm64/v8 db",
        "maria@Marias-MacBook-Pro app % sudo ls\nPassword:\nmaria@Marias-MacBook-Pro app % sudo ls /var/db",
        f"id('Microsoft.Authorization/roleDefinitions', '{UUID}')",
        # The id of a secret is none.
        f'config = {{"db": "secret:{ID}"}}',
        f"secret://{UUID}/{ID}",
        f"This is the secret’s globally-unique identifier (a 20-character id, for example “{ID}”).",
        # Nor is a word that says what goes there.
        "--password=yourpassword",
        'DB_PASSWORD="shopdbpassword"',
    ],
)
def test_look_alikes_pass(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("CLICKUP_API_TOKEN", f"pk_{random_text(8, string.digits)}_{random_text(32).upper()}"),
        ("KLAVIYO_API_KEY", f"pk_{random_text(34, HEX)}"),
        ("COURIER_SECRET", f"pk_prod_{random_text(28).upper()}"),
        ("CLIENT_SECRET", f"ACME_SECRET_{random_text(64)}"),
        ("CURSOR_TOKEN", random_text(40)),
        ("ACME_SECRET", random_text(48, string.digits)),
        ("WEATHERLY_API_KEY", random_text(32, string.digits)),
        *(
            ("DB_PASSWORD", start + end)
            for start in ("Blake", "Sha", "Md5", "Public", "Env", "Tq7!zR123456789", "Secret")
            for end in ("!Rivers47", "_k8Zq3xWp")
        ),
    ],
    ids=lambda part: part[:8],
)
def test_a_strong_label_is_not_overruled_by_how_its_value_starts(label, value):
    assert found(f"{label}={value}") == found(f'{label}="{value}"') == [value]


@pytest.mark.parametrize(
    "text",
    [
        f"Client ID (non-secret): `{UUID}`",
        f"Client ID (not a secret): {UUID}",
        f"Vault (secrets): `{UUID}`",
        f"The API token is scoped to the project `shop`\n(`{UUID}`).",
        f"| `CF_API_TOKEN` | account | `{random_text(32, HEX)}` |",
        "Rotated 1Password `Zoo/kiosk/phone` from `+15550100123` → `+15550100147`.",
        "The field stays `type=password` (T-138-02), and no password is logged (MT5-03).",
        "Secrets for `DB_PASSWORD`, `VAPID_*` and `sb-*-auth-token`.",
        "1. Extend the case with RAW_PASSPHRASE — `f7a04bfd` (test)",
        "Image: `acme/identity-auth:phase48-d3b0e8932887`",
        'const STORAGE_KEY = "widget_state_v2";',
    ],
)
def test_an_id_near_a_word_for_a_secret_passes(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    [
        'jwt.encode(claims, SECRET_KEY, algorithm="HS256")',
        'curl -b "CF_Authorization=$TOKEN" \\\n  "https://api.tidepool.dev/api/orders/42"',
        'print("export PGPASSWORD="+shlex.quote(v["POSTGRES_PASSWORD"]))',
        "CRM_API_KEY=your_gohighlevel_api_key",
        "CRM_API_KEY=YOUR_GOHIGHLEVEL_VALUE",
        "CRM_API_KEY=gohighlevel_api_key",
        "--- PASS: 95%_of_requests_is_fast (0.00s)",
        "PASS: 95%_of_requests_is_fast",
        "| Wraps | ✅ PASS | ✅ PASS | S5-390.png |",
    ],
)
def test_code_placeholders_and_verdicts_pass(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Set `RELAY_USERNAME`, `RELAY_PASSWORD`, `POSTFIX_myhostname` and `TZ`.",
        "In `forgot_password` always-202 is the rule.",
        'It fails with secret "kong-proxy-tls" not found.',
        '```\nC --> U["bao operator unseal &lt;key&gt;"]\n```',
        "```\nbao login -method=oidc (browser opens)\n```",
        f"| dispatch authorization | `{random_text(64, HEX)}` |",
        f"It needs a token\nBaseline reviewed: `{random_text(40, HEX)}`",
        "env = {'PGPASSWORD': os.getenv('PGPASSWORD', '')}",
    ],
)
def test_the_names_and_digests_of_runbooks_pass(text):
    assert found(text) == []


IN_PASSING = "The API token stopped working, so we tried § instead."


@pytest.mark.parametrize(
    "value", [random_text(24), random_text(24, string.ascii_uppercase)], ids=["mixed", "capitals"]
)
def test_a_random_value_in_the_same_sentence_is_found_even_in_capitals(value):
    assert found(IN_PASSING.replace("§", value)) == [value]


@pytest.mark.parametrize(
    "word", ["Najbezwzgledniejszych", "SSH-Wspolrzednych-Kluczy", "PZPRWXZ-Wspolrzednych"]
)
def test_foreign_words_and_acronyms_in_the_same_sentence_pass(word):
    assert found(f"The password stopped working, so we asked {word} about it.") == []


@pytest.mark.parametrize("prefix", ["cus", "pi"])
def test_the_id_of_an_object_is_a_secret_only_under_a_strong_label(prefix):
    value = f"{prefix}_{random_text(24)}"
    assert found(IN_PASSING.replace("§", value)) == []
    assert found(f'MAPS_KEY="{value}"') == []
    assert found(f'API_TOKEN="{value}"') == [value]


@pytest.mark.parametrize("length", [16, 40])
def test_what_may_be_a_pgp_fingerprint_is_a_secret_only_in_a_quoted_assignment(length):
    value = random_text(length, HEX).upper()
    assert found(f"token: {value}") == []
    assert found(f'token="{value}"') == [value]


@pytest.mark.parametrize(
    "value",
    [
        f"orders/eu/{random_text(24)}",
        f"eu1-v2-{random_text(24)}",
        f"orders_{random_text(32, HEX)}",
        random_text(24, HEX),
        random_text(19),
    ],
    ids=["path", "scopes", "word and digest", "short digest", "short"],
)
def test_a_key_to_data_is_a_secret_only_under_a_strong_label(value):
    assert found(f'MAPS_KEY="{value}"') == []
    assert found(f'API_TOKEN="{value}"') == [value]


@pytest.mark.parametrize(
    "value",
    [random_text(20), f"{random_text(22)}==", random_text(32, HEX), f"a{UUID[1:9]}b{UUID[10:]}"],
    ids=["letters and digits", "base64", "hex", "UUID that starts like scopes"],
)
def test_one_long_string_is_a_secret_under_any_key(value):
    assert found(f'MAPS_KEY="{value}"') == [value]


def loosest_tie(value, expect):
    """Return the loosest tie at which the value is believed. Every firmer one must do too."""
    ties = [tie for tie in sorted(Tie) if is_real(value, expect, tie)]
    assert ties == sorted(Tie)[len(Tie) - len(ties) :]
    return ties[0] if ties else None


def cases(values_by_tie):
    return [(value, tie) for tie, values in values_by_tie.items() for value in values]


def joined(words, mark=""):
    return mark.join(words.split())


CHOSEN_PASSWORDS = {
    Tie.NEARBY: [
        *PASSWORDS,
        joined("Plum 47"),
        joined("walnut ! 47"),
        joined("Welcome 2026 !"),
        joined("plum anvil gecko7", "-"),
        joined("Waln0t Heron"),
        joined("Admin Walnut Heron 47"),
        joined("Walnüt Heron 47"),
        joined("Walnut £ Heron 47"),
        joined("Walnut \u200b Heron 47"),
        joined("Walnut \xad Heron 47"),
        joined("walnut vault ! 47", "-"),
    ],
    Tie.STATED: [
        joined("walnut 47"),
        joined("walnut ! heron"),
        joined("plum anvil gecko", "-"),
        joined("walnut heron plantains"),
        joined("Walnut Heron 2"),
        joined("Орешник 1987"),
        joined("Admin User Walnut Heron 47"),
        joined("admin walnut heron 47", "-"),
    ],
    Tie.LITERAL: [
        "kestrel",
        "739204",
        joined("Walnut Heron"),
        joined("Walnut Heron Orchard"),
        joined("walnut heron", "-"),
        joined("plum anvil gecko", "_"),
        joined("plum anvil gecko", " "),
        joined("plum anvil the gecko", " "),
        joined("Plum anvil gecko 47", " "),
        joined("walnut heron orchard"),
        joined("Walnut ; Heron 47"),
        joined("Postgres 2026"),
    ],
    None: [
        joined("Plum 7"),
        "Kestrel",
        "walnut heron",
        "plum the gecko",
        "Plum anvil gecko.",
        "plum anvil, gecko",
        "!#%&*+?~^!",
        joined("walnut password"),
        joined("Postgres 123"),
        joined("Welcome 123 !"),
        joined("P@ss w0rd"),
        joined("my secret db admin"),
        joined("admin x 47", "-"),
        joined("walnut vault 47", "-"),
        joined("admin walnut 47", "-"),
        joined("Admin User Walnut 47"),
        joined("self anvil gecko7", "."),
        joined("plum config gecko7", "."),
        joined("Walnüt Heron"),
        joined("Walnut → Heron 47"),
        joined("Walnut \x01 Heron 47"),
        joined("密码很长啊 2026"),
        joined("Орешник Heron ! 1 x"),
        "WalnutHeron47" * 12,
    ],
}


@pytest.mark.parametrize(("value", "tie"), cases(CHOSEN_PASSWORDS), ids=lambda part: ascii(part)[:30])
def test_the_less_a_value_looks_like_a_password_the_firmer_its_tie_must_be(value, tie):
    assert loosest_tie(value, Expect.PASSWORD) is tie


RANDOM_PASSWORDS = {
    Tie.NEARBY: [random_text(10), "xQzj-kwvb-pfgh-zxqwk", "K8ZQ3XWP7MR2VT9Q4JZX"],
    Tie.STATED: [
        "k8Zq3xWp7",
        "K8ZQ3XWP7MR2",
        "xQzJ-kWvB",
        "xqzjkwvbpfghzxqw",
        "k8Zq;3xWp",
        DIGEST,
        UUID,
    ],
    Tie.LITERAL: ["xqzjk-wvbpf", "xqzjkwvbpfghzxq", "xqzjk7;wvbpfg47"],
    None: ["k8Zq3xWp (7mR2)", "orchard/k8Zq3xWp7m", f"${{{OPAQUE}}}", f"sha256:{DIGEST}"],
}


@pytest.mark.parametrize(("value", "tie"), cases(RANDOM_PASSWORDS))
def test_a_random_password_that_could_be_a_name_or_an_id_needs_a_firmer_tie(value, tie):
    assert loosest_tie(value, Expect.PASSWORD) is tie


TOKENS = {
    Tie.NEARBY: [random_text(20), random_text(32, HEX), f"live-{DIGEST}", f"{OPAQUE[:12]}/{OPAQUE[12:]}=="],
    Tie.STATED: [
        random_text(10),
        random_text(19),
        random_text(31, HEX),
        random_text(24, HEX).upper(),
        random_text(32, string.digits),
        "01" + random_text(24).upper(),
        DIGEST,
        UUID,
    ],
    Tie.LITERAL: [f"deps-{DIGEST}", joined("walnut ! 47"), joined("Admin - Walnut ! 47")],
    None: [
        "k8Zq3xWp7",
        random_text(31, string.digits),
        f"{OPAQUE}123456789",
        joined("Walnut Heron 2"),
        joined("walnut 47"),
        joined("plum anvil gecko", " "),
        joined("Postgres 2026"),
        joined("Орешник 1987"),
    ],
}


@pytest.mark.parametrize(("value", "tie"), cases(TOKENS), ids=lambda part: ascii(part)[:30])
def test_a_token_is_believed_by_its_length_and_its_form(value, tie):
    assert loosest_tie(value, Expect.TOKEN) is tie


@pytest.mark.parametrize(
    ("value", "expect", "tie"),
    [
        (joined("Walnut Heron 47"), Expect.SECRET, Tie.STATED),
        (joined("walnut ! 47"), Expect.SECRET, Tie.STATED),
        (joined("walnut 47"), Expect.SECRET, Tie.LITERAL),
        (joined("Walnut - Heron 2"), Expect.SECRET, Tie.LITERAL),
        (joined("walnut - 47"), Expect.SECRET, None),
        ("kestrel", Expect.SECRET, None),
        (random_text(16), Expect.SESSION, Tie.STATED),
        (random_text(15), Expect.SESSION, None),
        (joined("Walnut ! Heron 47"), Expect.SESSION, None),
        ("01" + random_text(24).upper(), Expect.KEY, None),
        ("02" + random_text(24).upper(), Expect.KEY, Tie.NEARBY),
        ("7392", Expect.PIN, Tie.STATED),
        ("739204816395", Expect.PIN, Tie.STATED),
        *((value, Expect.PIN, None) for value in ("739", "7392048163957", "1234", "0000", "73a9")),
        (joined("walnut 47"), Expect.DOUBTFUL, Tie.STATED),
        (joined("Walnut Heron 47"), Expect.DOUBTFUL, Tie.NEARBY),
        (joined("walnut ! 47"), Expect.DOUBTFUL, Tie.NEARBY),
        (joined("Walnut Heron47", "_"), Expect.DOUBTFUL, Tie.NEARBY),
        ("k8Zq_3xWp_7mR2", Expect.DOUBTFUL, Tie.NEARBY),
        ("k8zq3xwp7mr2", Expect.DOUBTFUL, Tie.NEARBY),
        (joined("Walnut Heron 47", "_"), Expect.DOUBTFUL, None),
        (joined("Xqzjkwv Bpfghzx Qwkjzvb"), Expect.DOUBTFUL, None),
        (joined("plum anvil gecko 81", "-"), Expect.DOUBTFUL, None),
        (joined("postgres 2026"), Expect.DOUBTFUL, None),
    ],
)
def test_each_kind_of_secret_has_its_own_look(value, expect, tie):
    assert loosest_tie(value, expect) is tie


@pytest.mark.parametrize(
    ("plain", "expect", "tie"),
    [
        ("kestrel", Expect.PASSWORD, Tie.LITERAL),
        ("Plum47", Expect.TOKEN, Tie.NEARBY),
        ("ops:kestrel", Expect.TOKEN, Tie.LITERAL),
        ("admin:admin", Expect.PASSWORD, None),
        (f"{PASSWORDS[0]}:", Expect.TOKEN, Tie.NEARBY),
        ("plum anvil gecko", Expect.TOKEN, Tie.LITERAL),
        ("plum anvil gecko oak", Expect.PASSWORD, Tie.LITERAL),
        ("plum anvil gecko oak", Expect.TOKEN, None),
        ('{"user": "ana", "seed": 7392}', Expect.TOKEN, Tie.LITERAL),
        ('{"user": "ana", "seed": 7392}', Expect.KEY, None),
        ('{"user": "ana", "page": 7392}', Expect.TOKEN, None),
        (f"https://{PASSWORDS[1]}", Expect.PASSWORD, None),
        (OPAQUE, Expect.KEY, Tie.NEARBY),
        (f"{OPAQUE[:16]}!{OPAQUE[17:]}", Expect.KEY, Tie.LITERAL),
        (f"{OPAQUE[:16]}!{OPAQUE[18:]}", Expect.KEY, None),
        (f"{OPAQUE[:16]}:{OPAQUE[17:]}", Expect.KEY, None),
        (f"{OPAQUE}EXAMPLE", Expect.TOKEN, None),
        (PASSWORDS[0] * 3, Expect.KEY, None),
    ],
)
def test_an_encoded_value_is_judged_by_what_it_encodes(plain, expect, tie):
    assert loosest_tie(b64(plain), expect) is tie


@pytest.mark.parametrize(
    ("words", "is_stand_in"),
    [
        ("dein Passwort 47", True),
        ("Passwort Walnut 123", True),
        ("votre secret walnut!", True),
        ("avec secret walnut!", False),
        ("mein admin", True),
        ("Passwort Walnut 47", False),
        ("dein Walnut 47", False),
        ("dein walnut heron", False),
        ("avec walnut secret 47", False),
    ],
)
def test_a_value_that_would_be_a_stand_in_in_english_is_one(words, is_stand_in):
    assert is_real(joined(words, "_"), Expect.PASSWORD, Tie.LITERAL) is not is_stand_in


def test_a_symbol_counts_neither_as_a_sigil_nor_as_the_mark_of_a_question():
    assert list(filter(has_symbol, ["a!b", "ab!", "a?b", "$ab", "ab?", "a-b"])) == ["a!b", "ab!", "a?b"]


def test_the_numbers_of_a_versioned_name_are_versions_or_sizes():
    versioned = ["Web3Auth", "Chacha256", "Pixel8Pro2"]
    others = ["Walnut", "Walnut47", "Walnut2!", "Waln0t", "k8Zq3Xw9Pz", "plum-anvil-gecko7"]
    assert list(filter(is_versioned_name, versioned + others)) == versioned


def test_a_commit_is_forty_hex_digits():
    assert list(filter(is_commit, [DIGEST, DIGEST[1:], random_text(40)])) == [DIGEST]
