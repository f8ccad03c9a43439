//! `bondline fracture`: softening curves, the energy of a tested beam, and the size effect.

use std::path::{Path, PathBuf};

use bondline::calculator::{Calculator, Case};
use bondline::calculators::fracture::{BEAM, BeamTest, Law, SOFTENING, SizeEffect, Softening};
use bondline::inputs::Need;
use bondline::model::Section;
use bondline::reports::fracture as report;
use bondline::tables::fracture::{Points, read_curve, read_sizes};
use bondline::tables::{MAX_ROWS, Options};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use serde::Serialize;
use serde_json::json;

use crate::args::{Reading, Report, Units};
use crate::text::{self, remark};
use crate::{Result, files, json};

#[derive(Subcommand)]
pub enum Tool {
    /// A softening curve for nonlinear analysis, with the largest element size
    #[command(after_help = "Examples:
  bondline fracture softening --fc_MPa C30/37
  bondline fracture softening --fc_MPa 38 --GF_N_m 120 --law bilinear --format abaqus")]
    Softening(Concrete),
    /// The fracture energy from a notched beam's load-deflection curve
    #[command(after_help = "Example:
  bondline fracture curve beam.csv --depth_mm 100 --width_mm 100 --notch_mm 50 --span_mm 800")]
    Curve(Beam),
    /// Fit the size effect to fracture energies measured on several sizes
    #[command(after_help = "The table has the columns GF_N_m and ligament_mm, or GF_N_m, \
                            depth_mm and notch_mm.

Example:
  bondline fracture sizes tests.csv")]
    Sizes(Measured),
}

#[derive(Args)]
pub struct Concrete {
    /// Mean cylinder strength or a class. Model Code 2010 gives from it what is left out below
    #[arg(long = "fc_MPa", alias = "fc", value_name = "MPa|CLASS")]
    strength: Option<String>,
    /// Fracture energy
    #[arg(long = "GF_N_m", alias = "gf", value_name = "N/m")]
    energy: Option<String>,
    /// Tensile strength
    #[arg(long = "fctm_MPa", alias = "fctm", value_name = "MPa")]
    tension: Option<String>,
    /// Elastic modulus
    #[arg(long = "Ec_GPa", alias = "ec", value_name = "GPa")]
    modulus: Option<String>,
    /// The shape of the curve
    #[arg(long, default_value = Law::default().name(), value_parser = law())]
    law: Law,
    #[arg(long, value_enum, default_value_t)]
    format: Export,
    /// The units of the results. JSON is always in SI
    #[arg(long, value_enum, default_value_t)]
    units: Units,
}

#[derive(Args)]
pub struct Beam {
    /// Full depth of the beam
    #[arg(long = "depth_mm", alias = "depth", value_name = "mm")]
    depth: String,
    /// Width of the beam
    #[arg(long = "width_mm", alias = "width", value_name = "mm")]
    width: String,
    /// Depth of the notch
    #[arg(long = "notch_mm", alias = "notch", value_name = "mm")]
    notch: String,
    /// Distance between the supports, which gives the mass if that is left out
    #[arg(long = "span_mm", alias = "span", value_name = "mm")]
    span: Option<String>,
    /// Mass between the supports, plus twice any loose loading gear; 0 if the weight was
    /// compensated
    #[arg(long = "mass_kg", alias = "mass", value_name = "kg")]
    mass: Option<String>,
    #[command(flatten)]
    measured: Measured,
}

