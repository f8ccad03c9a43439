import type { Calculators, SofteningInputs } from "./calculators.js";

export type * from "./calculators.js";

export type CalculatorName = keyof Calculators;
export type Inputs<C extends CalculatorName> = Calculators[C]["inputs"] & Partial<ExtraInputs>;
/**
 * The further columns that your own models were trained on. Name them to have them typed:
 * `declare module "bondline" { interface ExtraInputs { Temp_C: number } }`.
 */
export interface ExtraInputs {}
export type ModelName<C extends CalculatorName> = Calculators[C]["model"];

/**
 * What stands behind a number.
 * - `tests`: trained on real tests, and validated on tests that it never saw.
 * - `formula`: a published formula, or a tested model times one.
 * - `computed`: trained on cases computed from formulas. Its accuracy is unknown.
 */
export type Evidence = "tests" | "formula" | "computed";

/** The calculators that take a demand. */
export type CheckedName = {
  [C in CalculatorName]: [Calculators[C]["mode"]] extends [never] ? never : C;
}[CalculatorName];

/**
 * The outcome of a mode, or the worst outcome of all modes. Only `ok` may be built.
 * - `fails`: a demand exceeds its resistance.
 * - `not_verified`: a design value or an input is missing, or the case is outside a rule's scope.
 */
export type Verdict = "ok" | "not_verified" | "fails";

/** How far Bondline's copy of a rule was checked. An `unchecked` one can only restrict. */
export type Status = "checked" | "constants-checked" | "one-source" | "unchecked";

/** One way to fail, or one rule of detailing. */
export interface ModeCheck<C extends CalculatorName = CalculatorName> {
  mode: Calculators[C]["mode"];
  demand: number | null;
  resistance: number | null;
  /** The unit of both, which need not be the result's. */
  unit: string;
  utilisation: number | null;
  /** `null` while the mode waits for a demand. */
  verdict: Verdict | null;
  /** The code with its edition and clause, or the tests. */
  source: string;
  status: Status;
  /** Why it cannot be verified and what would help, each as `field: message`. */
  reasons: string[];
}

/** A model's answer for one case. What the evidence does not allow is `null`. */
export interface Prediction<C extends CalculatorName = CalculatorName> {
  /** The best estimate of what a test would give. It is not a design value. */
  estimate: number;
  /** The lower end of the 90 % interval. */
  lower90: number | null;
  /** The upper end of the 90 % interval. */
  upper90: number | null;
  /** The value that 5 % of tests fall below. */
  characteristic: number | null;
  /** The design value: calibrated on tests, or for a formula a checked code's. */
  design: number | null;
  /** The unit of all these values. */
  unit: Calculators[C]["unit"];
  model: string;
  evidence: Evidence;
  /** Reasons for caution, each as `field: message`. */
  warnings: string[];
  /** Remarks, such as which mode governs. */
  notes: string[];
  /** What was assumed for inputs that were left out. */
  defaults: string[];
  /** Whether an input lies outside the ranges of the model's data. The warnings say which. */
  outside: boolean;
  /** Without tests behind the estimate, the lowest and the highest published value. */
  spread: [number, number] | null;
  /** The resistance by the chosen standard alone, without the tests' design value. */
  code_design: number | null;
  /** The name of that code. */
  code: string | null;
  /** The design resistance: the lowest of the modes that bound it. */
  resistance: number | null;
  /** `null` without a demand. */
  verdict: Verdict | null;
  /** The demand over the resistance in the governing mode. `null` without a demand. */
  utilisation: number | null;
  /** The mode that is used most or, without a demand, that gives the resistance. */
  governs: Calculators[C]["mode"] | null;
  /** The modes that apply. */
  checks: ModeCheck<C>[];
  /** For a member, the share of tests that are expected to fall below `resistance`. */
  below_resistance: number | null;
  /** Further quantities, where they apply. */
  details: Calculators[C]["details"];
}

