"""The papers' three jobs, for tierlearn and for Kim's released learner."""

import shutil
import sys
from typing import NamedTuple

from measure import once


class Job(NamedTuple):
    data: str  # the folder in her checkout
    gain: int
    constraints: int
    inviolable: bool

    @property
    def options(self):
        sizes = [f"--gain={self.gain}", f"--max-constraints={self.constraints}"]
        return ["--method=rtl", *sizes, *["--inviolable"] * self.inviolable]


JOBS = {
    "shona": Job("shona/verbs", 195, 60, False),
    "aymara": Job("aymara/roots_2017", 25, 80, True),
    "quechua": Job("quechua/words", 150, 100, True),
}


def peer_cost(checkout, job, scratch):
    """Her learner writes and deletes inside its own tree, so it runs in a copy."""
    for part in ("code", "maxent2", f"data/{job.data}"):
        shutil.copytree(checkout / part, scratch / part)
    (scratch / "sims").mkdir()
    settings = [*["in"] * job.inviolable, f"gain{job.gain}", f"ncons{job.constraints}"]
    cost = once([sys.executable, "run_sim.py", job.data, "wb", *settings], cwd=scratch / "code")
    if not any(scratch.rglob("output_final/grammar.txt")):
        raise RuntimeError(f"the peer left no final grammar for {job.data}")
    return cost
