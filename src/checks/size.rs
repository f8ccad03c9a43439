//! Size: the lightest layout that passes every mode or, where none does, a way forward.

use super::{Assessment, Checker, Verdict};
use crate::Result;
use crate::calculator::{Case, Job, Layout, Search};
use crate::units::System;

/// Layouts that are checked at a time, before the search looks whether it may stop.
const AT_A_TIME: usize = 32;

/// What Size found for a demand.
#[derive(Debug, Clone)]
pub struct Sizing {
    /// The outcome of each of the calculator's searches that has anything to try.
    pub tried: Vec<Tried>,
    /// What to do next, in sentences, if no layout passes.
    pub advice: Vec<String>,
}

/// The outcome of one search.
#[derive(Debug, Clone)]
pub struct Tried {
    /// The search.
    pub search: &'static Search,
    /// Its lightest layout that passes or else, of those that come nearest, the lightest.
    pub best: Proposal,
}

/// A layout, checked.
#[derive(Debug, Clone)]
pub struct Proposal {
    /// The inputs that it sets.
    pub layout: Layout,
    /// The case with them.
    pub case: Case,
    /// The answer for that case.
    pub assessment: Assessment,
}

impl Proposal {
    /// Whether every mode is verified, and holds.
    pub fn passes(&self) -> bool {
        self.assessment.verdict == Some(Verdict::Ok)
    }

    /// Whether it has a utilisation and no mode fails, although one may not be verified.
    pub fn holds(&self) -> bool {
        self.assessment.utilisation.is_some() && self.assessment.verdict != Some(Verdict::Fails)
    }

    /// Its layout in words, in the units of `system`.
    pub fn describe(&self, system: System) -> String {
        let setting = |&(name, value): &(&str, f64)| {
            let input = self.case.calculator().input(name)?;
            Some(format!("{} {}", input.label, input.show(value, system)))
        };
        self.layout.iter().filter_map(setting).collect::<Vec<_>>().join(", ")
    }

    /// What stands in its way besides too little strength, in sentences.
    pub fn obstacles(&self) -> Vec<String> {
        let assessment = &self.assessment;
        let failed =
            assessment.modes.iter().filter(|it| it.fails() && !it.mode.bounds_resistance());
        let failed = failed.map(|it| format!("{} fails. {}", it.mode.label, it.mode.remedy));
        failed.chain(assessment.reasons().into_iter().map(|it| it.message.to_string())).collect()
    }

    /// Whether it comes clearly nearer to passing than a lighter layout does.
    fn is_nearer_than(&self, lighter: &Self) -> bool {
        let blocked = |it: &Self| {
            let modes = it.assessment.modes.iter();
            modes
                .filter(|it| !it.reasons.is_empty() || (it.fails() && !it.mode.bounds_resistance()))
                .count()
        };
        let used = |it: &Self| it.assessment.utilisation.unwrap_or(f64::INFINITY);
        let is_stronger = !lighter.holds() && (self.holds() || used(self) < 0.99 * used(lighter));
        self.passes()
            || blocked(self) < blocked(lighter)
            || (blocked(self) == blocked(lighter) && is_stronger)
    }
}

impl Checker {
    /// Sizes `case` for `demand`, in stock sizes that suit `system`. It finds nothing unless there
    /// is a demand, given here or following from the inputs.
    pub fn size(&self, case: &Case, demand: Option<f64>, system: System) -> Result<Sizing> {
        self.size_keeping(&[], case, demand, system)
    }

    /// [`size`](Self::size), with the inputs that are named in `fixed` left as they are.
    pub fn size_keeping(
        &self,
        fixed: &[&str],
        case: &Case,
        demand: Option<f64>,
        system: System,
    ) -> Result<Sizing> {
        let present = self.assess(case, demand, system)?;
        let searches =
            case.calculator().checks.searches.iter().filter(|_| present.demand.is_some());
        let run = |search: &'static Search| {
            let mut layouts = (search.layouts)(case, system);
            layouts.iter_mut().for_each(|it| it.retain(|(name, _)| !fixed.contains(name)));
            layouts.retain(|layout| !layout.is_empty());
            Some(Tried { search, best: self.best_of(&layouts, case, demand, system)? })
        };
        let mut tried: Vec<Tried> =
            searches.filter(|search| !fixed.contains(&search.name)).filter_map(run).collect();
        // With inputs fixed, two searches may come to the same.
        tried.dedup_by(|later, earlier| later.best.layout == earlier.best.layout);
        let advice = if present.demand.is_none() {
            vec!["Enter the design demand, and this finds what carries it.".into()]
        } else if tried.iter().any(|it| it.best.passes()) {
            Vec::new()
        } else {
            let present =
                Proposal { layout: Layout::new(), case: case.clone(), assessment: present };
            let nearer = |a, b| if Proposal::is_nearer_than(b, a) { b } else { a };
            advice(tried.iter().map(|it| &it.best).fold(&present, nearer), &present, system)
        };
        Ok(Sizing { tried, advice })
    }

    /// The first of `layouts` that passes, or else the nearest. `None` if none can be built.
    fn best_of(
        &self,
        layouts: &[Layout],
        case: &Case,
        demand: Option<f64>,
        system: System,
    ) -> Option<Proposal> {
        let mut best: Option<Proposal> = None;
        for layouts in layouts.chunks(AT_A_TIME) {
            let built = layouts.iter().filter_map(|it| Some((it, case.with_all(it).ok()?)));
            let (layouts, cases): (Vec<&Layout>, Vec<Case>) = built.unzip();
            let assessments = self.assess_all(&cases, &[demand; AT_A_TIME], system);
            for ((layout, case), assessment) in layouts.into_iter().zip(cases).zip(assessments) {
                let Ok(assessment) = assessment else { continue };
                let proposal = Proposal { layout: layout.clone(), case, assessment };
                if proposal.passes() {
                    return Some(proposal);
                }
                if best.as_ref().is_none_or(|best| proposal.is_nearer_than(best)) {
                    best = Some(proposal);
                }
            }
        }
        best
    }
}

/// What to do when even the `nearest` layout does not pass.
fn advice(nearest: &Proposal, present: &Proposal, system: System) -> Vec<String> {
    let (calculator, assessment) = (nearest.case.calculator(), &nearest.assessment);
    let (mut advice, of_the_case) = (nearest.obstacles(), present.obstacles());
    for obstacle in advice.iter_mut().filter(|it| !of_the_case.contains(it)) {
        *obstacle = format!("With {}: {obstacle}", in_a_sentence(nearest.describe(system)));
    }
    if assessment.modes.iter().any(|it| it.fails() && it.mode.bounds_resistance()) {
        let shares = assessment.demand.zip(assessment.resistance).map(|(a, b)| (a / b).ceil());
        if let Some(count) = shares.filter(|_| calculator.job == Job::Joint) {
            let each = nearest.describe(system);
            let each = if each.is_empty() {
                "as this one is".into()
            } else {
                format!("as follows: {each}")
            };
            advice.push(format!("Share the demand among {count} joints, each {each}."));
        }
        advice.push(calculator.checks.last_resort.into());
    }
    advice.retain(|sentence| !sentence.is_empty());
    advice
}

/// `words` without their first capital, unless they start with a name such as FRP.
fn in_a_sentence(mut words: String) -> String {
    if words.as_bytes().get(1).is_some_and(u8::is_ascii_lowercase) {
        words[..1].make_ascii_lowercase();
    }
    words
}
