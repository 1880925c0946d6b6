"""Helpers for the tests of reading: one made corpus in every format, and what was counted."""

import csv
import io
import json
import random
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

import h5py

from support import messages

COMPRESSORS = {"": "cat", ".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "zstd"}
WORDS = ["the", "of", "Žluťoučký", "kůň", "Größe", "naïve", "слово", "λόγος", "1990", "don't",
         "Donaudampfschifffahrtsgesellschaft", *(f"word{n}" for n in range(300))]


class Prepare:
    """Runs `lexdrift prepare` into a new folder each time, keeping every word."""

    def __init__(self, lexdrift, folder):
        self.lexdrift = lexdrift
        self.folder = folder
        self.runs = 0

    def run(self, path, *options, **call):
        self.runs += 1
        self.out = self.folder / f".run{self.runs}"
        self.log = self.lexdrift("prepare", "--input", path, "--out", self.out, "--min-count", 1,
                                 *options, **call).stderr

    def __call__(self, path, *options, **call):
        """Each slice's counts by word, in the slices' order. `whole` gets those of all text."""
        self.run(path, *options, **call)
        with h5py.File(self.out / "lexdrift.h5") as results:
            words = [word.decode() for word in results["vocabulary/word"][()]]
            self.whole = dict(zip(words, results["vocabulary/count"][()].tolist()))
            names = [name.decode() for name in results["slices/name"][()]]
            counts = results["slices/count"][()]
            assert results["slices/tokens"][()].tolist() == counts.sum(axis=1).tolist()
        return {name: {words[i]: int(row[i]) for i in row.nonzero()[0]}
                for name, row in zip(names, counts)}

    def refusal(self, path, *options, status=1, **call):
        """The one message, from its first line on. Nothing may be left that looks like a result."""
        self.run(path, *options, status=status, **call)
        assert len(messages(self.log)) == 1, self.log
        assert not (self.out / "lexdrift.h5").exists()
        return self.log[self.log.index("lexdrift: "):]

    def file(self, name, content):
        """Writes text as UTF-8, or bytes, with no change of line ends."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


def compressed(content, extension):
    return subprocess.run([COMPRESSORS[extension]], input=content, capture_output=True,
                          check=True).stdout


def count(text):
    return dict(Counter(text.split()))


@dataclass
class Document:
    id: str
    year: str
    sentences: list  # of lists of tokens

    @property
    def text(self):
        return " ".join(" ".join(s).replace(" ,", ",").replace(" .", ".") for s in self.sentences)


def made_documents(number=12, sentences=8):
    pick = random.Random(1)
    weights = [1 / (rank + 2) for rank in range(len(WORDS))]

    def sentence():
        first, second = (pick.choices(WORDS, weights, k=pick.randint(1, 8)) for _ in range(2))
        return [*first, ",", *second, "&", "end", "."]

    return [Document(f"d{n}", str(2001 + n % 3), [sentence() for _ in range(sentences)])
            for n in range(number)]


def counts_of(documents):
    slices = defaultdict(Counter)
    for document in documents:
        for sentence in document.sentences:
            slices[document.year].update(token for token in sentence if token not in ",.&")
    return slices


def as_tokens(documents):
    return "".join(" ".join(s) + "\n" for document in documents for s in document.sentences)


def as_text(documents):
    return "".join(document.text + "\n\n" for document in documents)


def as_vertical(documents):
    def sentence(tokens):
        return "<s>\n" + "".join(f"{token}\tX\t{token}\n" for token in tokens) + "</s>\n"

    return "".join(f'<doc id="{d.id}" year="{d.year}">\n{"".join(map(sentence, d.sentences))}'
                   '</doc>\n' for d in documents)


def conllu_line(number, form, lemma="_", upos="_", xpos="_"):
    return f"{number}\t{form}\t{lemma}\t{upos}\t{xpos}\t_\t_\t_\t_\t_\n"


def as_conllu(documents):
    def sentence(tokens):
        return "".join(conllu_line(n, t, t, "X") for n, t in enumerate(tokens, 1)) + "\n"

    return "".join(f"# newdoc id = {d.id}\n# year = {d.year}\n"
                   + "".join(map(sentence, d.sentences)) for d in documents)


def tei(body, header=""):
    return f"<TEI><teiHeader>{header}</teiHeader>\n<text><body>{body}</body></text></TEI>\n"


def as_tei(documents, body=lambda document: f"<p>{escape(document.text)}</p>"):
    texts = (tei(body(d), f"<title>Not text</title><year>{d.year}</year>") for d in documents)
    return f'<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">\n{"".join(texts)}</teiCorpus>\n'


def as_annotated_tei(documents):
    def sentence(tokens):
        return "<s>" + "".join(f"<w lemma={quoteattr(t)}>{escape(t)}</w>" for t in tokens) + "</s>"

    return as_tei(documents, lambda document: "\n".join(map(sentence, document.sentences)))


def as_jsonl(documents):
    return "".join(json.dumps({"id": d.id, "year": int(d.year), "text": d.text},
                              ensure_ascii=False) + "\n" for d in documents)


def as_csv(documents, delimiter=","):
    table = io.StringIO()
    rows = [("id", "year", "text"), *((d.id, d.year, d.text) for d in documents)]
    csv.writer(table, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return table.getvalue()


# By the extension that tells the format.
WRITERS = {
    "tok": as_tokens, "txt": as_text, "vert": as_vertical, "conllu": as_conllu, "xml": as_tei,
    "ana.xml": as_annotated_tei, "jsonl": as_jsonl, "csv": as_csv,
    "tsv": lambda documents: as_csv(documents, "\t"),
}


def write_documents(prepare, kind, documents, save=str.encode, suffix=""):
    """Writes them into a new folder, and returns it with the options that slice it by year."""
    folder = f"corpus{prepare.runs}"
    if kind in ("tok", "txt"):
        for year in {document.year for document in documents}:
            text = WRITERS[kind]([document for document in documents if document.year == year])
            prepare.file(f"{folder}/{year}.{kind}{suffix}", save(text))
        return prepare.folder / folder, "--slice-by", "file"
    prepare.file(f"{folder}/all.{kind}{suffix}", save(WRITERS[kind](documents)))
    columns = ["--columns", "word,pos,lemma"] if kind == "vert" else []
    return prepare.folder / folder, "--slice-by", "year", *columns
