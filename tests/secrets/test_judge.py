"""What stands near a word for a secret in real notes, and is something else."""

import string

import pytest

from .made_up import HEX, UUID, found, random_text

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


@pytest.mark.parametrize("word", ["Najbezwzgledniejszych", "SSH-Wspolrzednych-Kluczy"])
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
