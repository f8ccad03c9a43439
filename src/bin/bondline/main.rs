//! The `bondline` command.

mod args;
mod figures;
mod files;
mod fracture;
mod json;
mod learn;
mod listing;
mod look_up;
mod predict;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Engine(#[from] bondline::Error),
    #[error("The output cannot be written: {0}.")]
    Output(#[from] io::Error),
}

type Result<T = ()> = std::result::Result<T, Failure>;

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(bondline::Error::refused(message).into())
}

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            text::remark(format_args!("error: {failure}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result {
    match command {
        Command::Predict(arguments) => predict::run(&arguments),
        Command::Train(arguments) => learn::train(&arguments),
        Command::Evaluate(arguments) => learn::evaluate(&arguments),
        Command::Compare(arguments) => learn::compare(&arguments),
        Command::Figures(arguments) => figures::run(&arguments),
        Command::Diagnose(arguments) => learn::diagnose(&arguments),
        Command::Fracture(tool) => fracture::run(&tool),
        Command::Models { calculator, format } => look_up::models(calculator, format),
        Command::Card { calculator, model, format } => {
            look_up::card(calculator, model.as_deref(), format)
        }
        Command::Recipe { calculator, name } => look_up::recipe(calculator, &name),
        Command::Columns { calculator, file, model, reading } => {
            let calculator = files::model(calculator, model.as_deref())?.calculator();
            look_up::columns(calculator, file.as_deref(), &reading)
        }
        Command::Template { calculator, model, out, units } => {
            let calculator = files::model(calculator, model.as_deref())?.calculator();
            look_up::template(calculator, out.as_deref(), units.into())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bondline", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
