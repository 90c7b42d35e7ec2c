from learning_hooks.check.ci_formats import workflow_command
from tests.notes import PATH, leaks, note, token


def test_escaping():
    command = workflow_command("error", "50%\n::add-mask::x ##[group]", file="a,b:c\n.md")
    assert command == "::error file=a%2Cb%3Ac%0A.md::50%25%0A::add-mask::x ##⟦group]"


def test_gitlabs_fingerprints_are_distinct_and_outlive_a_move(repo):
    reports = []
    for above in ("", "A new paragraph.\n\n"):
        repo.write(PATH, note(f"{above}[a](gone.md)\n\n[a](gone.md)\n\n{token()}"))
        reports.append(repo.lint("--format", "gitlab").json)
    first, moved = ([finding["fingerprint"] for finding in report] for report in reports)
    assert first == moved
    assert len(set(first)) == 3
    assert not leaks(token(), str(reports))
    assert [(finding["check_name"], finding["severity"]) for finding in reports[0][1:]] == [
        ("broken-link", "minor"),
        ("credential", "critical"),
    ]
    assert reports[0][0]["location"] == {"path": PATH, "lines": {"begin": 8, "end": 8}}
