"""Runs the program that is its argument, and records the calls of its functions. `calls.rs` describes the record."""

from __future__ import annotations

import inspect
import io
import json
import os
import reprlib
import runpy
import sys
import threading
from types import FrameType
from typing import Any

MOST_CALLS = 50_000

PROGRAM = sys.argv.pop()
RECORD = os.open("stars-judge.record", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
OUTPUT = os.dup(1)

shortener = reprlib.Repr()
shortener.maxlevel = 2
calls = 0


def write(**event: object) -> None:
    if not sys.stdout.closed:
        sys.stdout.flush()
    os.write(RECORD, json.dumps({**event, "printed": os.fstat(OUTPUT).st_size}).encode() + b"\n")


def shown(value: object) -> str:
    """An object without a `repr` of its own is shown as its class, since its address says nothing."""
    if type(value).__repr__ is object.__repr__:
        return f"<{type(value).__name__}>"
    return shortener.repr(value)


def on_call(frame: FrameType, _event: str, _value: object) -> Any:
    global calls
    code = frame.f_code
    # A generator is entered again for each of its values, and the body of a class is no call.
    is_function = code.co_flags & inspect.CO_OPTIMIZED and not code.co_flags & inspect.CO_GENERATOR
    name = f"lambda_at_line_{code.co_firstlineno}" if code.co_name == "<lambda>" else code.co_name
    if code.co_filename != PROGRAM or not is_function or name.startswith("<") or calls > MOST_CALLS:
        return None
    calls += 1
    if calls > MOST_CALLS:
        write(event="cut")
        sys.settrace(None)
        return None
    plain, more, named = inspect.getargs(code)
    arguments = [[each, shown(frame.f_locals.get(each))] for each in [*plain, more, named] if each]
    write(event="call", function=name, arguments=arguments)
    has_error = False

    def on_step(_frame: FrameType, event: str, value: object) -> Any:
        nonlocal has_error
        if event == "exception" and isinstance(value, tuple) and value[0] is SystemExit:
            # The program ends here, so this call never does.
            frame.f_trace = None
            return None
        if event == "return":
            write(event="throw" if has_error else "return", value=None if value is None else shown(value))
        # A line that runs after an error means that the error was caught.
        has_error = event == "exception"
        frame.f_trace_lines = has_error
        return on_step

    frame.f_trace_lines = False
    return on_step


if isinstance(sys.stdout, io.TextIOWrapper):
    # The judge drops the CRs of Windows from an output, and so they must not be counted.
    sys.stdout.reconfigure(newline="\n")
# The tracer's own calls must not count against the program.
sys.setrecursionlimit(sys.getrecursionlimit() + 50)
threading.settrace(on_call)
sys.settrace(on_call)
runpy.run_path(PROGRAM, run_name="__main__")
