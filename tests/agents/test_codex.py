import pytest

from learning_hooks.agents.codex import Codex


@pytest.mark.parametrize(
    ("files", "folder", "loaded"),
    [
        ([], "", ["AGENTS.md"]),
        (["AGENTS.md"], "api", []),
        (["api/AGENTS.md"], "api", ["api/AGENTS.md"]),
        (["AGENTS.md", "AGENTS.override.md"], "", ["AGENTS.override.md"]),
    ],
)
def test_it_reads_one_file_of_a_folder(tree_of, files, folder, loaded):
    assert Codex().files(tree_of(files), folder) == loaded


@pytest.mark.parametrize(
    ("settings", "size"),
    [
        ('model = "a"\nproject_doc_max_bytes = 65_536\n', 65_536),
        ("# project_doc_max_bytes = 100\n", 32 * 1024),
    ],
)
def test_its_settings_say_how_much_it_reads(tree_of, settings, size):
    assert Codex().budget(tree_of({".codex/config.toml": settings})) == (size, "bytes")
