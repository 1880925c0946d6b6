"""Each kernel's share of one core's measured peak of multiply-adds, with its operands in the cache.

Work on padding does not count. A register holds twice as many 16-bit integers as floats, so the
neighbours' kernel can pass 100%.
"""

import argparse

from .harness import Bench, measure, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dims", type=int, nargs="+", default=[200, 50])
    parser.add_argument("--simd", nargs="+", default=["", "avx2"],
                        help="values of LEXDRIFT_SIMD; by default the CPU's widest, and avx2")


def run(bench: Bench, args: argparse.Namespace) -> None:
    program = bench.build / "tools/benchmarks/bench_kernels"
    columns = {}
    for simd in args.simd:
        for dim in args.dims:
            said = measure(["env", f"LEXDRIFT_SIMD={simd}", program, dim]).stdout
            names, rates = zip(*(line.split("\t") for line in said.splitlines()))
            peak, *others = map(float, rates)
            columns[f"{simd or 'widest'}, dimension {dim}"] = [
                f"{peak / 1e9:.0f} GFLOP/s", *(f"{rate / peak:.0%}" for rate in others)]
    print_table(["kernel", *columns], zip(names, *columns.values()))
