//! Prints, as one JSON object of file names and contents, the parts of the npm package that derive from the calculators.

use bondline::calculator::Calculator;
use bondline::calculators;
use bondline::inputs::{Input, Kind, Need};
use bondline::units::System;
use serde_json::{Value, json};

fn main() -> serde_json::Result<()> {
    let all = calculators::all();
    println!(
        "{}",
        json!({ "calculators.d.ts": typescript(&all), "custom-elements.json": format!("{:#}\n", manifest(&all)?) })
    );
    Ok(())
}

fn typescript(all: &[&Calculator]) -> String {
    let mut text = String::from("// Generated from the calculators' declarations.\n");
    let mut table = String::new();
    for calculator in all {
        let Calculator { name, title, summary, .. } = calculator;
        let interface = format!("{}{}Inputs", name[..1].to_uppercase(), &name[1..]);
        text += &format!("\n/** {title}. {summary} */\nexport interface {interface} {{\n");
        for input in &calculator.inputs {
            let optional = if input.need == Need::Required { "" } else { "?" };
            text += &format!(
                "  /** {} */\n  {}{optional}: {};\n",
                description(input),
                input.name,
                value_type(input)
            );
        }
        text += "}\n";
        let details = calculator
            .details
            .iter()
            .map(|d| format!("      /** {} */\n      {}?: number;\n", d.label, d.name));
        table += &format!(
            "  {name}: {{\n    inputs: {interface};\n    model: {};\n    unit: {:?};\n    details: {{\n{}    }};\n  }};\n",
            union(calculator.model_names()),
            calculator.result.unit.symbol(),
            details.collect::<String>(),
        );
    }
    format!("{text}\nexport interface Calculators {{\n{table}}}\n")
}

fn manifest(all: &[&Calculator]) -> serde_json::Result<Value> {
    let attribute = |name: &str, text: String, description: &str| json!({ "name": name.to_lowercase(), "type": { "text": text }, "description": description });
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
    let module = json!({ "kind": "javascript-module", "path": path, "declarations": [element], "exports": exports });
    Ok(json!({ "schemaVersion": "2.1.0", "modules": [module] }))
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
