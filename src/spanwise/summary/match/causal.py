"""A causal Hugging Face model, read by whole words.

All candidates after one prefix share a row of the batch. A mask lets each see the prefix's cached keys and
its own pieces, and position ids put each straight after the prefix.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer, DynamicCache
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES, AutoModelForCausalLM

from spanwise.errors import SpanwiseError
from spanwise.runtime.hub import loading
from spanwise.summary.match.models import END, Vectors
from spanwise.text.language import Lang, language_of

MOST_PIECES = 8  # of one word


class Prefix(NamedTuple):
    ids: tuple[int, ...]
    cache: Tensor | None = None  # (pieces, layers, keys and values, heads, size)
    output: Tensor | None = None  # the last layer's, at the last piece


class Causal:
    """With `layers`, only the first so many are loaded: it is then an encoder, and cannot predict."""

    def __init__(self, name: str, lang: Lang, *, layers: int | None = None, bfloat16: bool | None = None):
        if bfloat16 is None:
            bfloat16 = torch.cpu._is_avx512_bf16_supported()
        self._tokenizer, whole = _load(name, layers, torch.bfloat16 if bfloat16 else torch.float32)
        self._model, self._head = whole.base_model, whole.get_output_embeddings()
        self._name, self._lang = name, lang
        self._positions = getattr(whole.config, "max_position_embeddings", None) or 1 << 20
        known = inspect.signature(self._model.forward).parameters
        self._cache_name = "cache" if "cache" in known else "past_key_values"
        self.entries = lru_cache(maxsize=1 << 16)(self._pieces)
        begin = (self._tokenizer.bos_token_id, self._tokenizer.cls_token_id, self._tokenizer.eos_token_id)
        self._begin = next((each for each in begin if each is not None), self._pieces(END)[0])
        self._check_causal()
        self.packs = self._can_pack()
        self._start = self._extend([Prefix(())], [[(self._begin,)]])[1](0, 0)

    def _spelled(self, word: str) -> str:
        if word == END:
            return "。" if self._lang == "zh" else "."
        word = word.replace(" ", "").encode(errors="replace").decode()  # the tokenizer refuses a surrogate
        return word if language_of(word) == "zh" else f" {word}"

    def _pieces(self, word: str) -> tuple[int, ...]:
        ids = self._tokenizer.encode(self._spelled(word), add_special_tokens=False)
        return tuple(ids[:MOST_PIECES]) or (self._tokenizer.unk_token_id or 0,)

    @cached_property
    def _whole(self) -> dict[int, str]:
        """The pieces that are words by themselves. Tokenizers number the more frequent first."""
        count = min(len(self._tokenizer), len(self._model.get_input_embeddings().weight))
        texts = [text.strip() for text in self._tokenizer.batch_decode([[each] for each in range(count)])]
        words = {piece: text for piece, text in enumerate(texts) if text.isalpha()}
        again = self._tokenizer([*map(self._spelled, words.values())], add_special_tokens=False)["input_ids"]
        return {piece: words[piece] for piece, ids in zip(words, again, strict=True) if ids == [piece]}

    @cached_property
    def words(self) -> list[str]:
        return [word for word in self._whole.values() if word == word.lower()]

    @cached_property
    def table(self) -> Vectors:
        return _array(self._head.weight)

    @torch.inference_mode()
    def fixed(self, words: Sequence[str]) -> Vectors:
        pieces = [self.entries(word) for word in words]
        offsets = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
        table = self._model.get_input_embeddings().weight
        return _array(torch.nn.functional.embedding_bag(torch.tensor([*chain(*pieces)]), table, offsets))

    def start(self) -> Prefix:
        return self._start

    def read(self, words: Sequence[str]) -> Vectors:
        pieces = [self.entries(word) for word in words]
        states = self._plain([(self._begin, *chain(*pieces))])[0]
        return self._with_fixed(states[np.cumsum([*map(len, pieces)])], words)

    def branch(
        self, states: Sequence[Prefix], words: Sequence[str]
    ) -> tuple[Vectors, Callable[[int, int], Prefix]]:
        vectors, state_of = self._extend(states, [[*map(self.entries, words)]] * len(states))
        return self._with_fixed(vectors, words), state_of

    def advance(self, states: Sequence[Prefix], words: Sequence[str]) -> list[Prefix]:
        _, state_of = self._extend(states, [[self.entries(word)] for word in words])
        return [state_of(row, 0) for row in range(len(states))]

    @torch.inference_mode()
    def predict(self, states: Sequence[Prefix]) -> Vectors:
        outputs = torch.stack([state.output for state in states if state.output is not None])
        return _array(self._head(outputs).float().softmax(dim=1))

    def preferences(self, words: Sequence[str]) -> Vectors:
        return np.zeros(len(words), np.float32)

    def _with_fixed(self, states: Tensor, words: Sequence[str]) -> Vectors:
        """The model's own layer 0 may hold positions, and knows only a word's last piece."""
        vectors = _array(states)
        vectors[..., 0, :] = self.fixed(words)
        return vectors

    @torch.inference_mode()
    def _extend(
        self, states: Sequence[Prefix], rows: Sequence[Sequence[tuple[int, ...]]]
    ) -> tuple[Tensor, Callable[[int, int], Prefix]]:
        """Each of a row's words, alone, after that row's prefix: (rows, words, layers, size)."""
        stops = torch.tensor([[len(word) for word in row] for row in rows]).cumsum(dim=1)
        if self.packs:
            outputs, caches = self._packed(states, rows)
            vectors = outputs[torch.arange(len(rows))[:, None], stops - 1]
        else:
            texts = [state.ids + word for state, row in zip(states, rows, strict=True) for word in row]
            lasts = [len(ids) - 1 for ids in texts]
            vectors = self._plain(texts)[range(len(texts)), lasts].unflatten(0, stops.shape)

        def state_of(row: int, word: int) -> Prefix:
            state, ids, stop, cache = states[row], rows[row][word], int(stops[row, word]), None
            if self.packs:
                own = torch.stack([each[row, :, stop - len(ids) : stop] for each in caches])
                own = own.permute(2, 0, 1, 3).unflatten(1, (-1, 2))
                cache = own if state.cache is None else torch.cat([state.cache, own])
            return Prefix(state.ids + ids, cache, vectors[row, word, -1].clone())

        return vectors, state_of

    def _packed(
        self, states: Sequence[Prefix], rows: Sequence[Sequence[tuple[int, ...]]]
    ) -> tuple[Tensor, list[Tensor]]:
        """The outputs at each new piece, and each layer's new keys and values (rows, heads, pieces, size)."""
        cells = [
            [(piece, at, n) for n, word in enumerate(row) for at, piece in enumerate(word)] for row in rows
        ]
        # Padding is of no word, and stands last.
        width = max(map(len, cells))
        ids, places, owners = torch.tensor([row + [(0, 0, -1)] * (width - len(row)) for row in cells]).unbind(
            2
        )
        lengths = torch.tensor([len(state.ids) for state in states])
        past, cache = int(lengths.max()), DynamicCache()
        self._check_length(past + MOST_PIECES)
        if past:
            stored = pad_sequence([state.cache for state in states if state.cache is not None])
            for layer, (keys, values) in enumerate(stored.permute(2, 3, 1, 4, 0, 5)):
                cache.update(keys, values, layer)
        before = (torch.arange(past) < lengths[:, None, None]).expand(-1, width, -1)
        seen = torch.cat([before, (owners[:, :, None] == owners[:, None]).tril()], dim=2)
        dtype = self._model.dtype
        outputs = self._outputs(
            input_ids=ids,
            attention_mask=torch.where(seen, 0, torch.finfo(dtype).min).to(dtype)[:, None],
            position_ids=lengths[:, None] + places,
            use_cache=True,
            **{self._cache_name: cache},
        )
        layers: list[Any] = cache.layers
        return outputs, [each[:, :, past:] for layer in layers for each in (layer.keys, layer.values)]

    @torch.inference_mode()
    def _plain(self, texts: Sequence[tuple[int, ...]]) -> Tensor:
        """Without a cache. Padding stands last, where no real piece sees it."""
        ids = pad_sequence([torch.tensor(each) for each in texts], batch_first=True)
        self._check_length(ids.shape[1])
        return self._outputs(input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False)

    def _outputs(self, **inputs: Any) -> Tensor:
        """(rows, pieces, layers, size)"""
        return torch.stack(self._model(**inputs, output_hidden_states=True).hidden_states, dim=2)

    def _check_length(self, pieces: int) -> None:
        if pieces > self._positions:
            raise SpanwiseError(
                f"A sentence has more than the {self._positions} pieces that {self._name} reads. Split it."
            )

    def _check_causal(self) -> None:
        # Each is read alone, as threads may round the rows of one batch differently.
        one, other = (self._plain([(1, 2, last)])[0, :2].float() for last in (3, 4))
        if (one - other).norm() > 1e-4 * one.norm():
            raise _not_causal(self._name)

    def _can_pack(self) -> bool:
        """A model with no attention, or with positions of its own making, must read each text anew."""
        self.packs = True
        try:
            _, state_of = self._extend([Prefix(())], [[(1, 2), (3,)]])
            packed = self._extend([state_of(0, 0), state_of(0, 1)], [[(4, 5, 6), (7, 8)]] * 2)[0][1, 1]
        except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
            return False
        plain = self._plain([(3, 7, 8)])[0, 2]
        tolerance = max(8 * torch.finfo(plain.dtype).eps, 1e-4)  # rounding adds up over a wide model's sums
        return bool((packed - plain).float().norm() <= tolerance * plain.float().norm())


def _load(name: str, layers: int | None, dtype: torch.dtype) -> tuple[Any, Any]:
    with loading(name, "in its place"):
        config = AutoConfig.from_pretrained(name)
        if config.is_encoder_decoder or config.model_type not in MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
            raise _not_causal(name)
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        if getattr(config, "activation_function", None) == "gelu_new":
            config.activation_function = "gelu_pytorch_tanh"  # the same function, in one kernel
        tokenizer = AutoTokenizer.from_pretrained(name)
        kind: Any = AutoModel if layers else AutoModelForCausalLM
        return tokenizer, kind.from_pretrained(name, config=config, dtype=dtype).eval()


def _not_causal(name: str) -> SpanwiseError:
    return SpanwiseError(f"{name} is not a left-to-right language model. Choose one such as GPT-2.")


def _array(tensor: Tensor) -> Vectors:
    return tensor.detach().to(torch.float32, copy=True).numpy()
