import frontmatter
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.core.config import Config
from learning_hooks.core.schema import COMPOUND, PLAIN
from tests.check.rules.fragments import mangled_notes
from tests.notes import findings, note, path_of, rules

MINIMAL = "---\ndate: 2026-03-19\ntopic: Retries\n---\n# Retries\n"


@pytest.mark.parametrize(
    "text",
    [
        MINIMAL,
        f"\ufeff{MINIMAL}",
        MINIMAL.replace("\n", "\r\n"),
        MINIMAL.replace("\n", "\r"),
        f"\n\n{MINIMAL}",
        MINIMAL.replace("19", "20T01:30:00+09:00"),
        MINIMAL.replace("topic", "title"),
        MINIMAL.replace("Retries", "캐시 重试"),
    ],
)
def test_files_as_people_save_them_pass(text):
    assert rules(text, path_of("캐시-重试")) == ["missing-category"]


@pytest.mark.parametrize(
    ("preset", "text", "expected"),
    [
        (COMPOUND, "---\ntitle: A\ncategory: anything\n---\nText", []),
        (COMPOUND, "---\ntitle: [a, b]\n---\nText", [("invalid-value", "warning")]),
        (COMPOUND, "---\ntitle: a: b\n---\nText", [("invalid-yaml", "error")]),
        (PLAIN, "# A\n\nText", []),
    ],
)
def test_lenient_presets(preset, text, expected):
    result = findings(text, "docs/a-note.md", config=Config(folders=(("docs", preset),)))
    assert [(finding.rule, finding.severity) for finding in result] == expected


def test_a_long_line_is_shown_in_part():
    [finding] = findings(note("x " * 5000 + "a\u200bb" + " y" * 5000))
    assert finding.column == 10_002
    assert len(finding.excerpt.text) < 200
    assert finding.excerpt.text[finding.excerpt.start] == "\u200b"


@given(st.binary(max_size=300) | mangled_notes.map(str.encode))
@settings(max_examples=400)
def test_any_bytes_give_findings_with_real_positions(data):
    lines = data.count(b"\n") + data.count(b"\r") + 1
    assert all(1 <= finding.line <= lines and finding.column >= 1 for finding in findings(data))


@given(mangled_notes)
@settings(max_examples=400)
def test_a_file_without_errors_loads_in_python_frontmatter(text):
    if not any(finding.severity == "error" for finding in findings(text)):
        assert "date" in map(str.lower, map(str, frontmatter.parse(text.removeprefix("\ufeff"))[0]))


def test_a_flood_of_findings_is_cut_short():
    reported = findings(note("a\u200b" * 1500))
    assert len(reported) == 1000
    assert reported[-1].message.endswith("(and 500 more in this file)")
