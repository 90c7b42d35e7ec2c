import pytest

from .made_up import OPAQUE, PASSWORDS, assert_finds_only_real_values, found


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
