import pytest

from learning_hooks.secrets.mask import Scan

from .made_up import DIGEST, HEX, OPAQUE, UUID, found, random_text

MIXED = random_text(40)
LOWER = MIXED.lower()
SHORT_PARTS = "-".join(random_text(10, seed=seed) for seed in range(1, 5))


@pytest.mark.parametrize(
    ("template", "token"),
    [
        ("§", f"zorp_{random_text(30)}"),
        ("§", f"zorp_{random_text(16)}-{random_text(15)}"),
        ("§", f"zq_{MIXED}"),
        ("§", f"zrp_{MIXED[:20]}-{MIXED[20:]}"),
        ("§", f"zr1.{OPAQUE}"),
        ("§", f"zorp_{LOWER}"),
        ("§", f"zorp-{LOWER}"),
        ("§", f"zqp_{DIGEST[:33]}"),
        ("It works with §", f"zqp_{DIGEST[:32]}"),
        ("It works with §", f"walnut_{LOWER}"),
        ("§", f"zorp_tok_{UUID}"),
        ("§", f"zorp_tok_{random_text(20)}"),
        ("§", f"zorp_tok_{SHORT_PARTS}"),
        ("§", f"zorp_tok_{random_text(16, HEX)}_{DIGEST[:8]}"),
        ("§", f"zorp-tok-{DIGEST}"),
        ("§", f"tok_zqp_{DIGEST[:24]}"),
        ("§", f"tok-zorp-{random_text(24)}"),
        ("§", f"api-{MIXED}"),
        ("https://acme.io/a?b=§", f"zorp_tok_{MIXED}"),
        ("The Shipment §", f"shp_{MIXED}"),
        ("The shop2 §", f"shp_{MIXED}"),
        ("The phrases §", f"shp_{MIXED}"),
        ("The worship §", f"shp_{MIXED}"),
        ("The sphere §", f"shp_{MIXED}"),
        (f"cus_{MIXED}:§", f"zorp_{MIXED}"),
    ],
    ids=range(25),
)
def test_a_prefix_and_enough_randomness_make_a_token(template, token):
    start = template.index("§")
    assert Scan(template.replace("§", token)).secrets == [
        (start, start + len(token), "token of an unknown service")
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"zorp_{random_text(29)}",
        f"zorp_{SHORT_PARTS}",
        f"zq_{MIXED[:20]}-{MIXED[20:]}",
        f"zr1.{random_text(31)}",
        f"zr1.{LOWER}",
        f"zqp_{DIGEST[:32]}",
        f"zqp-{DIGEST}",
        f"walnut_{LOWER}",
        f"It works with walnut-{LOWER}",
        f"It works with zqp_{UUID}",
        f"zorp_tok_{SHORT_PARTS.lower()}",
        f"tok-zqp-{DIGEST}",
        f"zorp_{MIXED}.json",
        f"zorp_{MIXED}/a",
        f"zorp_pub_{MIXED}",
        "zorp_tok_Walnut47Heron52Orchard9Lantern",
        f"zorp_req_{MIXED}",
        f"req_zorp_{MIXED}",
        f"zorp_{MIXED}EXAMPLE",
        f"https://acme.io/a?b=zorp_{MIXED}",
        f"Its id is zorp_{MIXED}",
        f"zorp_{MIXED} in the cache",
        f"The shipment is shp_{MIXED}",
    ],
    ids=range(23),
)
def test_what_may_as_well_be_an_id_or_a_name_passes(text):
    assert found(text) == []
