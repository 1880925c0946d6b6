"""The explorer in Chromium, against the command line. `page` checks the console after each test."""

import struct
from urllib.parse import quote
from xml.etree import ElementTree

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.select import Select

from answers import column, texts
from benchmarks.browser import serving
from pages import ODD_WORDS, assert_rounded, csv_rows
from support import made_text, write_corpus

SVG = "{http://www.w3.org/2000/svg}"


def assert_lists(page, panel, slice_name, expected, value):
    shown = page.cells(f"{panel} [data-slice='{slice_name}'] li")
    assert [cells[0] for cells in shown] == texts(expected)
    for cells, row in zip(shown, expected):
        assert_rounded(cells[1], row[value])


def saved_map(page):
    """The numbers of bubbles, and the labels with their places, of the map as it is now."""
    root = ElementTree.fromstring(page.download("#map", "SVG"))
    labels = root.find(f".//{SVG}g[@aria-label='labels']")
    assert len({label.text for label in labels}) == len(labels)
    return (len(root.find(f".//{SVG}g[@aria-label='bubbles']")),
            {label.text: (float(label.get("x")), float(label.get("y"))) for label in labels})


def test_overview(lexdrift, stored, server, page):
    page.open(server.url)
    slices = lexdrift.table("info", stored.out)
    page.assert_table("#slices", slices)
    heights = np.array(page.each("#tokens [aria-label=bar] rect", "e.height.baseVal.value"))
    tokens = column(slices, "tokens")
    np.testing.assert_allclose(heights / heights.max(), tokens / tokens.max(), atol=1e-3)
    leaders = lexdrift.table("rank", stored.out, "--by", "change")
    assert page.texts("#leaders [aria-label='y-axis tick label'] text") == texts(leaders)
    typical = lexdrift.table("rank", stored.out, "--by", "typicality", "--each", "--top", 8)
    assert page.texts("#typical td") == texts(typical)
    [methods] = lexdrift.table("info", stored.out, "--table", "methods")
    assert page.texts("#methods .prose") == [methods["methods"]]
    assert page.count("#distances [aria-label=area] path") == len(slices)
    assert page.count("#mean_ccs [aria-label=dot] circle") == len(slices)


def test_search_word_page_and_concordance_by_keyboard(lexdrift, stored, server, page):
    def press(*keys):
        ActionChains(page.session).send_keys(*keys).perform()

    page.open(server.url)
    press("/", "T3w")
    offered = [word for word in stored.words if word.startswith("t3w")][:10]
    page.wait(lambda: page.texts("#search-list span") == offered, "completions")
    press(Keys.ARROW_DOWN, Keys.ENTER)
    word = offered[1]
    page.wait(lambda: page.texts("h1") == [word], "the word's page")
    assert page.texts(".problem") == []
    page.assert_table("#series", lexdrift.table("series", stored.out, word))
    options = (stored.out, word, "--slice", 2003, "--top", 10)
    assert_lists(page, "#neighbours", 2003, lexdrift.table("neighbours", *options), "similarity")
    collocates = lexdrift.table("collocates", *options, "--min-pairs", 1)
    assert_lists(page, "#collocates", 2003, collocates, "score")

    address = page.session.current_url
    page.find("#collocates [data-slice='2003'] a").send_keys(Keys.ENTER)
    page.find("dialog[open] tr")
    lines = lexdrift.table("concordance", stored.out, word, "--slice", 2003, "--top", 25,
                           "--with", collocates[0]["word"])
    expected = [[line[name] for name in ("slice", "left", "word", "right")] for line in lines]
    assert [cells[:4] for cells in page.cells("dialog tr")] == expected
    page.open(page.session.current_url)
    assert [cells[:4] for cells in page.cells("dialog[open] tr")] == expected
    press(Keys.ESCAPE)
    page.wait(lambda: page.session.current_url == address, "the dialog to close")

    neighbour = page.find("#neighbours [data-slice='2002'] a").text
    page.click("#neighbours [data-slice='2002'] a")
    assert {node.lower() for node in page.texts("dialog[open] .node")} == {neighbour}


def test_several_words_and_gaps(lexdrift, stored, server, page):
    page.open(f"{server.url}#/word?w=alpha")
    page.find("#compare").send_keys("scarc", Keys.ENTER)
    page.wait(lambda: page.texts("#ccs [aria-label=legend] text")[:2] == ["alpha", "scarce"],
              "both words")
    values = column(lexdrift.table("series", stored.out, "alpha", "scarce"), "ccs")
    heights = page.each("#ccs [aria-label=dot] > *", "e.cy?.baseVal.value ?? e.getCTM().f")
    assert len(heights) == 5  # "scarce" is measured in one slice
    assert np.corrcoef(heights[:4], values[:4])[0, 1] < -0.9999
    assert "“scarce” has no D" in page.find("#dynamism .remarks").text
    page.click("[aria-label='Remove 2002']")
    assert page.texts("#collocates h3") == page.texts("#neighbours h3") == ["2001", "2003", "2004"]
    page.session.back()
    page.wait(lambda: page.texts("#collocates h3") == stored.slices, "all slices again")


