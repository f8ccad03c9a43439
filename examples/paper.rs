//! Measures every learner on the 855 bond tests and rewrites the tables of docs/learners.md: `paper
//! DATA_FOLDER`. With recipe files after the folder, it prints their rows instead.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use bondline::learners::diagnostics::{SplitCheck, permutation_importance, variance_inflation};
use bondline::learners::{Dataset, Fitted, Fold, Learner};
use bondline::model::{HeldOut, Recipe, Split, Tests};
use bondline::numerics::{Metrics, stats};
use bondline::progress::Progress;

type Outcome<T> = Result<T, Box<dyn Error>>;

const SPLITS: usize = 20;
const MARKER: &str = "<!-- `make models` writes everything below this line. -->\n";

/// Each row of the paper's Table 13: its recipe, then RMSE and MAE in kN, MAPE in percent, and R.
const TABLE_13: [(&str, [f64; 4]); 9] = [
    ("linear", [4.9278, 3.8491, 27.48, 0.8955]),
    ("mggp", [4.4436, 3.4294, 21.67, 0.9147]),
    ("gbrt", [3.3427, 2.2603, 15.59, 0.9536]),
    ("forest", [3.7860, 2.5821, 17.78, 0.9415]),
    ("bagging", [3.8302, 2.5847, 17.90, 0.9399]),
    ("svr", [4.9646, 3.5352, 11.71, 0.9332]),
    ("gpr", [3.2790, 2.1928, 14.98, 0.9558]),
    ("gpr-ard", [2.8671, 1.9319, 13.29, 0.9658]),
    ("mlp", [4.0992, 3.2075, 22.34, 0.9293]),
];

fn main() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("Give the folder that holds the tables of tests.")?;
    let table = fs::read(Path::new(&folder).join("ebr-855.csv"))?;
    let tests = bondline::tables::read_tests(bondline::calculators::named("ebr")?, &table)?;
    if arguments.len() > 0 {
        for file in arguments {
            println!(
                "| {file} {}",
                Errors::of(&Recipe::from_toml(&fs::read_to_string(&file)?)?, &tests)?.row()
            );
        }
        return Ok(());
    }
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/learners.md");
    let old = fs::read_to_string(&page)?;
    let (manual, _) = old.split_once(MARKER).ok_or("The page has lost its marker.")?;
    let tables =
        [beside_the_paper(&tests)?, over_mechanics(&tests)?, diagnostics(&tests)?].concat();
    Ok(fs::write(page, [manual, MARKER, &tables].concat())?)
}

fn paper_recipe(name: &str) -> Outcome<Recipe> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("models/ebr/paper/{name}.toml"));
    Ok(Recipe::from_toml(&fs::read_to_string(path)?)?)
}

/// A recipe's errors on unseen programmes and on each random split.
struct Errors {
    unseen: f64,
    splits: Vec<Metrics>,
}

impl Errors {
    fn of(recipe: &Recipe, tests: &Tests) -> Outcome<Self> {
        let metrics = |held: &[HeldOut]| {
            let (measured, estimates): (Vec<f64>, Vec<f64>) =
                held.iter().map(|one| (one.measured, one.estimate)).unzip();
            Metrics::of(&measured, &estimates)
        };
        let folds = |split: Split| {
            recipe.evaluate(tests, split, false, Progress::silent()).map(|done| done.folds)
        };
        Ok(Self {
            unseen: metrics(&folds(Split::Programme)?.concat()).rmse,
            splits: folds(Split::Random(SPLITS))?.iter().map(|fold| metrics(fold)).collect(),
        })
    }

    fn each(&self, figure: fn(&Metrics) -> f64) -> Vec<f64> {
        self.splits.iter().map(figure).collect()
    }

    fn mean(&self, figure: fn(&Metrics) -> f64) -> f64 {
        stats::mean(&self.each(figure))
    }

    /// The first two cells of each table.
    fn rmse(&self) -> String {
        format!(
            "{:.2} | {:.2} ± {:.2}",
            self.unseen,
            self.mean(|m| m.rmse),
            stats::sd(&self.each(|m| m.rmse))
        )
    }

    fn row(&self) -> String {
        let (mae, mape, r2, a20) = (
            self.mean(|m| m.mae),
            self.mean(|m| m.mape),
            self.mean(|m| m.r2),
            self.mean(|m| m.a20),
        );
        format!("| {} | {mae:.2} | {mape:.1} | {r2:.3} | {a20:.2} |", self.rmse())
    }
}

