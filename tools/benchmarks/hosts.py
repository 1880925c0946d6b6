"""Two hosts for mpirun on one machine: network namespaces joined by a veth pair. Needs root."""

import json
import os
import shlex
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Sequence

# Set aside for tests of networks (RFC 2544), and it exists only inside the two namespaces.
ADDRESSES = ("198.18.0.1", "198.18.0.2")
LINK = "link0"


def ip(*arguments: str) -> str:
    return subprocess.check_output(["ip", *arguments], text=True)


class TwoHosts(ExitStack):
    """Each host has one core and a name of its own. `rate` limits the link, as in "1gbit"."""

    def __init__(self, scratch: Path, rate: str | None = None) -> None:
        super().__init__()
        self.rate = rate
        self.names = [f"lexdrift-{os.getpid()}-{i}" for i in range(2)]
        self.agent = scratch / "enter-host"

    def __enter__(self) -> "TwoHosts":
        with ExitStack() as undo:
            for name in self.names:
                ip("netns", "add", name)
                undo.callback(ip, "netns", "delete", name)
            self._connect()
            self._write_agent()
            self.push(undo.pop_all())
        return self

    def _connect(self) -> None:
        ip("-n", self.names[0], "link", "add", LINK, "type", "veth",
           "peer", "name", LINK, "netns", self.names[1])
        for name, address in zip(self.names, ADDRESSES):
            ip("-n", name, "address", "add", f"{address}/30", "dev", LINK)
            for device in ("lo", LINK):
                ip("-n", name, "link", "set", device, "up")
            if self.rate:
                ip("netns", "exec", name, "tc", "qdisc", "add", "dev", LINK, "root", "tbf",
                   "rate", self.rate, "burst", "256kb", "latency", "50ms")

    def _write_agent(self) -> None:
        """A stand-in for ssh. It lists each host in a hosts file that only the hosts see."""
        table = self.agent.with_name("hosts")
        table.write_text("127.0.0.1 localhost\n" + "".join(
            f"{address} {name}\n" for address, name in zip(ADDRESSES, self.names)))
        cores = sorted(os.sched_getaffinity(0))
        inside = f'hostname "$0" && mount --bind {shlex.quote(str(table))} /etc/hosts && eval "$*"'
        self.agent.write_text(f"""#!/bin/sh
[ "$1" = {self.names[0]} ] && core={cores[0]} || core={cores[-1]}
exec ip netns exec "$1" taskset -c $core unshare --uts --mount sh -c {shlex.quote(inside)} "$@"
""")
        self.agent.chmod(0o755)

    def mpirun(self, hosts: int, command: Sequence[str]) -> list[str]:
        """The command line that runs `command` with a rank on each of the first `hosts` hosts."""
        mpirun = ["mpirun", "--allow-run-as-root", "--quiet", "--bind-to", "none",
                  "--host", ",".join(self.names[:hosts]), "-n", str(hosts)]
        settings = {"plm": "rsh", "plm_rsh_agent": str(self.agent), "pml": "ob1", "btl": "tcp,self",
                    "oob_tcp_if_include": LINK, "btl_tcp_if_include": LINK}
        for key, value in settings.items():
            mpirun += ["--mca", key, value]
        return [str(self.agent), self.names[0], "exec", shlex.join([*mpirun, *command])]

    def bytes_sent(self) -> int:
        """Over the link so far, in both directions together."""
        (link,) = json.loads(ip("-n", self.names[0], "-json", "-statistics", "link", "show", LINK))
        return int(link["stats64"]["tx"]["bytes"] + link["stats64"]["rx"]["bytes"])
