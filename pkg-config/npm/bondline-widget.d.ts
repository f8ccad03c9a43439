import type { Explanation, Prediction, Refusal } from "./bondline.js";

/** `<bondline-calculator>`. Importing this module defines it. Attributes configure it. */
export class BondlineCalculator extends HTMLElement {
  /** The result on screen, if any, in SI units. Its Shapley values follow once they are known. */
  readonly result: Prediction | Explanation | null;
  /** Why there is no result, if an input or an attribute is at fault. */
  readonly error: Refusal | null;
}

/** Sent whenever `result` or `error` changes. It bubbles. */
export type BondlineChangeEvent = CustomEvent<Pick<BondlineCalculator, "result" | "error">>;

declare global {
  interface HTMLElementTagNameMap {
    "bondline-calculator": BondlineCalculator;
  }
  interface GlobalEventHandlersEventMap {
    "bondline-change": BondlineChangeEvent;
  }
}
