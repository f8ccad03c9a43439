//! The shipped models, as the peers need them.

use bondline::calculators;
use bondline::inputs::Kind;
use serde_json::{Value, json};

pub fn names() -> Value {
    let mut names = serde_json::Map::new();
    for calculator in calculators::all() {
        let mut models = calculator.listed_models();
        models.retain(|model| model.trained_on.is_some() || model.name == calculator.default_model);
        names.insert(calculator.name.into(), models.iter().map(|model| model.name).collect());
    }
    names.into()
}

/// An absent value is `null`.
pub fn function(calculator: &str, model: &str) -> bondline::Result<Value> {
    let calculator = calculators::named(calculator)?;
    let (model, example) = (calculator.model(Some(model))?, calculator.example());
    let background = model.background_for(&example)?;
    let rows = background.rows();
    let mut inputs = Vec::new();
    for (place, input) in calculator.inputs.iter().enumerate() {
        inputs.push(json!({
            "name": input.name,
            "choices": Vec::from_iter(input.choices().iter().map(|choice| choice.name)),
            "is_continuous": matches!(input.kind, Kind::Number | Kind::Strength),
            "example": example.values()[place],
            "background": rows.column(place),
        }));
    }
    let mut players = serde_json::Map::new();
    for player in calculator.players() {
        players.insert(player.name.into(), json!(player.inputs));
    }
    Ok(json!({
        "function": model.function(),
        "inputs": inputs,
        "players": players,
        "weights": background.weights(),
    }))
}
