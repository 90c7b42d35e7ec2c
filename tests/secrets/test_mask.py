from learning_hooks.secrets.mask import Masker, mask, masker_for
from tests.notes import leaks, token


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
