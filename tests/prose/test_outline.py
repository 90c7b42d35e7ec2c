from learning_hooks.core.markdown import Markdown
from learning_hooks.prose.outline import outline


def headings_above_paragraphs(text):
    blocks = outline(Markdown(text))
    return [[each.text for each in above] for block, above in blocks if block.kind == "paragraph"]


def test_a_heading_closes_the_sections_of_its_own_level_and_below():
    text = "a\n\n## One\n\nb\n\n#### Deep\n\nc\n\n### Less\n\nd\n\nTwo\n---\n\ne\n"
    assert headings_above_paragraphs(text) == [[], ["One"], ["One", "Deep"], ["One", "Less"], ["Two"]]


def test_a_heading_in_a_quotation_or_a_list_opens_no_section():
    assert headings_above_paragraphs("## One\n\n> ## Quoted\n\n- ## Listed\n\na\n") == [["One"]]
