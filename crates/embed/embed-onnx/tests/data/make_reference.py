"""Stores the vectors that transformers and sentence-transformers give the model-written texts.json.

Usage: python make_reference.py [FOLDER...], with folders as printed by whyclust-hub's fetch example.
"""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoTokenizer

HERE = Path(__file__).parent


def reference(folder: Path, texts: list[str]) -> dict[str, torch.Tensor]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder).eval()
    states = [
        model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states
        for text in texts
    ]
    last = [layers[-1][0] for layers in states]
    mean = torch.stack([tokens.mean(0) for tokens in last])
    if (folder / "modules.json").exists():
        mean = SentenceTransformer(str(folder)).encode(texts, convert_to_tensor=True)
    return {
        "mean": mean,
        "t-avg": torch.stack([tokens[1:].mean(0) for tokens in last]),
        "cls": torch.stack([tokens[0] for tokens in last]),
        "last-four": torch.stack([torch.cat(layers[-4:]).mean((0, 1)) for layers in states]),
    }


def main() -> None:
    torch.set_grad_enabled(False)
    texts = json.loads((HERE / "texts.json").read_text(encoding="utf-8"))
    for folder in map(Path, sys.argv[1:]):
        vectors = {name: rows.half() for name, rows in reference(folder, texts).items()}
        out = HERE / f"{folder.parent.name}.safetensors"
        save_file(vectors, out, metadata={"revision": folder.name})


if __name__ == "__main__":
    main()