fn beside_the_paper(tests: &Tests) -> Outcome<String> {
    let mut text = String::from(
        "\n### Beside the paper's Table 13\n\nEach recipe fits the capacity itself. The paper's \
         figures are in brackets.\n\n| Model | RMSE, unseen programmes | RMSE, random splits | \
         Against the paper | MAE | MAPE, % | R |\n|---|---|---|---|---|---|---|\n",
    );
    let mut reasons = String::new();
    for (name, [rmse, mae, mape, r]) in TABLE_13 {
        let recipe = paper_recipe(name)?;
        let ours = Errors::of(&recipe, tests)?;
        let excess = 100.0 * (ours.mean(|m| m.rmse) / rmse - 1.0);
        if excess > 10.0 && recipe.about.is_empty() {
            return Err(format!(
                "{name} is {excess:.0} % behind the paper. Mend it, or say why in its `about`."
            )
            .into());
        }
        if !recipe.about.is_empty() {
            writeln!(reasons, "- **{}.** {}", recipe.title, recipe.about)?;
        }
        writeln!(
            text,
            "| [{}](../models/ebr/paper/{name}.toml) | {} ({rmse:.2}) | {excess:+.0} % | {:.2} \
             ({mae:.2}) | {:.1} ({mape:.1}) | {:.3} ({r:.3}) |",
            recipe.title,
            ours.rmse(),
            ours.mean(|m| m.mae),
            ours.mean(|m| m.mape),
            ours.mean(|m| m.r),
        )?;
    }
    Ok(text + "\n" + &reasons)
}

fn over_mechanics(tests: &Tests) -> Outcome<String> {
    let mut text = String::from(
        "\n### Every learner over mechanics\n\nEach has its default settings, takes the \
         logarithms of the six inputs, and fits ln(test / Chen and Teng).\n\n| Learner | RMSE, \
         unseen programmes | RMSE, random splits | MAE | MAPE, % | R² | a20 \
         |\n|---|---|---|---|---|---|---|\n",
    );
    let mut best = (f64::INFINITY, "");
    for name in Learner::NAMES {
        let ours =
            Errors::of(&Recipe::for_learner(tests.calculator(), Learner::named(name)?), tests)?;
        writeln!(text, "| `{name}` {}", ours.row())?;
        if ours.mean(|m| m.rmse) < best.0 {
            best = (ours.mean(|m| m.rmse), name);
        }
    }
    writeln!(
        text,
        "\nThe best mean on random splits is {:.2} kN, by `{}`. The paper's best is 2.87 kN.",
        best.0, best.1
    )?;
    Ok(text)
}

fn diagnostics(tests: &Tests) -> Outcome<String> {
    let recipe = paper_recipe("gpr-ard")?;
    let x = tests.calculator().compile_for_cases(&recipe.features)?.columns(&tests.inputs());
    let (data, fold) =
        (Dataset::new(x, tests.measured().to_vec()), Fold::random(tests.len(), 0.3, recipe.seed));
    let (train, test) = (data.select(&fold.train), data.select(&fold.test));
    let fitted = recipe.learner.fit(&train, recipe.seed, Progress::silent())?;
    let Fitted::KernelSum(model) = &fitted else {
        return Err("Relevance needs a kernel model.".into());
    };
    let SplitCheck { ks_p, kl_divergence, permutation_p, .. } =
        SplitCheck::of(&train.y, &test.y, recipe.seed)?;
    let mut text = format!(
        "\n### The inputs, on one split\n\nThe capacities on the two sides of this random split \
         compare with a Kolmogorov-Smirnov p of {ks_p:.2},\na Kullback-Leibler divergence of \
         {kl_divergence:.3} and a permutation p of {permutation_p:.2}. The model is the ARD \
         exponential process.\n\n| Input | Variance inflation | Permutation importance, kN | ARD \
         relevance, % |\n|---|---|---|---|\n"
    );
    let (inflation, relevance) = (variance_inflation(&data.x), model.relevance());
    let importance =
        permutation_importance(|x| fitted.regressor().predict(x), &test, SPLITS, recipe.seed);
    for (j, name) in recipe.features.iter().enumerate() {
        writeln!(
            text,
            "| `{name}` | {:.2} | {:.2} | {:.0} |",
            inflation[j],
            importance[j],
            100.0 * relevance[j]
        )?;
    }
    Ok(text)
}
