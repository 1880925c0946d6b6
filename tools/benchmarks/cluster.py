"""Two hosts of one core each against one such host, on a slow link. Needs root.

The corpus is the UN speeches by year. It times the base, which the hosts train together, and the
years from a finished base, which they train side by side.
"""

import argparse
import os
import re
import shutil
import sys

from .harness import Bench, measure, megabytes, print_table, seconds_in
from .hosts import TwoHosts

UN_YEARS = ["--include", "*.txt", "--lowercase", "--slice-by", "file", "--period", "1",
            "--controls", "0"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--gbits", type=float, default=1, help="the link's speed; default 1")
    parser.add_argument("--parts", nargs="+", choices=("base", "years"), default=("base", "years"))
    parser.add_argument("options", nargs="*", help="for lexdrift, after --")


def run(bench: Bench, args: argparse.Namespace) -> None:
    if os.geteuid() != 0:
        sys.exit("skipped: test hosts need root")
    prepared, out = bench.scratch / "prepared", bench.scratch / "run"
    given = [] if "--input" in args.options else ["--input", bench.data / "un_debates"]
    bench.lexdrift("prepare", *given, *UN_YEARS, *args.options, "--out", prepared)
    train = bench.command("train", "--out", out, "--threads", 1)

    with TwoHosts(bench.scratch, f"{args.gbits}gbit") as hosts:
        if "base" in args.parts:
            logs, sent = [], 0
            for count in (1, 2):
                shutil.rmtree(out, ignore_errors=True)
                shutil.copytree(prepared, out)
                sent = -hosts.bytes_sent()
                logs.append(measure(hosts.mpirun(count, [*train, "--slice-epochs", "0"])).stderr)
                sent += hosts.bytes_sent()
            report_base(logs, sent, args.gbits)
        else:
            shutil.copytree(prepared, out)
            bench.lexdrift("train", "--out", out, "--slice-epochs", 0)

        if "years" in args.parts:
            # The base stays, since it does not depend on the slices' epochs.
            epochs = dict(zip(args.options, args.options[1:])).get("--slice-epochs", "auto")
            seconds = []
            for count in (1, 2):
                bench.lexdrift("prepare", "--out", out, "--slice-epochs", 0, "--overwrite")
                bench.lexdrift("prepare", "--out", out, "--slice-epochs", epochs, "--overwrite")
                seconds.append(measure(hosts.mpirun(count, train)).seconds)
            print_table(["the years, whole process", "one host", "two hosts", "speed-up"],
                        [[f"{args.gbits:g} Gbit/s", *(f"{each:.1f} s" for each in seconds),
                          f"{seconds[0] / seconds[1]:.2f}x"]])


def report_base(logs: list[str], sent: int, gbits: float) -> None:
    lines = [re.findall(r"trained the base: .*", log)[0] for log in logs]
    one, two = (seconds_in(line) for line in lines)
    rounds = int(re.findall(r"(\d+) rounds", lines[1])[0])
    print(f"\n{rounds} rounds, {megabytes(sent / rounds)} a round in both directions together")

    def on_the_wire(speed: float) -> float:
        return sent / 2 * 8 / (speed * 1e9)  # both directions at once

    rows = [[f"{gbits:g} Gbit/s, measured", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}x"]]
    for speed in (10, 100):
        time = two - on_the_wire(gbits) + on_the_wire(speed)
        rows.append([f"{speed} Gbit/s, estimated", f"{one:.1f} s", f"{time:.1f} s",
                     f"{one / time:.2f}x"])
    print_table(["the base", "one host", "two hosts", "speed-up"], rows)
