"""What the parts share."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass
from statistics import median
from time import perf_counter
from typing import NamedTuple, TypeVar

from peers.engine import Engine
from peers.markdown import figure

T = TypeVar("T")
Times = dict[str, float]


class Sides(NamedTuple):
    """Bondline's two builds."""

    browser: Engine
    native: Engine


@dataclass(frozen=True)
class Section:
    """A table of docs/speed.md, and the Markdown that says how it was measured."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    method: str

    def publish(self) -> None:
        command = ["node", "bench/publish.js"]
        subprocess.run(command, input=json.dumps(asdict(self)), text=True, check=True)


def timed(job: Callable[..., T], *arguments: object) -> tuple[T, float]:
    """What `job` returns, and the milliseconds that it took."""
    start = perf_counter()
    return job(*arguments), 1000 * (perf_counter() - start)


def medians(rounds: list[Times]) -> Times:
    return {key: median(times[key] for times in rounds) for key in rounds[0]}


def lead(peer_ms: float, ours_ms: float) -> str:
    return f"{figure(peer_ms / ours_ms)}×"
