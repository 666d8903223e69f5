"""Stores the vectors that sentence-transformers gives texts.json from a copy of a model with a default prompt.

Usage: python make_prompt_reference.py [FOLDER...], with folders as printed by whyclust-hub's fetch example.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import torch
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer

HERE = Path(__file__).parent
PROMPTS = {"default_prompt_name": "topic", "prompts": {"query": "query: ", "topic": "Find the topic: "}}


def encode(folder: Path, mode: str, include_prompt: bool, texts: list[str]) -> torch.Tensor:
    with tempfile.TemporaryDirectory() as temporary:
        copy = shutil.copytree(folder, Path(temporary) / "model")
        (copy / "config_sentence_transformers.json").write_text(json.dumps(PROMPTS))
        pooling = {"embedding_dimension": 384, "pooling_mode": mode, "include_prompt": include_prompt}
        (copy / "1_Pooling/config.json").write_text(json.dumps(pooling))
        return SentenceTransformer(str(copy)).encode(texts, convert_to_tensor=True).half()


def main() -> None:
    texts = json.loads((HERE / "texts.json").read_text(encoding="utf-8"))
    for folder in map(Path, sys.argv[1:]):
        vectors = {
            f"{mode}-{json.dumps(include_prompt)}": encode(folder, mode, include_prompt, texts)
            for mode in ["mean", "cls"]
            for include_prompt in [True, False]
        }
        out = HERE / f"{folder.parent.name}-prompted.safetensors"
        save_file(vectors, out, metadata={"revision": folder.name})


if __name__ == "__main__":
    main()
