"""Measures lexdrift beside its peers. Use an otherwise idle machine, and compare within one run."""

import argparse
import importlib
import os
import re
import tempfile
from pathlib import Path

from .harness import Bench


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tools/benchmark", description=__doc__)
    names = parser.add_subparsers(required=True, metavar="NAME")
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        # The others are helpers, and scripts for the peers' own Pythons.
        if "\ndef add_arguments(" not in path.read_text(encoding="utf-8"):
            continue
        module = importlib.import_module(f"{__package__}.{path.stem}")
        about = module.__doc__ or ""
        own = names.add_parser(path.stem, help=about.splitlines()[0], description=about,
                               formatter_class=argparse.RawDescriptionHelpFormatter)
        own.add_argument("--scratch", type=Path, help="where to make the folder for big files")
        own.add_argument("--cores", type=int, default=2, help="for every program; default 2")
        module.add_arguments(own)
        own.set_defaults(run=module.run)
    return parser


def main() -> None:
    args = make_parser().parse_args()
    cores = sorted(os.sched_getaffinity(0))[:args.cores]
    os.sched_setaffinity(0, cores)
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{len(cores)} cores of {model[1] if model else os.uname().machine}", flush=True)
    with tempfile.TemporaryDirectory(prefix="lexdrift-", dir=args.scratch) as scratch:
        args.run(Bench(Path(scratch).resolve(), len(cores)), args)


main()
