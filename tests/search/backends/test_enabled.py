from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.enabled import (
    PendingAnswers,
    list_enabled_backends,
    list_enabled_programs,
    make_backend,
)
from tests.search.backends.stand_in import configure


def test_only_a_back_end_that_is_plainly_enabled_is_used(tmp_path, home):
    configure(home, qmd={"enabled": "no"}, agentFs={"enabled": True}, semantic={"enabled": True})
    repository = Repository(str(tmp_path))
    assert [backend.name for backend in list_enabled_backends(repository)] == ["agent-fs", "semantic"]
    assert [program.name for program in list_enabled_programs(repository)] == ["agent-fs"]


def test_a_named_model_replaces_the_stored_one_for_that_use_only(tmp_path, home):
    configure(home, semantic={"model": "acme/old"})
    repository = Repository(str(tmp_path))
    assert make_backend(repository, "semantic", "acme/new").settings["model"] == "acme/new"
    assert make_backend(repository, "semantic").settings["model"] == "acme/old"


def test_one_back_ends_failure_is_a_warning_and_the_others_still_answer(tmp_path):
    def ask(backend):
        if backend.name == "qmd":
            raise ValueError("broken")
        return 7

    repository = Repository(str(tmp_path))
    pending = PendingAnswers([make_backend(repository, name) for name in ("qmd", "agent-fs")], ask)
    assert pending.wait_and_warn(repository) == {"agent-fs": 7}
    assert repository.warnings == ["qmd: broken; the local result stands"]
