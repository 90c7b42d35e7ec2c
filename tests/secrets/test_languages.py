import pytest

from learning_hooks.secrets.languages import list_spellings, translate, translate_name

from .made_up import HEX, OPAQUE, PASSWORDS, UUID, assert_finds_only_real_values, found, random_text

HEX_KEY = random_text(32, HEX)


@pytest.mark.parametrize(
    "template",
    [
        "数据库密码是§，不要外传。",
        "测试环境的密码已改为 `§`。",
        "- 密码：§",
        "**管理员密码**：§",
        "密码（预发）：§",
        "账号 admin，密码 §",
        "账号密码：admin / §",
        "默认口令为“§”。",
        "密碼是「§」",
        "线上的password是§。",
        "密码如下：\n\n```\n§\n```\n",
        "| 环境 | 用户名 | 密码 |\n|---|---|---|\n| 测试 | ops | § |\n",
        "| 项目 | 值 |\n|---|---|\n| 数据库密码 | `§` |\n",
        "ステージングのパスワードは§です。",
        "パスワードを「§」に変更した。",
        "管理者パスワードは現在 § になっている。",
        "- パスワード: §",
        "§がパスワードです。",
        "| 環境 | パスワード |\n|---|---|\n| 本番 | § |\n",
        "스테이징 비밀번호는 §입니다.",
        "비밀번호를 `§`(으)로 변경했다.",
        "DB 암호: §",
        "| 계정 | 비밀번호 |\n|---|---|\n| ops | § |\n",
        "Le mot de passe de la base est §.",
        "Mot de passe\xa0: §",
        "Mot de passe admin : §",
        "Le mot de passe est «\xa0§\xa0».",
        "Le mot de passe a été changé en §.",
        "Identifiants : admin / §",
        "MOT_DE_PASSE=§",
        "| Compte | Mot de passe |\n|---|---|\n| ops | § |\n",
        "Das Passwort für die Datenbank lautet §.",
        "Das Datenbankpasswort wurde auf „§“ gesetzt.",
        "DB-Passwort: §",
        "Zugangsdaten: admin / §",
        "| Benutzer | Kennwort |\n|---|---|\n| ops | § |\n",
        "La contraseña del servidor de pruebas es §.",
        "Cambiamos la contraseña a `§`.",
        "Contrasena: §",
        "§ es la contraseña.",
        "usuario;contraseña\nops;§\n",
        "- Senha: §",
        "A senha do banco de homologação é §.",
        "A senha foi alterada para §.",
        "SENHA_BANCO=§",
        "| Ambiente | Senha do banco |\n|---|---|\n| dev | § |\n",
        "Пароль от базы — §.",
        "Пароль: §",
        "Сменили пароль на §.",
        "Вход с паролем `§`.",
        "Логин/пароль: admin / §",
        "| Стенд | Пароль |\n|---|---|\n| тест | § |\n",
    ],
)
def test_password(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize(
    "template",
    [
        "线上的token是§，过期了找我要。",
        "地图服务的 API 密钥是 `§`。",
        "访问令牌：§",
        "高德的API Key为§",
        "APIキーは§です。",
        "アクセストークン：§",
        "地図サービスの API キー（本番）は `§`。",
        "API 키는 §입니다.",
        "배포용 토큰: §",
        "La clé API du service de cartes est §.",
        "Clé d'API : §",
        "Le jeton d'accès est `§`.",
        "Der API-Schlüssel für den Kartendienst ist `§`.",
        "Das Zugriffstoken lautet §.",
        "La clave de API de pagos es §.",
        "El token de staging es §.",
        "A chave da API é §.",
        "O token de acesso é §.",
        "API-ключ для карт: §",
        "Ключ API — `§`.",
        "Токен бота: §",
        "| Servicio | Token de acceso |\n|---|---|\n| mapas | § |\n",
        "| 服务 | API 密钥 |\n|---|---|\n| 地图 | § |\n",
        "| Сервис | API-ключ |\n|---|---|\n| карты | § |\n",
    ],
)
def test_token(template):
    assert_finds_only_real_values(template, [OPAQUE, HEX_KEY])


@pytest.mark.parametrize(
    "template", ["Le mot de passe est « § ».", "Das Passwort ist „§“.", "С паролем «§»."]
)
@pytest.mark.parametrize("word", ["walnut", "Орешник", "châtaigne"])
def test_a_word_and_a_year_in_quotes(template, word):
    assert found(template.replace("§", f"{word}1987")) == [f"{word}1987"]


@pytest.mark.parametrize("template", ["パスは § です。", "La clave es §."])
def test_a_word_with_other_senses_needs_a_convincing_password(template):
    assert_finds_only_real_values(template, PASSWORDS[:2])
    assert found(template.replace("§", "src/shop2")) == []


@pytest.mark.parametrize(
    "text",
    [
        *(
            f'DB_PASSWORD="{value}"'
            for value in (
                "votre_mot_de_passe",
                "DeinPasswort",
                "sua_senha",
                "tu_contraseña_aquí",
                "ваш_пароль",
                "你的密码",
                "ここにパスワード",
                "비밀번호_입력",
                "cambiame",
                "bitte_aendern",
                "changez-moi",
            )
        ),
        'API_KEY="sua_chave_aqui"',
        '"password": "Palavra-passe"',
        '"password": "mot de passe trop court"',
        '"password": "obligatoire"',
        "密码使用 PBKDF2-SHA256 加密后保存。",
        "密码保存在 1Password 的 Staging-DB2 里。",
        "密码长度至少为 12 位。",
        "密码是用 Argon2id 算的。",
        f"密码哈希是 {HEX_KEY}。",
        f"缓存键是 {HEX_KEY}。",
        f"分页令牌是 {OPAQUE}。",
        f"token 过期的问题在提交 {random_text(40, HEX)} 里修复了。",
        "パスワードは AWS Secrets Manager の prod/db2 にある。",
        "パスワードはBase64でエンコードしない。",
        f"公開鍵は {OPAQUE} です。",
        f"キャッシュキーは {OPAQUE} です。",
        f"トークンの期限切れはリクエストID {UUID} で確認できる。",
        "비밀번호는 Vault의 secret/db2에 있다.",
        "비밀번호는 2026-03-04에 변경했다.",
        f"공개 키는 {OPAQUE}입니다.",
        f"Le hash du mot de passe est {HEX_KEY}.",
        f"La clé publique est {OPAQUE}.",
        "Le mot de passe est dans Bitwarden, dossier Infra2026.",
        "Das Passwort wird mit PBKDF2-HMAC-SHA512 gehasht.",
        "Die Passwort-Richtlinie ist NIST-800-63B.",
        "Das Passwort ist entgegenzunehmen und weiterzuverarbeiten.",
        "Das Passwort steht in KeePassXC unter Staging2026.",
        f"La clave primaria es {UUID}.",
        f"La clave de idempotencia es {UUID}.",
        "La contraseña se rotó el 2026-01-04, ver OPS-1423.",
        "A senha fica no cofre, em prod/banco2.",
        "A senha expira em 90 dias no Windows11.",
        f"Хеш пароля: {HEX_KEY}",
        f"Ключ кэша: {OPAQUE}",
        "Пароль хранится в Vault, спросите у @ivan_p2.",
        "| Поле | Тип |\n|---|---|\n| Пароль | varchar(255) |\n",
    ],
)
def test_look_alikes_pass(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("words", "english"),
    [
        ("Le mot de passe est", "the password is"),
        ("code d’accès：", "password :"),
        ("паролями", "password"),
        ("парольчики", "парольчики"),
        ("Zugriffstoken", "access token"),
        ("Datenbankpasswort", "datenbank password"),
        ("token", "token"),
        ("contrasena", "password"),
        ("cle", "cle"),
        ("密码学", "cryptography"),
        ("库密码是啊", "库 password is 啊"),
        ("数据密码", "数据 password"),
        ("フィンガープリント", "fingerprint"),
    ],
)
def test_listed_words_are_put_into_english_and_others_stay(words, english):
    assert translate(words).split() == english.split()


@pytest.mark.parametrize(
    ("name", "english"),
    [("DeinPasswort2", "your password"), ("MOT_DE_PASSE", "password"), ("palavra-passe-db", "password db")],
)
def test_a_name_is_split_into_words_before_it_is_translated(name, english):
    assert translate_name(name).split() == english.split()


def test_a_word_of_some_length_is_also_spelt_without_its_accents():
    assert {"clé", "cle", "clés", "cles"} & set(list_spellings("key")) == {"clé", "clés", "cles"}
