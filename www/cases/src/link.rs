//! Links: `#/CALCULATOR[/VIEW]?NAME=TEXT&…`. A link without `v` is of version 1.

use std::collections::BTreeMap;

use bondline::calculator::Calculator;
use bondline::number::quoted;
use bondline::units::System;
use bondline::{Error, Result, calculators};

use crate::{Basis, Draft, MAX_TESTS, SiteTest, Texts};

const VERSION: &str = "1";
const MAX_BYTES: usize = 100_000;

/// What a link holds.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// The case.
    pub draft: Draft,
    /// The name of the view, which is empty for the first.
    pub view: String,
    /// Whether it names a calculator and no case.
    pub bare: bool,
    /// The version of the model with which it was made, if it says.
    pub model_version: Option<String>,
    /// The parameters that could not be used.
    pub ignored: Vec<String>,
}

impl Draft {
    /// The link to this case in the view called `view`, from its `#` on.
    pub fn link(&self, view: &str) -> String {
        let calculator = self.calculator();
        let mut query = form_urlencoded::Serializer::new(String::new());
        for input in &calculator.inputs {
            // A blank is written where a reader would otherwise take the example.
            if !self.text(input.name).is_empty() || input.example.is_some() {
                query.append_pair(input.name, self.text(input.name));
            }
        }
        let mut add =
            |name: &str, text: &str| _ = (!text.is_empty()).then(|| query.append_pair(name, text));
        add("demand", &self.demand);
        add("model", &self.model);
        add("units", if self.units == System::Us { "us" } else { "" });
        add("strength", if self.basis == Basis::Cylinder { "" } else { self.basis.name() });
        add("sweep", &self.swept);
        add("from", &self.span[0]);
        add("to", &self.span[1]);
        self.other.iter().for_each(|(name, text)| add(&format!("a.{name}"), text));
        for (number, test) in (1..).zip(&self.tests) {
            test.inputs.iter().for_each(|(name, text)| add(&format!("t{number}.{name}"), text));
            add(&format!("t{number}.{}", calculator.result.name), &test.measured);
        }
        add("v", VERSION);
        format!(
            "#/{}{}{view}?{}",
            calculator.name,
            if view.is_empty() { "" } else { "/" },
            query.finish()
        )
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
        let mut reader = Reader::default();
        let mut ignored = Vec::new();
        for (key, text) in form_urlencoded::parse(query.as_bytes()) {
            if key == "v" && text != VERSION {
                return Err(Error::refused(format!(
                    "The link has format version {}, and this release reads version {VERSION}. Update Bondline.",
                    quoted(&text)
                )));
            }
            if reader.take(calculator, &key.to_ascii_lowercase(), text.to_string()).is_none() {
                ignored.push(quoted(&format!("{key}={text}")));
            }
        }
        let Reader { draft, given, tests, model_version } = reader;
        let Draft { calculator, inputs, .. } = Draft::starting_with(calculator, given);
        let draft = Draft { calculator, inputs, tests: tests.into_values().collect(), ..draft };
        Ok(Self { draft, view: view.into(), bare: query.is_empty(), model_version, ignored })
    }
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    given: Texts,
    tests: BTreeMap<usize, SiteTest>,
    model_version: Option<String>,
}

impl Reader {
    /// Takes one parameter, unless it means nothing.
    fn take(&mut self, calculator: &Calculator, key: &str, text: String) -> Option<()> {
        let input = |name: &str| calculator.input(name).map(|input| input.name.to_owned());
        match (key, key.split_once('.')) {
            ("v", _) => {}
            ("demand", _) => self.draft.demand = text,
            ("model", _) => self.draft.model = text,
            ("made", _) => self.model_version = Some(text),
            ("units", _) if text.eq_ignore_ascii_case("us") => self.draft.units = System::Us,
            ("units", _) if text.eq_ignore_ascii_case("si") => self.draft.units = System::Si,
            ("strength", _) => self.draft.basis = Basis::named(&text)?,
            ("sweep", _) => self.draft.swept = input(&text)?,
            ("from" | "to", _) => self.draft.span[usize::from(key == "to")] = text,
            (_, Some(("a", name))) => _ = self.draft.other.insert(input(name)?, text),
            (_, Some((test, name))) => {
                let number = test
                    .strip_prefix('t')?
                    .parse()
                    .ok()
                    .filter(|number| (1..=MAX_TESTS).contains(number))?;
                if name.eq_ignore_ascii_case(calculator.result.name) {
                    self.tests.entry(number).or_default().measured = text;
                } else {
                    let name = input(name)?;
                    self.tests.entry(number).or_default().inputs.insert(name, text);
                }
            }
            _ => _ = self.given.insert(input(key)?, text),
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bondline::calculators::ebr::EBR;
    use bondline::numerics::Rng;

    #[test]
    fn a_stored_link_of_version_1_opens() {
        let link = Link::parse(
            "#/ebr/sweep?fc_MPa=C30%2F37&Ef_GPa=165&tf_mm=1%2C2&bf_mm=50&Lf_mm=300&bc_mm=150&demand=10&model=lu\
             &units=us&strength=cube&sweep=bf_mm&a.Lf_mm=100&t1.Lf_mm=200&t1.Pu_kN=25&v=1&made=0badf00d",
        )
        .unwrap();
        let draft = &link.draft;
        assert_eq!((draft.case().unwrap(), draft.demand()), (EBR.example(), Ok(Some(10.0))));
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
        assert!(Link::parse("#/ebr?v=2").unwrap_err().to_string().contains("Update Bondline"));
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
            assert_eq!(Link::parse(&draft.link("size")).unwrap().draft, draft);
        }
    }
}
