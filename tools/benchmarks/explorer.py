"""How fast the explorer draws in Chromium, on the UN speeches by year, and eight clients at once.

It trains that run unless --run names one. A view's time ends with the first frame that has all its
panels. A frame's time is that from one to the next while the wheel zooms, so it is at least 17 ms.
The browser has no graphics card, and shares the cores with the server.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Sequence

from .browser import WHEN_DRAWN, Server, chromium, drawn, load, serving
from .harness import Bench, print_table

WORDS = ["climate", "peace", "the", "terrorism", "nuclear", "development", "apartheid", "women"]
CLIENTS = 8
GO_TO = """
    const start = performance.now(), [hash, finish] = arguments;
    addEventListener("hashchange", () => (function () { %s })((now) => finish(now - start)),
                     {once: true});
    location.hash = hash;""" % WHEN_DRAWN
# In to 64 times and out again, with a turn of the wheel in every frame.
ZOOM = """
    const finish = arguments[0], canvas = document.querySelector("canvas"), times = [];
    const {x, y, width, height} = canvas.getBoundingClientRect();
    (function frame() {
        if (times.push(performance.now()) > 120) {
            return finish(times.slice(1).map((time, i) => time - times[i]));
        }
        canvas.dispatchEvent(new WheelEvent("wheel", {
            deltaY: times.length > 60 ? 50 : -50,
            clientX: x + width / 2, clientY: y + height / 2}));
        requestAnimationFrame(frame);
    })();"""
MALFORMED = ["/api/series", "/api/series?word=%ff", "/api/rank?top=-1", "/api/rank?match=(",
             "/api/neighbours?word=peace&slice=none", "/api/none", "/../lexdrift.h5"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--run", type=Path, dest="source", help="a finished run of them by year")


def row(name: str, target: str, times: Sequence[float]) -> list[object]:
    return [name, target, len(times), f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"]


def views(session: Any, server: Server) -> list[list[object]]:
    first = [load(session, server.url) for _ in range(5)]
    words = [session.execute_async_script(GO_TO, f"#/word?w={word}") for word in WORDS]
    maps = [load(session, f"{server.url}#/map") for _ in range(3)]
    frames = session.execute_async_script(ZOOM)
    drawn(session)
    if errors := session.get_log("browser"):
        sys.exit(f"the console has errors: {errors}")
    return [row("the first view, from the request", "1,000 ms", first),
            row("a word's page", "500 ms", words), row("the map, from the request", "", maps),
            row("a frame of the map while zooming", "50 ms", frames)]


def clients(server: Server) -> list[list[object]]:
    """Each puts a word's questions and the malformed ones, and must get what it would alone."""
    def visit(word: str) -> tuple[float, list[tuple[int, bytes]]]:
        start = time.perf_counter()
        names = ["series", "neighbours", "collocates", "neighbourhood", "curve", "concordance"]
        answers = [server.get(f"/api/{name}?word={word}") for name in names]
        refusals = [server.get(path) for path in MALFORMED]
        if any(status != 200 for status, _ in answers) or not all(
                status in (400, 404) and b'"error"' in body for status, body in refusals):
            sys.exit(f"wrong statuses for {word}: {[status for status, _ in answers + refusals]}")
        return 1000 * (time.perf_counter() - start), answers + refusals

    alone = [visit(word) for word in WORDS]
    with ThreadPoolExecutor(CLIENTS) as pool:
        together = list(pool.map(visit, WORDS * 3))
    if [answers for _, answers in together] != [answers for _, answers in alone] * 3:
        sys.exit("clients at once got other answers than each alone")
    return [row("a word's questions, one client", "", [took for took, _ in alone]),
            row(f"the same, {CLIENTS} clients at once", "", [took for took, _ in together])]


def run(bench: Bench, args: argparse.Namespace) -> None:
    out = args.source or bench.scratch / "years"
    if not args.source:
        bench.lexdrift("run", "--input", bench.data / "un_debates/TXT", "--slice-by", "file",
                       "--period", 1, "--lowercase", "--out", out)
    with serving(bench.build / "lexdrift", out) as server:
        with chromium(bench.scratch) as session:
            rows = views(session, server)
        print_table(["What", "Target", "Times", "Median", "Longest"], rows + clients(server))
