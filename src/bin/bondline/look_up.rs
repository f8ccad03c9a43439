//! The commands that only look something up: `models`, `card`, `recipe`, `columns` and `template`.

use std::path::Path;

use bondline::calculator::Calculator;
use bondline::model::{Data, Model, Recipe};
use bondline::number::significant;
use bondline::tables::{self, Decimal, MAX_ROWS, Table, Value, counted, write_csv, write_xlsx};
use bondline::units::System;
use bondline::{Error, calculators};
use serde_json::json;

use crate::args::{Reading, Report};
use crate::files::{self, about};
use crate::{Result, json, text};

pub fn models(only: Option<&'static Calculator>, format: Report) -> Result {
    let mut listed: Vec<(&Calculator, Vec<Model>)> = Vec::new();
    for calculator in only.map_or_else(calculators::all, |only| vec![only]) {
        let models = calculator.model_names().into_iter().map(|name| calculator.model(Some(name)));
        listed.push((calculator, models.collect::<bondline::Result<_>>()?));
    }
    if format == Report::Json {
        return json::print(
            &listed.iter().flat_map(|(_, models)| models.iter().map(summary)).collect::<Vec<_>>(),
        );
    }
    files::emit(None, |out| {
        for (calculator, models) in &listed {
            writeln!(out, "{}: {}\n", calculator.name, calculator.title)?;
            let rmse = format!("RMSE, {}", calculator.result.unit.symbol());
            let mut rows =
                vec![["Model", "Evidence", &rmse, "What it is"].map(String::from).into()];
            rows.extend(models.iter().map(|model| {
                let default =
                    if model.name() == calculator.default_model { " (default)" } else { "" };
                let rmse = model
                    .card()
                    .validation
                    .map_or("–".into(), |score| significant(score.errors.rmse, 3));
                vec![
                    format!("{}{default}", model.name()),
                    model.evidence().name().into(),
                    rmse,
                    model.title().into(),
                ]
            }));
            text::table(out, &rows)?;
            writeln!(out)?;
            text::paragraph(out, &format!("To train: {}.", calculator.recipe_names().join(", ")))?;
            writeln!(out)?;
        }
        Ok(text::paragraph(
            out,
            "A trained model's RMSE is on programmes that it never saw. `bondline card` names the \
             tests.",
        )?)
    })
}

fn summary(model: &Model) -> serde_json::Value {
    json!({
        "calculator": model.calculator().name,
        "name": model.name(),
        "title": model.title(),
        "evidence": model.evidence(),
        "default": model.name() == model.calculator().default_model,
        "version": model.version(),
        "validation": model.card().validation,
    })
}

pub fn card(calculator: &'static Calculator, given: Option<&str>, format: Report) -> Result {
    let model = files::model(calculator, given)?;
    if format == Report::Json {
        let mut object = summary(&model);
        object["card"] = json!(model.card());
        return json::print(&object);
    }
    files::emit(None, |out| {
        Ok(model
            .card_markdown()
            .lines()
            .try_for_each(|line| writeln!(out, "{}", text::printable(line)))?)
    })
}

pub fn recipe(calculator: &Calculator, name: &str) -> Result {
    let recipe = Recipe { data: Data::default(), ..calculator.recipe(name)? };
    let mut table =
        toml::Table::try_from(recipe).map_err(|cause| Error::refused(cause.to_string()))?;
    table.remove("data");
    files::emit(None, |out| Ok(write!(out, "{table}")?))
}

pub fn columns(calculator: &'static Calculator, file: Option<&Path>, reading: &Reading) -> Result {
    let Some(path) = file else {
        let [_, guide] = tables::template(calculator, System::Si);
        let text = |value: &Value| {
            if let Value::Text(text) = value { text.to_string() } else { String::new() }
        };
        let rows: Vec<Vec<String>> =
            guide.iter().map(|row| row[..4].iter().map(text).collect()).collect();
        return files::emit(None, |out| Ok(text::table(out, &rows)?));
    };
    let table = Table::open(calculator, &files::read(path)?, &reading.options(MAX_ROWS))
        .map_err(about(path))?;
    let mut rows =
        vec![["Column", "Heading", "Read as", "Unit", "First value"].map(String::from).into()];
    rows.extend(table.columns().iter().enumerate().map(|(at, column)| {
        let field = column.field.map_or("(passes through)", |field| table.fields()[field].name);
        let unit = format!(
            "{}{}{}",
            column.unit.map_or("", |unit| unit.symbol()),
            column.basis.map(|basis| format!(", {}", basis.name())).unwrap_or_default(),
            if column.assumed { " (assumed)" } else { "" }
        );
        let first = if table.is_empty() {
            String::new()
        } else {
            table.text(0, at).chars().take(30).collect()
        };
        vec![column.letters.clone(), column.heading.clone(), field.into(), unit, first]
    }));
    files::emit(None, |out| {
        text::table(out, &rows)?;
        let mark =
            if table.decimal() == Some(Decimal::Comma) { ", with decimal commas" } else { "" };
        writeln!(out, "\n{}{mark}.", counted(table.len(), "row"))?;
        Ok(table.notes().iter().try_for_each(|note| text::paragraph(out, note))?)
    })?;
    let problems = table.problems();
    if problems.is_empty() { Ok(()) } else { Err(about(path)(problems.join("\n"))) }
}

pub fn template(calculator: &'static Calculator, out: Option<&Path>, system: System) -> Result {
    let [cases, guide] = tables::template(calculator, system);
    let bytes = match out {
        Some(out) if files::ends_in(out, "xlsx") => {
            write_xlsx([("Cases", cases), ("Guide", guide)])?
        }
        _ => write_csv(cases, Decimal::Point),
    };
    if let Some(out) = out.filter(|&out| out != "-" && out.is_file()) {
        let old = files::read(out)?;
        if !old.is_empty() && !tables::is_unfilled_template(&old) {
            return Err(about(out)("This file exists and may hold your work. Give another name."));
        }
    }
    files::emit(out, |out| Ok(out.write_all(&bytes)?))
}
