use bondline::calculator::{Case, Player};
use bondline::expr::Math;
use bondline::figures;
use bondline::model::Explained;
use leptos::prelude::*;

use super::{Calculation, Explaining, Question};
use crate::charts::{Plot, Row, chart};
use crate::elements::{Shown, card, keyed, text};

/// How each input moves the estimate from that of a typical case, as a sentence and a chart.
pub fn waterfall(calculation: Calculation) -> AnyView {
    let Calculation { draft, own_models, answer, .. } = calculation;
    let of_result = calculation.explanation();
    let of_total = Explaining::new(Question::WhyTotal, draft, own_models, answer);
    let total = Memo::new(move |_| Some(calculation.shown.get().calculator.total.as_ref()?.name));
    keyed(total, move || {
        let name = total.get_untracked();
        let explaining = if name.is_some() { of_total } else { of_result };
        calculation.while_answered(move || {
            let heading = format!("Why this {}", name.unwrap_or("estimate"));
            card("waterfall", &heading, story(calculation, explaining, false))
        })
    })
}

/// How each input moves the estimate from that of the draft's other option.
pub fn difference(calculation: Calculation) -> AnyView {
    let Calculation { draft, own_models, answer, .. } = calculation;
    story(calculation, Explaining::new(Question::Difference, draft, own_models, answer), true)
        .into_any()
}

fn story(calculation: Calculation, explaining: Explaining, difference: bool) -> Vec<AnyView> {
    let steps = move |explained: &Explained| {
        let draft = calculation.draft.read();
        let other = draft.case_of(&draft.other).ok().filter(|_| difference);
        Some(Steps::new(
            explained,
            &calculation.case.get().ok()?,
            other.as_ref(),
            calculation.shown.get().of_total(),
        ))
    };
    let sentence = text(move || match explaining.get() {
        Some(Ok(explained)) => steps(&explained).map(|steps| steps.sentence()).unwrap_or_default(),
        Some(Err(error)) => error.to_string(),
        None => "Working it out…".into(),
    });
    let plot = move || Some(steps(&explaining.get()?.ok()?)?.plot());
    vec![view! { <p class="sentence" part="sentence">{sentence}</p> }.into_any(), chart(plot)]
}

/// The way from the base to the estimate, the greatest step first.
struct Steps {
    base: f64,
    total: f64,
    /// Each player, with its values in words and its Shapley value.
    steps: Vec<(&'static Player, String, f64)>,
    difference: bool,
    shown: Shown,
}

impl Steps {
    fn new(explained: &Explained, case: &Case, other: Option<&Case>, shown: Shown) -> Self {
        let mut steps: Vec<(&Player, String, f64)> = Vec::new();
        for &(name, effect) in &explained.shapley {
            let Some(player) = case.calculator().player(name) else { continue };
            let words = values_in_words(player, case, other, shown);
            if words.is_empty() || (other.is_none() && effect == 0.0) {
                continue;
            }
            steps.insert(
                steps.partition_point(|step| step.2.abs() >= effect.abs()),
                (player, words, effect),
            );
        }
        let total =
            explained.base + explained.shapley.iter().map(|(_, effect)| effect).sum::<f64>();
        Self { base: explained.base, total, steps, difference: other.is_some(), shown }
    }

    fn sentence(&self) -> String {
        let shown = self.shown;
        let phrase = |(player, words, effect): &(&Player, String, f64)| {
            let verb = if *effect > 0.0 { "adds" } else { "takes off" };
            format!("{} ({words}) {verb} {}. ", player.label, &shown.change(effect.abs())[1..])
        };
        let telling = self.steps.iter().filter(|step| step.2.abs() > 1e-3 * self.total);
        let (base, total) = (shown.amount(self.base), shown.amount(self.total));
        let steps: String = telling.take(2).map(phrase).collect();
        match self.difference {
            true if self.steps.is_empty() => {
                "The two options are the same so far. Change an input to make B.".into()
            }
            true => {
                format!("Option A gives {base}. {steps}With every change, option B gives {total}.")
            }
            false => format!(
                "The model's typical cases average {base}. {steps}With all its inputs, this case \
                 gives {total}."
            ),
        }
    }

    fn plot(&self) -> Plot {
        let shown = self.shown;
        let ends =
            if self.difference { ["Option A", "Option B"] } else { ["Typical case", "This case"] };
        let mut steps = Vec::new();
        for (player, words, effect) in &self.steps {
            let (note, value) = (words.clone(), shown.signed(*effect));
            steps.push((Row { label: player.label.into(), note, value }, shown.scaled(*effect)));
        }
        figures::waterfall::plot(ends, shown.scaled(self.base), steps, shown.unit())
    }
}

/// A player's values or, beside an `other` option, those that differ. A group names its first few.
fn values_in_words(player: &Player, case: &Case, other: Option<&Case>, shown: Shown) -> String {
    let is_group = player.inputs.len() > 1;
    let mut values = Vec::new();
    for input in player.inputs.iter().filter_map(|name| case.calculator().input(name)) {
        let value = |case: &Case| shown.input(input, case.get(input.name).unwrap_or(f64::NAN));
        let words = match other {
            Some(other) if other.get(input.name) == case.get(input.name) => continue,
            Some(other) => format!("{} → {}", value(other), value(case)),
            None if is_group && case.get(input.name).is_none() => continue,
            None => value(case),
        };
        values.push(if is_group && input.choices().is_empty() {
            format!("{} {words}", Math::Symbol(input.symbol.into()))
        } else {
            words
        });
    }
    let most = if other.is_some() { 1 } else { 2 };
    if values.len() > most { values[..most].join(", ") + ", …" } else { values.join(", ") }
}
