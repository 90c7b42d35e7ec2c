def test_one_rule_a_list_and_a_mistake(repo):
    assert 'topic: "fixed in PR #12 by retrying"' in repo.lint("explain", "cut-value").out
    assert "home-path" in repo.lint("explain").out
    result = repo.lint("explain", "cut-values")
    assert result.code == 2
    assert 'did you mean "cut-value"' in result.err
