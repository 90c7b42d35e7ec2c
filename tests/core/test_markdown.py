import pytest

from learning_hooks.core.markdown import Markdown, hidden_spans, may_hide, visible_text, with_links_inline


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


def test_blocks_have_their_kind_depth_and_text():
    text = "skipped\n# 한글\n- a\n  > b\n- c\n\nText.\n\n    code\n\n```\nd\n```\n"
    assert [
        (block.kind, block.depth, text[block.start : block.end].strip()) for block in Markdown(text, 8).blocks
    ] == [
        ("heading", 0, "# 한글"),
        ("list", 0, "- a\n  > b\n- c"),
        ("item", 1, "- a\n  > b"),
        ("quote", 2, "> b"),
        ("paragraph", 3, "b"),
        ("item", 1, "- c"),
        ("paragraph", 0, "Text."),
        ("code", 0, "code"),
        ("fence", 0, "```\nd\n```"),
    ]


def test_deep_nesting_is_flattened_but_its_code_is_still_a_block():
    blocks = Markdown(">" * 500 + " ```\n").blocks
    assert len(blocks) < 500
    assert blocks[-1].kind == "fence"


def test_links_are_found_where_their_targets_are_written():
    text = "skipped\n[é.md](é.md) ![b](b.png) [c][1] [empty]() [escaped](a\\_b)"
    text += " <https://example.com>\n\n[1]: c.md\n"
    assert Markdown(text, 8).links == [
        (target, text.rindex(target), text.rindex(target) + len(target))
        for target in ("é.md", "b.png", "c.md")
    ]


def test_code_reaches_from_its_first_character_to_its_last():
    markdown = Markdown("a `b` c\n\n```\nd\n```")
    assert [markdown.find_code(offset) for offset in (1, 2, 4, 5, 9)] == [None, (2, 5), (2, 5), None, (9, 18)]
    assert [markdown.in_code_block(offset) for offset in (1, 3, 13)] == [False, False, True]


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("## Title ##", (2, "Title")),
        ("### C#", (3, "C#")),
        ("#", (1, "")),
        ("One\n two\n===", (1, "One two")),
        ("a = b\n---", (2, "a = b")),
    ],
)
def test_a_heading_has_a_level_and_a_text(text, heading):
    markdown = Markdown(text)
    assert [markdown.heading(block) for block in markdown.outer_headings()] == [heading]


@pytest.mark.parametrize(
    ("text", "visible"),
    [
        ("<!-- x -->a<!-->b<!-- y", "ab"),
        ("`<!--` a <!-- x --> b", "`<!--` a  b"),
        ("a <script>x</SCRIPT > b <style>y", "a  b "),
        ("a <div hidden><style>x</div> b", "a  b"),
        ('a <p style="display: none">x</p> b', "a  b"),
        ("a</invoke>", "a"),
        ("<content>a</content></content>", "<content>a</content>"),
        ("`<content>` a</content>", "`<content>` a"),
        ('[a](b.md "x") and f(c, "d")', '[a](b.md) and f(c, "d")'),
        ("a\u200b\r\nb", "a\nb"),
    ],
)
def test_exactly_what_is_hidden_is_dropped(text, visible):
    assert visible_text(text) == visible


@pytest.mark.parametrize(("options", "visible"), [({}, "a\n b\nc"), ({"keep_lines": True}, "a\n\n\n b\nc")])
def test_the_lines_of_a_comment_stay_only_on_request(options, visible):
    assert visible_text("a\n<!--\nx\n--> b\nc", **options) == visible


def test_asking_for_comments_leaves_out_what_links_and_images_carry():
    text = "<!-- a -->\n\n![b](b.png)</invoke>\n\n[c]: c.md\n[//]: # (d)\n"
    assert [text[start:end] for start, end in hidden_spans(text, comments_only=True)] == [
        "<!-- a -->",
        "[//]: # (d)",
    ]


def test_ordinary_links_and_tags_hide_nothing():
    assert not may_hide("See [a](b.md), <b>c</b> and d[0]: e.")


@pytest.mark.parametrize(
    ("excerpt", "rewritten"),
    [
        ("See [it][DOCS] and [docs][].", "See [it](a.md) and [docs](a.md)."),
        ("See `[it][docs]`.", "See `[it][docs]`."),
        ("Read grid[1][2] and [it][spaced].", "Read grid[1][2] and [it][spaced]."),
    ],
)
def test_an_excerpt_takes_the_addresses_of_its_links_along(excerpt, rewritten):
    assert with_links_inline(excerpt, "[Docs]: a.md\n[spaced]: <a b.md>\n") == rewritten
