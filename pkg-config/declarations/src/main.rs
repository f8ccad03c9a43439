//! Prints the parts of the npm package that derive from the calculators, as one JSON object of
//! file names and contents.

use bondline::calculator::{Calculator, Output};
use bondline::calculators::{self, fracture::SOFTENING};
use bondline::inputs::{Input, Kind, Need};
use bondline::units::System;
use serde_json::{Value, json};

fn main() -> serde_json::Result<()> {
    let all = calculators::all();
    let manifest = format!("{:#}\n", manifest(&all)?);
    let files = json!({ "calculators.d.ts": typescript(&all), "custom-elements.json": manifest });
    println!("{files}");
    Ok(())
}

fn typescript(all: &[&Calculator]) -> String {
    let mut text = String::from("// Generated from the calculators' declarations.\n");
    for calculator in all {
        text += &interface(calculator, &format!("{}. {}", calculator.title, calculator.summary));
    }
    text += &interface(&SOFTENING, "A concrete in tension.");
    let entries: String = all.iter().map(|calculator| entry(calculator)).collect();
    format!("{text}\nexport interface Calculators {{\n{entries}}}\n")
}

fn interface_name(Calculator { name, .. }: &Calculator) -> String {
    format!("{}{}Inputs", name[..1].to_uppercase(), &name[1..])
}

fn is_required(input: &Input) -> bool {
    input.need == Need::Required && input.replaced_by.is_none()
}

/// The type of a calculator's inputs.
fn interface(calculator: &Calculator, about: &str) -> String {
    let mut fields = String::new();
    for input in &calculator.inputs {
        let (name, optional) = (input.name, if is_required(input) { "" } else { "?" });
        fields += &format!("  /** {} */\n", description(input));
        fields += &format!("  {name}{optional}: {};\n", value_type(input));
    }
    if calculator.takes_demand() {
        let unit = calculator.result.unit.symbol();
        fields += &format!("  /** The design demand, in {unit}. */\n  demand?: number;\n");
    }
    format!("\n/** {about} */\nexport interface {} {{\n{fields}}}\n", interface_name(calculator))
}

/// The types that a calculator's name selects.
fn entry(calculator: &Calculator) -> String {
    let mut details = String::new();
    for Output { name, label, .. } in calculator.all_details() {
        details += &format!("      /** {label} */\n      {name}?: number;\n");
    }
    let mut shares = String::new();
    for player in calculator.players() {
        let is_certain = calculator.input(player.name).is_none_or(is_required);
        shares += &format!("      {}{}: number;\n", player.name, if is_certain { "" } else { "?" });
    }
    let modes = calculator.checks.modes.iter().map(|mode| mode.name).chain(["site_tests"]);
    let fields = [
        ("inputs", interface_name(calculator)),
        ("model", union(calculator.model_names())),
        ("result", union([calculator.result.name])),
        ("unit", union([calculator.result.unit.symbol()])),
        ("mode", if calculator.takes_demand() { union(modes) } else { "never".into() }),
        ("shapley", format!("{{\n{shares}    }}")),
        ("details", format!("{{\n{details}    }}")),
    ];
    let fields = fields.map(|(name, text)| format!("    {name}: {text};\n")).concat();
    format!("  {}: {{\n{fields}  }};\n", calculator.name)
}

fn manifest(all: &[&Calculator]) -> serde_json::Result<Value> {
    let mut attributes = vec![
        attribute(
            "calculator",
            union(all.iter().map(|calculator| calculator.name)),
            "Which calculator to show.",
        ),
        attribute(
            "model",
            union(all.iter().flat_map(|calculator| calculator.model_names())),
            "A model or formula of it.",
        ),
    ];
    let mut element: Value = serde_json::from_str(include_str!("../../npm/element.json"))?;
    attributes.extend(element["attributes"].as_array().into_iter().flatten().cloned());
    for input in all.iter().flat_map(|calculator| &calculator.inputs) {
        if attributes.iter().all(|known| known["name"] != input.name.to_lowercase()) {
            let uses = all.iter().filter_map(|c| {
                Some(format!("`{}`: {}", c.name, description(c.input(input.name)?)))
            });
            attributes.push(attribute(
                input.name,
                value_type(input),
                &uses.collect::<Vec<_>>().join("\n\n"),
            ));
        }
    }
    element["attributes"] = attributes.into();
    let (path, class) = ("bondline-widget.js", json!({ "name": element["name"] }));
    let exports = json!([
        { "kind": "js", "name": element["name"], "declaration": class },
        { "kind": "custom-element-definition", "name": element["tagName"], "declaration": class },
    ]);
    let module = json!({
        "kind": "javascript-module",
        "path": path,
        "declarations": [element],
        "exports": exports,
    });
    Ok(json!({ "schemaVersion": "2.1.0", "modules": [module] }))
}

fn attribute(name: &str, text: String, description: &str) -> Value {
    json!({ "name": name.to_lowercase(), "type": { "text": text }, "description": description })
}

fn description(input: &Input) -> String {
    let [least, most] = input.limits.map(|limit| input.show(limit, System::Si));
    let limits =
        if input.choices().is_empty() { format!(", {least} to {most}") } else { String::new() };
    let absent = match input.need {
        Need::Default(value) => format!("The default is {}.", input.show(value, System::Si)),
        Need::Optional(assumed) if !assumed.is_empty() => format!("Without it: {assumed}"),
        _ => String::new(),
    };
    format!("{}{limits}. {} {absent}", input.label, input.help).trim_end().into()
}

fn value_type(input: &Input) -> String {
    match input.kind {
        Kind::Choice(choices) => union(choices.iter().map(|choice| choice.name)),
        Kind::Strength => "number | `C${number}/${number}`".into(),
        Kind::Number | Kind::Count => "number".into(),
    }
}

/// A union of string literals, each named once.
fn union<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut literals = Vec::new();
    for literal in names.into_iter().map(|name| format!("{name:?}")) {
        if !literals.contains(&literal) {
            literals.push(literal);
        }
    }
    literals.join(" | ")
}
