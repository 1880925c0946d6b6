"""lexdrift serve without a browser: its answers, and what it refuses."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from answers import assert_close
from benchmarks.browser import serving
from pages import csv_rows


def rows(server, question):
    status, body = server.get(f"/api/{question}")
    assert status == 200, body
    return json.loads(body)["rows"]


def raw(server, request):
    """All that the server says to those bytes. It may hang up before it has taken them all."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        try:
            connection.sendall(request)
            return b"".join(iter(lambda: connection.recv(1 << 16), b""))
        except ConnectionError:
            return b""


@pytest.mark.parametrize("question, command", [
    ("slices", "info"),
    ("map", "coordinates"),
    ("series?word=Alpha&word=scarce", "series alpha scarce"),
    ("rank?by=dynamism&from=2002&min-count=20&exclude=^c&top=7",
     "rank --by dynamism --from 2002 --min-count 20 --exclude ^c --top 7"),
    ("rank?by=ccs&slice=2003&ascending=1&match=w1",
     "rank --by ccs --slice 2003 --ascending --match w1"),
    ("neighbours?word=c3&slice=2004&top=30", "neighbours c3 --slice 2004 --against 2004 --top 30"),
    ("collocates?word=alpha&slice=2002&score=max",
     "collocates alpha --slice 2002 --score max --min-pairs 1 --top 10"),
    ("neighbourhood?word=c3&slice=base&slice=2001", "neighbourhood c3 --slice base --slice 2001"),
    ("concordance?word=alpha&with=beta&slice=2001&top=4",
     "concordance alpha --with beta --slice 2001 --top 4"),
])
def test_answers_are_the_command_lines(lexdrift, stored, server, question, command):
    name, *rest = command.split()
    expected = json.loads(lexdrift(name, stored.out, *rest, "--json").stdout)
    assert expected and rows(server, question) == expected
    path, mark, query = question.partition("?")
    saved = server.get(f"/api/{path}.csv{mark}{query}")[1].decode()
    assert saved == lexdrift(name, stored.out, *rest, "--csv").stdout


