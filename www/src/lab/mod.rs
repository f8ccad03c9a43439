//! The batch, calibration and training views.
