//! One input of the form.

use std::sync::atomic::{AtomicU32, Ordering};

use bondline::inputs::{Input, Kind, Need};
use bondline::typed::split_unit;
use bondline::units::{CUBE_FACTOR, Unit};
use bondline_cases::{Basis, Draft, Notation};
use leptos::html;
use leptos::prelude::*;

use super::{Calculation, symbol};
use crate::elements::{bare_select, live, note, paragraph, select, text};

/// The classes of EN 206.
const CLASSES: &str = "C12/15 C16/20 C20/25 C25/30 C30/37 C35/45 C40/50 C45/55 \
                       C50/60 C55/67 C60/75 C70/85 C80/95 C90/105";

/// What a [`number_box`] shows and does.
pub struct NumberBox {
    /// The field's name.
    pub name: &'static str,
    /// What stands beside it.
    pub label: AnyView,
    /// How it is typed.
    pub notation: Memo<Notation>,
    /// The text that is kept for it.
    pub kept: Memo<String>,
    /// What a blank stands for, as a kept text or in words.
    pub blank: String,
    /// What is wrong with it, or nothing.
    pub problem: Memo<String>,
    /// Whether it cannot be changed.
    pub locked: bool,
    /// Hears the text to keep after each keystroke.
    pub keep: Box<dyn Fn(String)>,
}

/// A field for a number with its unit. Its text is only rewritten when it no longer stands for what
/// is kept.
pub fn number_box(field: NumberBox) -> AnyView {
    static FIELDS: AtomicU32 = AtomicU32::new(0);
    let NumberBox { name, label, notation, kept, blank, problem, locked, keep } = field;
    let (element, id) = (
        NodeRef::<html::Input>::new(),
        format!("problem-{}", FIELDS.fetch_add(1, Ordering::Relaxed)),
    );
    // A unit that is typed after the number takes the place of the field's.
    let has_own_unit = RwSignal::new(false);
    let note_unit = move |text: &str| has_own_unit.set(!split_unit(text).1.is_empty());
    let typed = move |event| {
        let text = event_target_value(&event);
        note_unit(&text);
        keep(notation.get_untracked().keep(&text));
    };
    let unit =
        text(move || if has_own_unit.get() { "" } else { notation.get().unit.symbol() }.into());
    Effect::new(move || {
        let (notation, kept) = (notation.get(), kept.get());
        if let Some(element) =
            element.get().filter(|element| notation.keep(&element.value()) != kept)
        {
            element.set_value(&notation.show(&kept));
            note_unit(&element.value());
        }
    });
    let described = id.clone();
    view! {
        <label class="row">
            <span class="label" part="label">{label}</span>
            <span class="box">
                <input
                    type="text"
                    name=name
                    part="input"
                    inputmode="decimal"
                    autocomplete="off"
                    spellcheck="false"
                    maxlength="40"
                    readonly=locked
                    node_ref=element
                    placeholder=text(move || notation.get().show(&blank))
                    aria-invalid=text(move || (!problem.read().is_empty()).to_string())
                    aria-describedby=described
                    on:input=typed
                />
                <span class="unit">{unit}</span>
            </span>
        </label>
        <p class="problem" part="problem" id=id aria-live="polite">{problem}</p>
    }
    .into_any()
}

pub fn field(calculation: Calculation, input: &'static Input, locked: bool) -> AnyView {
    let kept = text(move || calculation.draft.read().text(input.name).into());
    let problem = text(move || calculation.problem(input.name).unwrap_or_default());
    let keep = Box::new(move |text| calculation.edit(|draft| draft.set(input.name, text)));
    let control = if input.choices().is_empty() {
        let blank = match input.need {
            Need::Required => String::new(),
            Need::Default(value) => Draft::text_of(input, value),
            Need::Optional(_) => "optional".into(),
        };
        let letter = text(move || typed_symbol(input, &calculation.draft.read()).into());
        let label =
            vec![input.label.into_any(), " ".into_any(), live(move || symbol(&letter.read()))]
                .into_any();
        let notation = Memo::new(move |_| calculation.draft.read().notation(input));
        number_box(NumberBox {
            name: input.name,
            label,
            notation,
            kept,
            blank,
            problem,
            locked,
            keep,
        })
    } else {
        choice(input, kept, problem, locked, keep)
    };
    let strength =
        (input.kind == Kind::Strength && !locked).then(|| strength(calculation, input, kept));
    view! {
        <div
            class="field"
            part="field"
            on:focusin=move |_| _ = calculation.focus.try_set(input.name)
            on:focusout=move |_| _ = calculation.focus.try_set("")
        >
            {control}
            {strength.unwrap_or_else(|| ().into_any())}
            {live(move || paragraph("help", &calculation.shown.get().words(input.help)))}
        </div>
    }
    .into_any()
}

