"""BERTScore between the blocks of a class. Only this needs torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from merit.errors import MeritError

MODEL = "google-bert/bert-base-multilingual-cased"
MAX_TEXTS = 100  # of a class; more are sampled, since each costs a pass through the model
_DEPTH = 0.75  # the last layers serve the training task; meaning is compared better below them

Tokens = NDArray[np.float32]  # a unit vector for each token, with the opening and closing marks


class Encoder:
    def __init__(self, name: str) -> None:
        try:
            import torch
            import transformers
        except ImportError:
            raise MeritError("BERTScore needs torch and transformers: pip install '.[bertscore]'") from None
        self._torch = torch
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.AutoModel.from_pretrained(name).eval()
        except (OSError, ValueError) as error:
            raise MeritError(f"{name}: cannot be loaded as a text encoder: {error}") from None
        self._layer = round(_DEPTH * self._model.config.num_hidden_layers)
        self._longest = min(self._tokenizer.model_max_length, self._model.config.max_position_embeddings)

    def tokens(self, text: str) -> Tokens:
        inputs = self._tokenizer(text, truncation=True, max_length=self._longest, return_tensors="pt")
        with self._torch.inference_mode():
            states = self._model(**inputs, output_hidden_states=True).hidden_states[self._layer][0]
        vectors: Tokens = self._torch.nn.functional.normalize(states.float(), dim=-1).numpy()
        return vectors


def mean_f1(texts: Sequence[Tokens]) -> float:
    """The mean F1 of all pairs. The two marks may be matched, but are not scored themselves."""
    texts = [tokens for tokens in texts if len(tokens) > 2]
    if len(texts) < 2:
        return float("nan")
    starts = np.cumsum([0, *map(len, texts[:-1])])
    every = np.concatenate(texts).T
    recall = np.array([np.maximum.reduceat(own[1:-1] @ every, starts, axis=1).mean(axis=0) for own in texts])
    pairs = np.triu_indices(len(texts), 1)
    there, back = recall[pairs], recall.T[pairs]
    return float(np.mean(2 * there * back / (there + back)))


def class_score(encoder: Encoder, texts: list[str], rng: np.random.Generator) -> float:
    chosen = [texts[index] for index in rng.permutation(len(texts))[:MAX_TEXTS]]
    encoded = {text: encoder.tokens(text) for text in dict.fromkeys(chosen)}
    return mean_f1([encoded[text] for text in chosen])
