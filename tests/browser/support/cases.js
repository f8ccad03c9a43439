// Cases and locators that several tests share.

export const PLATE = { fc_MPa: 38, Ef_GPa: 165, tf_mm: 1.2, bf_mm: 50, Lf_mm: 300, bc_mm: 150 };

/** The page's link to a case. */
export const link = (calculator, inputs) => `#/${calculator}?${new URLSearchParams(inputs)}`;

/** The main result inside a page or a widget. */
export const estimate = (within) => within.locator('output[name="estimate"]').first();

/** The text of the main result, once it shows a number. */
export async function shownEstimate(within) {
  return estimate(within).filter({ hasText: /\d/ }).textContent();
}
