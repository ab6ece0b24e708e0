"""Models with random weights, for families whose real ones are too large or cannot be downloaded.

Widths are those of a family's small models, or narrower for the families without one. Depth is cut to six or eight
layers, in the family's own pattern. Windows of 128 tokens make every few-shot prompt several windows long.
"""

from typing import Any


def _decoder(
    hidden: int, inner: int, layers: int, heads: int, kv_heads: int, width: int, **more: Any
) -> dict[str, Any]:
    sizes = {"hidden_size": hidden, "intermediate_size": inner, "num_hidden_layers": layers, "head_dim": width}
    return (
        sizes | {"num_attention_heads": heads, "num_key_value_heads": kv_heads, "max_position_embeddings": 8192} | more
    )


_GRANITE_LAYERS = ["mamba"] * 5 + ["attention"]
SHAPES = {
    "llama-7b": ("llama", _decoder(4096, 14336, 32, 32, 8, 128)),
    "gemma2": ("gemma2", _decoder(768, 3072, 6, 4, 2, 256, sliding_window=128)),
    "gemma3": ("gemma3_text", _decoder(1152, 6912, 6, 4, 1, 256, sliding_window=128)),
    "gemma4": ("gemma4_text", _decoder(768, 3072, 6, 4, 1, 256, sliding_window=128, vocab_size_per_layer_input=49152)),
    "gpt-oss": ("gpt_oss", _decoder(768, 768, 6, 16, 2, 64, sliding_window=128, num_local_experts=8)),
    "qwen3-moe": (
        "qwen3_moe",
        _decoder(1024, 3072, 6, 16, 4, 128, num_experts=32, num_experts_per_tok=4, moe_intermediate_size=768),
    ),
    "olmo3": ("olmo3", _decoder(1024, 2752, 8, 8, 8, 128, sliding_window=128)),
    "qwen3.5": ("qwen3_5_text", _decoder(1024, 3584, 8, 8, 2, 256, linear_num_value_heads=16)),
    "lfm2": ("lfm2", _decoder(1024, 6656, 6, 16, 8, 64, layer_types=["conv", "conv", "full_attention"] * 2)),
    "granite-hybrid": (
        "granitemoehybrid",
        _decoder(768, 2048, 6, 12, 4, 64, layer_types=_GRANITE_LAYERS, num_local_experts=0)
        | {"shared_intermediate_size": 2048, "mamba_n_heads": 48, "mamba_d_state": 128},
    ),
    "bloom": ("bloom", {"hidden_size": 1024, "n_layer": 8, "n_head": 16}),
}
