from learning_hooks.repo.sealed_cache import code_version, load_sealed, save_sealed


def test_entries_count_only_if_they_are_whole_and_bear_the_same_seal(tmp_path):
    file = tmp_path / "cache"
    assert load_sealed(str(file), "one\né") == {}
    save_sealed(str(file), "one\né", {"key": "value"})
    assert load_sealed(str(file), "one\né") == {"key": "value"}
    assert load_sealed(str(file), "two") == {}
    file.write_bytes(file.read_bytes().replace(b"value", b"vague"))
    assert load_sealed(str(file), "one\né") == {}


def test_the_version_describes_the_code_of_the_named_folders():
    assert code_version("core") == code_version("core")
    assert code_version("core") != code_version("core", "secrets")
