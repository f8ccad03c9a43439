//! The parts of a calculator that the page and the widget share. Each shows a [`Calculation`], and
//! touches neither the address, nor storage, nor anything else outside its own elements.

mod background;
mod calculation;
mod check;
mod curves;
mod explanation;
mod field;
mod form;
mod formulas;
mod guarded_button;
mod math;
mod method;
mod result;
mod size;
mod sketch;
mod steps;
mod sweep;
mod text_field;
mod undo_bar;
mod waterfall;
mod working;

pub use background::{Ask, Background, Task};
pub use calculation::{Answer, Calculation};
pub use check::{
    DemandCheck, ModeTable, beside_verdict, demand_in_words, verdict_class, verdict_of,
};
pub use explanation::{Explaining, Question};
pub use field::{NumberBox, number_box};
pub use form::{FormOptions, form};
pub use formulas::Formulas;
pub use guarded_button::guarded_button;
pub use math::symbol;
pub use method::{method_list, method_picker};
pub use result::{ResultCard, governing};
pub use size::{FindSizes, SizePanel};
pub use sketch::{Drawings, Sketch};
pub use steps::{Conclusion, Steps, in_both_units};
pub use sweep::{DrawSweep, Sweep, SweepChart};
pub use text_field::{TextArea, TextField};
pub use undo_bar::UndoBar;
pub use waterfall::{difference, waterfall};
pub use working::{WholeWorking, Working};
