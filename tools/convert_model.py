"""Fetch a SmolLM2 model from Hugging Face, and save it as 8-bit GGUF for llama-server.

python tools/convert_model.py HuggingFaceTB/SmolLM2-135M-Instruct small.gguf
Its libraries are in tools/requirements.txt.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0


def describe_network(writer, config):
    settings = [
        (writer.add_vocab_size, "vocab_size"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
        (writer.add_bos_token_id, "bos_token_id"),
        (writer.add_eos_token_id, "eos_token_id"),
    ]
    for add, name in settings:
        add(config[name])


def describe_tokenizer(writer, tokenizer):
    words = [word for word, _ in sorted(tokenizer["model"]["vocab"].items(), key=lambda e: e[1])]
    markers = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = [gguf.TokenType.CONTROL if w in markers else gguf.TokenType.NORMAL for w in words]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(words)
    writer.add_token_types(kinds)
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_add_bos_token(False)


def pair_up(matrix, head_size):
    """Hugging Face rotates row i of a head with row i + half. llama.cpp rotates neighbours."""
    rows = np.arange(len(matrix))
    place = rows % head_size
    return matrix[rows - place + place // 2 + place % 2 * (head_size // 2)]


def add_weights(writer, config, weights):
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in sorted(safetensors.deserialize(weights)):
        values = np.frombuffer(stored["data"], ml_dtypes.bfloat16).astype(np.float32)
        values = values.reshape(stored["shape"])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            values = pair_up(values, config["hidden_size"] // config["num_attention_heads"])
        kind = EIGHT_BIT if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        new_name = names.get_name(name.removesuffix(".weight")) + ".weight"
        writer.add_tensor(new_name, gguf.quantize(values, kind), raw_dtype=kind)


def convert(repository, target):
    def fetch(name):
        return Path(hf_hub_download(repository, name)).read_bytes()

    config, partial = json.loads(fetch("config.json")), target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, json.loads(fetch("tokenizer.json")))
    add_weights(writer, config, fetch("model.safetensors"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(target)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
