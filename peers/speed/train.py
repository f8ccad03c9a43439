"""Training, beside the library that each learner follows."""

from peers import data, ensembles, learners
from peers.markdown import figure
from peers.speed.timing import Section, Sides, Times, lead, medians, timed

# The learner, how many rounds it gets, and how the two sides' work differs.
JOBS = [
    ("gpr-exact", 3, "Only Bondline merges repeated rows"),
    ("forest", 9, "Bondline's splits are binned, the peer's exact"),
    ("gbrt", 9, "Bondline's splits are binned, the peer's exact"),
    ("xgb", 9, ""),
    ("lgbm", 9, ""),
    ("catboost", 5, ""),
]


def measure(sides: Sides) -> Section:
    tests, defaults = data.load(), sides.native.defaults()

    def one_round(name: str, seed: int) -> Times:
        times = {"peer": timed(learners.fit, defaults[name], tests, seed)[1]}
        if name == "gbrt":
            binned = ensembles.histogram_boosting(defaults[name], seed)
            times["histogram"] = timed(binned.fit, tests.x, tests.y)[1]
        for key, side in sides._asdict().items():
            side.fit(defaults[name], tests, seed)
            times[key] = side.ms
        return times

    def row(name: str, library: str, peer_ms: float, times: Times, remark: str) -> list[str]:
        figures = map(figure, (peer_ms, times["native"], times["browser"]))
        return [f"`{name}`", library, *figures, lead(peer_ms, times["native"]), remark]

    rows = []
    for name, rounds, remark in JOBS:
        times = medians([one_round(name, seed) for seed in range(rounds)])
        rows.append(row(name, learners.PEERS[name][0], times["peer"], times, remark))
        if "histogram" in times:
            rows.append(
                row(name, "scikit-learn's histogram boosting", times["histogram"], times, "")
            )
    return Section(
        "Training",
        ["Learner", "Peer", "Peer, ms", "Native, ms", "Browser, ms", "Native lead"]
        + ["Where the sides differ"],
        rows,
        "Both sides train on the 855 tests with Bondline's default settings. "
        "[Comparison with other libraries](peers.md) has the errors of each learner and its first "
        "peer.",
    )
