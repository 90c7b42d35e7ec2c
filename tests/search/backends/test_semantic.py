"""These run a real, tiny model from a folder, so they need no download."""

import json
import shutil
import sys

import pytest

from learning_hooks import api
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.semantic import DEFAULT_MODEL, Semantic
from learning_hooks.search.collection import Collection
from tests.notes import PATH, note, path_of
from tests.search.backends.stand_in import configure

pytest.importorskip("onnxruntime", reason="needs the `semantic` extra")
numpy = pytest.importorskip("numpy")
onnx = pytest.importorskip("onnx")

MEANINGS = [["zebra", "horse"], ["camel", "dromedary"], ["llama", "alpaca"]]


@pytest.fixture
def model(home):
    """Words of one meaning share a direction, and every other word is a faint common one."""
    words = ["[UNK]", *(word for meaning in MEANINGS for word in meaning)]
    table = numpy.eye(4, dtype="float32")[[3, 0, 0, 1, 1, 2, 2]] * numpy.float32([1, 1, 1, 0.01])
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Gather", ["table", "input_ids"], ["tokens"])],
        "tiny",
        [onnx.helper.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, [1, None])],
        [onnx.helper.make_tensor_value_info("tokens", onnx.TensorProto.FLOAT, [1, None, 4])],
        [onnx.numpy_helper.from_array(table, "table")],
    )
    folder = home / "model"
    folder.mkdir()
    built = onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 13)])
    onnx.save(built, folder / "model.onnx")
    pieces = {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 99}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "vocab": {word: at for at, word in enumerate(words)}, **pieces},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    configure(home, semantic={"enabled": True, "model": str(folder), "folder": str(folder)})
    return folder


@pytest.fixture
def animals(repo, model):
    repo.write(PATH, note("The zebra stalls."))
    repo.write(path_of("camel"), note("The camel drifts."))
    return repo


def first(repo, query):
    found = api.recall(repo.root, query)
    assert found.warnings == []
    return found.results[0].path, found.results[0].backend


def test_init_takes_a_folder_and_stores_the_vectors(animals, home, model):
    configure(home, semantic={"model": str(model)})
    assert animals.lint("init", "--backend", "semantic", "--yes").code == 0
    assert animals.json("status")["backends"]["semantic"] == "on, 2 files"
    assert not (home / ".cache").exists()  # where ONNX Runtime would keep its telemetry


def test_init_takes_a_name_through_the_hubs_cache(animals, home, model):
    stored = home / "hub/models--acme--tiny"
    shutil.copytree(model, stored / "snapshots" / ("a" * 40))
    (stored / "refs").mkdir()
    (stored / "refs/main").write_text("a" * 40)
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(home / "hub")}
    absent = animals.lint("init", "--backend", "semantic", "--model", "acme/absent", "--yes", env=offline)
    assert absent.code == 2
    assert "could not be downloaded" in absent.err
    shutil.rmtree(model)
    animals.lint("init", "--backend", "semantic", "--model", "acme/tiny", "--yes", env=offline)
    assert first(animals, "horse") == (PATH, "semantic")


def test_meaning_finds_what_words_cannot_and_follows_an_edit(animals):
    assert first(animals, "horse") == (PATH, "semantic")
    assert first(animals, "camel") == (path_of("camel"), "local")
    animals.write(path_of("camel"), note("The llama drifts."))
    assert first(animals, "alpaca") == (path_of("camel"), "semantic")


def test_filters_and_retirement_hold(animals):
    animals.write(PATH, note("The zebra stalls.", front="status: obsolete"))
    animals.write(path_of("theirs", "bo"), note("The zebra stalls."))
    assert [each.path for each in api.recall(animals.root, "horse").results] == [path_of("camel")]


def test_vectors_are_cached_and_a_broken_cache_is_rebuilt(animals):
    first(animals, "horse")
    cache = animals.root / ".git/learning-lint/vectors"
    written = cache.stat().st_mtime_ns
    animals.write(PATH, animals.read(PATH))
    assert first(animals, "horse")[0] == PATH
    assert cache.stat().st_mtime_ns == written
    cache.write_bytes(cache.read_bytes()[:-5] + b"ruins")
    assert first(animals, "horse")[0] == PATH


def test_it_says_what_it_had_no_time_for(animals, home, model):
    configure(home, semantic={"enabled": True, "folder": str(model), "timeoutSeconds": 1e-9})
    found = api.recall(animals.root, "zebra")
    assert found.results[0].path == PATH
    assert "2 learnings could be searched only by words" in found.warnings[0]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda model, _: shutil.rmtree(model), "init --backend semantic"),
        (lambda model, _: (model / "model.onnx").unlink(), "must hold"),
        (lambda model, _: (model / "model.onnx").write_text("broken"), "does not run"),
        (lambda _, patch: patch.setitem(sys.modules, "onnxruntime", None), "learning-lint[semantic]"),
    ],
)
def test_without_a_model_the_words_answer(animals, model, monkeypatch, harm, cause):
    harm(model, monkeypatch)
    found = api.recall(animals.root, "zebra")
    assert found.results[0].path == PATH
    assert cause in found.warnings[0]


@pytest.mark.parametrize("arguments", [["check"], ["hook"], ["capture", "The llama spits."]])
def test_nothing_else_loads_it(animals, arguments):
    event = json.dumps(
        {"hook_event_name": "UserPromptSubmit", "prompt": "Why does the horse stall so often?"}
    )
    result = animals.run(sys.executable, "-X", "importtime", "-m", "learning_hooks", *arguments, stdin=event)
    assert result.code == 0
    assert "numpy" not in result.err
    assert "onnxruntime" not in result.err


@pytest.mark.parametrize(("name", "plain"), [(DEFAULT_MODEL, [1, 0]), ("acme/tiny", [0, 0])])
def test_any_model_ranks_but_only_the_usual_one_says_what_is_near_at_all(animals, model, name, plain):
    root = str(animals.root)
    backend = Semantic({"model": name, "folder": str(model)}, root)
    nearness = backend.measure_nearness(Collection(Repository(root)), "horse")
    zebra, camel = nearness[PATH], nearness[path_of("camel")]
    assert [zebra.plain, camel.plain] == pytest.approx(plain, abs=0.02)
    assert zebra.distinct == pytest.approx(1, abs=0.02)
    assert camel.distinct < 0  # what the two have in common is taken away


def test_the_vector_of_a_deleted_learning_is_dropped(animals, model):
    root = str(animals.root)
    backend = Semantic({"folder": str(model)}, root)
    backend.embed(Collection(Repository(root)))
    (animals.root / PATH).unlink()
    collection = Collection(Repository(root))
    backend.embed(collection)
    assert backend.list_files() == [collection.record(path_of("camel")).digest]


def test_outside_git_it_searches_without_keeping_vectors(tmp_path, model):
    (tmp_path / PATH).parent.mkdir(parents=True)
    (tmp_path / PATH).write_text(note("The zebra stalls."), encoding="utf-8")
    backend = Semantic({"folder": str(model)}, str(tmp_path))
    assert list(backend.measure_nearness(Collection(Repository(str(tmp_path))), "horse")) == [PATH]
    assert backend.list_files() == []
