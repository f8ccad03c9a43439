// A user's program. The packaging test type-checks it, and builds it with Vite.
import init, { BondlineError, explain, predict, predictBatch, type Inputs } from "bondline";
import { calibrate, check, size, softening, working, type Verdict } from "bondline";
import "bondline/widget";

const plate: Inputs<"ebr"> = {
  fc_MPa: "C30/37",
  Ef_GPa: 165,
  tf_mm: 1.2,
  bf_mm: 50,
  Lf_mm: 300,
  bc_mm: 150,
};

document.addEventListener(
  "bondline-change",
  ({ detail }) => (document.title = String(detail.result?.estimate)),
);
await init();
const result = explain("ebr", plate, { model: "gpr" });
document.querySelector("pre")!.textContent = JSON.stringify(result);

export const typed: [number, "kN", number | null] = [
  result.shapley.fc_MPa,
  result.unit,
  result.design,
];
export const rows = predictBatch("ebr", [plate]).map((row) =>
  "error" in row ? row.field : row.estimate,
);
export const shown = document.querySelector("bondline-calculator")?.result?.evidence;
export const fieldOf = (error: unknown) =>
  error instanceof BondlineError ? error.field : undefined;

export function design(): [Verdict, number | undefined, string, number] {
  const model = calibrate("ebr", [{ ...plate, Pu_kN: 24 }]);
  const loaded = { ...plate, demand: 8 };
  return [
    check("ebr", loaded, { model }).verdict,
    size("ebr", loaded).options[0].inputs.Lf_mm,
    working("ebr", loaded)[0].lines[0].label,
    softening({ fc_MPa: 38 }, { law: "bilinear" }).points[0][1],
  ];
}

export function mistakes() {
  // @ts-expect-error This calculator has no check.
  check("fracture", { fc_MPa: 38, dmax_mm: 16, w_b: 0.5 });
  // @ts-expect-error A test needs its result.
  calibrate("ebr", [plate]);
  // @ts-expect-error An input is missing.
  predict("ebr", { fc_MPa: 38 });
  // @ts-expect-error This input belongs to another calculator.
  predict("ebr", { ...plate, db_mm: 16 });
  // @ts-expect-error So does this model.
  predict("fracture", { fc_MPa: 38, dmax_mm: 16, w_b: 0.5 }, { model: "chen_teng" });
  // @ts-expect-error There is no such choice.
  predict("fracture", { fc_MPa: 38, dmax_mm: 16, w_b: 0.5, aggregate: "cheese" });
  // @ts-expect-error The design value may be null.
  predict("ebr", plate).design.toFixed(1);
}
