//! Links: `#/CALCULATOR[/VIEW]?NAME=TEXT&…`.
//!
//! A link of version 2 begins with `v=2` and ends with `complete=1`, so that one which was cut
//! short is known. A link without `v` is of version 1, which needs neither and is typed by hand.

use bondline::calculator::Calculator;
use bondline::number::quoted;
use bondline::units::System;
use bondline::{Error, Result, calculators};

use crate::{Basis, Draft, MAX_TESTS, Measurements, SiteTest, Texts};

const VERSION: &str = "2";
const END: &str = "complete";
const MAX_BYTES: usize = 100_000;
/// A tool's table of more points stays out of a link.
const MAX_POINTS: usize = 200;

/// What a link says.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// How much of a case it holds.
    pub holds: Holds,
    /// The case.
    pub draft: Draft,
    /// The name of the view, which is empty for the first.
    pub view: String,
    /// The version of the model with which it was made, if it says.
    pub model_version: Option<String>,
    /// The parameters that could not be used.
    pub ignored: Vec<String>,
}

/// How much of a case a link holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// It only names a calculator.
    Nothing,
    /// It was cut short, so its draft is left blank.
    Part,
    /// A whole case.
    Case,
}

impl Draft {
    /// The link to this case in the view called `view`, from its `#` on.
    pub fn link(&self, view: &str) -> String {
        self.write_link(view, "")
    }

    /// The link to pass on, which also names the version of the model that answered.
    pub fn lasting_link(&self, model_version: &str) -> String {
        self.write_link("", model_version)
    }

    /// Whether a tool has a table that is too long for a link.
    pub fn link_omits_a_table(&self) -> bool {
        self.tools.tables.values().any(|table| table.points.len() > MAX_POINTS)
    }

    fn write_link(&self, view: &str, model_version: &str) -> String {
        let calculator = self.calculator();
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("v", VERSION);
        for input in &calculator.inputs {
            // A blank is written where a reader would otherwise take the example.
            if !self.text(input.name).is_empty() || input.example.is_some() {
                query.append_pair(input.name, self.text(input.name));
            }
        }
        let mut add = |name: &str, text: &str| {
            if !text.is_empty() {
                query.append_pair(name, text);
            }
        };
        for (name, text) in &self.inputs {
            if calculator.input(name).is_none() {
                add(name, text);
            }
        }
        add("demand", &self.demand);
        add("model", &self.model);
        add("units", if self.units == System::Us { "us" } else { "" });
        add("strength", if self.basis == Basis::Cylinder { "" } else { self.basis.name() });
        let [from, to] = &self.span;
        add("sweep", &self.swept);
        add("from", from);
        add("to", to);
        for (name, text) in &self.other {
            add(&format!("a.{name}"), text);
        }
        for (number, test) in (1..).zip(&self.tests) {
            for (name, text) in &test.inputs {
                add(&format!("t{number}.{name}"), text);
            }
            add(&format!("t{number}.{}", calculator.result.name), &test.measured);
        }
        for (name, text) in &self.tools.texts {
            add(&format!("tool.{name}"), text);
        }
        for (name, table) in &self.tools.tables {
            if table.points.len() <= MAX_POINTS {
                add(&format!("table.{name}"), &write_points(&table.points));
            }
        }
        add("made", model_version);
        add(END, "1");
        let slash = if view.is_empty() { "" } else { "/" };
        format!("#/{}{slash}{view}?{}", calculator.name, query.finish())
    }
}

impl Link {
    /// Reads a link from its `#` on.
    pub fn parse(hash: &str) -> Result<Self> {
        if hash.len() > MAX_BYTES {
            return Err(Error::refused(format!("A link is limited to {MAX_BYTES} characters.")));
        }
        let (path, query) = hash.split_once('?').unwrap_or((hash, ""));
        let path = path.trim_matches(['#', '/']);
        let (name, view) = path.split_once('/').unwrap_or((path, ""));
        let calculator = calculators::named(name)?;
        let parameters: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
        let parameter = |name: &str| {
            let found = parameters.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            found.map(|(_, text)| text.as_ref())
        };
        let holds = match parameter("v") {
            None if query.is_empty() => Holds::Nothing,
            None | Some("1") => Holds::Case,
            Some(VERSION) if parameter(END).is_some() => Holds::Case,
            Some(VERSION | "") => Holds::Part,
            Some(version) => {
                return Err(Error::refused(format!(
                    "The link has format version {}, and this release reads up to version \
                     {VERSION}. Update Bondline.",
                    quoted(version)
                )));
            }
        };
        let mut link = Self {
            holds,
            draft: Draft { calculator: calculator.name.into(), ..Draft::default() },
            view: view.into(),
            model_version: None,
            ignored: Vec::new(),
        };
        if holds == Holds::Part {
            return Ok(link);
        }
        link.model_version = parameter("made").map(String::from);
        let mut reader = Reader {
            calculator,
            has_own_model: parameter("model").is_some_and(|name| name.contains('@')),
            draft: link.draft.clone(),
            given: Texts::new(),
            tests: Vec::new(),
        };
        for (key, text) in &parameters {
            if reader.take(key, text.to_string()).is_none() {
                link.ignored.push(quoted(&format!("{key}={text}")));
            }
        }
        link.draft = reader.finish();
        Ok(link)
    }
}

