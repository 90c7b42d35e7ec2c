import pytest

from learning_hooks.prose.procedure import procedure
from tests.prose.test_rule_text import learning

STEPS = "1. Create a key:\n\n   ```sh\n   keys new\n   ```\n\n2. Deploy the key.\n3. Delete the old key."
HEADED_STEPS = (
    "### Step 1: Create a key\n\nAny size.\n\n### Step 2: Deploy it\n\n### Step 3: Delete the old key"
)
WORKFLOW = "---\ntype: workflow\n---\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# Keys\n\n## Steps\n\n{STEPS}\n\n## Related\n\nNone.", STEPS),
        (f"# Keys\n\n## Procedure\n\n{HEADED_STEPS}", HEADED_STEPS),
        (f"# How to rotate keys\n\n{STEPS}", STEPS),
        (f"{WORKFLOW}# Keys\n\n## Problem\n\nThey expire.\n\n## Insight\n\n{STEPS}", STEPS),
        (f"{WORKFLOW}## Steps\n\nAsk @ops.<!-- hidden -->", "Ask `@ops`."),
    ],
)
def test_steps(text, expected):
    assert procedure(learning(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"{WORKFLOW}# Keys\n\nThey expire.",
        f"# Keys\n\n## Problem\n\nOne leaked.\n\n## Steps\n\n{STEPS}",
        f"# Keys\n\n## Steps to reproduce\n\n{STEPS}",
        f"# Keys\n\n## Prevention\n\n{STEPS}",
        "## Steps\n\n1. Create a key.\n2. Deploy the key.",
        "## Workflow\n\n1. Never share keys.\n2. Prefer short lives.\n3. Keep a spare.",
        "## Workflow\n\n1. A key is made.\n2. Servers load it.\n3. It expires.",
        "## Steps\n\n" + "1. Create a key.\n" * 400,
    ],
)
def test_not_a_procedure(text):
    assert procedure(learning(text)) is None