def test_histograms_are_numpys(stored, server):
    answer = rows(server, "distances")
    everything = stored["measures/base_distance"].astype(float)
    present = np.sort(everything[~np.isnan(everything)])
    end = present[-1 - len(present) // 200]
    for name, distances in zip(stored.slices, everything):
        bins = [row for row in answer if row["slice"] == name]
        counts, edges = np.histogram(distances[~np.isnan(distances)], 40, (0, end))
        assert [row["words"] for row in bins] == counts.tolist()
        assert_close([row["to"] for row in bins], edges[1:])
        assert_close([bins[0]["mean"], bins[0]["median"]],
                     [np.nanmean(distances), np.nanmedian(distances)])


def test_the_curve_runs_from_the_closest_word_to_the_farthest(stored, server):
    curve = rows(server, "curve?word=c3&slice=2002")
    cosines = stored.cosines("2002", "c3")
    expected = -np.sort(-cosines[~np.isnan(cosines)])
    ranks = np.array([row["rank"] for row in curve])
    assert ranks[:20].tolist() == list(range(1, 21)) and ranks[-1] == len(expected) > len(curve)
    assert_close([row["similarity"] for row in curve], expected[ranks - 1])


def test_lists_come_from_slices_with_the_word_and_are_compared_with_the_one_before(server):
    assert {row["slice"] for row in rows(server, "neighbours?word=lonely")} == {"2002"}
    lists = rows(server, "neighbours?word=c3&slice=2001&slice=2004")
    first = [row["word"] for row in lists[:10]]
    assert [row["change"] for row in lists] == [None] * 10 + [
        "kept" if row["word"] in first else "gained" for row in lists[10:]]


def test_completions(stored, server):
    def offered(typed):
        return [row["word"] for row in rows(server, f"completions?word={typed}")]

    longer = [word for word in stored.words if word.startswith("t3w1") and word != "t3w1"]
    assert offered("T3W1") == ["t3w1", *longer[:9]]
    assert offered("%C5%BDlu") == offered("zlutoucky") == ["žluťoučký"]
    assert offered("qqqqqqq") == []


def test_it_listens_on_loopback_alone_with_a_new_token_each_time(lexdrift, stored, server):
    listening = [line.split()[1] for table in Path("/proc/net").glob("tcp*")
                 for line in table.read_text().splitlines() if line.split()[3] == "0A"]
    assert [at for at in listening if at.endswith(f":{server.port:04X}")] == [
        f"0100007F:{server.port:04X}"]
    with serving(lexdrift.binary, stored.out) as second:
        assert len(second.token) >= 32 and second.token != server.token
    taken = lexdrift("serve", stored.out, "--port", server.port, status=1, timeout=30)
    assert "give another --port" in taken.stderr


@pytest.mark.parametrize("path", ["/", "/api/slices", "/api/map.csv"])
def test_it_needs_the_token_and_a_local_host_name(server, path):
    for token in ["", server.token[:-1], server.token[:-1] + "x", server.token + "0"]:
        status, body = server.get(path, token=token)
        assert status == 403 and "token" in json.loads(body)["error"]
    for host in ["other.invalid", "localhost.other.invalid:80", "127.0.0.10", ""]:
        assert server.get(path, Host=host)[0] == 403
    for host in ["localhost:9000", "127.0.0.1", "[::1]:1"]:  # as through a tunnel
        assert server.get(path, Host=host)[0] == 200
    assert [server.get(path, method)[0] for method in ("POST", "PUT", "DELETE")] == [405] * 3


@pytest.mark.parametrize("path, status, message", [
    ("/api/series", 400, "'word' is needed"),
    ("/api/series?word=alpah", 404, "nearest spellings: alpha"),
    ("/api/series?word=%ff", 400, "UTF-8"),
    ("/api/series?word=%00", 404, "never seen"),
    ("/api/series?word=c1&colour=red", 400, "no parameter 'colour'"),
    ("/api/rank?by=size", 400, "one of"),
    ("/api/rank?by=ccs&by=fcs", 400, "2 times"),
    ("/api/rank?match=(", 400, "not a regular expression"),
    ("/api/rank?max-q=nan", 400, "from 0 to 1"),
    ("/api/rank?by=ccs&max-q=0.1", 400, "only change and dynamism"),
    ("/api/rank?max-q=0.1", 404, "needs q values"),
    ("/api/rank?top=-1", 400, "whole number"),
    ("/api/concordance?word=c1&top=0", 400, "from 1 to 1000"),
    ("/api/neighbours?word=c1&top=99999999999999999999", 400, "from 1 to 1000"),
    ("/api/curve?word=c1&slice=1066", 400, "no slice '1066'"),
    ("/api/curve?word=c1&slice=", 400, "empty"),
    ("/api/curve?word=c1" + "".join(f"&slice={i}" for i in range(13)), 400, "the most is 12"),
    ("/api/nothing", 404, "no such question"),
    ("/lexdrift.h5", 404, "no such page"),
    ("/api/series?word=" + "a" * 9000, 414, "too long"),
], ids=lambda value: str(value)[:40])
def test_a_wrong_question_gets_its_reason(server, path, status, message):
    found, body = server.get(path)
    assert found == status and message in json.loads(body)["error"]


def test_malformed_and_endless_requests_leave_it_answering(server):
    start = f"GET /api/slices?token={server.token} HTTP/1.1\r\nHost: localhost\r\n".encode()
    assert raw(server, start + b"\r\n").startswith(b"HTTP/1.1 200")
    assert raw(server, b"\x00\xff nonsense\r\n\r\n").startswith(b"HTTP/1.1 400")
    assert not raw(server, start + b"Padding: x\r\n" * 10_000 + b"\r\n").startswith(b"HTTP/1.1 200")
    whole = server.get("/api/slices")
    assert server.get("/api/slices", Range="bytes=5-9,999999-") == whole
    assert server.get("/api/slices", **{"Accept-Encoding": "br, gzip"}) == whole


def test_eight_clients_at_once_get_what_each_would_alone(stored, server):
    def files():
        return {path: path.stat().st_mtime_ns for path in stored.out.rglob("*")}

    before = files()
    paths = [f"/api/{name}?word=c{i}" for i in range(8) for name in (
        "series", "neighbours", "collocates", "neighbourhood", "curve", "concordance", "wrong")]
    alone = [server.get(path) for path in paths]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(server.get, paths * 2)) == alone * 2
    assert [status for status, _ in alone] == ([200] * 6 + [404]) * 8
    assert files() == before


def test_a_formula_stays_text_in_csv(lexdrift, odd_run):
    with serving(lexdrift.binary, odd_run) as server:
        saved = csv_rows(server.get("/api/series.csv?word=%3D1%2B1")[1])
    assert [(row["word"], row["slice"]) for row in saved] == [
        ("'=1+1", "<b>old"), ("'=1+1", "'=new")]


def test_new_vectors_are_not_served_beside_old_measures(lexdrift, small_run, tmp_path):
    out = shutil.copytree(small_run, tmp_path / "out")
    with serving(lexdrift.binary, out) as server:
        before = rows(server, "series?word=c1")
        assert rows(server, "collocates?word=c1")
        lexdrift("run", "--out", out, "--seed", 2, "--threads", 1, "--overwrite")
        assert rows(server, "series?word=c1") == before
        status, body = server.get("/api/collocates?word=c1")
        assert status == 404 and b"a job has changed the run" in body
