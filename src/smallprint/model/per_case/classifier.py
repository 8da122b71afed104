"""One pretrained encoder with a two-class head, into which any Case's adapter can be put."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging as transformers_log

from smallprint.errors import ModelError
from smallprint.model.arrays import Tensors
from smallprint.model.hub import fetch_weights, pin_weights
from smallprint.model.manifest import BaseEncoder

LORA_RANK, LORA_ALPHA, LORA_DROPOUT = 16, 16, 0.1
MAX_TOKENS = 512
# What BERT's relatives call the attention's query and value.
_QUERY_AND_VALUE = r".*\.(query|value|[qv]|[qv]_lin|(query|value|q|v|in)_proj|Wqkv)"


def describe_any_base(name: str) -> BaseEncoder:
    """Tokenizers come in several kinds of file, so the hash is of the vocabulary."""
    revision, weights_sha256 = pin_weights(name)
    tokenizer = _pretrained(AutoTokenizer, name, revision, local_files_only=False)
    return BaseEncoder(name, revision, weights_sha256, _vocabulary_sha256(tokenizer))


class Classifier:
    def __init__(self, base: BaseEncoder, device: str = "cpu") -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise ModelError(
                "PyTorch finds no CUDA device. Check that `nvidia-smi` lists a GPU, "
                "and that this is a CUDA build of torch."
            )
        fetch_weights(base)
        self.device = torch.device(device)
        self._tokenizer = _tokenizer(base)
        network, loaded = _cached(
            AutoModelForSequenceClassification,
            base,
            num_labels=2,
            use_safetensors=True,
            dtype=torch.float32,
            ignore_mismatched_sizes=True,
            output_loading_info=True,
        )
        if not hasattr(network.base_model, "embeddings") or self._tokenizer.pad_token is None:
            raise ModelError(f"{base.name} is not an encoder of BERT's family.")
        self._max_tokens = min(
            MAX_TOKENS, self._tokenizer.model_max_length, network.config.max_position_embeddings
        )
        lora = LoraConfig(
            r=LORA_RANK,
            lora_alpha=LORA_ALPHA,
            lora_dropout=LORA_DROPOUT,
            target_modules=_QUERY_AND_VALUE,
            bias="all",
        )
        self.network: nn.Module = inject_adapter_in_model(lora, network).to(self.device).eval()
        self.trained: dict[str, nn.Parameter] = {}
        for name, parameter in self.network.named_parameters():
            name = name.replace(".base_layer", "").removesuffix(".default.weight")
            # A layer that the base lacks starts at random, so it must be kept with the head.
            in_head = not name.startswith(f"{network.base_model_prefix}.")
            if parameter.requires_grad or in_head or name in loaded["missing_keys"]:
                parameter.requires_grad = True
                self.trained[name] = parameter

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        if not texts:
            return []
        encoded = self._tokenizer(list(texts), truncation=True, max_length=self._max_tokens)
        return list(encoded["input_ids"])

    def logits(self, spans: Sequence[list[int]]) -> Tensor:
        """Return the log-odds of the positive class: their logistic is the softmax probability."""
        padded = self._tokenizer.pad({"input_ids": list(spans)}, return_tensors="pt")
        both: Tensor = self.network(**padded.to(self.device)).logits.float()
        return both[:, 1] - both[:, 0]

    def adapter(self) -> Tensors:
        return {name: value.detach().half().cpu().numpy() for name, value in self.trained.items()}

    @torch.no_grad()
    def use(self, adapter: Tensors) -> None:
        for name, parameter in self.trained.items():
            if name not in adapter or adapter[name].shape != parameter.shape:
                raise ModelError(f"An adapter does not fit its base at {name}. Copy it again.")
            parameter.copy_(torch.from_numpy(adapter[name]))


def _tokenizer(base: BaseEncoder) -> Any:
    # "[SEP]" in a policy is text like any other.
    tokenizer = _cached(AutoTokenizer, base, split_special_tokens=True)
    if _vocabulary_sha256(tokenizer) != base.tokenizer_sha256:
        # With its files not yet downloaded, a tokenizer can load with no vocabulary.
        tokenizer = _pretrained(AutoTokenizer, base.name, base.revision, split_special_tokens=True)
    if _vocabulary_sha256(tokenizer) != base.tokenizer_sha256:
        raise ModelError(f"{base.name} has another vocabulary than this model was trained with.")
    return tokenizer


def _cached(kind: Any, base: BaseEncoder, **options: Any) -> Any:
    """Keep off the network, which transformers otherwise asks about optional files each time."""
    with suppress(ModelError):
        return _pretrained(kind, base.name, base.revision, local_files_only=True, **options)
    return _pretrained(kind, base.name, base.revision, **options)


def _pretrained(kind: Any, name: str, revision: str, **options: Any) -> Any:
    transformers_log.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers_log.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return kind.from_pretrained(name, revision=revision, trust_remote_code=False, **options)
    except (OSError, ValueError, TypeError, ImportError) as error:
        raise ModelError(f"Could not load {name} as a text classifier: {error}") from error


def _vocabulary_sha256(tokenizer: Any) -> str:
    return hashlib.sha256(json.dumps(tokenizer.get_vocab(), sort_keys=True).encode()).hexdigest()
