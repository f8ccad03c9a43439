"""Runs the parts that the arguments name, or else all of them."""

import platform
import re
import sys
from pathlib import Path

from peers import engine, markdown
from peers.speed import explain, many, shipped, train
from peers.speed.timing import Section, Sides

PARTS = {"shipped": shipped, "explain": explain, "train": train, "many": many}


def machine(sides: Sides) -> Section:
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    processor = named[1] if named else platform.processor()
    row = [processor, sides.native.platform, sides.browser.platform]
    method = f"The peers are {markdown.versions()}."
    return Section("The machine", ["Processor", "System", "Browser"], [row], method)


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    with engine.start(engine.BROWSER) as browser, engine.start(engine.NATIVE) as native:
        sides = Sides(browser, native)
        machine(sides).publish()
        for name in names:
            PARTS[name].measure(sides).publish()


main()
