"""Search by meaning, with a small embedding model that runs on this machine.

Its libraries are the optional `semantic` extra, and they are imported only when it is asked a question.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from learning_hooks.core.wording import format_count, shorten
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import load_sealed, save_sealed
from learning_hooks.search.backends.backend import Backend, BackendFailed
from learning_hooks.search.collection import Collection
from learning_hooks.search.passages import list_openings
from learning_hooks.search.record import Record

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_FORMAT = 2  # raise it when the passages or their vectors change
_PASSAGES = 3  # of each learning. More of them found fewer answers: a long text is near every question.
_MOST_TOKENS = 256
_UNSEEN_PASSAGES = 30  # without them, the few learnings of a small collection would cancel each other out
_SET_UP = "run `learning-lint init --backend semantic`"


class Nearness(NamedTuple):
    distinct: float  # a cosine, once what all the learnings have in common is taken away. It ranks.
    plain: float  # says whether they are near at all; 0 for a model whose scale we have not measured


class _ModelFiles(NamedTuple):
    tokenizer: str
    weights: str


class Semantic(Backend):
    name = "semantic"
    takes_personal = True
    _model: "_Model | None" = None

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        """This is the only step that may use the network."""
        model = str(self.settings.get("model") or DEFAULT_MODEL)
        if os.path.isdir(os.path.expanduser(model)):
            folder = os.path.abspath(os.path.expanduser(model))
            model = folder
        else:
            folder = _download_model(model)
        chosen = {"enabled": True, "model": model, "folder": folder}
        self.settings = {**self.settings, **chosen}
        self._load_model().embed("Does it run?")
        return chosen

    def list_files(self) -> list[str]:
        return list(self._load_vectors())

    def measure_nearness(self, collection: Collection, query: str) -> dict[str, Nearness]:
        """Return it by path. Learnings that there was no time to embed are left out, with a warning."""
        query_vector = self._load_model().embed(query)
        import numpy  # The line above has said what to install, if it is missing.

        records = collection.records()
        vectors = self.embed(collection, time.monotonic() + self.seconds)
        embedded = [record for record in records if record.digest in vectors]
        waiting = len(records) - len(embedded)
        if waiting:
            collection.repository.warnings.append(
                f"semantic: {format_count(waiting, 'learning')} could be searched only by words so far;"
                f" each search reads more of them, or {_SET_UP}"
            )
        if not embedded:
            return {}
        stored = numpy.frombuffer(b"".join(vectors[record.digest] for record in embedded), "float16")
        # The axes are the learnings, their passages, and the model's dimensions.
        passages = stored.reshape(len(embedded), _PASSAGES, -1).astype("float32")
        plain = numpy.zeros(len(embedded))
        if self.settings.get("model") == DEFAULT_MODEL:
            plain = (passages @ query_vector).max(axis=1)
        common = passages.sum(axis=(0, 1)) / (len(embedded) * _PASSAGES + _UNSEEN_PASSAGES)
        passages -= common
        query_vector = query_vector - common
        lengths = numpy.linalg.norm(passages, axis=2) * numpy.linalg.norm(query_vector)
        distinct = (passages @ query_vector / lengths).max(axis=1)
        nearness = {}
        for row, record in enumerate(embedded):
            nearness[record.path] = Nearness(float(distinct[row]), float(plain[row]))
        return nearness

    def embed(self, collection: Collection, deadline: float = float("inf")) -> dict[str, bytes]:
        """Bring the cache up to date, and return its vectors by the digest of each learning's masked text."""
        records = {record.digest: record for record in collection.records()}
        cached = self._load_vectors()
        vectors = {digest: cached[digest] for digest in records if digest in cached}
        try:
            for digest, record in records.items():
                if digest not in vectors and time.monotonic() < deadline:
                    vectors[digest] = self._embed_record(record)
        finally:  # An interrupted run keeps its work.
            if vectors.keys() != cached.keys() and self._cache_file:
                save_sealed(self._cache_file, self._make_seal(), vectors)
        return vectors

    def _embed_record(self, record: Record) -> bytes:
        import numpy

        model = self._load_model()
        vectors = [model.embed(text) for text in list_openings(record.copy().shown, _PASSAGES)]
        vectors = (vectors * _PASSAGES)[:_PASSAGES]  # A short learning repeats its own, so all have as many.
        packed: bytes = numpy.array(vectors, dtype="float16").tobytes()
        return packed

    def _load_model(self) -> "_Model":
        if self._model is None:
            self._model = _Model(*self._find_model_files())
        return self._model

    def _find_model_files(self) -> _ModelFiles:
        folder = str(self.settings.get("folder") or "")
        if not os.path.isdir(folder):
            raise BackendFailed(f"its model is not on this machine; {_SET_UP}")
        for name in _WEIGHTS:
            files = _ModelFiles(os.path.join(folder, _TOKENIZER), os.path.join(folder, name))
            if os.path.isfile(files.tokenizer) and os.path.isfile(files.weights):
                return files
        raise BackendFailed(f"{folder} must hold {_TOKENIZER} and one of {', '.join(_WEIGHTS)}")

    @property
    def _cache_file(self) -> str:
        folder = cache_folder(self.root)
        return os.path.join(folder, "vectors") if folder else ""

    def _make_seal(self) -> str:
        """Return a text that changes with the model, whose vectors no other model can use."""
        weights = self._find_model_files().weights
        status = os.stat(weights)
        return f"{_FORMAT} {weights!a} {status.st_size} {status.st_mtime_ns}"

    def _load_vectors(self) -> dict[str, bytes]:
        return load_sealed(self._cache_file, self._make_seal())


