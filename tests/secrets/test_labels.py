import pytest

from .made_up import DIGEST, OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, found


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
