"""The modules depend on each other in one direction, and each library stays in its module."""

import re

from support import ROOT

LAYERS = [{"base"}, {"kernels", "comm"}, {"store", "corpus"}, {"train", "measure", "map", "stats"},
          {"pipeline"}, {"query"}, {"explorer"}, {"cli"}]
LEVEL = {module: level for level, modules in enumerate(LAYERS) for module in modules}
MATHEMATICS = LAYERS[3]
LIBRARY_HOMES = {
    r"boost/program_options": {"cli"},
    r"unicode/|expat|simdjson|csv\.h|archive": {"corpus"},
    r"hdf5|H5": {"store"},
    r"mpi\.h": {"comm", "store"},  # parallel HDF5 takes a communicator
    r"httplib": {"explorer"},
    r"hwy/": {"kernels"},
}


def fault(module, public, included):
    """What is wrong with that include in a file of that module, if anything."""
    for pattern, homes in LIBRARY_HOMES.items():
        if re.match(pattern, included) and (public or module not in homes):
            return f"belongs in src/{min(homes)}"
    target = included.removeprefix("lexdrift/").split("/")[0]
    if included.startswith(".."):
        return "is a relative path"
    if target not in LEVEL or "/" not in included:
        return None
    if not included.startswith("lexdrift/") and (public or target != module):
        return "is private"
    if target != module and LEVEL[target] >= LEVEL[module]:
        return "does not point down"
    if module in MATHEMATICS and target in ("comm", "store", "corpus"):
        return "ties the mathematics to MPI or files"
    return None


def test_includes_point_one_way():
    faults, seen = [], 0
    for top in (ROOT / "src", ROOT / "include" / "lexdrift"):
        for path in top.rglob("*.[ch]pp"):
            module = path.relative_to(top).parts[0]
            assert module in LEVEL, f"{module} has no place in LAYERS"
            for included in re.findall(r'(?m)^#include [<"](.*?)[>"]', path.read_text()):
                seen += 1
                if problem := fault(module, top.name != "src", included):
                    faults.append(f"{path.relative_to(ROOT)}: {included} {problem}")
    assert seen > 100
    assert not faults, "\n".join(faults)


def test_the_check_sees_each_kind_of_fault():
    assert fault("base", False, "lexdrift/comm/session.hpp")
    assert fault("store", False, "lexdrift/corpus/cache.hpp")
    assert fault("train", False, "lexdrift/comm/communicator.hpp")
    assert fault("cli", False, "pipeline/merge.hpp")
    assert fault("pipeline", False, "mpi.h")
    assert fault("store", True, "hdf5.h")
    assert not fault("pipeline", True, "lexdrift/train/options.hpp")