class _Model:
    def __init__(self, tokenizer: str, weights: str) -> None:
        # Without this, ONNX Runtime reports to its maker and stores an identifier for the machine.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        with _explain_failures():
            import onnxruntime
            import tokenizers

            options = onnxruntime.SessionOptions()
            options.log_severity_level = 4  # a failure is reported once, by us
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            self._tokenizer = tokenizers.Tokenizer.from_file(tokenizer).compile()
            self._truncation = tokenizers.Truncation(_MOST_TOKENS)

    def embed(self, text: str) -> Any:
        """Return the mean of its tokens' vectors, of length 1. Texts go singly, so none affects another."""
        with _explain_failures():
            import numpy

            text = text[: 20 * _MOST_TOKENS].encode(errors="replace").decode()
            tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
            ids = numpy.array([tokens.ids], "int64")
            inputs = {
                "input_ids": ids,
                "attention_mask": numpy.ones_like(ids),
                "token_type_ids": numpy.zeros_like(ids),
            }
            accepted = {slot.name: inputs[slot.name] for slot in self._session.get_inputs()}
            token_vectors = self._session.run(None, accepted)[0][0]
            mean = token_vectors.mean(axis=0)
            return mean / (numpy.linalg.norm(mean) or 1)


def _download_model(model: str) -> str:
    """Return the model's folder in the Hugging Face cache."""
    with _explain_failures(f'"{model}" is no folder, and could not be downloaded'):
        from huggingface_hub import errors, hf_hub_download

        folder: str = os.path.dirname(hf_hub_download(model, _TOKENIZER))
        for name in _WEIGHTS:
            with suppress(errors.EntryNotFoundError):
                hf_hub_download(model, name)
                break
        return folder


@contextmanager
def _explain_failures(failure: str = "its model does not run") -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        install = 'install it as "learning-lint[semantic]"'
        raise BackendFailed(f"it needs {error.name}, which comes with an optional extra; {install}") from None
    except BackendFailed:
        raise
    except Exception as error:  # these libraries raise many kinds, with no common base
        raise BackendFailed(f"{failure}: {shorten(str(error), 200)}") from None
