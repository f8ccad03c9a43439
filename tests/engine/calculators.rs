//! Tests of calculators.
