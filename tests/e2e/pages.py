"""For the explorer's tests: a page in Chromium, as a user sees and works it."""

import csv
import io

from selenium.webdriver.common.by import By

from benchmarks.browser import drawn, load
from support import wait_until

# Markup, a formula, and what an address or a file's name must escape.
ODD_WORDS = ["</script><script>alert(1)</script>", "=1+1", "a&b#c%20/..", "<!--", "constructor"]


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def assert_rounded(shown, exact):
    """That a number on the page is the command line's, to the digits that it has."""
    if exact == "NA":
        assert shown == "–"
        return
    mantissa, _, exponent = shown.replace(",", "").replace("−", "-").partition("e")
    step = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    assert abs(float(f"{mantissa}e{exponent or 0}") - float(exact)) <= 0.501 * step, (shown, exact)


class Page:
    def __init__(self, session, downloads):
        self.session = session
        self.downloads = downloads

    def open(self, url, problems=()):
        load(self.session, url)
        assert self.texts(".problem") == list(problems)

    def find(self, selector):
        wait_until(lambda: self.count(selector), selector, seconds=30)
        return self.session.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression):
        """The JavaScript expression's value for each element `e` that the selector finds."""
        return self.session.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})",
            selector)

    def count(self, selector):
        return len(self.each(selector, "0"))

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def cells(self, selector):
        return self.each(selector, "[...e.children].map((cell) => cell.textContent)")

    def click(self, selector):
        element = self.find(selector)
        self.session.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        drawn(self.session)

    def wait(self, condition, what):
        wait_until(condition, what, seconds=30)
        drawn(self.session)

    def assert_table(self, panel, expected):
        """That the panel's table has the command line's rows."""
        rows = self.each(f"{panel} tbody tr", """Object.fromEntries([...e.children].map(
            (cell) => [cell.dataset.column, [cell.textContent, cell.className]]))""")
        assert len(rows) == len(expected) > 0
        for row, exact in zip(rows, expected):
            assert len(row) >= 3
            for name, (shown, kind) in row.items():
                if kind == "number":
                    assert_rounded(shown, exact[name])
                else:
                    assert shown == exact[name]

    def download(self, panel, kind):
        """The bytes that a click on SVG, PNG or CSV saves."""
        self.click(f"{panel} [aria-label^='Save as {kind}']")
        pattern = f"*.{kind.lower()}"
        self.wait(lambda: any(path.stat().st_size for path in self.downloads.glob(pattern)), kind)
        [path] = self.downloads.glob(pattern)
        content = path.read_bytes()
        path.unlink()
        return content

    def console(self):
        """Its errors and warnings since the last call."""
        return [entry["message"] for entry in self.session.get_log("browser")]