def test_an_unknown_word_is_explained(server, page):
    page.open(f"{server.url}#/word?w=seldom",
              problems=["'seldom' was seen 3 times, where the least count is 5 (--min-count)"])
    assert ["404" in message for message in page.console()] == [True]


def test_downloads(lexdrift, stored, server, page):
    page.open(f"{server.url}#/word?w=alpha&w=beta")
    root = ElementTree.fromstring(page.download("#ccs", "SVG"))
    assert {"alpha", "beta", "CCS", "2001"} <= {text.text for text in root.iter(f"{SVG}text")}
    picture = page.download("#ccs", "PNG")
    assert picture.startswith(b"\x89PNG") and len(picture) > 30_000
    assert struct.unpack(">II", picture[16:24]) == (
        4 * int(root.get("width")), 4 * int(root.get("height")))
    assert csv_rows(page.download("#ccs", "CSV")) == lexdrift.table(
        "series", stored.out, "alpha", "beta")


def test_map_zooms_flies_and_filters(lexdrift, stored, server, page):
    places = lexdrift.table("coordinates", stored.out)
    page.open(f"{server.url}#/map")
    bubbles, labels = saved_map(page)
    assert bubbles == len(places) and places[0]["word"] in labels
    spots = np.array(list(labels.values()))
    apart = np.abs(spots[:, None] - spots[None])[np.triu_indices(len(spots), 1)]
    assert ((apart[:, 0] > 12) | (apart[:, 1] > 12)).all()

    page.click(".legend button[value='2002']")
    assert saved_map(page)[0] == texts(places, "typical_slice").count("2002")
    page.click("#all-slices")

    pixels = page.each("canvas", "e.toDataURL()")
    wheel = ScrollOrigin.from_element(page.find("canvas"))
    ActionChains(page.session).scroll_from_origin(wheel, 0, -500).perform()
    page.wait(lambda: page.session.current_url.endswith("_2.00"), "the wheel's zoom in the address")
    page.find("canvas").send_keys("+")
    page.wait(lambda: page.session.current_url.endswith("_3.00"), "the key's zoom")
    assert page.each("canvas", "e.toDataURL()") != pixels and saved_map(page)[0] < bubbles

    hidden = next(row for row in reversed(places) if row["word"] not in labels)
    page.find("#fly").send_keys(hidden["word"], Keys.ENTER)
    page.wait(lambda: page.session.current_url.endswith("_4.00"), "the flight")
    page.open(page.session.current_url)
    [size] = page.each("canvas", "[e.clientWidth, e.clientHeight]")
    x, y = saved_map(page)[1][hidden["word"]]
    assert abs(x - size[0] / 2) < 1 and abs(y - size[1] / 2) < 25  # the label may be above it
    assert page.texts(".status") == [f"{hidden['word']} {int(hidden['count']):,} times, "
                                     f"most typical of {hidden['typical_slice']}"]


def test_ranking_filters_and_sorts(lexdrift, stored, server, page):
    page.open(f"{server.url}#/ranking?by=fcs")
    for name, value in [("by", "ccs"), ("from", "2002"), ("ascending", "1")]:
        Select(page.find(f"#option-{name}")).select_by_value(value)
        page.wait(lambda: f"{name}={value}" in page.session.current_url, name)
    page.find("#option-match").send_keys("^t[12]", Keys.ENTER)
    expected = lexdrift.table("rank", stored.out, "--by", "ccs", "--from", 2002, "--ascending",
                              "--match", "^t[12]", "--top", 100)
    page.wait(lambda: page.count("#ranking tbody tr") == len(expected), "the filter")
    page.assert_table("#ranking", expected)
    assert page.session.switch_to.active_element.get_attribute("id") == "option-match"
    page.click("#ranking th:nth-child(4) button")
    page.assert_table("#ranking", sorted(expected, key=lambda row: -int(row["count"])))


def test_q_intervals_and_the_noise_floor(lexdrift, page, tmp_path):
    write_corpus(tmp_path / "texts", tokens=100_000, topics=60)
    last = tmp_path / "texts" / "2003.txt"
    last.write_text(last.read_text().replace("t2w0", "t2w1").replace("t1w0", "t2w0"))
    out = tmp_path / "run"
    lexdrift("run", "--input", tmp_path / "texts", "--format", "tokens", "--slice-by", "file",
             "--dim", 32, "--epochs", 3, "--sample", 0, "--min-slice-tokens", 1000,
             "--replicates", 3, "--threads", 1, "--map-words", 0, "--out", out)
    with serving(lexdrift.binary, out) as server:
        page.open(f"{server.url}#/ranking")
        everything = lexdrift.table("rank", out, "--top", 0)
        page.assert_table("#ranking", everything[:100])
        Select(page.find("#option-max-q")).select_by_value("0.05")
        flagged = [row for row in everything if float(row["q"]) <= 0.05]
        assert "t2w0" in texts(flagged)
        assert lexdrift.table("rank", out, "--max-q", 0.05, "--top", 0) == flagged
        page.wait(lambda: page.count("#ranking tbody tr") == len(flagged), "the filter")
        page.assert_table("#ranking", flagged)

        page.open(f"{server.url}#/word?w=t2w0")
        series = lexdrift.table("series", out, "t2w0")
        page.assert_table("#series", series)
        assert page.count("#ccs [aria-label=area] path") == 2  # the noise and the interval
        whole, floor = page.each("#dynamism [aria-label=bar] rect", "e.width.baseVal.value")
        assert floor / whole == pytest.approx(
            float(series[0]["dynamism_expected"]) / float(series[0]["dynamism"]), rel=1e-3)