/// Gathers a draft from a link's parameters.
struct Reader {
    calculator: &'static Calculator,
    /// An own model may take inputs that its calculator does not know.
    has_own_model: bool,
    draft: Draft,
    given: Texts,
    /// The site tests at the places of their numbers, which may have gaps.
    tests: Vec<Option<SiteTest>>,
}

impl Reader {
    /// Takes one parameter, unless it means nothing.
    fn take(&mut self, key: &str, text: String) -> Option<()> {
        if let Some((part, name)) = key.split_once('.') {
            return self.take_in_part(&part.to_ascii_lowercase(), name, text);
        }
        match key.to_ascii_lowercase().as_str() {
            "v" | "made" | END => {}
            "demand" => self.draft.demand = text,
            "model" => self.draft.model = text,
            "units" if text.eq_ignore_ascii_case("us") => self.draft.units = System::Us,
            "units" if text.eq_ignore_ascii_case("si") => self.draft.units = System::Si,
            "strength" => self.draft.basis = Basis::named(&text)?,
            "sweep" => self.draft.swept = self.input(&text)?,
            "from" => self.draft.span[0] = text,
            "to" => self.draft.span[1] = text,
            _ => _ = self.given.insert(self.input(key)?, text),
        }
        Some(())
    }

    /// Takes a parameter such as `t2.Lf_mm`, whose `part` is `t2`.
    fn take_in_part(&mut self, part: &str, name: &str, text: String) -> Option<()> {
        match part {
            "a" => _ = self.draft.other.insert(self.input(name)?, text),
            "tool" => self.draft.tools.set(name, text),
            "table" => {
                let table = Measurements { points: read_points(&text)?, ..Default::default() };
                self.draft.tools.tables.insert(name.into(), table.into());
            }
            _ => {
                let number = part.strip_prefix('t')?.parse().ok()?;
                if !(1..=MAX_TESTS).contains(&number) {
                    return None;
                }
                if name.eq_ignore_ascii_case(self.calculator.result.name) {
                    self.test(number).measured = text;
                } else {
                    let name = self.input(name)?;
                    self.test(number).inputs.insert(name, text);
                }
            }
        }
        Some(())
    }

    fn test(&mut self, number: usize) -> &mut SiteTest {
        self.tests.resize(self.tests.len().max(number), None);
        self.tests[number - 1].get_or_insert_default()
    }

    /// The proper name of the input that `name` stands for.
    fn input(&self, name: &str) -> Option<String> {
        match self.calculator.input(name) {
            Some(input) => Some(input.name.into()),
            None => self.has_own_model.then(|| name.into()),
        }
    }

    fn finish(mut self) -> Draft {
        self.draft.inputs = Draft::starting_with(self.calculator, self.given.clone()).inputs;
        for (name, text) in self.given {
            self.draft.set(&name, text);
        }
        Draft { tests: self.tests.into_iter().flatten().collect(), ..self.draft }
    }
}

fn write_points(points: &[[f64; 2]]) -> String {
    let pairs: Vec<String> = points.iter().map(|[x, y]| format!("{x}_{y}")).collect();
    pairs.join(" ")
}

