"""Each page's `console` examples run in order in one sample repository, and print what the page shows."""

import re
import shutil

import pytest

from tests.notes import SHARED
from tests.repository import PROJECT, posix_only

PAGES = {
    page.name: re.findall(r"(?ms)^```console\n(.*?)^```$", page.read_text(encoding="utf-8"))
    for page in sorted((PROJECT / "docs").glob("*.md"))
}
# A command goes on over a here-document, or over lines that end in a backslash.
COMMAND_AND_OUTPUT = r"(?m)^\$ (.*<<'EOF'\n(?s:.*?)^EOF\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)"


@pytest.fixture
def shop(repo):
    repo.write("CLAUDE.md", "# Shop\n\nRun `make test` before you push.\n")
    repo.write("src/seed.py", "def seed_products():\n    pass\n")
    (repo.root / SHARED).mkdir(parents=True)
    shutil.copy(PROJECT / "examples/2026-03-02-ana-seeding-order.md", repo.root / SHARED)
    repo.commit("Start")
    return repo


def pattern(shown):
    """`…` stands for any text, and the date 2026-03-19 for today's too."""
    return re.escape(shown.strip()).replace("…", "(?s:.*)").replace(r"2026\-03\-19", r"\d{4}-\d\d-\d\d")


@posix_only
@pytest.mark.parametrize("page", [page for page, examples in PAGES.items() if examples])
def test_examples_print_what_they_show(shop, page):
    for command, shown in re.findall(COMMAND_AND_OUTPUT, "".join(PAGES[page])):
        printed = shop.run("bash", "-c", f"exec 2>&1\n{command}").out
        printed = re.sub(r"(?m) +$", "", printed).strip()
        assert re.fullmatch(pattern(shown), printed), f"$ {command}{printed}"


@pytest.mark.parametrize("page", ["README.md", "CHANGELOG.md", *(f"docs/{name}" for name in PAGES)])
def test_links_between_pages_lead_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```|^    [^\n]*|`[^`\n]*`", "", (PROJECT / page).read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#?]*)[^)#]*#?([^)]*)\)", text):
        target = (PROJECT / page).parent / path if path else PROJECT / page
        assert target.exists(), path
        if anchor and target.suffix == ".md":
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
