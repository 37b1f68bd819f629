"""Builds the sentence encoder's 8-bit ONNX graph and word table from its published weights, with no need for torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]

_FUSED = "com.microsoft"  # the domain of onnxruntime's own operators
_LARGEST_WEIGHT = 63  # a CPU without VNNI adds two products in 16 bits, which weights of a full byte would overflow
_TABLE_PARTS = 64  # the whole word table would take a gigabyte to quantise


def convert(source: Path, target: Path) -> None:
    """Converts the weights in `source` to a NumPy archive of the ONNX graph, tokenizer and embedding tables."""
    weights = {
        name: tensor.mmap_bytes().view(np.float32).reshape(tensor.shape)
        for name, tensor in SafetensorsLocal(source / "model.safetensors").tensors.items()
        if tensor.dtype == "F32"
    }
    table = np.array_split(weights["embeddings.word_embeddings.weight"], _TABLE_PARTS)
    words, word_scales = zip(*(_quantise(part, 127) for part in table), strict=True)
    graph = _BertGraph(json.loads((source / "config.json").read_bytes()), weights).serialise()
    np.savez(
        target,
        graph=np.frombuffer(graph, np.uint8),
        tokenizer=np.fromfile(source / "sentencepiece.bpe.model", np.uint8),
        words=np.concatenate(words),
        word_scales=np.concatenate(word_scales),
        positions=weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0],
    )


def _quantise(rows: Floats, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """Quantises each row to integers within ±`largest`. Returns them and each row's scale."""
    scales = np.abs(rows).max(axis=1) / largest
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class _BertGraph:
    """Builds the ONNX graph of BERT's layers. Each method that adds nodes returns its output's name."""

    def __init__(self, config: dict[str, Any], weights: dict[str, Floats]) -> None:
        self._config = config
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def serialise(self) -> bytes:
        hidden = self._normalise("embeddings", "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            hidden = self._layer(hidden, f"encoder.layer.{number}")
        shape: list[int | str] = ["texts", "tokens", self._config["hidden_size"]]
        first, last = (helper.make_tensor_value_info(end, TensorProto.FLOAT, shape) for end in ("embeddings", hidden))
        graph = helper.make_graph(self._nodes, "encoder", [first], [last], self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        return bytes(helper.make_model(graph, ir_version=9, opset_imports=opsets).SerializeToString())

    def _layer(self, hidden: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self._nodes.append(helper.make_node("Split", [self._dense(hidden, *parts)], parts, axis=2, num_outputs=3))
        heads = self._node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=self._config["num_attention_heads"])
        attended = self._node("Add", hidden, self._dense(heads, f"{name}.attention.output.dense"))
        hidden = self._normalise(attended, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(hidden, f"{name}.intermediate.dense"))
        return self._normalise(self._node("Add", hidden, self._dense(wide, f"{name}.output.dense")), f"{name}.output")

    def _dense(self, hidden: str, *names: str) -> str:
        """Adds the named linear layers as one 8-bit matmul. Scales are per token, so tokens round independently."""
        weight, scales = _quantise(np.concatenate([self._weights[f"{name}.weight"] for name in names]), _LARGEST_WEIGHT)
        bias = np.concatenate([self._weights[f"{name}.bias"] for name in names])
        peaks = self._node("ReduceMax", self._node("Abs", hidden), np.array([-1], np.int64))
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        rounded = self._node("QuantizeLinear", self._node("Div", hidden, peaks), step, zero)
        product = self._node("MatMulIntegerToFloat", rounded, weight.T, step, scales, zero, domain=_FUSED)
        return self._node("Add", self._node("Mul", product, peaks), bias)

    def _normalise(self, hidden: str, name: str) -> str:
        weight, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        return self._node("LayerNormalization", hidden, weight, bias, epsilon=self._config["layer_norm_eps"])

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant.{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name