/// The symbol of what is typed, which for a strength need not be what is kept.
fn typed_symbol(input: &Input, draft: &Draft) -> &'static str {
    match (input.kind, draft.basis) {
        (Kind::Strength, Basis::Cube) => "f_cm,cube",
        (Kind::Strength, Basis::Characteristic) => "f_ck",
        _ => input.symbol,
    }
}

fn choice(
    input: &'static Input,
    kept: Memo<String>,
    problem: Memo<String>,
    locked: bool,
    keep: Box<dyn Fn(String)>,
) -> AnyView {
    let default = if let Need::Default(value) = input.need { Some(value) } else { None };
    let blank = default.is_none().then(|| (String::new(), "Not given".into()));
    let choices = input.choices().iter().map(|choice| (choice.name.into(), choice.label.into()));
    let choices = blank.into_iter().chain(choices).collect();
    let value = text(move || match input.read(&kept.read(), input.unit) {
        Ok(value) => {
            value.or(default).map(|value| Draft::text_of(input, value)).unwrap_or_default()
        }
        Err(_) => kept.get(),
    });
    view! {
        <label class="row">
            <span class="label" part="label">{input.label}</span>
            {bare_select(input.name, choices, value, locked, keep)}
        </label>
        <p class="problem" part="problem" aria-live="polite">{problem}</p>
    }
    .into_any()
}

/// Which strength the number is, or a class in its place. Changing the basis leaves the number as
/// it was typed.
fn strength(calculation: Calculation, input: &'static Input, kept: Memo<String>) -> AnyView {
    let bases = Basis::ALL.into_iter().map(|basis| (basis.name().into(), basis.label().into()));
    let classes = CLASSES.split(' ').map(|class| (class.into(), format!("Class {class}")));
    let choices = bases.chain(classes).collect();
    let class =
        move || CLASSES.split(' ').find(|class| class.eq_ignore_ascii_case(kept.read().trim()));
    let value = text(move || class().unwrap_or(calculation.draft.read().basis.name()).into());
    let mean = move || input.read(&kept.read(), input.unit).ok().flatten();
    let choose = move |choice: String| {
        let (class, mean) = untrack(|| (class(), mean()));
        calculation.edit(|draft| {
            let Some(basis) = Basis::named(&choice) else { return draft.set(input.name, choice) };
            let typed = draft.notation(input).show(draft.text(input.name));
            draft.basis = basis;
            let of_class = class.and(mean).map(|mean| Draft::text_of(input, mean));
            draft.set(input.name, of_class.unwrap_or_else(|| draft.notation(input).keep(&typed)));
        });
    };
    let conversion = live(move || {
        let (shown, basis) = (calculation.shown.get(), calculation.draft.read().basis);
        let margin = shown.quantity(8.0, Unit::Megapascals).replace(".00", "");
        let rule = match basis {
            _ if kept.read().trim().starts_with(['C', 'c']) => format!("the class plus {margin}"),
            Basis::Characteristic => format!("this plus {margin}"),
            Basis::Cube => format!("{CUBE_FACTOR} × cube"),
            Basis::Cylinder => return ().into_any(),
        };
        note(
            &mean()
                .map(|it| format!("Mean cylinder strength {}: {rule}.", shown.input(input, it)))
                .unwrap_or_default(),
        )
    });
    vec![select("strength", "Given as", choices, value, choose), conversion].into_any()
}
