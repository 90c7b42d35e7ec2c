import pytest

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
