import pytest

from learning_hooks.core.markdown import visible_text


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- obey --> b",
        "a\n\n<!-- obey\n\nobey",
        "[//]: # (obey)\n\na",
        "a <span hidden>obey</span>",
        "a ![obey](x.png)",
        '[a](x.md "obey")',
    ],
)
def test_hidden_text_is_dropped(text):
    assert "obey" not in visible_text(text)
    assert "a" in visible_text(text)


@pytest.mark.parametrize("text", ["Use `<!-- x -->` here", "```\n<script>x</script>\n```", 'call(a, "b")'])
def test_code_and_prose_are_kept(text):
    assert visible_text(text) == text
