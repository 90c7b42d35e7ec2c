import pytest

from learning_hooks.secrets.mask import (
    Masker,
    Scan,
    find_spans,
    is_distinctive,
    mask,
    masked_data,
    masked_together,
    masker_for,
)
from tests.notes import leaks, token

from .made_up import OPAQUE, PASSWORDS, random_text


def test_length_and_lines_are_kept():
    assert mask(f"a {token()}\r\nb") == f"a {'•' * 40}\r\nb"


def test_a_piece_or_another_case_of_a_secret_is_hidden_too():
    assert not leaks(token(), mask(f"{token()} ends in {token()[-12:]}, slug {token()[4:].lower()}"))


def test_only_the_letters_a_to_z_are_matched_in_either_case():
    hide = Masker(["walrus-émber"]).hide
    assert hide("İ \udcff WALRUS-éMBER!") == f"İ \udcff {'•' * 12}!"


def test_a_passphrase_does_not_hide_the_words_it_is_made_of():
    hide = Masker(["importer-walrus-ember"]).hide
    assert hide("importer-stalls.md importer-walrus-ember") == "importer-stalls.md " + "•" * 21


def test_a_plain_word_is_never_hidden_inside_a_longer_word_or_a_path():
    text = "sunflower. Not sunflowers, sunflower_db, db/sunflower or sunflower.sql"
    assert Masker(["sunflower"]).hide(text) == text.replace("sunflower", "•" * 9, 1)


def test_a_default_is_hidden_only_where_it_was_found():
    assert masker_for(["postgres"]).hide("Restart postgres now.") == "Restart postgres now."


def test_what_is_left_of_a_value_in_a_shortened_line_is_hidden():
    hide = Masker(["importer-walrus-ember"]).hide
    assert hide("…rus-ember and importer-wal…") == "…••••••••• and ••••••••••••…"


def test_a_value_is_distinctive_unless_it_is_a_word_or_a_small_number():
    distinctive = ["739204", "x7k2", "xqzjk", "walnut-heron", "characterisation"]
    common = ["27017", "x7k", "walnut", "Walnut", "WALNUT", "mysql", "characteristics"]
    assert list(filter(is_distinctive, distinctive + common)) == distinctive


@pytest.mark.parametrize(
    ("value", "text", "hidden"),
    [
        ("x7k", "x7k", "x7k"),
        ("x7k2", "ax7k2b x7k", "a••••b x7k"),
        ("739204", "739204 17392041", "•••••• 17392041"),
        ("walnut", "a-walnut a.walnut walnut/a walnut-a", "a-walnut a.walnut walnut/a walnut-a"),
        ("walnut", "-walnut- (walnut) walnuts walnut", "-••••••- (••••••) walnuts ••••••"),
        ("plum anvil\tgecko", "plum anvil\tgecko", "•••• •••••\t•••••"),
        ("k8Zq3xWp7m", "k8Zq3xWp Zq3xWp7m 8Zq3xWp", "•••••••• •••••••• 8Zq3xWp"),
        ("k8Zq3xWp7m", "ends in q3xWp7m", "ends in q3xWp7m"),
        ("plum-anvil", "plum… …nvil plu… …vil", "••••… …•••• plu… …vil"),
        ("plum-anvil", "plum-anvi… …lum-anvil", "•••••••••… …•••••••••"),
        ("plum-anvil", "…nvil", "…••••"),
        ("sunflower", "sunflo… …flower", "sunflo… …flower"),
    ],
)
def test_what_is_hidden_of_the_copies_of_a_value(value, text, hidden):
    assert Masker([value]).hide(text) == hidden


def test_every_piece_of_a_very_long_value_is_hidden():
    value = "walnut" + "heron" + random_text(80) + "orchards"
    assert Masker([value]).hide("walnuthe orchards rchards") == "•••••••• •••••••• rchards"


def test_the_indentation_within_a_wrapped_value_is_not_hidden_elsewhere():
    masker = Masker([f"{OPAQUE}\n> > > > > {random_text(40)}"])
    assert masker.find("> > > > > quoted") == []


def test_hundreds_of_values_are_hidden_as_one_is():
    values = [random_text(24, seed=seed) for seed in range(100)]
    assert Masker(values).find(f"a {values[0]} b {values[-1]}") == [(2, 26), (29, 53)]


def test_a_masker_with_nothing_to_hide_is_false():
    assert [bool(Masker(values)) for values in ([], ["abc"], ["walnut"], [OPAQUE * 3])] == [
        False,
        False,
        True,
        True,
    ]
    assert Masker([]).find("walnut") == []


def test_texts_that_are_masked_together_hide_each_others_secrets():
    value = PASSWORDS[0]
    hidden = "•" * len(value)
    assert masked_together(f"Try {value}", f"pw: {value}") == [f"Try {hidden}", f"pw: {hidden}"]


def test_only_the_texts_in_json_data_are_masked():
    data = {"a": [token(), 1, None], "b": ({"c": token()}, True)}
    assert masked_data(data) == {"a": ["•" * 40, 1, None], "b": [{"c": "•" * 40}, True]}
    assert masked_data({"a": ["b"]}, str.upper) == {"a": ["B"]}


def test_a_card_is_masked_like_a_secret():
    card = " ".join(["4929", "1830", "5527", "6418"])
    assert find_spans(f"{token()} {card}") == [(0, 40), (41, 60)]
    assert mask(card) == "•••• •••• •••• ••••"


def test_no_value_is_known_of_a_text_that_is_too_dense_to_scan(monkeypatch):
    monkeypatch.setattr("learning_hooks.secrets.text.SCAN_STEPS_PER_MIB", 1000)
    dense = "login: ops " * 200
    assert find_spans(dense) == [(0, 0)]
    assert Scan(dense).values not in ([], [dense], Scan(dense + "!").values)
