//! ACI 562, the assessment of existing concrete structures. Its edition is not known.

pub mod cores;
