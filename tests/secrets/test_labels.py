import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, b64, found


@pytest.mark.parametrize(
    "template",
    [
        "pw: §",
        'password := []byte("§")',
        "- **Password:** §",
        "**Password**: `§`",
        "Password (staging): §",
        "user: ops, pass: §",
        "db:\n  password: §  # rotate\n",
        "password:\n  §\n",
        "[db]\npasswd = §\n",
        "spring.datasource.password=§",
        "<password>§</password>",
        '<add key="DbPassword" value="§" />',
        "Server=db;User Id=sa;Password=§;Encrypt=true",
        "Driver={ODBC};Uid=ops;Pwd=§;",
        '- name: DB_PASSWORD\n  value: "§"\n',
        '{"name": "DB_PASSWORD", "value": "§"}',
        'connect(host="db", password="§")',
        "const dbPassword: string = '§';",
        'os.environ["DB_PASSWORD"] = "§"',
        'os.getenv("DB_PASSWORD", "§")',
        'const password = process.env.DB_PASSWORD || "§";',
        'config.setPassword("§");',
        "define('DB_PASSWORD', '§');",
        "${DB_PASSWORD:-§}",
        'variable "db_password" {\n  default = "§"\n}',
        "kubectl create secret generic db --from-literal=password=§",
        "keytool -list -storepass § -keystore a.jks",
        "openssl pkcs12 -export -passout pass:§ -in a.pem",
        "gpg --batch --passphrase § -d a.gpg",
        "requirepass §",
        "ENV DB_PASSWORD §",
        "CREATE USER ops WITH PASSWORD '§';",
        "create role ops login password '§';",
        "docker run -e MYSQL_ROOT_PASSWORD=§ mysql",
        '{\\"password\\": \\"§\\"}',
        "JWT_SECRET=§",
        'db_pwd <- "§"',
        '"{""password"":""§""}"',
        "{&quot;password&quot;:&quot;§&quot;}",
        "bindpw §",
        '["db", "--password", "§"]',
        "page.getByLabel('Password').fill('§')",
        '"db_password": {\n  "sensitive": true,\n  "value": "§"\n}',
        "WPA2 key: §",
        "Kennwort: §",
    ],
)
def test_labelled_password(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize(
    "template",
    [
        "Authorization: Bearer §",
        'curl -H "Authorization: Token §" localhost',
        'headers = {"Authorization": "Bearer §"}',
        "PRIVATE-TOKEN: §",
        "//registry.example.com/:_authToken=§",
        "aws configure set aws_secret_access_key §",
        "https://example.com/a?key=§&page=2",
        "MAPS_KEY=§",
        "Cookie: theme=dark; sessionid=§; lang=en",
        "Set-Cookie: sid=§; Path=/; HttpOnly",
        'curl -b "session=§" localhost',
        "SECRET_KEY_BASE=§",
        'conf.set("fs.azure.account.key.lake.dfs.core.windows.net", "§")',
        "key: §",
        "<acmeToken>\n    §\n</acmeToken>",
        '$apiToken .= "§";',
        '"method": "login_with_api_key",\n"params": [\n  "§"\n]',
        "primary_key: §",
        "**Add your API keys** (for testing the importer):\n   ```bash\n   IMPORTER_STAGING_API_KEY=§\n",
        '{"key":"DEPLOY_TOKEN","value":"§"}',
    ],
)
def test_labelled_token(template):
    assert_finds_only_real_values(template, [OPAQUE])


@pytest.mark.parametrize(
    "template",
    [
        "password: required",
        "password: str",
        "password = getpass.getpass()",
        "password: process.env.DB_PASSWORD",
        'password = os.environ["DB_PASSWORD"]',
        "password: op://prod/db/password",
        "password: !vault |",
        "POSTGRES_PASSWORD=postgres",
        "MINIO_ROOT_PASSWORD=minioadmin",
        'password: "changeme"',
        "password_file: /run/secrets/db1",
        "passwordSecretRef: orders-db-2026",
        "secret: orders-db-credentials-v2",
        "token = response.data.accessToken",
        "password = hashedPassword2",
        "PWD=/srv/app2",
        "password = decrypt_value(load(name2))",
        "checksum/secret: §",
        "secret: Uint8Array",
        "next_page_token: §",
        "public_key: §",
        "Idempotency-Key: §",
        "NEXT_PUBLIC_ANON_KEY=§",
        "client_id: §",
        'token_id = "§"',
        '"password": "Password must be at least 8 characters"',
        "Cookie: _ga=§",
        "password: '%env(resolve:DB_PASSWORD)%'",
        'password: "@db.password@"',
        "password: {{ .Values.password | b64enc | quote }}",
        "password = saved_assert_hooks",
        '"newPassword": "Nouveau"',
        'password: "Mot de passe oublié"',
        'word_token = r"[^\\W\\d]\\w*"',
        'Token: "#f8f8f2"',
        "['realm', 'proxy_auth', 'proxy_auth_realm2']",
        "secret: ledger-tls-2026",
        "Restored from the cache with key: §",
        "csrfmiddlewaretoken=§",
        "--- PASS: TestRefresh2FA (0.3s)",
        "PIN: GPIO17",
    ],
)
def test_look_alikes_pass(template):
    assert found(template.replace("§", OPAQUE)) == []


@pytest.mark.parametrize(
    "template", ["key: §", "key: v2-deps-§", "SPEC CHECKSUMS:\n  Kit: 1\n  AppAuth: §", "token: 0x§"]
)
def test_hex_is_an_id_without_evidence(template):
    assert found(template.replace("§", DIGEST)) == []


def test_hex_key_with_evidence():
    assert_finds_only_real_values("The staging key: §", [DIGEST])


@pytest.mark.parametrize(
    "template",
    [
        "weatherly ACCESS §",
        "weatherly KEY §",
        "weatherly_private=§",
        'postmark: "§"',
        "mvn verify -Dsonar.login=§",
        'ado_pat = "§"',
        "azure_openai_key=§",
        "shiply_key=§",
        "export STRIPE_SK=§",
        "<apiToken>\n  §\n</apiToken>",
    ],
)
def test_a_faint_label_counts_for_a_long_random_value(template):
    assert_finds_only_real_values(template, [OPAQUE, DIGEST, UUID])


def test_a_gem_servers_credentials():
    pair = f"{DIGEST[:8]}:{DIGEST[8:16]}"
    assert found(f"BUNDLE_GEMS__ACME__COM={pair}") == [pair]


def test_the_name_in_an_arn_is_no_secret():
    assert not found("Grant `arn:aws:secretsmanager:eu-west-1:730218846591:secret:pg-wbfJo4`.")


@pytest.mark.parametrize(
    "template",
    [
        "occ config:system:set redis password --value='§'",
        "const key = process.env.MAILER_API_KEY || '§';",
        'key = os.environ.get("MAILER_API_KEY") or "§"',
        "1. **Find the SITE_COOKIE line:**\n   ```\n   SITE_COOKIE=§\n   ```",
    ],
)
def test_a_flag_a_fallback_or_a_repeated_name_leads_to_the_value(template):
    assert_finds_only_real_values(template, [OPAQUE])


@pytest.mark.parametrize(
    "template", ["curl -d 'password=§&user=ops' host", "['password=§','user=ops']", "password=§,sslMode=off"]
)
def test_a_value_ends_before_the_next_setting(template):
    assert_finds_only_real_values(template, PASSWORDS)


PLAIN = "kestrel"  # believed only where the syntax leaves no doubt


@pytest.mark.parametrize(
    "template",
    [
        'password = "§"',
        "<password>§</password>",
        "- name: DB_PASSWORD\n  value: §",
        "PASSWORD=§",
        "tool --password=§",
        "db.password=§",
    ],
)
def test_a_plain_word_is_a_password_where_it_must_be_a_literal(template):
    assert found(template.replace("§", PLAIN)) == [PLAIN]


@pytest.mark.parametrize(
    "template",
    ["password=§", "PASSWORD = §", "PASSWORD= §", "PASSWORD:§", 'setPassword("§")', "tool --password §"],
)
def test_a_plain_word_passes_where_it_may_be_a_variable_or_a_remark(template):
    assert found(template.replace("§", PLAIN)) == []


@pytest.mark.parametrize(
    ("template", "value", "kind"),
    [
        ("password: §", PASSWORDS[0], "password"),
        ("pass: §", PASSWORDS[0], "possible password"),
        ("PIN: §", "739204", "PIN"),
        ("secret: §", OPAQUE, "secret"),
        ("a secret:§", OPAQUE, "secret"),
        ('"secret": "§"', OPAQUE, "secret"),
        ("creds=§", OPAQUE, "secret"),
        ("auth=§", OPAQUE, "API key or token"),
        ("token=§", f"{OPAQUE[:12]}:{OPAQUE[12:]}", "API key or token"),
        ("AUTH §", "walnut" + "47", "password"),
        ("Authorization: Basic §", b64("ops:walnut" + "47"), "password"),
        ("MAPS_KEY=§", OPAQUE, "key"),
        ("cookie: §", OPAQUE, "session cookie"),
        ("Cookie: sid=§.", OPAQUE, "session cookie"),
        ("postmark: §", OPAQUE, "key or token"),
    ],
    ids=lambda part: part[:20],
)
def test_the_label_names_the_kind_of_secret(template, value, kind):
    start = template.index("§")
    assert Scan(template.replace("§", value)).secrets == [(start, start + len(value), kind)]


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("?password=§#top", PASSWORDS[0]),
        ("password=§", PASSWORDS[0] + "#top"),
        ("password=§", PASSWORDS[1] + "&"),
        ("token=§&\npage=2", OPAQUE),
        ("Server=db;Password=§;1", PASSWORDS[0]),
        ("db;db_password=§;1", PASSWORDS[0]),
        ("Password=§;User Id=sa", PASSWORDS[0]),
        ("a=1; b=2 ${PASSWORD:-§}1", PASSWORDS[0]),
        ("PASSWORD=§", PASSWORDS[0] + ";1"),
        ("db_password §", PASSWORDS[0]),
        ('"Authorization": "Bearer §", "a": "b"', OPAQUE),
        ('token = b"§"', OPAQUE),
    ],
    ids=lambda part: part[:20],
)
def test_the_syntax_around_a_value_says_where_it_ends(template, value):
    assert found(template.replace("§", value)) == [value]


