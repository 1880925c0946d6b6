"""Documents dealt at random into slices, with changes planted whose truth is known."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Document = NDArray[np.int64]  # word ids, with END after each sentence
Reals = NDArray[np.float64]
END = 0
LEVEL = 0.05


@dataclass(frozen=True)
class Group:
    """Words with a count from `least` to `most` in the slice, and what is done to them there."""

    least: int
    most: int
    share: float = 0  # of a target's tokens that were a donor's
    loss: float = 0  # of a decoy's sentences
    size: int = 30


@dataclass
class Corpus:
    words: list[str]  # that of END is not used
    documents: list[Document]

    @staticmethod
    def of(documents: Iterable[Iterable[str]]) -> "Corpus":
        """From tokens, among which the empty string ends a sentence."""
        ids = {"": END}
        coded = [np.array([ids.setdefault(token, len(ids)) for token in tokens] + [END])
                 for tokens in documents]
        return Corpus(list(ids), coded)

    def deal(self, sizes: Mapping[str, float],
             random: np.random.Generator) -> dict[str, list[Document]]:
        order = random.permutation(len(self.documents))
        lengths = np.array([len(self.documents[i]) for i in order])
        ends = np.cumsum(list(sizes.values())) / sum(sizes.values()) * lengths.sum()
        hands = np.searchsorted(ends, np.cumsum(lengths) - lengths / 2)
        return {name: [self.documents[i] for i in order[hands == hand]]
                for hand, name in enumerate(sizes)}

    def plant(self, documents: list[Document], groups: Sequence[Group],
              random: np.random.Generator) -> dict[Group, list[str]]:
        """Changes the documents. Returns each group's targets or decoys."""
        counts = np.bincount(np.concatenate(documents), minlength=len(self.words))
        free = np.arange(len(counts)) != END
        becomes = np.arange(len(counts))
        rewritten, lost = np.zeros((2, len(counts)))
        chosen = {}
        for group in groups:
            fitting = np.flatnonzero(free & (counts >= group.least) & (counts <= group.most))
            words = random.choice(fitting, group.size * (2 if group.share else 1), replace=False)
            free[words] = False
            if group.share:
                words, donors = words[np.argsort(counts[words])].reshape(-1, 2).T
                becomes[donors] = words
                odds = group.share / (1 - group.share)
                rewritten[donors] = odds * counts[words] / counts[donors]
            lost[words] = group.loss
            chosen[group] = [self.words[word] for word in words]
        for i, document in enumerate(documents):
            sentence = np.cumsum(document == END) - (document == END)
            risk = np.zeros(sentence[-1] + 1)
            np.maximum.at(risk, sentence, lost[document])
            kept = document[(random.random(len(risk)) >= risk)[sentence]]
            documents[i] = np.where(random.random(len(kept)) < rewritten[kept], becomes[kept], kept)
        return chosen

    def write(self, slices: Mapping[str, list[Document]], path: Path) -> list[object]:
        """As a vertical file. Returns the options that read it."""
        lines = np.array(["</s>\n<s>", *self.words[1:]], dtype=object)
        with path.open("w", encoding="utf-8") as file:
            for name, documents in slices.items():
                for document in documents:
                    text = "\n".join(lines[document[:-1]])
                    file.write(f'<doc part="{name}">\n<s>\n{text}\n</s>\n</doc>\n')
        return ["--input", path, "--format", "vertical", "--columns", "word", "--slice-by", "part",
                "--order", ",".join(slices), "--map-words", 0]


class Ranking:
    """The rows that `rank` printed, without those of some words."""

    def __init__(self, table: str, without: Collection[str] = ()) -> None:
        rows = csv.DictReader(io.StringIO(table), delimiter="\t")
        self.rows = [row for row in rows if row["word"] not in without]
        self.words = np.array([row["word"] for row in self.rows])

    def __getitem__(self, column: str) -> Reals:
        return np.array([row[column].replace("NA", "nan") for row in self.rows], float)

    def has(self, words: Iterable[str]) -> NDArray[np.bool_]:
        return np.isin(self.words, list(words))

    def flagged(self, chosen: Mapping[Group, list[str]], group: Group) -> float:
        """The share of a group with q <= 0.05.

        Each true finding lowers the others' q, so targets are judged without the other groups.
        """
        others = [word for each in chosen if each != group for word in chosen[each]]
        tested = ~self.has(others if group.share else [])
        found = self.words[tested][q_values(self["p"][tested]) <= LEVEL]
        return float(np.isin(chosen[group], found).mean())

    def small_p_by_quartile(self) -> Reals:
        """The share of words with p < 0.05, from the rarest quarter to the most frequent."""
        counts = self["count"] if "count" in self.rows[0] else self["count_from"] + self["count_to"]
        # Ties must not be left in the order of the ranking.
        order = np.lexsort((self.words, counts))
        return np.array([part.mean() for part in np.array_split(self["p"][order] < LEVEL, 4)])


def targets_of(chosen: Mapping[Group, list[str]]) -> set[str]:
    """The base has both their senses, so they are unchanged in no slice."""
    return {word for group, words in chosen.items() if group.share for word in words}


def q_values(p: Reals) -> Reals:
    """Benjamini and Hochberg's."""
    order = np.argsort(-p)
    q = np.empty_like(p)
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