/** A prediction with its exact Shapley values: `base` plus their sum is `estimate`. */
export interface Explanation<C extends CalculatorName = CalculatorName> extends Prediction<C> {
  /** The mean estimate over the background. */
  base: number;
  /** The share of each input, or group of inputs, that was given or has an effect, in `unit`. */
  shapley: Calculators[C]["shapley"] & { [Name in keyof ExtraInputs]?: number };
}

/** An answer that has a verdict. */
export interface Check<C extends CalculatorName = CalculatorName> extends Prediction<C> {
  verdict: Verdict;
}

/** One line of a working, in the SI units that its formula is written for. */
export interface WorkedLine {
  label: string;
  symbol: string;
  /** Its expression in symbols, with only the branch taken. `null` if its value is only stated. */
  symbols: string | null;
  /** The same in numbers, unless that would add nothing. */
  numbers: string | null;
  /** `null` where it does not apply. */
  value: number | null;
  unit: string;
  /** The facts that chose this branch. */
  grounds: string[];
  /** `null` unless it is a step of a rule. */
  status: Status | null;
}

/** The working of the estimate or of one mode. Its lines may name those of earlier parts. */
export interface WorkedPart<C extends CalculatorName = CalculatorName> {
  title: string;
  source: string;
  lines: WorkedLine[];
  /** The mode that it ends in. `null` for the estimate. */
  check: ModeCheck<C> | null;
}

/** The outcome of one search, such as for the least width. */
export interface SizeOption<C extends CalculatorName = CalculatorName> {
  name: string;
  label: string;
  /** Whether its verdict is `ok`. If not, it is the layout that comes nearest. */
  passes: boolean;
  /** The inputs that it sets. The others stay as they were given. */
  inputs: Partial<Inputs<C>>;
  result: Check<C>;
}

export interface Sizing<C extends CalculatorName = CalculatorName> {
  options: SizeOption<C>[];
  /** What to do next, if no option passes. */
  advice: string[];
}

/** A test made on the job: its inputs, and what was measured under the result's name. */
export type SiteTest<C extends CalculatorName> = Omit<Inputs<C>, "demand"> &
  Record<Calculators[C]["result"], number>;

/** A test that a model was calibrated on. */
export interface SiteTestInfo {
  measured: number;
  /** The estimate for it without calibration. */
  before: number;
  /** Why it is doubted and how it then counts, or `null` if it counts in full. */
  query: string | null;
}

export type SofteningLaw = "hordijk" | "bilinear" | "linear";

/** The stress across a crack against its opening, with the properties that were used. */
export interface SofteningCurve {
  law: SofteningLaw;
  GF_N_m: number;
  fctm_MPa: number;
  Ec_GPa: number;
  characteristic_length_mm: number;
  /** The longest crack band in which the curve does not snap back. */
  largest_element_mm: number;
  /** Openings in mm and stresses in MPa. The area under the lines between them is `GF_N_m`. */
  points: [opening: number, stress: number][];
  /** Keyword lines for Abaqus's concrete damaged plasticity. */
  abaqus: string;
}

/** What is wrong with one input or argument. */
export interface Problem {
  field: string;
  message: string;
}

/** Stands in a batch's results for a row that was refused. */
export interface Refusal {
  error: string;
  /** The first field at fault. */
  field: string;
  problems: Problem[];
}

/** What a call throws when it refuses its arguments. The module stays usable. */
export class BondlineError extends Error {
  private constructor();
  /** The first field at fault. */
  readonly field: string;
  readonly problems: Problem[];
}

export interface ModelInfo {
  readonly calculator: CalculatorName;
  readonly name: string;
  readonly title: string;
  readonly evidence: Evidence;
  /** Whether it is a trained learner, and not a formula. */
  readonly learned: boolean;
  /** Changes whenever the weights or the formula do. */
  readonly version: string;
  /** The inputs that it adds to its calculator's. A case must give them all. */
  readonly extra_inputs: readonly InputInfo[];
  /** In the order given. Empty unless it is calibrated. */
  readonly site_tests: readonly SiteTestInfo[];
}

