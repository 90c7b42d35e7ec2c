from learning_hooks.core.references import cited_paths, wikilinks
from tests.notes import learning, note


def test_cited_paths():
    body = "See `src/a.py:12`, [b](../../../lib/b.ts#L3), app/[id]/page.tsx and Makefile."
    body += " Not https://example.com/c.py or /etc/d."
    assert cited_paths(learning(note(body))) == ["Makefile", "app/[id]/page.tsx", "lib/b.ts", "src/a.py"]


def test_wikilinks_outside_code():
    assert wikilinks(learning(note("[[Queue|the queue]] and `[[not]]`"))) == ["Queue"]
