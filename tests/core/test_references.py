from learning_hooks.core.references import cited_lines, quoted_identifiers, wikilinks
from tests.notes import learning, note


def test_cited_paths():
    body = "See `src/a.py:12`, [b](../../../lib/b.ts#L3), app/[id]/page.tsx and Makefile."
    body += " Not https://example.com/c.py or /etc/d."
    assert sorted(cited_lines(learning(note(body)))) == [
        "Makefile",
        "app/[id]/page.tsx",
        "lib/b.ts",
        "src/a.py",
    ]


def test_wikilinks_outside_code():
    assert wikilinks(learning(note("[[Queue|the queue]] and `[[not]]`"))) == ["Queue"]


def test_route_paths_are_citations():
    body = "`app/(shop)/cart/page.tsx` (see routes/$id.tsx)\nand (src/a.py), `[slug].tsx`, [b](src/b.py)."
    assert cited_lines(learning(note(body))) == {
        "app/(shop)/cart/page.tsx": [8],
        "routes/$id.tsx": [8],
        "src/a.py": [9],
        "[slug].tsx": [9],
        "src/b.py": [9],
    }


def test_quoted_identifiers():
    body = "Call `jobs.listActive()` or `sweep(now)`, notThis, `true`, `src/job_list.py` or `job_list.py`.\n"
    body += "`listActive` reads `MAX_JOBS`.\n\n```\nfenced_name()\n```"
    parsed = learning(note(body, "rule: Use `in_front`."))
    assert quoted_identifiers(parsed) == {
        "in_front": [6],
        "listActive": [9, 10],
        "sweep": [9],
        "MAX_JOBS": [10],
    }
    assert quoted_identifiers(parsed, blocks=True) == {"fenced_name": [13]}
