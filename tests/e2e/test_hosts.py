"""mpirun over two test hosts, by TCP."""

import subprocess

import pytest

from benchmarks.hosts import TwoHosts
from support import TIMEOUT, bits, differing, need_root


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    need_root("test hosts", "--net")
    with TwoHosts(tmp_path_factory.mktemp("hosts")) as made:
        yield made


def test_each_rank_has_a_host_of_its_own(hosts):
    names = subprocess.check_output(hosts.mpirun(2, ["hostname"]), text=True, timeout=TIMEOUT)
    assert len(set(names.split())) == 2


def test_two_hosts_give_the_bits_of_two_ranks_on_one(hosts, lexdrift, small, tmp_path):
    lexdrift("run", *small, "--out", tmp_path / "local", ranks=2)
    before = hosts.bytes_sent()
    command = lexdrift.command("run", *small, "--out", tmp_path / "two hosts")
    subprocess.run(hosts.mpirun(2, command), check=True, timeout=TIMEOUT)
    assert not differing(bits(tmp_path / "local"), bits(tmp_path / "two hosts"))
    # The base alone has 430 words of 24 floats in two layers.
    assert hosts.bytes_sent() - before > 430 * 24 * 4 * 2
