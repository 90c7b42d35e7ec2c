import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, OPAQUE, PASSWORDS, assert_finds_only_real_values, found


@pytest.mark.parametrize(
    "template",
    [
        "| Env | Password |\n|---|---|\n| dev | none |\n| staging | `§` |\n",
        "| Field | Value |\n|---|---|\n| User | ops |\n| **Password** | § |\n",
        "|Name|Value|\n|-|-|\n|`DB_PASSWORD`|§|\n",
        "Env | Password\n--- | ---\nstaging | §\n",
        "| Env | Login |\n|---|---|\n| staging | ops / § |\n",
        "| Device | User / password |\n|---|---|\n| switch | ops / § |\n",
        " name | password | active\n------+----------+-------\n ops | § | t\n",
        "host,user,password\ndb,ops,§\n",
        "host;password;user\ndb;§;ops\n",
        "USER   PASSWORD   ROLE\nops    §   admin\n",
    ],
)
def test_password_in_a_table(template):
    assert_finds_only_real_values(template, PASSWORDS)


def test_a_variables_value_after_its_description():
    row = "| `MAPS_API_KEY` | For the tile server | § |\n"
    assert_finds_only_real_values(row, [OPAQUE, DIGEST, f"{OPAQUE[:10]}/{OPAQUE[10:]}="])


@pytest.mark.parametrize(
    "template",
    [
        "| Password | Rotated |\n|---|---|\n| in the vault | 2026-01-04 |\n",
        "| Secret | Owner |\n|---|---|\n| orders-db-2026 | platform |\n",
        "| Request | Tokens |\n|---|---|\n| § | 120000 |\n",
    ],
)
def test_look_alikes_pass(template):
    assert found(template.replace("§", OPAQUE)) == []


# The second is believed only where a cell holds nothing else and is surely the named one.
LADDER = [PASSWORDS[1], "walnut" + "47"]
HEAD = "| Env | Password |\n|---|---|\n"


@pytest.mark.parametrize(
    ("template", "believed"),
    [
        (HEAD + "| dev | § |", 2),
        (HEAD + "| dev | § (old) |", 2),
        (HEAD + "| dev | - |\n| qa | § | more |", 2),
        ("> | Env | Password (old) |\n> |---|---|\n> | dev | § |", 2),
        ("| Password for staging | § |", 2),
        ("| Note \\| more | Password |\n|---|---|\n| a \\| b | § |", 2),
        ("| Token | none | Password | § |", 2),
        ("| Login | ops / § |", 2),
        ("host\tpassword\ndb\t§", 2),
        ('"host","password"\n"db","§"', 2),
        ("host,password,role\ndb,§,2", 2),
        ("host,password\ndb,a,b\ndb,§", 2),
        ("Some words, password too.\n\n| a | b | token policy |\n\nhost,password\ndb,§", 2),
        (HEAD + "| dev | § until May |", 1),
        ("| Password | The old one | § |", 1),
        ("| Login | ops/§ |", 1),
        ("| Password | The old one | Ana | § |", 0),
        ("| Password | stored in | § |", 0),
        ("| § | Password |", 0),
        (HEAD + "| § | none |", 0),
        (HEAD + "| dev | none |\n\n| qa | § |", 0),
        (HEAD + "| Env | Owner |\n|---|---|\n| qa | § |", 0),
        ("| Env | Password |\n| qa | § |", 0),
        ("host,password\ndb,§,more", 0),
        ("host,password\ndb,none\ntoken,owner\nnone,§", 0),
        ("| Who last asked us for a password | § |", 0),
        ("| Who last changed the root password | § |", 0),
        ("| ${password} | § |", 0),
    ],
)
def test_its_place_in_a_table_says_how_much_a_value_must_look_like_a_password(template, believed):
    assert [value for value in LADDER if found(template.replace("§", value)) == [value]] == LADDER[:believed]


def test_every_row_and_every_named_column_is_read():
    first, second = PASSWORDS[:2]
    text = f"| Password | Token |\n|---|---|\n| {first} | {OPAQUE} |\n| {second} | none |"
    assert [(text[start:end], kind) for start, end, kind in Scan(text).secrets] == [
        (first, "password"),
        (OPAQUE, "API key or token"),
        (second, "password"),
    ]


@pytest.mark.parametrize(
    ("template", "value", "kind"),
    [
        ("| PIN | § |", "7392", "PIN"),
        ("|PIN|§|", "7392", "PIN"),
        ("| Credentials | § |", OPAQUE, "secret"),
        ("| Key | § |", OPAQUE, "key"),
        ("| MAPS_TOKEN | Tiles | Ana | § |", DIGEST, "API key or token"),
        ("| Clave | § |", PASSWORDS[0], "possible password"),
    ],
    ids=lambda part: part[:20],
)
def test_the_named_cell_gives_the_kind_of_secret(template, value, kind):
    start = template.index("§")
    assert Scan(template.replace("§", value)).secrets == [(start, start + len(value), kind)]


@pytest.mark.parametrize(
    "template",
    [
        "| Key | § |",
        "| maps_token | Tiles | § |",
        "| TOKEN | Tiles | § |",
        "| MAPS_TOKEN | Tiles | § (old) |",
        "| MAPS_TOKEN | Tiles | Ana | May | 2026 | § |",
    ],
)
def test_hex_that_may_be_a_commit_passes_unless_a_variable_names_it(template):
    assert found(template.replace("§", DIGEST)) == []
