"""Runs the program that is its argument, and records where that spends its time. `samples.rs` describes the record."""

from __future__ import annotations

import _thread
import faulthandler
import os
import runpy
import signal
import sys
import time
from collections import Counter
from types import FrameType
from typing import Any

PERIOD = 0.005
SAMPLING_SECONDS = 1.5
COUNTING_SECONDS = 0.3

PROGRAM = sys.argv.pop()
RECORD = os.open("stars-judge.record", os.O_WRONLY | os.O_CREAT | os.O_APPEND)

calls: Counter[str] = Counter()
repeats: Counter[str] = Counter()
recursive: set[str] = set()
finished: set[str] = set()


def write(line: str) -> None:
    os.write(RECORD, f"\n{line}\n".encode())


def write_memory() -> None:
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        write(f"memory {unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}")


def identity(value: object) -> object:
    """What tells a value from others, at a cost that does not grow with its size."""
    if isinstance(value, float) or isinstance(value, int) and value.bit_length() < 200:
        return value
    return hash(value) if isinstance(value, str) else f"@{id(value)}"


def count_call(frame: FrameType, _event: str, _value: object) -> Any:
    code = frame.f_code
    name = code.co_name
    if code.co_filename != PROGRAM or name.startswith("<"):
        return None
    calls[name] += 1
    # A comprehension or a decorator may lie between a function and its call of itself.
    caller = frame.f_back
    if caller and code in (caller.f_code, caller.f_back and caller.f_back.f_code):
        recursive.add(name)
    arguments = [identity(frame.f_locals.get(each)) for each in code.co_varnames[: code.co_argcount]]
    calls_before = calls[name]

    def on_return(_frame: FrameType, event: str, value: object) -> None:
        # Only a call that worked to get a value could have been saved by keeping that value.
        if event == "return" and value is not None and calls[name] > calls_before:
            call = repr((name, arguments, identity(value)))
            repeats[name] += call in finished
            finished.add(call)

    frame.f_trace_lines = False
    return on_return


def set_faulthandler(period: float) -> None:
    """Makes CPython write its stack so often. Code in Python could only look after a slow `in` or `sort` has ended."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, RECORD, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, period, period)
    elif period:
        faulthandler.dump_traceback_later(period, repeat=True, file=RECORD)
    else:
        faulthandler.cancel_dump_traceback_later()


def watch() -> None:
    end = time.monotonic() + SAMPLING_SECONDS
    while time.monotonic() < end:
        time.sleep(PERIOD)
        write_memory()
    set_faulthandler(0)
    # Counting is slow, so it comes last. A thread can only start it for itself, so the main one is sent a signal.
    _thread.interrupt_main()
    time.sleep(COUNTING_SECONDS)
    for name in list(recursive):
        write(f"calls {calls[name]} {repeats[name]} {name}")
    os._exit(0)


signal.signal(signal.SIGINT, lambda *_: sys.settrace(count_call))
write_memory()
_thread.start_new_thread(watch, ())
set_faulthandler(PERIOD)
runpy.run_path(PROGRAM, run_name="__main__")
