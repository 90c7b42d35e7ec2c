from learning_hooks.check.ci_formats import workflow_command


def test_escaping():
    command = workflow_command("error", "50%\n::add-mask::x ##[group]", file="a,b:c\n.md")
    assert command == "::error file=a%2Cb%3Ac%0A.md::50%25%0A::add-mask::x ##⟦group]"
