import pytest

from learning_hooks.check.diagnostics import concise, full
from learning_hooks.core.config import Config
from tests.check.reports import Reported, reported
from tests.notes import SHARED, findings, fixed, note, path_of, rules, token


def test_a_home_path_into_the_repository_becomes_relative(repo):
    repo.write("src/a.py", "")
    text = note("See [it](/Users/ana/code/shop/src/a.py#L3) and /home/bo/shop/src/a.py.")
    assert fixed(text, root=repo.root) == note("See [it](../../../src/a.py#L3) and src/a.py.")


def test_a_path_into_another_project_is_only_a_guess(repo):
    repo.write("src/a.py", "")
    text = note("See /Users/ana/code/other/src/a.py now.")
    assert fixed(text, root=repo.root) == text
    assert fixed(text, unsafe=True, root=repo.root) == note("See src/a.py now.")


@pytest.mark.parametrize(
    "body", ["Run `§`.", "```\n0 3 * * * §\n```", "    docker run -v §:/a", "<code>§</code>"]
)
def test_a_home_path_in_code_is_changed_only_on_request(repo, body):
    repo.write("src/a.py", "")
    text = note(body.replace("§", "/home/ana/shop/src/a.py"))
    assert fixed(text, root=repo.root) == text
    assert fixed(text, unsafe=True, root=repo.root) == note(body.replace("§", "src/a.py"))


@pytest.mark.parametrize(
    ("body", "front"),
    [
        ("$ cat §", ""),
        ("docker run -v §:/a img", ""),
        ("Set CONF=§ first.", ""),
        ("Cron needs §, not src/a.py.", ""),
        ("Text.", 'rule: "Run `§` from cron."'),
        ("Text.", "watch_for: [§]"),
        ("Text.", "symptoms:\n  - ENOENT §"),
    ],
)
def test_nor_where_it_is_meant_literally_without_being_marked_as_code(repo, body, front):
    repo.write("src/a.py", "")
    text = note(body, front).replace("§", "/home/ana/shop/src/a.py")
    assert fixed(text, root=repo.root) == text != fixed(text, unsafe=True, root=repo.root)


def test_private_host_is_off_until_it_is_named():
    text = note("Try http://db-2.tidepool.internal or 10.4.7.19.")
    assert rules(text) == rules(text, config=Config(rules=(("privacy", "error"),))) == []
    assert rules(text, config=Config(rules=(("private-host", "warning"),))) == ["private-host"] * 2


@pytest.mark.parametrize("form", [full, concise])
def test_repeats_of_a_privacy_rule_are_shown_once(form):
    reported = findings(note("\n".join(f"- ana{n}@tidepool.dev in /home/ana/{n}" for n in range(30))))
    assert len(reported) == 60
    assert form(reported).count("warning[") == form(reported).count("(and 29 more in this file)") == 2


HOME = "this path leads into a home folder"
NOWHERE = "write it from the repository root, or from ~"


@pytest.mark.parametrize(
    ("path", "advice", "fix"),
    [
        ("/home/ana/Shop/Makefile", "write Makefile", "safe"),
        ("/home/ana/shop/src/", "write src/", "safe"),
        ("file:///home/ana/shop/src/a.py", "write src/a.py", "safe"),
        (r"C:\Users\ana\shop\src\a.py", "write src/a.py", "safe"),
        (r"C:\\Users\\ana\\shop\\src\\a.py", "write src/a.py", "safe"),
        ("/home/ana/other/src/a.py", "write src/a.py", "unsafe"),
        ("/home/shop/other/Makefile", NOWHERE, None),
        ("/home/ana/other/src/", NOWHERE, None),
        ("/home/ana/shop/", NOWHERE, None),
        ("/home/ana/shop/src/gone.py", NOWHERE, None),
        ("/home/ana/shop/../other/src/a.py", NOWHERE, None),
    ],
)
def test_a_home_path_is_shortened_as_surely_as_it_leads_into_the_repository(folder, path, advice, fix):
    folder.write("src/a.py", "")
    folder.write("Makefile", "")
    assert reported("home-path", note(f"See {path} now."), root=folder.root) == [
        Reported(8, path, HOME, advice, fix)
    ]


def test_a_path_into_this_very_checkout_is_shortened_though_the_file_is_gone():
    text = note("See /home/ana/nowhere/shop/src/gone.py now.")
    assert fixed(text, root="/home/ana/nowhere/shop") == note("See src/gone.py now.")


def test_a_path_that_is_part_of_an_address_is_not_cut_out_of_it(folder):
    path = f"/home/ana/shop/{folder.write('src/a.py', '')}"
    assert reported("home-path", note(f"See build-1:{path} now."), root=folder.root) == [
        Reported(8, path, HOME, "write src/a.py")
    ]


@pytest.mark.parametrize(
    ("body", "front", "fix"),
    [
        ("Mount §:/a there.", "", "unsafe"),
        ("Pass --out § to it.", "", "unsafe"),
        ("Not src/a.py but §", "", "unsafe"),
        ("<code>make</code> reads § first.", "", "safe"),
        ("A stray ` and § here.", "", "safe"),
        ("Unlike lib/src/a.py, § works.", "", "safe"),
        ("Not src/a.py.\nSee § now.\nNot src/a.py.", "", "safe"),
        ("Text.", 'rule: "Run `make` on § first."', "safe"),
        ("Text.", "watch_for: [make]\nsource: §\nsymptoms: [it hangs]", "safe"),
    ],
)
def test_only_the_paths_own_surroundings_make_it_literal(folder, body, front, fix):
    text = note(body, front).replace("§", f"/home/ana/shop/{folder.write('src/a.py', '')}")
    assert [report.fix for report in reported("home-path", text, root=folder.root)] == [fix]


@pytest.mark.parametrize(("start", "fix"), [(b"", "unsafe"), (b"\xff", None), (b"\0\0\0\1", None)])
def test_an_attachment_is_redacted_only_if_it_is_text(start, fix):
    [finding] = findings(start + f"\nUse {token()}\n".encode(), f"{SHARED}/deploy.log")
    assert (finding.rule, finding.fix) == ("credential", fix)


def test_a_learning_is_redacted_whatever_characters_it_holds():
    assert fixed(note(f"\ufffd Use {token()}."), unsafe=True) == note("\ufffd Use REDACTED.")


def test_a_value_of_an_env_file_is_reported_in_the_name_and_wherever_the_text_has_it(repo):
    value = "-".join(["plover", "ledge", "4071"])
    repo.write(".gitignore", ".env\n")
    repo.write(".env", f"DB_PASSWORD={value}\n")
    text = note(f"It takes {value}.\n\nAgain {value}.")
    in_name, *in_text = reported("local-secret", text, path_of(value), repo.root)
    assert in_name == Reported(
        1, "", "the file name holds the value of `DB_PASSWORD` in .env", "rename the file"
    )
    message = "this is the value of `DB_PASSWORD` in .env"
    assert [report[:3] for report in in_text] == [(8, value, message), (10, value, message)]
