"""Fetch a SmolLM2 or SmolLM3 model from Hugging Face, and save it as 8-bit GGUF for llama-server.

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
from huggingface_hub import snapshot_download

EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0
SPLITTERS = {"llama": "smollm", "smollm3": "llama-bpe"}  # how each family cuts text into words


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


def describe_tokenizer(writer, config, tokenizer):
    words = {number: word for word, number in tokenizer["model"]["vocab"].items()}
    kinds = dict.fromkeys(words, gguf.TokenType.NORMAL)
    for token in tokenizer["added_tokens"]:  # the server hides a control token from its replies
        kind = gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        words[token["id"]], kinds[token["id"]] = token["content"], kind
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[config["model_type"]])
    writer.add_token_list([words[number] for number in sorted(words)])
    writer.add_token_types([kinds[number] for number in sorted(words)])
    writer.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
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
    wanted = ["config.json", "tokenizer.json", "model*.safetensors", "chat_template.jinja"]
    folder = Path(snapshot_download(repository, allow_patterns=wanted))
    config = json.loads((folder / "config.json").read_bytes())
    partial = target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, config["model_type"])
    describe_network(writer, config)
    describe_tokenizer(writer, config, json.loads((folder / "tokenizer.json").read_bytes()))
    for shard in sorted(folder.glob("model*.safetensors")):
        add_weights(writer, config, shard.read_bytes())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    for template in folder.glob("chat_template.jinja"):  # only SmolLM3 has one
        target.with_suffix(".jinja").write_bytes(template.read_bytes())
    partial.replace(target)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
