import pytest

from learning_hooks.secrets.hints import Hint, find_hints
from learning_hooks.secrets.runs import find_runs
from learning_hooks.secrets.text import Text

from .made_up import DIGEST, OPAQUE, UUID, random_text


def runs_in(raw):
    text = Text(raw)
    return [raw[start:end] for start, end in find_runs(text, find_hints(text)[Hint.RUN])]


@pytest.mark.parametrize(
    "run",
    [
        random_text(20),
        DIGEST,
        UUID,
        f"a.b/c={OPAQUE}/d.e==",
        f"{OPAQUE}.{DIGEST}",
        "xqzj1kwvb2pfgh3zxqwk",
        "xqZjkwVbpfGhzxQwkjZv",
        "xqzjkwvbpfghzxqWkjzv" * 3,
        "internationalisation_configuration_" + random_text(24),
        "k8Zq3-xWp7m-R2vT9-q4Jz",
        "k8Zq3-xWp7m-2026-0304-1",
        "walnut-heron-orchard-lantern-meadow-harbour-k8Zq3xWp-7mR2vT9q-4JzX6wQ1",
        f"{random_text(3)}8Q~{random_text(9)}.{random_text(8)}",
    ],
    ids=range(13),
)
def test_a_run_is_a_long_stretch_with_a_random_part(run):
    assert runs_in(run) == [run]
    assert runs_in(f"({run}) and {run}, twice") == [run, run]


@pytest.mark.parametrize(
    "raw",
    [
        random_text(19),
        "2026-03-02-ana-seeding-order.md",
        "AbstractSingletonProxyFactoryBean",
        "xqzjkwVbpfghZxqwkjZvbx",
        "xqzj1kwvb2pfghzzxqwk",
        "XQZJK-Wvbpf-ghzxq-2026-k8Zq3x",
        "Walnut47Heron52Orchard9Lantern",
        "ZTOMBER4SALINDO7RATE",
        "ANTIDISESTABLISHMENT",
        "-" * 40,
        "xoxs-short",
    ],
    ids=range(11),
)
def test_names_rules_and_short_strings_are_no_runs(raw):
    assert runs_in(f"See {raw} there") == []


def test_two_marks_in_one_word_make_one_run():
    run = "tfp_a.b.c.tfp_d.e.f.g.h.i.j"
    assert runs_in(f"{run} tfp_k") == [run]
