"""Writes docs/speed.md from target/bench.json.

Each target/bench/NAME.json is first merged into the results under NAME, and becomes a section of the page. It holds
`title`, `method` (Markdown), `columns` and `rows` (a table), and may hold anything else, such as raw figures.
"""

import json
from collections.abc import Iterator

from peers import markdown
from peers.engine import RESULTS, Json
from peers.learners import PEERS
from peers.markdown import figure, table

# Each workload, and how many times faster than shap the browser should be. The native target is twice that.
WORKLOADS = {
    "gpr-exact": ("ARD exponential Gaussian process, 6 players", 3),
    "forest": ("500 full-depth trees, 6 players", 15),
    "stack": (
        "Five ensembles of 50 to 100 trees under 200 oblivious trees of depth 4, 12 players",
        40,
    ),
    "dnn": ("ReLU layers of 42, 65, 37 and 18 units, 9 players", 2),
}


def lead(peer_ms: float, ours_ms: float, target: float) -> str:
    times = peer_ms / ours_ms
    return f"{figure(times)}× ({'target' if times >= target else '**misses**'} {target}×)"


def explain(results: Json) -> Iterator[str]:
    def row(key: str) -> list[str]:
        workload, target = WORKLOADS[key]
        peer, wasm, native = (results[key][side] for side in ("peer_ms", "wasm_ms", "native_ms"))
        times = map(figure, (peer, wasm, native))
        return [
            f"`{key}`",
            workload,
            *times,
            lead(peer, wasm, target),
            lead(peer, native, 2 * target),
        ]

    difference = max(result["largest_difference"] for result in results.values())
    yield "## One exact explanation"
    columns = [
        "Model",
        "Workload",
        "shap, ms",
        "Browser, ms",
        "Native, ms",
        "Browser's lead",
        "Native lead",
    ]
    yield table(columns, map(row, results))
    yield (
        "Every side explains the same model against the same 100 background rows, and gets new cases in each round. "
        "The models are trained on the 855 shear tests; players beyond six are computed from the inputs. The values "
        f"are compared before timing, and differ by at most {difference:.0e} kN."
    )
    yield (
        "shap runs natively: `TreeExplainer` for the forest, and otherwise `ExactExplainer` over NumPy, in chunks that "
        "stay in the cache and in 32 bits for the network. Both sides merge the Gaussian process's repeated tests. "
        "For the stack, shap is timed on scikit-learn, xgboost, lightgbm and catboost at the same settings. Over "
        f"scikit-learn's own predictors, shap takes {figure(results['gpr-exact']['library_ms'])} ms for the Gaussian "
        f"process and {figure(results['dnn']['library_ms'])} ms for the network."
    )


def train(results: Json) -> Iterator[str]:
    def row(name: str) -> list[str]:
        library, times = PEERS[name][0], results[name]
        ahead = lead(times["peer_ms"], times["native_ms"], 2 if library == "scikit-learn" else 1)
        return [
            f"`{name}`",
            library,
            *(figure(times[side]) for side in ("peer_ms", "native_ms", "wasm_ms")),
            ahead,
        ]

    yield "## Training"
    yield table(
        ["Learner", "Peer", "Peer, ms", "Native, ms", "Browser, ms", "Native lead"],
        map(row, results),
    )
    yield "Both sides train on the 855 tests with Bondline's default settings, to [the same errors](peers.md)."


def batch(results: Json) -> Iterator[str]:
    def row(count: str) -> list[str]:
        woodelf, shap, *ours = (
            results[count][side] for side in ("woodelf_ms", "shap_ms", "native_ms", "together_ms")
        )
        timings = (f"{figure(ms / 1000)}, {lead(min(woodelf, shap), ms, 2)}" for ms in ours)
        return [f"{int(count):,}", figure(woodelf / 1000), figure(shap / 1000), *timings]

    yield "## Many explanations of a forest"
    yield table(
        ["Cases", "woodelf, s", "shap, s", "One by one, s and lead", "Together, s and lead"],
        map(row, results),
    )
    yield (
        "The forest and background are those above, and Bondline runs natively. *Together* is one call for all cases. "
        "Batches take that path, in pieces of 512 rows or more, for a sum of trees fitted to the result itself; other "
        "models go one by one. Leads are over the faster peer. Each figure is one run, whose values agree with "
        "woodelf's. shap's time is scaled up from 50 cases."
    )


def main() -> None:
    results = json.loads(RESULTS.read_text())
    sections = {
        path.stem: json.loads(path.read_text())
        for path in sorted(RESULTS.with_suffix("").glob("*.json"))
    }
    RESULTS.write_text(json.dumps(results | sections, indent=2) + "\n")
    machine = results["machine"]
    blocks = [
        "# Speed and size",
        "`make bench` measures everything here in one run, and writes `target/bench.json` and this page. It reads "
        "`ebr-855.csv` from the folder named by `BONDLINE_DATA`. In comparisons, each side has one thread and the "
        "sides take turns; a time is the median of several rounds. *Browser* is the WebAssembly build, compiled as "
        "the page is.",
        f"Measured on {machine['processor']}, {machine['system']}, with {machine['browser']} and {machine['peers']}.",
    ]
    for section in (explain, train, batch):
        blocks += section(results[section.__name__])
    for merged in sections.values():
        blocks += [
            f"## {merged['title']}",
            table(merged["columns"], merged["rows"]),
            merged["method"],
        ]
    markdown.write("speed.md", "make bench", blocks)


if __name__ == "__main__":
    main()