declare const loaded: unique symbol;
/** A model from a file, or a calibrated one. Its memory is freed when it is garbage collected. */
export interface LoadedModel extends ModelInfo {
  readonly [loaded]: true;
}

export interface InputInfo {
  name: string;
  label: string;
  help: string;
  unit: string;
  required: boolean;
  /** The least and the greatest number that is accepted, or `null` for a choice. */
  limits: [number, number] | null;
  choices: string[];
  default: number | string | null;
  /** Its value in the worked example. */
  example: number | string | null;
}

export interface CalculatorInfo {
  name: CalculatorName;
  title: string;
  summary: string;
  result: { name: string; label: string; unit: string };
  takes_demand: boolean;
  inputs: InputInfo[];
  /** The default comes first. */
  models: ModelInfo[];
}

export interface PredictOptions<C extends CalculatorName> {
  /** A shipped model, a formula or a loaded model. Without it, the calculator's default. */
  model?: ModelName<C> | LoadedModel;
}

export interface ExplainOptions<C extends CalculatorName> extends PredictOptions<C> {
  /** The cases to compare with, in place of the model's own. Give one to ask why this differs. */
  background?: Inputs<C> | readonly Inputs<C>[];
}

export interface SizeOptions<C extends CalculatorName> extends PredictOptions<C> {
  /** Whether stock sizes are metric or in inches. All numbers stay in the units of their names. */
  units?: "si" | "us";
}

/**
 * Loads the engine. Await it once before anything else; further calls share the first.
 * @param source Where `bondline.wasm` is, or its contents, if it is not beside this module.
 */
export default function init(
  source?: string | URL | ArrayBuffer | ArrayBufferView | object,
): Promise<{ memory: { readonly buffer: ArrayBuffer } }>;

/** The answer for one case. With a `demand` among its inputs, it has a verdict. */
export function predict<C extends CalculatorName>(
  calculator: C,
  inputs: Inputs<C>,
  options?: PredictOptions<C>,
): Prediction<C>;

/** The answer for one case, with its exact Shapley values. */
export function explain<C extends CalculatorName>(
  calculator: C,
  inputs: Inputs<C>,
  options?: ExplainOptions<C>,
): Explanation<C>;

/** One entry for each row, in order. A bad row does not stop the others. */
export function predictBatch<C extends CalculatorName>(
  calculator: C,
  rows: readonly Inputs<C>[],
  options?: PredictOptions<C>,
): (Prediction<C> | Refusal)[];

/** Like `predictBatch`, with Shapley values. */
export function explainBatch<C extends CalculatorName>(
  calculator: C,
  rows: readonly Inputs<C>[],
  options?: ExplainOptions<C>,
): (Explanation<C> | Refusal)[];

/** Like `predict`, but it refuses a case without a demand, so there is always a verdict. */
export function check<C extends CheckedName>(
  calculator: C,
  inputs: Inputs<C>,
  options?: PredictOptions<C>,
): Check<C>;

/** Every number that decides the answer, from the inputs to the verdict of each mode. */
export function working<C extends CalculatorName>(
  calculator: C,
  inputs: Inputs<C>,
  options?: PredictOptions<C>,
): WorkedPart<C>[];

/** The lightest stock layouts that pass every mode for the demand. */
export function size<C extends CheckedName>(
  calculator: C,
  inputs: Inputs<C>,
  options?: SizeOptions<C>,
): Sizing<C>;

/** A model calibrated on tests made on the job. Pass it to any call as the option `model`. */
export function calibrate<C extends CalculatorName>(
  calculator: C,
  tests: readonly SiteTest<C>[],
  options?: PredictOptions<C>,
): LoadedModel;

/** A softening curve. A property that is left out comes from `fc_MPa`, by Model Code 2010. */
export function softening(
  inputs: SofteningInputs,
  options?: { law?: SofteningLaw },
): SofteningCurve;

/** Opens a model file, as the page or `bondline train` saves it. */
export function loadModel(file: ArrayBuffer | ArrayBufferView): LoadedModel;

/** Every calculator, with its inputs and models. */
export function calculators(): CalculatorInfo[];
