"""Search by meaning, with a small embedding model that runs on this machine.

Its libraries are the optional `semantic` extra, and they are imported only when it is asked a question.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple

from learning_hooks.core.wording import counted, shortened
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import load_sealed, save_sealed
from learning_hooks.search.backends.backend import Backend, BackendFailed
from learning_hooks.search.collection import Collection
from learning_hooks.search.passages import openings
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


class Semantic(Backend):
    name = "semantic"
    takes_personal = True

    def set_up(self, folders: list[str]) -> dict[str, Any]:
        """The only step that may use the network."""
        model = str(self.settings.get("model") or DEFAULT_MODEL)
        if os.path.isdir(folder := os.path.expanduser(model)):
            model = folder = os.path.abspath(folder)
        else:
            folder = _downloaded(model)
        chosen = {"enabled": True, "model": model, "folder": folder}
        self.settings = {**self.settings, **chosen}
        self._model.vector("Does it run?")
        return chosen

    def list_files(self) -> list[str]:
        return list(self._cached())

    def nearness(self, collection: Collection, query: str) -> dict[str, Nearness]:
        """By path. Learnings that there was no time to embed are left out, with a warning."""
        asked, records = self._model.vector(query), collection.records()
        import numpy

        vectors = self.embed(collection, time.monotonic() + self.seconds)
        paths = {record.path: record.digest for record in records if record.digest in vectors}
        if waiting := len(records) - len(paths):
            collection.repository.warnings.append(
                f"semantic: {counted(waiting, 'learning')} could be searched only by words so far;"
                f" each search reads more of them, or {_SET_UP}"
            )
        if not paths:
            return {}
        stored = numpy.frombuffer(b"".join(map(vectors.__getitem__, paths.values())), "float16")
        passages = stored.reshape(len(paths), _PASSAGES, -1).astype("float32")
        common = passages.sum((0, 1)) / (len(paths) * _PASSAGES + _UNSEEN_PASSAGES)
        plain = (passages @ asked).max(1) * (self.settings.get("model") == DEFAULT_MODEL)
        passages -= common
        lengths = numpy.sqrt(numpy.einsum("ijk,ijk->ij", passages, passages))
        distinct = (passages @ (asked - common) / lengths / numpy.linalg.norm(asked - common)).max(1)
        return dict(zip(paths, map(Nearness, distinct.tolist(), plain.tolist()), strict=True))

    def embed(self, collection: Collection, deadline: float = float("inf")) -> dict[str, bytes]:
        """Brings the cache up to date, and gives its vectors by the digest of each learning's masked text."""
        records = {record.digest: record for record in collection.records()}
        cached = self._cached()
        vectors = {digest: cached[digest] for digest in records if digest in cached}
        try:
            for digest, record in records.items():
                if digest not in vectors and time.monotonic() < deadline:
                    vectors[digest] = self._vectors(record)
        finally:  # an interrupted run keeps its work
            if vectors.keys() != cached.keys():
                self._store(vectors)
        return vectors

    def _vectors(self, record: Record) -> bytes:
        import numpy

        vectors = [self._model.vector(text) for text in openings(record.copy().shown, _PASSAGES)]
        packed: bytes = numpy.array((vectors * _PASSAGES)[:_PASSAGES], dtype="float16").tobytes()
        return packed

    @cached_property
    def _model(self) -> "_Model":
        return _Model(*self._files)

    @cached_property
    def _files(self) -> tuple[str, str]:
        """The tokenizer and the weights."""
        if not (folder := str(self.settings.get("folder") or "")) or not os.path.isdir(folder):
            raise BackendFailed(f"its model is not on this machine; {_SET_UP}")
        tokenizer, *weights = (os.path.join(folder, name) for name in (_TOKENIZER, *_WEIGHTS))
        if not (found := next(filter(os.path.isfile, weights), None)) or not os.path.isfile(tokenizer):
            raise BackendFailed(f"{folder} must hold {_TOKENIZER} and one of {', '.join(_WEIGHTS)}")
        return tokenizer, found

    @property
    def _cache_file(self) -> str:
        folder = cache_folder(self.root)
        return os.path.join(folder, "vectors") if folder else ""

    @property
    def _made_by(self) -> str:
        weights = os.stat(self._files[1])
        return f"{_FORMAT} {self._files[1]!a} {weights.st_size} {weights.st_mtime_ns}"

    def _cached(self) -> dict[str, bytes]:
        return load_sealed(self._cache_file, self._made_by)

    def _store(self, vectors: dict[str, bytes]) -> None:
        if self._cache_file:
            save_sealed(self._cache_file, self._made_by, vectors)


class _Model:
    def __init__(self, tokenizer: str, weights: str) -> None:
        # Without this, ONNX Runtime reports to its maker and stores an identifier for the machine.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        with _explained():
            import onnxruntime
            import tokenizers

            options = onnxruntime.SessionOptions()
            options.log_severity_level = 4  # a failure is reported once, by us
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            self._tokenizer = tokenizers.Tokenizer.from_file(tokenizer).compile()
            self._truncation = tokenizers.Truncation(_MOST_TOKENS)

    def vector(self, text: str) -> Any:
        """The mean of its tokens' vectors, of length 1. One text at a time, so that none affects another."""
        with _explained():
            import numpy

            text = text[: 20 * _MOST_TOKENS].encode(errors="replace").decode()
            ids = numpy.array(
                [self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids], "int64"
            )
            inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": 0 * ids}
            taken = {each.name: inputs[each.name] for each in self._session.get_inputs()}
            mean = self._session.run(None, taken)[0][0].mean(0)
            return mean / (numpy.linalg.norm(mean) or 1)


def _downloaded(model: str) -> str:
    """The model's folder in the Hugging Face cache."""
    with _explained(f'"{model}" is no folder, and could not be downloaded'):
        from huggingface_hub import errors, hf_hub_download

        folder: str = os.path.dirname(hf_hub_download(model, _TOKENIZER))
        for name in _WEIGHTS:
            with suppress(errors.EntryNotFoundError):
                hf_hub_download(model, name)
                break
        return folder


@contextmanager
def _explained(failure: str = "its model does not run") -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        install = 'install it as "learning-lint[semantic]"'
        raise BackendFailed(f"it needs {error.name}, which comes with an optional extra; {install}") from None
    except BackendFailed:
        raise
    except Exception as error:  # these libraries raise many kinds, with no common base
        raise BackendFailed(f"{failure}: {shortened(str(error), 200)}") from None
