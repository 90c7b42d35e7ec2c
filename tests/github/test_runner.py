from tests.notes import PATH, note, path_of


def test_a_checkout_in_a_subfolder(repo, workflow):
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    workflow.checkout_path = "code/shop"
    unnamed = workflow.pull_request()
    assert unnamed.code == 2
    assert unnamed.out.startswith("::error")
    assert "`path` input" in unnamed.out
    named = workflow.pull_request(path="code/shop")
    assert named.code == 1
    assert f"::error file={PATH}," in named.out


def test_a_partial_clone_of_a_branch(repo, workflow):
    repo.write(path_of("old"), note(topic="Zebras"))
    repo.branch()
    repo.write(PATH, note(front="topic: a: b"))
    workflow.remote.git("config", "uploadpack.allowFilter", "true")
    workflow.is_sparse = True
    result = workflow.pull_request(sarif="../findings.sarif")
    assert result.code == 1
    assert f"::error file={PATH}," in result.out
    assert not workflow.checkout.exists(PATH)
    assert workflow.checkout.exists("../findings.sarif")
