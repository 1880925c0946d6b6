"""Seeded text of any size and vocabulary, in the format `tokens`, with a folder for each slice."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

LETTERS = 5
TOPICS = 100
DOCUMENT_TOKENS = 10_000
FIRST_YEAR = 1801


@dataclass(frozen=True)
class MadeText:
    """The word of rank r has a share of about 1/r, and half of a sentence is from its topic."""
    tokens: int
    slices: int
    words: int
    sentence: int = 20

    def write(self, folder: Path) -> list[object]:
        """Returns the options that read it."""
        random = np.random.default_rng(1)
        digits = np.arange(self.words + TOPICS)[:, None] // 26 ** np.arange(LETTERS + 1) % 26
        spellings = (ord("a") + digits).astype(np.uint8)
        spellings[:, -1] = ord(" ")
        shape = (DOCUMENT_TOKENS // self.sentence, self.sentence)
        for number in range(self.tokens // DOCUMENT_TOKENS):
            ranks = ((self.words + 1) ** random.random(shape)).astype(int) - 1
            topical = ranks - ranks % TOPICS + random.integers(TOPICS, size=(shape[0], 1))
            text = spellings[np.where((ranks >= TOPICS) & (random.random(shape) < 0.5),
                                      topical, ranks)]
            text[:, -1, -1] = ord("\n")
            year = folder / str(FIRST_YEAR + number % self.slices)
            year.mkdir(parents=True, exist_ok=True)
            text.tofile(year / f"{number}.tok")
        return ["--input", folder, "--slice-by", "folder"]


def word_of_rank(rank: int) -> str:
    return "".join(chr(ord("a") + rank // 26 ** place % 26) for place in range(LETTERS))
