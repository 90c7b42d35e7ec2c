import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, found


@pytest.mark.parametrize(
    "template",
    [
        "mysql -u ops -p§ shop",
        "mysqldump \\\n  -u ops \\\n  -p'§' shop",
        "redis-cli -h cache -a § ping",
        "docker login -u ops -p § example.com",
        "mongosh -u ops -p §",
        "sqlcmd -S db -U sa -P '§'",
        "ldapsearch -x -D cn=ops -w §",
        "curl -sSu ops:§ localhost",
        "htpasswd -bc .htpasswd ops §",
        "htpasswd -nbB ops §",
        "rabbitmqctl add_user ops §",
        "smbclient //files/a -U ops%§",
        'gh secret set DEPLOY --body "§"',
        "echo § | docker login -u ops --password-stdin",
        "echo 'ops:§' | chpasswd",
        "CREATE USER ops IDENTIFIED BY '§';",
        "db.example.net:5432:app:ops:§",
        "machine example.net login ops password §",
        "zip -P § a.zip a",
        "curl -X POST https://api.example.net/token \\\n-u deploy:§",
        "curl --user  'deploy:§' https://api.example.net",
        "psexec \\\\build7 -u Administrator -p § cmd",
        "beeline -n ops -p §",
        "security unlock-keychain -p '§' build.keychain",
        "signtool sign /f a.pfx /p § a.exe",
        "schtasks /create /tn a /ru ops /rp §",
        "net use Z: \\\\files\\a /user:ops § /persistent:yes",
        "net use Z: \\\\files\\a § /user:ops",
        "net user ops § /add",
        "snmp-server community § RW",
        "tacacs server a\n key 0 §\n",
        "lftp -u ops,§ example.com",
        "expdp ops/§@db",
        "echo § | kinit ops",
        "sudo -S true <<< '§'",
        "unzip -P § a.zip",
        "jwt.sign({ sub: id }, '§')",
        "createHmac('sha256', '§')",
    ],
)
def test_password_in_a_command(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize(
    "template",
    [
        "mysql -u ops -p shop2026",
        "docker login example.com && docker run -p 8080:80 web",
        "docker run -p 27017:27017 mongo",
        "mkdir -p Build2026 && unzip a.zip",
        "cat key.txt | docker login --password-stdin",
        "The row is identified by Order42.",
        "ssh -l ops -p 2222 host",
        "journalctl -u nginx -p warning",
        "kubectl logs -n shop -p web-7d4b9c6f5-x2kqz",
    ],
)
def test_look_alikes_pass(template):
    assert found(template.replace("§", OPAQUE)) == []


def test_token_given_to_login():
    assert_finds_only_real_values("tracker login §", [OPAQUE])


def test_key_in_the_users_place():
    assert_finds_only_real_values('curl -u "§:" https://api.example.net', [OPAQUE])


def test_a_numbered_word_counts_only_where_a_password_must_stand():
    word = "Postgres" + "2026"
    assert found(f"mysql -p{word} shop") == [word]
    assert found(f"The password is {word}.") == []


@pytest.mark.parametrize(
    "text",
    [
        'gh secret set DB_USERNAME --body "reporter"',
        'gh secret set SSH_HOST -b "Bastion01"',
        f"gh secret set AZURE_CLIENT_ID --body {UUID}",
        'echo "orders-rag-documents" | wrangler secret put BUCKET',
        "aws ssm put-parameter --name /app/db_user --type SecureString --value reporter",
        'aws secretsmanager create-secret --name warehouse --secret-string "frankfurt"',
    ],
)
def test_a_harmless_value_may_be_put_in_a_secret_store(text):
    assert found(f"```sh\n{text}\n```") == []


def test_a_plain_word_is_a_secret_if_it_is_stored_as_one():
    assert found('gh secret set DB_PASSWORD -b "kestrel"') == ["kestrel"]


@pytest.mark.parametrize(
    "text", ["The 401s may be web vault login attempts or probes.", "Vault login failures spiked."]
)
def test_prose_is_not_read_as_a_command(text):
    assert found(text) == []


@pytest.mark.parametrize("template", ["Run `§` first.", "```\n§\n```"])
def test_a_plain_word_is_an_argument_in_code(template):
    assert found(template.replace("§", "rabbitmqctl add_user ops kestrel")) == ["kestrel"]


@pytest.mark.parametrize("rest", ['\\\n  "https://api.example.net/orders/42"', '"orders2026"'])
def test_a_password_ends_at_its_closing_quote(rest):
    assert_finds_only_real_values(f'curl -u "ops:§" {rest}', PASSWORDS)


PLAIN = "kestrel"  # believed only where a password must stand
WEAK = "walnut" + "47"  # believed where it is stated, but not in passing


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("mysql -p§", PLAIN),
        ("First line\n/usr/bin/mysql -p§", PLAIN),
        ("# .pgpass\nlogin first\n\ndb:6432:app:ops:§\n\nlogin later", PLAIN),
        ("rabbitmqctl add_user ops §", WEAK),
        ("tool -u ops -p §", WEAK),
        ("ngrok authtoken §", WEAK),
        ("radius-server key 7 §", WEAK),
        ("sqlplus ops/§@db", WEAK),
        ("mysql -h db && mysql -p§", PLAIN),
        ("login first; docker login -p §", PLAIN),
        ("gh secret set DEPLOY -b §", PASSWORDS[0]),
        ("echo § | gcloud secrets create --data-file=- db", PASSWORDS[0]),
        ("aws secretsmanager create-secret --name app/db_password --secret-string §", PLAIN),
    ],
)
def test_a_finding_in_a_command_is_exactly_its_password(template, value):
    start = template.index("§")
    assert Scan(template.replace("§", value)).secrets == [
        (start, start + len(value), "password in a command")
    ]


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("notmysql -p§", PASSWORDS[0]),
        ("a.mysql -p§", PASSWORDS[0]),
        ("mysql -p§", "33060:3306"),
        ("mysql -u ops -p §", PASSWORDS[0]),
        ("tool -u ops -p §", PLAIN),
        ("login first\n\ndb:6432:app:ops:§", PLAIN),
        ("rabbitmqctl add_user ops §", PLAIN),
        ("gh secret set DEPLOY -b §", WEAK),
        ("gh secret set DB_USER -b §", PASSWORDS[0]),
        ("gh secret set TENANT_ID -b §", PASSWORDS[0]),
    ],
)
def test_an_argument_that_is_not_surely_a_password_passes(template, value):
    assert found(template.replace("§", value)) == []


def test_each_use_of_a_tool_on_a_line_has_its_own_password():
    first, second = PASSWORDS[:2]
    assert found(f"mysql -p{first} a, then mysql -p{second} b") == [first, second]