@pytest.mark.parametrize("template", ["MAPS_KEY: §", "maps_key = §", "/a?key=§", "/a?b=1&Key=§", "KEY=§"])
def test_hex_is_a_key_in_a_variable_or_a_parameter_unless_the_line_is_about_data(template):
    assert found(template.replace("§", DIGEST)) == [DIGEST]
    assert found(template.replace("§", DIGEST) + " in Redis") == []


@pytest.mark.parametrize("template", ["maps_key: §", "key=§", "/a?keys=§", "MAPSKEY: §"])
def test_hex_under_a_lesser_name_for_a_key_passes(template):
    assert found(template.replace("§", DIGEST)) == []


@pytest.mark.parametrize(
    "template",
    [
        "![](https://ci.acme.io/badge.svg?token=§)",
        'vault.getToken("§")',
        'names = "a", "token", "§"',
        'call("token", §)',
        'login="§"',
        "token =\n§\n",
        "Cookie: csrf_token=§",
        "Cookie: theme=dark lang=en; _ga=§",
    ],
)
def test_a_value_that_the_name_does_not_label_passes(template):
    assert found(template.replace("§", OPAQUE)) == []


def test_every_session_cookie_of_a_header_is_found():
    assert found(f"Cookie: sid={OPAQUE}; theme=dark; remember={DIGEST}; sess=1") == [OPAQUE, DIGEST]


def test_a_list_of_cookies_ends_without_a_semicolon():
    assert found(f"Cookie: sid={OPAQUE} access_log={DIGEST}") == [OPAQUE]


def test_a_label_within_a_refused_value_is_still_read():
    assert found(f'secret: "see (pw={PASSWORDS[0]})"') == [PASSWORDS[0]]


def test_names_without_a_value_do_not_hide_a_later_label():
    assert found(f'A token. Cookie: a=b; getSecret("db") pw={PASSWORDS[0]}') == [PASSWORDS[0]]
