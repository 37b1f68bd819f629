"""Turns SmolLM2's or SmolLM3's published weights into a GGUF file, a few rows at a time and with no need for torch."""

import json
import math
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

_ROWS = 2048  # that are quantised at once
_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe"}


def convert(source: Path, target: Path, quantisation: str) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    _add_architecture(writer, config)
    _add_vocabulary(writer, source, _PRE_TOKENIZERS[config["model_type"]])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    files = sorted(source.glob("*.safetensors"))
    tensors = {name: tensor for file in files for name, tensor in SafetensorsLocal(file).tensors.items()}
    types = {name: _type_of(name, tensor, GGMLQuantizationType[quantisation]) for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, types[name]))
        gguf_name = f"{names[name.removesuffix('.weight')]}.weight"
        writer.add_tensor_info(gguf_name, tensor.shape, np.dtype(np.float32), size, types[name])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for name, tensor in tensors.items():
        bits = tensor.mmap_bytes().view(np.uint16).reshape(-1, tensor.shape[-1])
        if head_count := heads.get(name.split(".")[-2]):
            bits = _in_rotary_order(bits, head_count)
        parts = [gguf.quantize(_widened(bits[at : at + _ROWS]), types[name]) for at in range(0, len(bits), _ROWS)]
        writer.write_tensor_data(np.concatenate(parts))
    writer.close()


def _type_of(name: str, tensor: LocalTensor, usual: GGMLQuantizationType) -> GGMLQuantizationType:
    """Chooses a tensor's quantisation. Embeddings keep 8 bits, as they also score the next token."""
    if len(tensor.shape) == 1:
        return GGMLQuantizationType.F32
    return GGMLQuantizationType.Q8_0 if "embed_tokens" in name else usual


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {token["content"]: gguf.TokenType["CONTROL" if token["special"] else "USER_DEFINED"] for token in added}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _widened(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """Converts raw bfloat16 bits to float32."""
    return (np.array(bits, dtype=np.uint32) << 16).view(np.float32)


def _in_rotary_order(values: NDArray[np.uint16], head_count: int) -> NDArray[np.uint16]:
    """Reorders each head's rows for ggml's RoPE, which pairs neighbouring rows instead of a head's two halves."""
    return values.reshape(head_count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
