import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.check.team_schema import TeamSchema
from learning_hooks.core.errors import BadConfig
from learning_hooks.core.wording import word_set
from learning_hooks.core.yaml_tree import parse_yaml
from tests.notes import PATH, leaks, note, token
from tests.repository import posix_only

CONFIG = ".learning-lint.yaml"
SCHEMA = {
    "type": "object",
    "required": ["severity"],
    "properties": {
        "date": {"type": "string", "format": "date"},
        "severity": {"enum": ["low", "high"]},
        "tags": {"type": "array", "items": {"pattern": "^[a-z]+$"}},
    },
}


def use(repo, schema, name="schema.json"):
    repo.write(CONFIG, f"schema: {name}")
    repo.write(name, schema if isinstance(schema, str) else json.dumps(schema))


def breaches(repo, front):
    repo.write(PATH, note(front=front))
    reported = repo.json("check", "--select", "schema")["findings"]
    return [(finding["line"], finding["message"], finding["help"]) for finding in reported]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.json", "\ufeff" + json.dumps(SCHEMA, indent="\t").replace("\n", "\r\n")),
        ("s.yaml", yaml.dump(SCHEMA)),
    ],
)
def test_findings_point_at_the_key_and_suggest_a_value(repo, name, text):
    use(repo, text, name)
    assert breaches(repo, "severity: low") == []
    assert breaches(repo, "severity: hihg") == [
        (6, '"hihg" is not allowed in `severity`', 'did you mean "high"?')
    ]
    assert breaches(repo, "severity: banana")[0][2] == "use one of low, high"
    assert breaches(repo, "") == [(1, "`severity` is missing", "add it, as one of low, high")]
    assert breaches(repo, "severity: low\ntags:\n  - a\n  - B")[0][:2] == (
        9,
        '`tags.1` does not match "^[a-z]+$"',
    )


def test_an_unknown_key_gets_the_nearest_known_one(repo):
    known = {key: {} for key in ("date", "category", "topic", "author", "severity")}
    use(repo, {"properties": known, "additionalProperties": False})
    assert breaches(repo, "sevrity: low")[0][::2] == (6, 'did you mean "severity"?')
    assert repo.lint("--fix", "--unsafe-fixes").code == 0
    assert "severity: low" in repo.read(PATH)


def test_a_value_in_a_message_is_masked(repo):
    use(repo, SCHEMA)
    repo.write(PATH, note(front=f"severity: {token()}\ntags: {token(1)}"))
    assert not any(leaks(token(seed), repo.lint().text) for seed in (0, 1))


def test_each_folder_has_its_own_rules(repo):
    repo.write("s.json", json.dumps(SCHEMA))
    own = "{preset: compound, schema: s.json, headings: [Problem, Solution], rules: {home-path: error}}"
    repo.write(CONFIG, f"folders:\n  notes: compound\n  solutions: {own}")
    for folder in ("notes", "solutions"):
        repo.write(
            f"{folder}/a.md", "---\ntitle: A\n---\n## problem:\n\n```\n## Solution\n```\n/Users/ana/x/y.py\n"
        )
    reported = [
        (finding["path"], finding["rule"], finding["severity"]) for finding in repo.json("check")["findings"]
    ]
    strict = [("solutions/a.md", rule, "error") for rule in ("home-path", "missing-heading", "schema")]
    assert sorted(reported) == [("notes/a.md", "home-path", "warning"), *strict]


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ('{"type": "object",}', "line 1"),
        ('{"type": "objekt"}', "at type"),
        ('{"required": ["a"], "required": []}', "given twice"),
        ('{"pattern": "("}', "not valid"),
        ('{"$ref": "gone.json"}', "gone.json is not on disk"),
        ('{"$ref": "#/nowhere"}', "not valid"),
        ("[]", "mapping"),
        ("[" * 100_000, "cannot be read"),
    ],
    ids=range(8),
)
def test_a_broken_schema_is_exit_2(repo, schema, cause):
    use(repo, schema)
    result = repo.lint()
    assert result.code == 2
    assert cause in result.err


def test_a_reference_may_name_another_file_of_the_repository(repo):
    use(repo, {"$ref": "../common/base.yaml"}, "schemas/a.json")
    repo.write("common/base.yaml", yaml.dump(SCHEMA))
    assert len(breaches(repo, "severity: banana")) == 1


@posix_only
def test_a_schema_reaches_neither_the_network_nor_outside_the_repository(repo, tmp_path):
    asked = []

    class Server(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)

    outside = tmp_path / "outside.json"
    outside.write_text("{}")
    (repo.root / "link.json").symlink_to(outside)
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}/s.json"
        codes = []
        for schema in (
            *(
                {"$ref": reference}
                for reference in (
                    address,
                    outside.as_uri(),
                    "../outside.json",
                    "%2e%2e/outside.json",
                    "link.json",
                )
            ),
            {"$schema": address},
        ):
            use(repo, schema)
            codes.append(repo.lint().code)
        server.shutdown()
    assert set(codes) == {2}
    assert asked == []


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ("requried: [severity]", 'did you mean "required"?'),
        ("properties: {tags: {items: {Enum: [a]}}}", 'did you mean "enum"?'),
        ("required_fields: {severity: {values: [low]}}", "is not a JSON Schema"),
        ("type: Object", "use one of array, boolean"),
        ("type: object\n\trequired: [a]", "(line 2)"),
    ],
)
def test_a_schema_that_would_check_nothing_is_refused(repo, schema, said):
    repo.write(".learning-lint.yaml", "schema: s.yaml")
    repo.write("s.yaml", schema)
    result = repo.lint()
    assert result.code == 2
    assert said in result.err


def test_alternatives_that_list_values_get_a_suggestion(repo):
    repo.write(".learning-lint.yaml", "schema: s.yaml")
    alternatives = "[{const: low, example: a}, {enum: [medium, high]}]"
    repo.write("s.yaml", f"properties: {{severity: {{oneOf: {alternatives}}}, requried: {{}}}}")
    repo.write(PATH, note(front="severity: hgh"))
    assert [finding["help"] for finding in repo.json("check")["findings"]] == ['did you mean "high"?']


WORDS = st.sampled_from(
    sorted(
        word_set("a 0 type object string properties items required enum const oneOf not pattern ( $ref # #/a")
        | word_set("additionalProperties propertyNames dependentRequired unevaluatedProperties")
    )
)
LEAVES = WORDS | st.none() | st.booleans() | st.integers(-1, 3)


def _containers(inner):
    return st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3)


@given(st.recursive(LEAVES, _containers, max_leaves=12), st.recursive(LEAVES, _containers, max_leaves=8))
def test_any_schema_is_refused_or_explains_any_frontmatter(schema, frontmatter):
    tree = SimpleNamespace(resolve=lambda path: path, read=lambda *_: json.dumps(schema).encode())
    with suppress(BadConfig):
        breaches = TeamSchema(tree, "s.json").breaches(parse_yaml(json.dumps({"a": frontmatter})).root)
        assert all(breach.message for breach in breaches)
