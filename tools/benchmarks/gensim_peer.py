"""Trains skip-gram with gensim, as a process of its own.

Usage: gensim_peer.py TEXT VECTORS KEY=VALUE...      with the keys of Word2Vec
"""

import ast
import sys

from gensim.models import Word2Vec


def main(text: str, vectors: str, *settings: str) -> None:
    pairs = (setting.split("=") for setting in settings)
    model = Word2Vec(corpus_file=text, sg=1, **{key: ast.literal_eval(v) for key, v in pairs})
    model.wv.save_word2vec_format(vectors, binary=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
