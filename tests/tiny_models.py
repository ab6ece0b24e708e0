"""Small random models and a tokenizer, made on the spot."""

import functools

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from eval_atlas import catalog

CHAT_TEMPLATE = (
    "{% for message in messages %}[{{ message.role }}]\n{{ message.content }}<eos>\n{% endfor %}"
    "{% if add_generation_prompt %}[assistant]\n{% endif %}"
)
_DECODER = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 8,
    "max_position_embeddings": 4096,
    "initializer_range": 0.2,
}
_SCALED_BY_LENGTH = {
    "rope_type": "yarn",
    "rope_theta": 1e4,
    "factor": 64.0,
    "original_max_position_embeddings": 64,
    "short_mscale": 1.0,
    "long_mscale": 1.3,
}
_WINDOWED = _DECODER | {"sliding_window": 24, "layer_types": ["sliding_attention", "full_attention"]}
_GEMMA4 = {
    "num_hidden_layers": 4,
    "layer_types": _WINDOWED["layer_types"] * 2,
    "num_kv_shared_layers": 2,
    "global_head_dim": 64,
    "vocab_size_per_layer_input": 600,
    "hidden_size_per_layer_input": 8,
}
_QWEN3_5 = {
    "layer_types": ["linear_attention", "full_attention"],
    "linear_key_head_dim": 8,
    "linear_value_head_dim": 8,
    "linear_num_key_heads": 2,
    "linear_num_value_heads": 2,
}
_GRANITE_HYBRID = {
    "layer_types": ["mamba", "attention"],
    "mamba_n_heads": 4,
    "mamba_d_state": 4,
    "mamba_chunk_size": 64,
    "num_local_experts": 2,
}
_QWEN2_MOE = {"num_experts": 8, "moe_intermediate_size": 32, "shared_expert_intermediate_size": 32}
_LLAMA4 = {"floor_scale": 32, "intermediate_size_mlp": 64, "num_local_experts": 2}
SHARING = {
    "llama": ("llama", _DECODER),
    "llama_wide": ("llama", _DECODER | {"hidden_size": 256, "intermediate_size": 256, "mlp_bias": True}),
    "qwen2": ("qwen2", _DECODER),
    "qwen2_moe": ("qwen2_moe", _DECODER | _QWEN2_MOE),  # makes a mask that no layer uses
    "qwen3": ("qwen3", _DECODER),
    "gemma": ("gemma", _DECODER),
    "mistral": ("mistral", _DECODER | {"sliding_window": None}),
    "mixtral": ("mixtral", _DECODER | {"sliding_window": None, "num_local_experts": 4}),
    "gpt2": ("gpt2", {"n_embd": 32, "n_layer": 2, "n_head": 4, "initializer_range": 0.2}),
    "gpt_neox": (
        "gpt_neox",
        {key: _DECODER[key] for key in _DECODER if key not in ("head_dim", "num_key_value_heads")},
    ),
    "mistral_sliding": ("mistral", _DECODER | {"sliding_window": 24}),
    "phimoe_sliding": ("phimoe", _DECODER | {"sliding_window": 24, "layer_types": ["full_attention"] * 2}),
    "gemma2": ("gemma2", _WINDOWED | {"attn_logit_softcapping": 0.5, "attn_implementation": "eager"}),
    "gemma3": ("gemma3_text", _WINDOWED),
    "gemma4": ("gemma4_text", _WINDOWED | _GEMMA4),
    "gpt_oss": ("gpt_oss", _WINDOWED | {"num_local_experts": 4}),
    "olmo3": ("olmo3", _WINDOWED),
}
COPYING = {
    "qwen3_5": ("qwen3_5_text", _DECODER | _QWEN3_5),
    "lfm2": ("lfm2", _DECODER | {"layer_types": ["conv", "full_attention"]}),
    "granite_hybrid": ("granitemoehybrid", _DECODER | _GRANITE_HYBRID),
    "bloom": ("bloom", {"hidden_size": 32, "n_layer": 2, "n_head": 4, "initializer_range": 0.2}),
    "llama4_chunked": ("llama4_text", _DECODER | _LLAMA4 | {"attention_chunk_size": 24}),
    "llama4_full_attention": ("llama4_text", _DECODER | _LLAMA4 | {"layer_types": ["full_attention"] * 2}),
}
STOCK_PATH = {
    "mamba": ("mamba", {"hidden_size": 32, "num_hidden_layers": 2, "state_size": 4}),
    "rwkv": ("rwkv", {"hidden_size": 32, "num_hidden_layers": 2}),
    "phimoe_long_scale": ("phimoe", _DECODER | {"rope_parameters": _SCALED_BY_LENGTH}),
    "t5": ("t5", {"d_model": 32, "d_ff": 64, "d_kv": 8, "num_layers": 2, "num_heads": 4, "decoder_start_token_id": 0}),
}


@functools.cache
def _trained():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=600, special_tokens=["<eos>"], initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train([str(path) for path in sorted(catalog.tasks_folder().glob("*/*.yaml"))], trainer)
    return tokenizer.to_str()


def tokenizer():
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(_trained()),
        eos_token="<eos>",
        pad_token="<eos>",
        chat_template=CHAT_TEMPLATE,
    )


def model(name="llama", seed=0, **changes):
    kind, settings = (SHARING | COPYING | STOCK_PATH)[name]
    special = {"vocab_size": len(tokenizer()), "eos_token_id": 0, "bos_token_id": 0, "pad_token_id": 0}
    config = transformers.AutoConfig.for_model(kind, **settings | special | changes)
    torch.manual_seed(seed)
    auto = transformers.AutoModelForSeq2SeqLM if kind == "t5" else transformers.AutoModelForCausalLM
    return auto.from_config(config).eval()


def save(folder, name="llama", seed=0, **changes):
    model(name, seed, **changes).save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return str(folder)