def test_markup_stays_text_in_two_domains(lexdrift, odd_run, page):
    with serving(lexdrift.binary, odd_run) as server:
        page.open(server.url)
        assert page.texts("#typical th") == ["<b>old", "=new"]
        words = "&".join(f"w={quote(word, safe='')}" for word in ODD_WORDS)
        page.open(f"{server.url}#/word?{words}&lines={quote(ODD_WORDS[0])}")
        assert page.texts("h1") == ODD_WORDS[:1]
        assert set(page.texts("dialog .node")) == {ODD_WORDS[0]}
        assert page.count("script") == 2 and page.count("main b, dialog b, dialog i") == 0
        page.click("dialog .close")
        root = ElementTree.fromstring(page.download("#ccs", "SVG"))
        assert {*ODD_WORDS, "<b>old"} <= {text.text for text in root.iter(f"{SVG}text")}
        page.open(f"{server.url}#/ranking")
        assert set(ODD_WORDS) <= set(page.texts("#ranking a"))


def test_names_of_colours_stay_names(lexdrift, page, tmp_path):
    for seed, party in enumerate(["green", "red"]):
        text = made_text(8000, seed, topics=4).replace("c0 ", "white ").replace("c1 ", "blue ")
        (tmp_path / f"{party}.txt").write_text(text)
    lexdrift("run", "--input", *tmp_path.glob("*.txt"), "--format", "tokens", "--slice-by", "file",
             "--slice-pattern", "([a-z]+)", "--min-slice-tokens", 1000, "--dim", 16, "--threads", 1,
             "--map-words", 0, "--out", tmp_path / "run")
    with serving(lexdrift.binary, tmp_path / "run") as server:
        page.open(f"{server.url}#/word?w=white&w=blue")
        for panel, mark, paint in [("#ccs", "bar", "fill"), ("#curve", "line", "stroke")]:
            drawn, keys = (page.each(f"{panel} {part}", f"e.getAttribute('{paint}')") for part in (
                f"[aria-label={mark}] :is(rect, path)", "[aria-label=legend] :is(rect, path)"))
            assert len(keys) == 2 and set(drawn) == set(keys)


def test_imported_vectors_and_a_single_slice(lexdrift, stored, small, page, tmp_path):
    for year in stored.slices[:2]:
        lexdrift("export", stored.out, "--slice", year, "--to", tmp_path / year)
    lexdrift("import", "--out", tmp_path / "imported",
             *(f"{year}={tmp_path / year}" for year in stored.slices[:2]))
    lexdrift("map", "--out", tmp_path / "imported", "--map-words", 100)
    lexdrift("run", *small[:4], "--dim", 16, "--epochs", 1, "--map-words", 100,
             "--out", tmp_path / "single")
    for run in (tmp_path / "imported", tmp_path / "single"):
        with serving(lexdrift.binary, run) as server:
            for view in ("overview", "map", "ranking", "word?w=c3"):
                page.open(f"{server.url}#/{view}")
            page.assert_table("#series", lexdrift.table("series", run, "c3"))


def test_a_report_opens_from_disk(lexdrift, stored, page, tmp_path):
    lexdrift("report", stored.out, "--to", tmp_path / "made", "Alpha", "žluťoučký")
    url = ((tmp_path / "made").rename(tmp_path / "sent") / "index.html").as_uri()
    page.open(url)
    page.assert_table("#slices", lexdrift.table("info", stored.out))
    page.click("nav [data-view=map]")
    assert saved_map(page)[0] == 220
    page.find("#search").send_keys("žl", Keys.ENTER)
    page.wait(lambda: page.texts("h1") == ["žluťoučký"], "the word's page")
    series = lexdrift.table("series", stored.out, "žluťoučký")
    page.assert_table("#series", series)
    assert csv_rows(page.download("#series", "CSV")) == series
    assert page.texts(".problem") == [] and page.count("#text") == 0
    assert page.session.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_report_with_text_and_markup(lexdrift, odd_run, page, tmp_path):
    lexdrift("report", odd_run, "--to", tmp_path, "--with-text", "--", *ODD_WORDS)
    for word in ODD_WORDS[:3]:
        page.open(f"{(tmp_path / 'index.html').as_uri()}#/word?w={quote(word, safe='')}")
        assert page.texts("h1") == [word] and set(page.texts("#text .node")) == {word}
