"""gdb runs this to record the calls of a program's own functions. `calls.rs` describes the record."""

from __future__ import annotations

import json
import os
import re
import traceback

import gdb

# Each call takes gdb about two milliseconds, and more in a deep recursion.
MOST_CALLS = 2000
MOST_DEPTH = 300

SOURCES = json.loads(os.environ["STARS_JUDGE_SOURCES"])
RECORD = os.open("stars-judge.record", os.O_WRONLY | os.O_CREAT | os.O_APPEND)

SETTINGS = [
    "startup-with-shell off",
    "disable-randomization off",
    "breakpoint always-inserted on",
    "print address off",
    "print elements 24",
    "print repeats unlimited",
    "print max-depth 3",
]
# What gdb says before the items of a container, such as "std::vector of length 2, capacity 2 = ".
CONTAINER = re.compile(
    r"std::[\w:]+ (of length \d+(, capacity \d+)?|with \d+ elements?|wrapping:)(?P<more> = | (?=std::))?"
)


def write(**event: object) -> None:
    os.write(RECORD, json.dumps({**event, "printed": os.fstat(1).st_size}).encode() + b"\n")


def first_pointer(value: gdb.Value) -> gdb.Value | None:
    if value.type.code == gdb.TYPE_CODE_PTR:
        return value
    fields = value.type.fields() if value.type.code == gdb.TYPE_CODE_STRUCT else []
    return next((found for field in fields if (found := first_pointer(value[field])) is not None), None)


def shown_rust_sequence(value: gdb.Value) -> str | None:
    """A vector, a slice or a string, for which gdb would show a pointer and a length."""
    name = value.type.name or ""
    if name == "alloc::string::String":
        vector = value["vec"]
        return json.dumps((first_pointer(vector) or vector).string(errors="replace", length=int(vector["len"])))
    start = first_pointer(value)
    if start is not None and name.startswith("alloc::vec::Vec<"):
        start, length = start.cast(value.type.template_argument(0).pointer()), int(value["len"])
    elif start is not None and name.startswith(("&[", "&mut [")):
        length = int(value["length"])
    else:
        return None
    items = [shown(start[index]) for index in range(min(length, 12))] + ["..."] * (length > 12)
    return f"[{', '.join(items)}]"


def shown(value: gdb.Value) -> str:
    try:
        # This is how gdb spells Rust's references.
        if str(value.type).startswith("*mut ") and int(value) != 0:
            return shown(value.dereference())
        if sequence := shown_rust_sequence(value):
            return sequence
        if value.type.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
        if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR and int(value) == 0:
            return "null"
        text = CONTAINER.sub(lambda found: "" if found["more"] else "{}", str(value))
    except gdb.error:
        return "<unknown>"
    # gdb gives a character's number too, and for a pointer nothing.
    return re.sub(r"^-?\d+ (?=')", "", text) or "<pointer>"


def name_of(block: gdb.Block) -> str:
    """The name of the function that is `block`, without its module or its types."""
    name: str = block.function.name
    if re.search(r"operator\(\)|\{closure", name):
        return f"lambda_at_line_{gdb.find_pc_line(block.start).line}"
    operator = re.search(r"operator\W[^(]*", name)
    return operator[0] if operator else re.split(r"[(<\[]", name.replace("(anonymous namespace)", ""))[0].split("::")[-1]


def function_block(block: gdb.Block) -> gdb.Block:
    while block.function is None:
        block = block.superblock
    return block


def own_functions() -> set[int]:
    """The address in each function of the sources, but for `main`, at which its arguments can be read."""
    starts = set()
    for source, line_count in SOURCES:
        for line in range(1, line_count + 1):
            try:
                places = gdb.decode_line(f"'{source}':{line}")[1]
            except gdb.error:
                continue
            for place in (place for place in places if place.pc):
                block = function_block(gdb.block_for_pc(place.pc))
                name = name_of(block)
                if name != "main" and not name.startswith(("_GLOBAL__", "__static_init")):
                    starts.add(block.start)
    return {gdb.find_pc_line(start).last + 1 for start in starts}


def at_return(frame: gdb.Frame, block: gdb.Block) -> gdb.Breakpoint:
    """gdb reads a result as C would return it. Rust only does that for plain numbers, and any other would be false."""
    result = block.function.type.target()
    is_plain = result.sizeof <= 8 and result.code not in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION, gdb.TYPE_CODE_ARRAY)
    if is_plain or result.sizeof == 0 or not block.function.symtab.filename.endswith(".rs"):
        return gdb.FinishBreakpoint(frame, internal=True)
    return gdb.Breakpoint(f"*{frame.older().pc()}", internal=True)


def result_at(point: gdb.Breakpoint) -> str | None:
    if not isinstance(point, gdb.FinishBreakpoint):
        point.delete()
        return "<not shown>"
    value = point.return_value
    return None if value is None or str(value) == "()" else shown(value)


def record_calls(entries: set[int]) -> None:
    stops: list[gdb.StopEvent] = []
    gdb.events.stop.connect(stops.append)
    unfinished: list[tuple[gdb.Frame, gdb.Breakpoint]] = []
    calls = 0
    gdb.execute("continue")
    # It goes on until the program has ended, or has crashed.
    while stops and isinstance(stop := stops.pop(), gdb.BreakpointEvent):
        if unfinished and unfinished[-1][1] in stop.breakpoints:
            write(event="return", value=result_at(unfinished.pop()[1]))
        frame = gdb.newest_frame()
        # A loop at the very start of a function comes to its entry again.
        if frame.pc() in entries and not (unfinished and unfinished[-1][0] == frame):
            while unfinished and not unfinished[-1][0].is_valid():
                write(event="throw")
                unfinished.pop()
            calls += 1
            if calls > MOST_CALLS or len(unfinished) >= MOST_DEPTH:
                write(event="cut")
                return
            block = function_block(frame.block())
            symbols = [each for each in block if each.is_argument and not each.name.startswith("__")]
            arguments = [[each.name, shown(each.value(frame))] for each in symbols]
            write(event="call", function=name_of(block), arguments=arguments)
            unfinished.append((frame, at_return(frame, block)))
        gdb.execute("continue")


def main() -> None:
    for setting in SETTINGS:
        gdb.execute(f"set {setting}")
    # A function has its address only once the program is loaded.
    gdb.execute("starti")
    entries = own_functions()
    for address in entries:
        gdb.Breakpoint(f"*{address}", internal=True)
    record_calls(entries)


try:
    main()
except Exception:
    # gdb would end with 0.
    traceback.print_exc()
    gdb.execute("quit 1")