fn read_points(text: &str) -> Option<Vec<[f64; 2]>> {
    let number = |text: &str| bondline::number::plain(text).filter(|value| value.is_finite());
    let point = |pair: &str| {
        let (x, y) = pair.split_once('_')?;
        Some([number(x)?, number(y)?])
    };
    text.split(' ').map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use bondline::calculators::ebr::EBR;
    use bondline::numerics::Rng;

    #[test]
    fn a_stored_link_of_version_1_opens() {
        let link = Link::parse(
            "#/ebr/sweep?fc_MPa=C30%2F37&Ef_GPa=165&tf_mm=1%2C2&bf_mm=50&Lf_mm=300&bc_mm=150\
             &demand=10&model=lu&units=us&strength=cube&sweep=bf_mm&a.Lf_mm=100\
             &t1.Lf_mm=200&t1.Pu_kN=25&v=1&made=0badf00d",
        )
        .unwrap();
        let draft = &link.draft;
        assert_eq!(draft.case(), EBR.example().with("ffu_MPa", ""));
        assert_eq!(draft.demand(), Ok(Some(10.0)));
        assert_eq!((&*link.view, &*draft.model, &*draft.swept), ("sweep", "lu", "bf_mm"));
        assert_eq!(
            (draft.units, draft.basis, &*draft.other["Lf_mm"]),
            (System::Us, Basis::Cube, "100")
        );
        assert_eq!(
            (&*draft.tests[0].measured, link.model_version.as_deref()),
            ("25", Some("0badf00d"))
        );
        assert!(link.ignored.is_empty());
    }

    #[test]
    fn what_cannot_be_used_is_named() {
        assert_eq!(
            Link::parse("#/EBR?FC_mpa=40&lf=3&t999.tf_mm=1").unwrap().ignored,
            ["“lf=3”", "“t999.tf_mm=1”"]
        );
        assert!(Link::parse("#/ebr?v=3").unwrap_err().to_string().contains("Update Bondline"));
        assert!(Link::parse("#/beam").unwrap_err().to_string().contains("no calculator"));
        assert!(Link::parse(&format!("#/ebr?{}", "a&".repeat(MAX_BYTES))).is_err());
    }

    #[test]
    fn any_draft_survives_its_link() {
        let mut rng = Rng::new(5);
        let words = ["", "", "1,2", "38", "a&b=c", "#?/%", " + ", "<b>µ"];
        for calculator in calculators::all().into_iter().cycle().take(400) {
            let mut draft = Draft::example(calculator);
            calculator
                .inputs
                .iter()
                .for_each(|input| draft.set(input.name, words[rng.below(words.len())].into()));
            draft.demand = words[rng.below(words.len())].into();
            draft.span[rng.below(2)] = words[rng.below(words.len())].into();
            draft.other = draft.inputs.clone();
            draft.tests = vec![
                SiteTest { inputs: draft.inputs.clone(), measured: "2,5".into() };
                rng.below(12)
            ];
            draft.tools.set("beam.depth_mm", words[rng.below(words.len())].into());
            let points = vec![[rng.below(99) as f64 / 7.0, -1e-7]; 1 + rng.below(3)];
            let table = Measurements { points, ..Measurements::default() };
            draft.tools.tables.insert("beam".into(), table.into());
            assert_eq!(Link::parse(&draft.link("size")).unwrap().draft, draft);
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_gives_no_other_numbers() {
        let mut draft = Draft { demand: "18".into(), ..Draft::example(&EBR) };
        draft.tests = vec![SiteTest { inputs: draft.inputs.clone(), measured: "25".into() }; 2];
        let whole = draft.lasting_link("0badf00d");
        for length in 0..whole.len() {
            let Ok(link) = Link::parse(&whole[..length]) else { continue };
            match link.holds {
                Holds::Case => assert_eq!(link.draft, draft),
                Holds::Part => assert!(link.draft.case().is_err()),
                Holds::Nothing => assert!(length <= "#/ebr?".len()),
            }
        }
    }

    #[test]
    fn a_link_may_be_typed_or_changed_by_hand() {
        let changed = Draft::example(&EBR).link("").replace("Lf_mm=300", "Lf_mm=200");
        for text in ["#/ebr?Lf_mm=200&demand=1", &format!("{changed}&demand=1")] {
            let link = Link::parse(text).unwrap();
            assert_eq!((link.holds, link.draft.text("Lf_mm")), (Holds::Case, "200"));
            assert_eq!(link.draft.demand, "1");
        }
    }

    #[test]
    fn the_further_inputs_of_an_own_model_stay_in_its_link() {
        let mut draft = Draft { model: "mine@0badf00d".into(), ..Draft::example(&EBR) };
        draft.set("Temperature_C", "40".into());
        draft.other = draft.inputs.clone();
        assert_eq!(Link::parse(&draft.link("")).unwrap().draft, draft);
    }
}
