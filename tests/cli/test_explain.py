from learning_hooks.check.rules.catalog import all_rules


def test_one_rule_a_list_and_a_mistake(repo):
    assert 'topic: "fixed in PR #12 by retrying"' in repo.lint("explain", "cut-value").out
    assert "home-path" in repo.lint("explain").out
    result = repo.lint("explain", "cut-values")
    assert result.code == 2
    assert 'did you mean "cut-value"' in result.err


def test_json_describes_one_rule_a_group_or_all(run):
    def described(*name):
        return run("explain", *name, "--format", "json").json["rules"]

    [rule] = described("Cut-Value")
    assert list(rule) == ["name", "group", "severity", "summary", "why", "bad", "good"]
    assert rule["name"] == "cut-value"
    assert {each["group"] for each in described("secrets")} == {"secrets"}
    assert [each["name"] for each in described()] == [each.name for each in all_rules()]
