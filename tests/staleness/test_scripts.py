import pytest

from learning_hooks.core.document import Document
from learning_hooks.staleness.scripts import (
    Runner,
    Script,
    can_run,
    find_commands,
    find_runner,
    list_script_names,
)


def scripts_in(text):
    return [script for script, _ in find_commands(Document(text))]


@pytest.mark.parametrize(
    ("command", "name", "package"),
    [
        ("npm run gen:types -- --watch", "gen:types", ""),
        ("npm run-script --silent gen", "gen", ""),
        ("npm test", "test", ""),
        ("npm run gen -w packages/web", "gen", "web"),
        ("npm --prefix ./web/ run gen", "gen", "web"),
        ("cd apps/web && npm run gen", "gen", "web"),
        ("pnpm -w gen", "gen", ""),
        ("pnpm --filter=@shop/web gen", "gen", "web"),
        ("yarn workspace web run gen", "gen", "web"),
        ("CI=1 bun run gen", "gen", ""),
    ],
)
def test_npm_and_its_kin(command, name, package):
    assert scripts_in(f"Run `{command}`.") == [Script(Runner.NPM, name, package)]


def test_npm_run_needs_no_code_span():
    assert scripts_in("Always npm run gen.") == [Script(Runner.NPM, "gen")]


def test_make_runs_every_target():
    text = "```sh\n$ DB=test make -f ci.mk -C api seed migrate V=1 # just once\n```"
    assert scripts_in(text) == [Script(Runner.MAKE, "seed", "api"), Script(Runner.MAKE, "migrate", "api")]


def test_just_runs_one_recipe_with_arguments():
    assert scripts_in("---\nrule: Run `just deploy staging`.\n---\n") == [Script(Runner.JUST, "deploy")]


@pytest.mark.parametrize(
    "text",
    [
        "Always make test data, or just build it.",
        "```\n// we just build\n```",
        "`npm install`",
        "`pnpm add lint`",
        "`bun test`",
    ],
)
def test_what_runs_no_script(text):
    assert scripts_in(text) == []


@pytest.mark.parametrize(
    ("runner", "text", "names"),
    [
        (Runner.NPM, '{"scripts": {"gen:types": "tsc"}, "dependencies": {"lint": "1"}}', {"gen:types"}),
        (Runner.NPM, '{"name": "shop"}', set()),
        (Runner.NPM, '{"scripts": ', None),
        (
            Runner.MAKE,
            "A := 1\nB = c:d\n# old:\nseed \\\r\n  load: db\n\techo a: b\nall::\n",
            {"seed", "load", "all"},
        ),
        (Runner.JUST, 'a := "1"\nalias b := build\n@build mode="x": lint\n  echo c:\n', {"b", "build"}),
    ],
)
def test_what_a_file_defines(runner, text, names):
    assert list_script_names(runner, text) == names


@pytest.mark.parametrize(
    ("defined", "runs"), [("seed-db", True), ("seed-%", True), ("%", False), ("seed", False)]
)
def test_a_pattern_rule_runs_a_target_but_a_catch_all_does_not(defined, runs):
    assert can_run("seed-db", {defined}) == runs


@pytest.mark.parametrize(
    ("command", "scripts"),
    [
        ("npm run gen extra", [Script(Runner.NPM, "gen")]),
        ("npm start server", [Script(Runner.NPM, "start")]),
        ("yarn gen install", [Script(Runner.NPM, "gen")]),
        ("npm run 'gen'", [Script(Runner.NPM, "gen")]),
        ("npm run gen -- --prefix web", [Script(Runner.NPM, "gen")]),
        ("cd apps && npm run gen -w web", [Script(Runner.NPM, "gen", "web")]),
        ("cd web && ls && npm run gen", [Script(Runner.NPM, "gen")]),
        ("make workspace", [Script(Runner.MAKE, "workspace")]),
        ("make -j seed -- load", [Script(Runner.MAKE, "seed")]),
        ("make seed -f", [Script(Runner.MAKE, "seed")]),
        ("sudo make seed -C", [Script(Runner.MAKE, "seed")]),
        ("just -d web seed", [Script(Runner.JUST, "seed")]),
        ("just --list", []),
        ("npm --version", []),
        ("npm run", []),
        ("npm gen", []),
        ("yarn test", [Script(Runner.NPM, "test")]),
        ("my-npm run gen", []),
        ("cmake build", []),
    ],
)
def test_arguments_and_options_are_no_scripts(command, scripts):
    assert scripts_in(f"`{command}`") == scripts


def test_a_command_comes_with_its_offset_and_the_search_goes_on_after_a_mere_word():
    text = "make sure\nof it: `make seed`, then yarn gen"
    assert list(find_commands(Document(text))) == [
        (Script(Runner.MAKE, "seed"), text.index("make seed")),
        (Script(Runner.NPM, "gen"), text.index("yarn")),
    ]


def test_a_change_of_folder_may_open_the_text():
    assert scripts_in("cd web && npm test") == [Script(Runner.NPM, "test", "web")]


@pytest.mark.parametrize(
    ("path", "runner"),
    [
        ("web/package.json", Runner.NPM),
        ("api/Makefile", Runner.MAKE),
        ("GNUmakefile", Runner.MAKE),
        ("ci/db.mk", Runner.MAKE),
        ("Justfile", Runner.JUST),
        (".justfile", Runner.JUST),
        ("ci/db.just", Runner.JUST),
        ("package-lock.json", None),
        ("Makefile/notes.txt", None),
    ],
)
def test_a_file_of_scripts_is_known_by_its_name(path, runner):
    assert find_runner(path) is runner


@pytest.mark.parametrize("text", ["[]", '{"scripts": 3}'])
def test_a_package_file_of_another_shape_cannot_be_read(text):
    assert list_script_names(Runner.NPM, text) is None


@pytest.mark.parametrize("defined", ["load-%", "%-%", "seed-*"])
def test_a_pattern_rule_has_one_percent_sign_and_must_fit(defined):
    assert not can_run("seed-db", {defined})
