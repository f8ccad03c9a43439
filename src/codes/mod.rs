//! Design codes, one module for each code and edition, in N, mm and MPa.
//!
//! A code gives formulas and modes. They read a calculator's inputs by their public names, and the
//! shared steps that each function lists. No standard was read: every step carries its status.

pub mod aci_318_19;
pub mod aci_440_2r_17;
pub mod aci_562;
pub mod bending;
pub mod choices;
pub mod cnr_dt_200_r1;
pub mod dafstb;
pub mod en_13791_2019;
pub mod en_1992_1_1_2004;
pub mod solvers;
