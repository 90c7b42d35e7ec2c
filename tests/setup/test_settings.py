import pytest

from learning_hooks.setup.settings import as_text, list_at, mapping_at, text_at, value_at


@pytest.mark.parametrize(
    ("value", "as_list", "as_mapping", "text"),
    [
        (None, [], {}, ""),
        ("Word", ["Word"], {}, "Word"),
        (7, [7], {}, "7"),
        (True, [True], {}, "true"),
        (False, [], {}, "false"),
        (["x"], ["x"], {}, ""),
        ({"x": 1}, [{"x": 1}], {"x": 1}, ""),
    ],
)
def test_a_value_of_any_shape_can_be_read_as_the_shape_that_is_expected(value, as_list, as_mapping, text):
    settings = {"a": {"b": value}}
    assert list_at(settings, "a", "b") == as_list
    assert mapping_at(settings, "a", "b") == as_mapping
    assert text_at(settings, "a", "b") == text


@pytest.mark.parametrize("settings", [None, {}, {"a": "b"}, {"a": ["b"]}])
def test_there_is_no_value_where_the_way_ends_early(settings):
    assert value_at(settings, "a", "b") is None


def test_values_compare_alike_in_every_format():
    assert as_text({"a": (1, True, {"b": False})}) == {"a": ["1", "true", {"b": "false"}]}
