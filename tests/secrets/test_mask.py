from learning_hooks.secrets.mask import Masker, mask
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
