import pytest

from learning_hooks.prose.prescriptive import prescribes, stands_alone


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Cache the token per tenant.", True),
        ("Don’t share sockets.", True),
        ("When a worker dies, explicitly release its lease.", True),
        ("Leases must expire.", True),
        ("The index is built lazily; run `warm` first.", True),
        ("Two files cover the cache (one of them: install from a branch).", False),
        ("Cache entries are shared.", False),
        ("Never worked on Windows.", False),
        ("When a worker dies, its lease stays.", False),
        ("A job that should retry exits silently.", False),
        ("`must` is a keyword.", False),
    ],
)
def test_prescribes(sentence, expected):
    assert prescribes(sentence) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Release leases when a worker dies.", True),
        ("Use pnpm workspaces in this repository.", True),
        ("Bind `this` in socket callbacks.", True),
        ("This must release worker leases.", False),
        ("Then release worker leases.", False),
        ("Run it before worker leases expire.", False),
        ("Watch worker leases for this class of bug.", False),
        ("Release worker leases as shown above.", False),
        ("Release worker leases in order:", False),
        ("We should have released worker leases.", False),
        ("Always test changes carefully.", False),
    ],
)
def test_stands_alone(text, expected):
    assert stands_alone(text) is expected
