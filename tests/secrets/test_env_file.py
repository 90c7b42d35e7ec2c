import pytest

from learning_hooks.secrets.env_file import find_env_secrets, variable_at

from .made_up import TOKEN

NAME_LIKE = "_".join(["plum", "anvil", "gecko"])
DOTTED = ".".join(["plum", "anvil", "gecko"])


@pytest.mark.parametrize("value", [NAME_LIKE, DOTTED])
@pytest.mark.parametrize(
    "line", ["APP_SECRET=§", "export APP_TOKEN = '§'  # ours", "# app.secret: §", 'APP_TOKEN="§"\r']
)
def test_what_prose_would_take_for_a_name_is_a_secret_here(line, value):
    text = f"PORT=80\n\n{line}\nMODE=a\n"
    start = text.index("§")
    assert find_env_secrets(text.replace("§", value)) == [(start, start + len(value))]


@pytest.mark.parametrize(
    "line",
    [f"APP_NAME={NAME_LIKE}", f"SECRET_NAME={NAME_LIKE}", "APP_SECRET=changeme", "APP_SECRET=", "words"],
)
def test_other_settings_and_defaults_pass(line):
    assert find_env_secrets(line) == []


def test_each_secret_is_listed_once_and_in_order():
    text = f"A_SECRET={NAME_LIKE}\nB={TOKEN}\nC_TOKEN={TOKEN}\n"
    assert [text[start:end] for start, end in find_env_secrets(text)] == [NAME_LIKE, TOKEN, TOKEN]


@pytest.mark.parametrize(
    ("lead", "name"),
    [
        ("FIRST=", "FIRST"),
        ("A=1\nSECOND=", "SECOND"),
        ("\nexport URL='db://ops:", "URL"),
        ("A=1\nsome words ", ""),
        pytest.param("A=" + "x" * 5000, "", id="far into a huge line"),
    ],
)
def test_a_value_belongs_to_the_variable_on_its_line(lead, name):
    assert variable_at(f"{lead}value\nLAST=1", len(lead)) == name
