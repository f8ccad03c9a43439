// What the front-end measurements share.
import { readFileSync } from "node:fs";

export const figure = (value) => (value === null ? "–" : String(Number(value.toPrecision(3))));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The most memory that a running process has held, in MB. Only Linux tells. */
export function peakMemory(pid) {
  try {
    return (readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] * 1024) / 1e6;
  } catch {
    return null;
  }
}

/** `count` computed cases of bonded plates, no two alike. */
export function plates(count) {
  return Array.from({ length: count }, (_, i) => ({
    fc_MPa: 20 + (i % 397) / 10,
    Ef_GPa: 150 + (i % 61),
    tf_mm: (50 + (i % 89)) / 100,
    bf_mm: 30 + (i % 71),
    Lf_mm: 100 + (i % 293),
    bc_mm: 150,
  }));
}
