//! How high a frame must be for a widget with the usual panels. The figures are in pixels, and
//! follow the style sheets on a phone; a browser test holds them to that.

use bondline::calculator::Case;
use bondline::inputs::{Input, Need};
use bondline::model::Prediction;

const FRAME: usize = 90;
const FORM: usize = 300;
const FIELD: usize = 52;
const GROUP: usize = 46;
const RESULT: usize = 300;
/// The demand and the resistance, with room for a verdict and its reasons.
const CHECK: usize = 400;
const LINE: usize = 22;
const LETTERS_IN_A_LINE: usize = 45;
const EXPLANATION: usize = 270;
const BAR: usize = 44;

/// The heights of a widget.
pub struct Heights {
    /// In two columns.
    pub wide: usize,
    /// In one.
    pub narrow: usize,
}

impl Heights {
    pub fn of(case: &Case, prediction: &Prediction) -> Self {
        let (form, answer) = (form(case), result(case, prediction) + explanation(case));
        Self { wide: FRAME + form.max(answer), narrow: FRAME + form + answer }
    }
}

fn form(case: &Case) -> usize {
    let inputs = &case.calculator().inputs;
    let mut groups: Vec<&str> = inputs.iter().map(|input| input.group).collect();
    groups.sort_unstable();
    groups.dedup();
    // The form folds a group away unless one of its inputs is needed or given.
    let opens = |(index, input): (usize, &Input)| {
        let is_used = input.need == Need::Required || input.example.is_some();
        (is_used || case.is_given(index)).then_some(input.group)
    };
    let open: Vec<&str> = inputs.iter().enumerate().filter_map(opens).collect();
    let fields = inputs.iter().filter(|input| open.contains(&input.group)).count();
    FORM + FIELD * fields + GROUP * groups.len()
}

fn result(case: &Case, Prediction { warnings, notes, defaults, .. }: &Prediction) -> usize {
    let calculator = case.calculator();
    let remarks = warnings.iter().chain(notes).chain(defaults);
    let lines: usize = remarks.map(|it| it.message.len().div_ceil(LETTERS_IN_A_LINE)).sum();
    let check = if calculator.takes_demand() { CHECK } else { 0 };
    RESULT + check + LINE * (lines + calculator.all_details().count())
}

fn explanation(case: &Case) -> usize {
    let players = case.calculator().players().iter().filter(|player| player.plays_in(case));
    EXPLANATION + BAR * players.count()
}