#[derive(Args)]
pub struct Measured {
    /// CSV, TSV or xlsx, or - for standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
    /// The units of the results. JSON is always in SI
    #[arg(long, value_enum, default_value_t)]
    units: Units,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Export {
    #[default]
    Table,
    Csv,
    /// Keyword lines for concrete damaged plasticity
    Abaqus,
    Json,
}

fn law() -> impl TypedValueParser<Value = Law> {
    PossibleValuesParser::new(Law::ALL.map(Law::name))
        .map(|name| Law::named(&name).unwrap_or_default())
}

pub fn run(tool: &Tool) -> Result {
    match tool {
        Tool::Softening(concrete) => softening(concrete),
        Tool::Curve(beam) => curve(beam),
        Tool::Sizes(measured) => {
            let fit = SizeEffect::fit(&measured.points(read_sizes)?)
                .map_err(files::about(&measured.file))?;
            measured.print(&fit, &report::size_effect(&fit, measured.units.into()), &fit.warnings)
        }
    }
}

fn softening(
    Concrete { strength, energy, tension, modulus, law, format, units }: &Concrete,
) -> Result {
    let given =
        [("fc_MPa", strength), ("GF_N_m", energy), ("fctm_MPa", tension), ("Ec_GPa", modulus)];
    let concrete =
        Softening::new(&case(&SOFTENING, &given.map(|(name, text)| (name, text.as_deref())))?)?;
    let (law, system) = (*law, (*units).into());
    let plain = |text: String| files::emit(None, |out| Ok(out.write_all(text.as_bytes())?));
    match format {
        Export::Csv => plain(concrete.csv(law, system)),
        Export::Abaqus => plain(concrete.abaqus(law, system)),
        Export::Table => files::emit(None, |out| {
            text::section(out, &report::softening(&concrete, law, system))?;
            Ok(text::table(out, &concrete.table(law, system))?)
        }),
        Export::Json => {
            let (openings, stresses): (Vec<f64>, Vec<f64>) =
                concrete.curve(law).into_iter().map(|[w, s]| (w, s)).unzip();
            json::print(&json!({
                "law": law.name(),
                "GF_N_m": concrete.energy().0,
                "fctm_MPa": concrete.strength().0,
                "Ec_GPa": concrete.modulus().0,
                "lch_mm": concrete.characteristic_length(),
                "largest_element_mm": concrete.largest_element(law),
                "opening_mm": openings,
                "stress_MPa": stresses,
            }))
        }
    }
}

fn curve(Beam { depth, width, notch, span, mass, measured }: &Beam) -> Result {
    let sizes = [("depth_mm", depth), ("width_mm", width), ("notch_mm", notch)]
        .map(|(name, text)| (name, Some(&**text)));
    let beam = case(
        &BEAM,
        &[&sizes[..], &[("span_mm", span.as_deref()), ("mass_kg", mass.as_deref())]].concat(),
    )?;
    let test = BeamTest::new(&measured.points(read_curve)?, &beam)
        .map_err(files::about(&measured.file))?;
    test.notes.iter().for_each(|note| remark(format_args!("note: {note}")));
    measured.print(&test, &report::beam(&test, measured.units.into()), &test.warnings)
}

/// The case of the options that were given. What is assumed for the others goes to standard error.
fn case(tool: &'static Calculator, given: &[(&str, Option<&str>)]) -> Result<Case> {
    let case = tool.case(given.iter().filter_map(|&(name, text)| Some((name, text?))))?;
    for (index, input) in tool.inputs.iter().enumerate() {
        if let Need::Optional(assumed) = input.need
            && !(assumed.is_empty() || case.is_given(index))
        {
            remark(format_args!("note: {}: {assumed}", input.name));
        }
    }
    Ok(case)
}

impl Measured {
    fn points(
        &self,
        read: fn(&[u8], &Options) -> bondline::Result<Points>,
    ) -> Result<Vec<[f64; 2]>> {
        let path: &Path = &self.file;
        let table = read(&files::read(path)?, &self.reading.options(MAX_ROWS))
            .map_err(files::about(path))?;
        table.notes.iter().for_each(|note| remark(format_args!("note: {note}")));
        Ok(table.points)
    }

    fn print(&self, result: &impl Serialize, section: &Section, warnings: &[String]) -> Result {
        warnings.iter().for_each(|warning| remark(format_args!("warning: {warning}")));
        match self.format {
            Report::Json => json::print(result),
            Report::Table => files::emit(None, |out| Ok(text::section(out, section)?)),
        }
    }
}
