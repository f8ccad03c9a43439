"""Bondline's engine as a child process, natively or in Chromium."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from peers.data import Array, Data

Json = dict[str, Any]

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", "target"))
NATIVE = [str(TARGET / "release" / "bench-engine")]
BROWSER = ["node", "bench/browser.js"]


class Engine:
    """Holds one model at a time. `ms` is how long the engine worked on the last request."""

    def __init__(self, requests: IO[str], answers: IO[str]) -> None:
        self._requests, self._answers = requests, answers
        self.platform = answers.readline().strip()
        self.ms = 0.0

    def ask(self, job: str, **arguments: object) -> Any:
        print(
            json.dumps({"job": job, **arguments}, default=np.ndarray.tolist),
            file=self._requests,
            flush=True,
        )
        answer = json.loads(self._answers.readline() or '{"error": "the engine stopped"}')
        if "error" in answer:
            raise RuntimeError(answer["error"])
        self.ms = answer["ms"]
        return answer["value"]

    def defaults(self) -> dict[str, Json]:
        """Every learner's default settings, by name."""
        return {learner["name"]: learner for learner in self.ask("learners")}

    def fit(self, learner: Json, data: Data, seed: int = 0) -> None:
        self.ask("fit", learner=learner, x=data.x, y=data.y, groups=data.groups, seed=seed)

    def predict(self, x: Array) -> Array:
        return np.array(self.ask("predict", x=x))

    def explain(self, background: Array, cases: Array, job: str = "explain") -> Array:
        """For each case, the base followed by the Shapley values."""
        return np.array(self.ask(job, background=background, cases=cases))


@contextmanager
def start(command: list[str]) -> Iterator[Engine]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdin and process.stdout
        yield Engine(process.stdin, process.stdout)
