//! The parts of a calculator that the page and the widget share.
