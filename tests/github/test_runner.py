from tests.notes import PATH, note


def test_a_checkout_in_a_subfolder(repo, workflow):
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    workflow.checkout_path = "code/shop"
    unnamed = workflow.pull_request()
    assert unnamed.code == 2 and unnamed.out.startswith("::error") and "`path` input" in unnamed.out
    named = workflow.pull_request(path="code/shop")
    assert named.code == 1 and f"::error file={PATH}," in named.out
