"""Prints how the tests in a folder of JUnit reports ended. A test run several times counts once."""

import sys
from pathlib import Path
from xml.etree import ElementTree


def main(folder: Path) -> None:
    passed: set[str] = set()
    failed: set[str] = set()
    skipped: set[str] = set()
    for report in folder.glob("*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            tags = {child.tag for child in case}
            group = failed if tags & {"failure", "error"} else (
                skipped if "skipped" in tags else passed)
            group.add(f"{case.get('classname')}.{case.get('name')}")
    print(f"{len(passed - failed)} passed, {len(failed)} failed, "
          f"{len(skipped - passed - failed)} skipped")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
