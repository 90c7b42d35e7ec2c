from learning_hooks.secrets.lookalikes import (
    has_a_counted_stretch,
    has_words_between_separators,
    is_code_or_location,
    is_generated_name,
    is_object_id,
    is_published,
    is_reference,
    is_stand_in,
)

from .made_up import ALNUM, DIGEST, OPAQUE, UUID, b64, random_text


def jwt(claims, *signature):
    return ".".join([b64('{"alg":"HS256"}'), b64(claims), *signature]).replace("=", "")


def assert_tells_apart(is_such, such, others):
    assert [value for value in such if not is_such(value)] == []
    assert [value for value in others if is_such(value)] == []


def test_a_stand_in_is_masked_or_says_what_goes_in_its_place():
    assert_tells_apart(
        is_stand_in,
        [f"{OPAQUE}...", f"{OPAQUE}EXAMPLE", "abcd1234", "YourWalnut", "walnut_token", "change-me-walnut"],
        [OPAQUE, "walnut-heron", "me-change-walnut"],
    )


def test_a_stand_in_may_end_with_here():
    assert_tells_apart(is_stand_in, ["put-walnut-here"], ["here-walnut-heron", "walnut-here-heron"])


def test_an_alphabet_is_a_stand_in_in_any_order():
    scrambled = "".join(sorted(ALNUM + "+/", key=lambda character: ord(character) * 37 % 127))
    assert_tells_apart(
        is_stand_in, [scrambled, scrambled[:60]], [scrambled[:32], scrambled + "=", random_text(62)]
    )


def test_a_short_telling_word_among_random_letters_of_both_cases_is_chance():
    assert_tells_apart(
        is_stand_in,
        [f"{OPAQUE}_example", f"{OPAQUE}_fake".lower(), f"{OPAQUE}_fake".upper(), "FakeWalnut47"],
        [f"{OPAQUE}_fake", f"{OPAQUE}_masked"],
    )


def test_a_counted_stretch_is_of_digits_or_of_letters():
    assert_tells_apart(has_a_counted_stretch, ["q123456789z", "qABCdefghz"], ["q1234z", OPAQUE])


def test_public_keys_digests_and_addresses_are_published():
    assert_tells_apart(
        is_published,
        [f"phc_{OPAQUE}", "ssh-rsa", f"sha256:{OPAQUE}", f"0x{DIGEST}", f"0xAb{DIGEST[2:]}"],
        [OPAQUE, DIGEST, f"0x{DIGEST}{DIGEST[:24]}", f"0x{OPAQUE}", f"0xZ{DIGEST[1:]}"],
    )


def test_a_json_web_token_is_published_if_it_is_unsigned_or_anonymous():
    claims = '{"sub": "ops"}'
    assert_tells_apart(
        is_published,
        [jwt(claims), jwt(claims, ""), jwt('{"role": "anon"}', OPAQUE)],
        [jwt(claims, OPAQUE), b64(claims), f"{OPAQUE}.{OPAQUE}"],
    )


def test_the_prefix_of_an_id_is_overruled_by_a_later_word_for_a_secret():
    assert_tells_apart(
        is_object_id,
        [f"{prefix}{OPAQUE}" for prefix in ("cus_", "REQ-", "cs_live_", "acme_pub_", "pk_secret_")],
        ["cus", *(f"{prefix}{OPAQUE}" for prefix in ("", "zorp_", "zorp_cus_", "tr_pat_", "pi_3x_secret_"))],
    )


def test_a_reference_is_told_by_its_start_or_by_syntax_within():
    assert_tells_apart(
        is_reference,
        ["$DB_PASS", "%DB_PASS%", "vault:db/main", "$2b$12$walnut", "secrets[name]", "db/{env}/main"],
        [OPAQUE, "walnut$Heron47", "$k8Zq3xWp"],
    )


def test_calls_paths_hosts_and_versions_are_code_or_locations():
    assert_tells_apart(
        is_code_or_location,
        ["load(name)", "user.name", "src/shop2", "ana@tidepool.dev", "OPS-1423", "v1.2.3", "db:5432"],
        ["12days", "Walnut.Heron52", "walnut!heron", "/".join([OPAQUE] * 20)],
    )


def test_a_path_has_whole_words_between_its_separators_and_base64_has_none():
    assert_tells_apart(
        has_words_between_separators,
        [
            "xq7.zk9.wvb",
            "/xq7/zk9",
            "cat/plum/k8Zq",
            "XQ7/ZK9",
            f"orchard/{OPAQUE}",
            f"orchard.{DIGEST}",
            f"orchard.{random_text(23)}",
            "orchard.AbstractSingletonProxyFactory",
        ],
        [
            "xq7/zk9",
            "xQ7.zk9",
            "xq7.zk9wvb4jq8xz2k",
            "cat/net/k8Zq",
            "Orchard/k8Zq",
            f"orchard.{random_text(24)}",
        ],
    )


def test_a_generated_name_is_words_with_a_digest_or_a_short_suffix():
    assert_tells_apart(
        is_generated_name,
        [
            f"deps-{DIGEST}",
            f"order-{UUID}",
            "worker-Xq7zk",
            "worker-X2KQZ",
            "gradle-macOS",
            "worker-zk9wvb4jq8xz2",
        ],
        [DIGEST, f"cat-{DIGEST}", f"xqzk-{DIGEST}", "worker-xQ7zk", "worker-zk9wvb4jq8xz2k"],
    )
