"""A real Slurm of two nodes, in namespaces of its own.

It has no authentication, so its network is a loopback that nothing outside can reach. It has its
own process ids too, so that all of it ends with its first process.
"""

import os
import subprocess

from support import TIMEOUT, wait_until

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
MailProg=/bin/true
ReturnToService=2
StateSaveLocation={home}/state
SlurmctldPidFile={home}/slurmctld.pid
SlurmctldLogFile={home}/slurmctld.log
SlurmdSpoolDir={home}/spool-%n
TmpFS={home}/spool-%n
SlurmdPidFile={home}/%n.pid
SlurmdLogFile={home}/%n.log
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=2 RealMemory=64000
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=2 RealMemory=64000
PartitionName=all Nodes=n1,n2 Default=YES MaxTime=INFINITE State=UP
"""

# The second address makes getaddrinfo take IPv4 to be configured. It ends when its input does.
START = """
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo
slurmctld -D &
slurmd -D -N n1 &
slurmd -D -N n2 &
echo started
read -r _
"""


class Cluster:
    def __init__(self, home, environment):
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
        (home / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        self.environment = os.environ | environment | {"SLURM_CONF": str(home / "slurm.conf")}
        with open(home / "daemons.log", "w") as log:
            self.process = subprocess.Popen(
                ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child",
                 "bash", "-ec", START],
                env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        assert self.process.stdout.readline() == b"started\n", (home / "daemons.log").read_text()

    def __enter__(self):
        wait_until(lambda: self("sinfo", "-h", "-o", "%D %t") == "2 idle", "two idle nodes")
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=TIMEOUT)

    def __call__(self, *command, cwd=None, **environment):
        """The output of a command that runs inside."""
        return subprocess.check_output(
            ["nsenter", "--net", "--uts", "--target", str(self.process.pid), *map(str, command)],
            env=self.environment | environment, cwd=cwd, text=True, timeout=TIMEOUT).strip()

    def field(self, job, name):
        return self("squeue", "-h", "--states=all", "-j", job, "-O", name)

    def wait_for(self, job, *states):
        """Waits for one of these states, or for the job's end. Returns the state."""
        states += ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT")
        wait_until(lambda: self.field(job, "State") in states, f"job {job} to be {states[0]}")
        return self.field(job, "State")
