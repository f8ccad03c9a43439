//! Tests of ebr.
