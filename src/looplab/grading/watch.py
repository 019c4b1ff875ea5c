"""Holds a running notebook to its limits, from outside its process."""

import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

import psutil

from looplab.grading import limits
from looplab.grading.sandbox import Child, Sandbox

TICK = 0.2  # seconds


@dataclass
class Watch:
    sandbox: Sandbox
    child: Child
    step: str = ""  # the grader sets it as each step begins
    reason: str = ""  # why the child was killed, if it was
    culprit: str = ""  # the step that it was in
    spent: float = 0  # seconds of processor time, and of sleep
    _over: threading.Event = field(default_factory=threading.Event)

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _watch(self) -> None:
        began, cpu_seconds, asleep = time.monotonic(), 0.0, 0.0
        step, cpu_before, asleep_before = "", 0.0, 0.0
        while not self._over.wait(TICK):
            if step != self.step:
                step, cpu_before, asleep_before = self.step, cpu_seconds, asleep
            family, earlier = self.child.family(), cpu_seconds
            cpu_seconds, memory, threads, runnable = _usage(family)
            asleep += 0 if runnable or cpu_seconds > earlier else TICK
            self.spent = cpu_seconds + asleep
            checking = step.startswith("check")
            most = limits.CHECK_CPU_SECONDS if checking else limits.STATEMENT_CPU_SECONDS
            for broken, reason in [
                (len(family) > limits.PROCESSES, f"started over {limits.PROCESSES} processes"),
                (threads > limits.THREADS, f"started over {limits.THREADS} threads"),
                (
                    memory > limits.MEMORY_BYTES,
                    f"took over {limits.MEMORY_BYTES >> 20} MB of memory",
                ),
                (cpu_seconds - cpu_before > most, f"was still running after {most} seconds"),
                (
                    asleep - asleep_before > limits.ASLEEP_SECONDS,
                    f"waited for over {limits.ASLEEP_SECONDS} seconds",
                ),
                (time.monotonic() - began > limits.WALL_SECONDS, "did not finish"),
                (self.sandbox.closed, "was interrupted"),
            ]:
                if broken:
                    self.reason, self.culprit = f"{reason}, and was stopped", step
                    return self.child.kill()


def _usage(family: list[psutil.Process]) -> tuple[float, int, int, bool]:
    cpu_seconds, memory, threads, busy = 0.0, 0, 0, False
    for process in family:
        with suppress(psutil.Error), process.oneshot():
            cpu_seconds += sum(process.cpu_times()[:4])  # its own, and its ended children's
            memory += process.memory_info().rss
            threads += process.num_threads()
            # Waiting for a core is not sleep. Other systems call a sleeping process running.
            if sys.platform == "linux":
                busy |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return cpu_seconds, memory, threads, busy
