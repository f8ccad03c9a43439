import type { Calculators } from "./calculators.js";

export type * from "./calculators.js";

export type CalculatorName = keyof Calculators;
export type Inputs<C extends CalculatorName> = Calculators[C]["inputs"];
export type ModelName<C extends CalculatorName> = Calculators[C]["model"];

/**
 * What stands behind a number.
 * - `tests`: trained on real tests, and validated on tests that it never saw.
 * - `formula`: a published formula, or a tested model times one.
 * - `computed`: trained on cases computed from formulas. Its accuracy is unknown.
 */
export type Evidence = "tests" | "formula" | "computed";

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
  /** The lowest design value of a checked code that applies. */
  code_design: number | null;
  /** The name of that code's formula. */
  code: string | null;
  /** What the page checks a demand against: the lower of `design` and `code_design`. */
  resistance: number | null;
  /** Further quantities, where they apply. */
  details: Calculators[C]["details"];
}

/** A prediction with its exact Shapley values: `base` plus their sum is `estimate`. */
export interface Explanation<C extends CalculatorName = CalculatorName> extends Prediction<C> {
  /** The mean estimate over the background. */
  base: number;
  /** The share of each input that was given or that has an effect, in `unit`. */
  shapley: { [Name in keyof Inputs<C>]: number };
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
}

declare const loaded: unique symbol;
/** A model from a file. Its memory is freed when it is garbage collected. */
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
  inputs: InputInfo[];
  /** The default comes first. */
  models: ModelInfo[];
}

export interface PredictOptions<C extends CalculatorName> {
  /** A shipped model, a formula or a loaded model. Without it, the calculator's default. */
  model?: ModelName<C> | LoadedModel;
}

export interface ExplainOptions<C extends CalculatorName> extends PredictOptions<C> {
  /** The cases to compare with, in place of the model's own. One case answers why another differs from it. */
  background?: Inputs<C> | readonly Inputs<C>[];
}

/**
 * Loads the engine. Await it once before anything else; further calls share the first.
 * @param source Where `bondline.wasm` is, or its contents, if it is not beside this module.
 */
export default function init(
  source?: string | URL | ArrayBuffer | ArrayBufferView | object,
): Promise<{ memory: { readonly buffer: ArrayBuffer } }>;

/** The answer for one case. */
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

/** Opens a model file, as the page or `bondline train` saves it. */
export function loadModel(file: ArrayBuffer | ArrayBufferView): LoadedModel;

/** Every calculator, with its inputs and models. */
export function calculators(): CalculatorInfo[];
