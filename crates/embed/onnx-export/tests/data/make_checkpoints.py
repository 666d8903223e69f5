"""Makes a tiny random checkpoint of each architecture, with the token vectors that transformers gives."""

import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM

HERE = Path(__file__).parent
VOCABULARY = ["<s>", "<pad>", "</s>", "<unk>", *"abcdefghijklmnopqrstuvwxyz"]
# Long enough to reach every one of MPNet's distance buckets.
WORDS = [VOCABULARY[4 + i * i % 26] for i in range(100)]
# The type of the stored weights, and whether they carry a task head and its prefix.
KINDS = {
    "bert": (torch.float32, True),
    "distilbert": (torch.float16, True),
    "roberta": (torch.bfloat16, True),
    "xlm-roberta": (torch.float16, False),
    "mpnet": (torch.float16, False),
}


def tokenizer() -> Tokenizer:
    made = Tokenizer(models.WordLevel({word: i for i, word in enumerate(VOCABULARY)}, "<unk>"))
    made.pre_tokenizer = pre_tokenizers.Whitespace()
    made.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return made


def make(kind: str, dtype: torch.dtype, has_head: bool) -> None:
    config = AutoConfig.for_model(
        kind,
        vocab_size=len(VOCABULARY),
        hidden_size=12,
        num_hidden_layers=5,
        num_attention_heads=3,
        max_position_embeddings=104,
        pad_token_id=1,
        **{"hidden_dim" if kind == "distilbert" else "intermediate_size": 20},
    )
    model = (AutoModelForMaskedLM if has_head else AutoModel).from_config(config).eval()
    for name, parameter in model.named_parameters():
        is_gain = "norm" in name.lower() and name.endswith("weight")
        parameter.copy_((0.25 * torch.randn_like(parameter) + is_gain).to(dtype))
    weights = {name: value.to(dtype).clone() for name, value in model.named_parameters()}
    if kind == "bert":
        weights = {
            name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value
            for name, value in weights.items()
        }
    folder = HERE / kind
    config.save_pretrained(folder)
    save_file(weights, folder / "model.safetensors")
    tokenizer().save(str(folder / "tokenizer.json"), pretty=False)

    text = " ".join(WORDS)
    ids = torch.tensor([tokenizer().encode(text).ids])
    states = model.base_model(ids, output_hidden_states=True).hidden_states
    every_ninth_word = slice(1, -1, 9)
    expected = {
        "text": text,
        "last": states[-1][0, every_ninth_word].double().round(decimals=6).tolist(),
        "last-four": torch.cat(states[-4:]).mean(0)[every_ninth_word].double().round(decimals=6).tolist(),
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    torch.manual_seed(0)
    for name, (dtype, has_head) in KINDS.items():
        make(name, dtype, has_head)
