"""The encoder in PyTorch: a LoRA adapter, and a claim and a denial output for every Case."""

from collections.abc import Sequence
from typing import cast

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load, save
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedModel

from smallprint.model.arrays import Floats
from smallprint.model.graph import EMBEDDING_SCALE
from smallprint.model.manifest import BaseEncoder
from smallprint.training.hardware import fast_arithmetic, has_fast_bfloat16, training_device
from smallprint.training.recipe import EncoderRecipe


class Outputs(nn.Module):
    def __init__(self, width: int, polarity: Floats, first_claim_bias: float) -> None:
        super().__init__()
        self.claim = nn.Linear(width, len(polarity))
        self.denial = nn.Linear(width, len(polarity))
        # One direction for negation, shared so that Cases with few denials learn from the rest.
        self.negation = nn.Linear(width, 1, bias=False)
        self.polarity: Tensor
        self.register_buffer("polarity", torch.tensor(polarity, dtype=torch.float32))
        for parameter in self.parameters():
            nn.init.zeros_(parameter)
        nn.init.constant_(self.claim.bias, first_claim_bias)

    def forward(self, pooled: Tensor) -> tuple[Tensor, Tensor]:
        return self.claim(pooled), self.denial(pooled) + self.polarity * self.negation(pooled)


def load_bert(base: BaseEncoder) -> PreTrainedModel:
    bert: PreTrainedModel = AutoModel.from_pretrained(
        base.name,
        revision=base.revision,
        use_safetensors=True,
        dtype=torch.float32,
        add_pooling_layer=False,
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        # On short spans the fused attention's backward pass takes a third of each step.
        attn_implementation="eager",
    )
    layers = cast(nn.ModuleList, bert.get_submodule("encoder.layer"))
    bert.set_submodule("encoder.layer", nn.ModuleList(layers[i] for i in base.running_layers))
    return bert


def mean_pooled(bert: nn.Module, spans: Sequence[list[int]]) -> Tensor:
    """Return a unit vector for each span."""
    return pooled_in_parts(bert, spans, [[0] * len(ids) for ids in spans], 1)


def pooled_in_parts(
    bert: nn.Module, spans: Sequence[list[int]], parts: Sequence[list[int]], count: int
) -> Tensor:
    """Return each span's `count` unit vectors, end to end. `parts` has each token's part."""
    device = next(bert.parameters()).device
    tokens, owners = (
        nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, padding).to(device)
        for rows, padding in ((spans, 0), (parts, -1))
    )
    with fast_arithmetic(device):
        hidden = bert(input_ids=tokens, attention_mask=owners >= 0).last_hidden_state
    pooling = owners[:, None, :] == torch.arange(count, device=device)[:, None]
    return nn.functional.normalize(pooling.float() @ hidden.float(), dim=2).flatten(1)


class Network(nn.Module):
    def __init__(
        self, base: BaseEncoder, polarity: Floats, recipe: EncoderRecipe, parts: int = 1
    ) -> None:
        super().__init__()
        bert = load_bert(base)
        lora = LoraConfig(
            r=recipe.lora_rank, lora_alpha=recipe.lora_alpha, target_modules="all-linear"
        )
        self.bert = inject_adapter_in_model(lora, bert)
        if has_fast_bfloat16(training_device()):
            for module in self.bert.modules():
                if isinstance(module, LoraLayer):
                    # Converting the frozen weights once spares doing so at every step.
                    module.base_layer.to(torch.bfloat16)
                    module.cast_input_dtype_enabled = False
        self.outputs = Outputs(parts * bert.config.hidden_size, polarity, recipe.first_claim_bias)
        self._lora_scale = recipe.lora_alpha / recipe.lora_rank

    def embed(self, spans: Sequence[list[int]]) -> Tensor:
        return EMBEDDING_SCALE * mean_pooled(self.bert, spans)

    def trained_parameters(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    @torch.no_grad()
    def inherit(self, encoder: bytes, layers: Sequence[int]) -> None:
        """Start from another encoder file's outputs, and from its adapters for these layers."""
        theirs = load(encoder)
        for name, value in self.outputs.named_parameters():
            if name in theirs:
                value[..., : theirs[name].shape[-1]] = theirs[name]
        for name, value in self.bert.named_parameters():
            if value.requires_grad:
                _, _, place, module = name.removesuffix(".default.weight").split(".", 3)
                matrix = theirs[f"encoder.layer.{layers[int(place)]}.{module}"]
                scale = self._lora_scale if "lora_B" in name else 1
                value[: matrix.shape[0], : matrix.shape[1]] = matrix / scale

    @torch.no_grad()
    def export(self) -> bytes:
        """Return the content of the model folder's encoder file."""
        outputs = self.outputs
        shared = outputs.polarity[:, None] * outputs.negation.weight
        tensors = {
            "claim.weight": outputs.claim.weight,
            "claim.bias": outputs.claim.bias,
            "denial.weight": outputs.denial.weight + shared,
            "denial.bias": outputs.denial.bias,
        }
        for name, value in self.bert.named_parameters():
            if value.requires_grad:
                scale = self._lora_scale if "lora_B" in name else 1
                tensors[name.removesuffix(".default.weight")] = scale * value
        return save({name: value.half().cpu() for name, value in tensors.items()})
