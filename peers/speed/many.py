"""Many explanations of one forest."""

import numpy as np
import pandas as pd
from woodelf import WoodelfExplainer

from peers import data, models, trees
from peers.markdown import figure
from peers.speed.explain import FOREST
from peers.speed.timing import Section, Sides, lead, timed

CASES = 10_000
# shap takes each case on its own, so its time is scaled up from this many.
FEW = 50


def measure(sides: Sides) -> Section:
    tests, native = data.load(), sides.native
    background, cases = tests.background(), tests.cases(CASES, seed=CASES)
    native.fit(FOREST, tests)
    weights = native.ask("weights")

    shap = models.tree_explainer(weights, background)
    shap(cases[:1])
    shap_ms = timed(shap, cases[:FEW])[1] * CASES / FEW
    woodelf = WoodelfExplainer(
        trees.forest(weights["TreeSum"]), pd.DataFrame(background, columns=data.INPUTS)
    )
    table = pd.DataFrame(cases, columns=data.INPUTS)
    theirs, woodelf_ms = timed(lambda: woodelf.shap_values(table, verbose=False))

    row = [f"{CASES:,}", figure(woodelf_ms / 1000), figure(shap_ms / 1000)]
    for job in ("explain", "explain_many"):
        models.agreement(native.explain(background, cases, job)[:, 1:], np.asarray(theirs))
        row.append(f"{figure(native.ms / 1000)}, {lead(min(woodelf_ms, shap_ms), native.ms)}")
    return Section(
        "Many explanations of a forest",
        ["Cases", "woodelf, s", "shap, s", "One by one, s and lead", "Together, s and lead"],
        [row],
        "The forest and background are those above, and Bondline runs natively. *Together* is one "
        "call for all cases. Batches take that path for a sum of trees fitted to the result "
        "itself; other models go one by one. Leads are over the faster peer. Each figure is one "
        f"run, whose values agree with woodelf's. shap's time is scaled up from {FEW} cases.",
    )
