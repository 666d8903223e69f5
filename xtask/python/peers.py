"""The peers' side of `cargo xtask bench peers`: `python peers.py JOB ARGUMENT...`.

A job imports only what it needs, since its process is timed. Its last line of output is
JSON: `stages` in seconds, and other `figures`.
"""

import json
import math
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Above 4,096 rows umap-learn switches to the neighbour search that a full run compiles.
WARM_UP_ROWS = 4200

stages: dict[str, float] = {}
figures: dict[str, float] = {}


def timed(stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
    def run(*args: Any, **kwargs: Any) -> Any:
        start = time.perf_counter()
        result = work(*args, **kwargs)
        stages[stage] = stages.get(stage, 0.0) + time.perf_counter() - start
        return result

    return run


def column(path: str | Path, name: str) -> list[Any]:
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line)[name] for line in lines]


def our_topics(run: str) -> list[int]:
    topics = column(Path(run) / "documents.jsonl", "topic")
    return [-1 if topic is None else topic for topic in topics]


def prepare(model: str) -> None:
    """Checks the pins, and lets Python cache bytecode if the installer did not."""
    from importlib.metadata import version
    from importlib.util import find_spec

    for pin in Path(__file__).with_name("requirements.txt").read_text().split():
        name, wanted = pin.split("==")
        if version(name).split("+")[0] != wanted:
            sys.exit(f"this Python has {name} {version(name)}; install {pin}")
    spec = find_spec("bertopic")
    if not (spec and spec.cached and Path(spec.cached).exists()):
        from bertopic import BERTopic
        from sentence_transformers import SentenceTransformer

        BERTopic(embedding_model=SentenceTransformer(model, device="cpu"))


def tokens(model: str, file: str) -> None:
    """sentence-transformers cuts each row at the window; we take distinct texts whole."""
    from tokenizers import Tokenizer

    settings = json.loads((Path(model) / "sentence_bert_config.json").read_text())
    room = settings["max_seq_length"] - 2
    tokenizer = Tokenizer.from_file(str(Path(model) / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    texts = column(file, "text")
    encoded = tokenizer.encode_batch(texts, add_special_tokens=False)
    lengths = {text: len(found) for text, found in zip(texts, encoded, strict=True)}
    figures["peer"] = sum(min(lengths[text], room) + 2 for text in texts)
    figures["ours"] = sum(n + 2 * max(1, math.ceil(n / room)) for n in lengths.values())


def encode(model: str, file: str) -> None:
    from sentence_transformers import SentenceTransformer

    encoder = timed("load", SentenceTransformer)(model, device="cpu")
    timed("encode", encoder.encode)(column(file, "text"))


def bertopic_fit(model: str, file: str, saved: str) -> None:
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder = timed("load", SentenceTransformer)(model, device="cpu")
    topics = BERTopic(embedding_model=encoder)
    for stage, method in [
        ("encode", "_extract_embeddings"),
        ("UMAP", "_reduce_dimensionality"),
        ("HDBSCAN", "_cluster_embeddings"),
        ("c-TF-IDF", "_extract_topics"),
    ]:
        setattr(topics, method, timed(stage, getattr(topics, method)))
    topics.fit_transform(column(file, "text"))
    timed("save", topics.save)(saved, "safetensors", save_embedding_model=False)


def bertopic_on_sentences(model: str, file: str, saved: str) -> None:
    """BERTopic gives a text one topic, so its users cut reviews into sentences first."""
    sentences = [part for text in column(file, "text") for part in re.split(r"(?<=[.!?])\s+|\n+", text)]
    lines = [json.dumps({"text": sentence}) + "\n" for sentence in sentences if sentence.strip()]
    figures["sentences"] = len(lines)
    cut = Path(file).with_suffix(".sentences")
    cut.write_text("".join(lines), encoding="utf-8")
    bertopic_fit(model, str(cut), saved)


def distil(model: str, table: str) -> None:
    """model2vec's static vectors from our default model, unless they are there."""
    if not Path(table).exists():
        from model2vec.distill import distill

        distill(model_name=model, device="cpu").save_pretrained(table)


def bertopic_static(table: str, file: str, saved: str) -> None:
    """BERTopic's own fast path. Its topics are written as we write ours."""
    from bertopic import BERTopic
    from model2vec import StaticModel

    model = BERTopic(embedding_model=timed("load", StaticModel.from_pretrained)(table))
    topics, _ = timed("fit", model.fit_transform)(column(file, "text"))
    Path(saved).mkdir(exist_ok=True)
    lines = "".join(json.dumps({"topic": int(topic)}) + "\n" for topic in topics)
    (Path(saved) / "documents.jsonl").write_text(lines)


def score(labels: str, run: str) -> None:
    from sklearn.metrics import adjusted_mutual_info_score

    classes = json.loads(Path(labels).read_text())
    figures["ami"] = adjusted_mutual_info_score(classes, our_topics(run))


def bertopic_predict(model: str, file: str, saved: str) -> None:
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder = timed("load", SentenceTransformer)(model, device="cpu")
    topics = timed("load", BERTopic.load)(saved, embedding_model=encoder)
    timed("transform", topics.transform)(column(file, "text"))


def after_warm_up(cluster: Callable[[Any], Any], vectors: str) -> None:
    import numpy as np

    rows = np.load(vectors)
    timed("warm-up", cluster)(rows[:WARM_UP_ROWS].copy())
    timed("cluster", cluster)(rows)


def evoc(vectors: str) -> None:
    from evoc import EVoC

    after_warm_up(lambda rows: EVoC().fit_predict(rows), vectors)


def density(vectors: str) -> None:
    """BERTopic's defaults. Without a seed, UMAP uses every core."""
    from hdbscan import HDBSCAN
    from umap import UMAP

    def cluster(rows: Any) -> None:
        umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine")
        HDBSCAN(min_cluster_size=10).fit(umap.fit_transform(rows))

    after_warm_up(cluster, vectors)


def same_points(run: str) -> None:
    """The hdbscan package on a run's distinct coordinates, in the order of the rows."""
    import numpy as np
    from hdbscan import HDBSCAN
    from sklearn.metrics import adjusted_rand_score

    points = np.load(Path(run) / "coordinates.npy")
    rows = np.sort(np.unique(points, axis=0, return_index=True)[1])
    order = np.random.default_rng(0).permutation(len(rows))
    ours = np.array(our_topics(run))[rows]
    exact = HDBSCAN(min_cluster_size=10, approx_min_span_tree=False)
    labels = exact.fit_predict(points[rows])
    shuffled = exact.fit_predict(points[rows[order]])
    approximate = HDBSCAN(min_cluster_size=10).fit_predict(points[rows])
    figures["exact"] = adjusted_rand_score(ours, labels)
    figures["approximate"] = adjusted_rand_score(ours, approximate)
    figures["shuffled"] = adjusted_rand_score(labels[order], shuffled)


def spectral(vectors: str, k: str, run: str) -> None:
    import numpy as np
    from sklearn.cluster import SpectralClustering
    from sklearn.metrics import adjusted_rand_score

    def cluster(rows: Any) -> Any:
        affinity = rows @ rows.T
        affinity += 1
        np.fill_diagonal(affinity, 0)
        method = SpectralClustering(int(k), affinity="precomputed", random_state=0)
        return method.fit_predict(affinity)

    labels = timed("cluster", cluster)(np.load(vectors))
    figures["ari"] = adjusted_rand_score(our_topics(run), labels)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps({"stages": stages, "figures": figures}))
