"""Trains skip-gram with gensim, as a process of its own.

Usage: gensim_peer.py TEXT VECTORS KEY=VALUE...      with the keys of Word2Vec

With slices="FOLDER", each file there is then trained on from that model, and the vectors of its
words are saved beside VECTORS.
"""

import ast
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec


def train_slices(model: Word2Vec, folder: Path, vectors: Path) -> None:
    base = model.wv.vectors.copy(), model.syn1neg.copy()
    for text in sorted(folder.iterdir()):
        counts = Counter(text.read_text(encoding="utf-8").split())
        model.train(corpus_file=str(text), total_words=counts.total(), epochs=model.epochs)
        rows = [model.wv.key_to_index[word] for word, count in counts.items()
                if count >= model.min_count]
        np.save(vectors.with_name(text.stem), model.wv.vectors[rows])
        model.wv.vectors[:], model.syn1neg[:] = base


def main(text: str, vectors: str, *settings: str) -> None:
    pairs = (setting.split("=", 1) for setting in settings)
    keys = {key: ast.literal_eval(value) for key, value in pairs}
    slices = keys.pop("slices", None)
    model = Word2Vec(corpus_file=text, sg=1, **keys)
    model.wv.save_word2vec_format(vectors, binary=True)
    if slices:
        train_slices(model, Path(slices), Path(vectors))


if __name__ == "__main__":
    main(*sys.argv[1:])
