"""Runs faiss or openTSNE on vectors in a .npy file, in a Python that has them.

Usage: vector_peers.py faiss|opentsne VECTORS THREADS OUTPUT
It saves the answer, and prints the peer's version and the seconds that the work alone took.
"""

import sys
import time

import numpy as np

CLOSEST = 20


def main() -> None:
    peer, source, threads, output = sys.argv[1:]
    vectors = np.load(source)
    if peer == "faiss":
        import faiss
        faiss.omp_set_num_threads(int(threads))
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        version, start = faiss.__version__, time.perf_counter()
        answer = index.search(vectors, CLOSEST + 1)[1][:, 1:]
    else:
        import openTSNE
        version, start = openTSNE.__version__, time.perf_counter()
        answer = openTSNE.TSNE(metric="cosine", n_jobs=int(threads), random_state=1).fit(vectors)
    print(version, time.perf_counter() - start)
    np.save(output, np.asarray(answer))


if __name__ == "__main__":
    main()
