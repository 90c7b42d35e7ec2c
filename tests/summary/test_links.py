from learning_hooks.summary.links import Links

LINKS = Links(lambda path: f"/blob/{path}")


def test_a_learning_is_linked_by_its_title():
    assert LINKS.to_learning("a/b.md", "**Cap** [retries]") == r"[Cap \[retries\]](/blob/a/b.md)"


def test_a_learning_without_a_title_can_still_be_clicked():
    assert LINKS.to_learning("b.md", "") == "[(no topic)](/blob/b.md)"


def test_a_line_is_linked_in_the_source_and_not_in_the_rendered_page():
    assert LINKS.to_learning("b.md", "Retries", 7) == "[Retries](/blob/b.md?plain=1#L7)"
    assert LINKS.to_line("a/b/c.md", 7) == "[`c.md:7`](/blob/a/b/c.md?plain=1#L7)"
