import pytest

from learning_hooks.agents.gemini import Gemini


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [
        ("{}", ["GEMINI.md"]),
        ('{"context": {"fileName": "AGENTS.md"}}', ["AGENTS.md"]),
        ('{"context": {"fileName": [\n"A.md",\n"../B.md", "C.md"]}}', ["A.md", "C.md"]),
        ('{\n// "fileName": "AGENTS.md"\n}', ["GEMINI.md"]),
    ],
)
def test_its_settings_name_its_files(tree_of, settings, loaded):
    assert Gemini().files(tree_of({".gemini/settings.json": settings}), "") == loaded


def test_a_subfolder_has_only_the_files_that_exist_and_what_they_hand_over_to(tree_of):
    tree = tree_of({"api/GEMINI.md": "@AGENTS.md\n", "api/AGENTS.md": ""})
    assert Gemini().files(tree, "api") == ["api/AGENTS.md", "api/GEMINI.md"]
    assert Gemini().files(tree, "web") == []
