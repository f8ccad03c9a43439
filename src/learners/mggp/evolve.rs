//! The search for equations.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::gene::{Gene, Span};
use super::{Equation, MAX_NODES, ParetoFront};
use crate::Result;
use crate::learners::settings::settings;
use crate::learners::{Dataset, MAX_ROWS};
use crate::numerics::{LeastSquares, Rng, stats};
use crate::progress::Progress;

/// How many times wider than on the rows a gene's values may range over all mixtures of the
/// features.
const WILDEST: f64 = 30.0;
/// A longer equation joins the front only if its error is below this share of the last one's.
const WORTHWHILE: f64 = 0.99;

settings! {
    /// Settings of `mggp`.
    Mggp {
        /// The equations in each generation.
        population: usize = 200, 2..=10_000;
        /// The number of generations.
        generations: usize = 150, 1..=100_000;
        /// The most genes in an equation.
        genes: usize = 6, 1..=20;
        /// The most levels in a gene.
        depth: usize = 6, 1..=12;
        /// The most nodes in an equation.
        complexity: usize = 100, 1..=2000;
        /// The chance that a child has two parents. Otherwise it is a mutant of one.
        crossover: f64 = 0.6, 0.0..=1.0;
        /// The chance that a tournament weighs complexity as well as error.
        pareto_tournaments: f64 = 0.3, 0.0..=1.0;
        /// The most rows that equations evolve on. Their weights and their front come from all
        /// rows.
        sample: usize = 2000, 10..=MAX_ROWS;
    }
}

impl Mggp {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<ParetoFront> {
        let mut rows = Rng::new(seed).permutation(data.y.len());
        rows.truncate(self.sample);
        rows.sort_unstable();
        let sample = data.select(&rows);
        let mut search = Search::new(self, &sample, spans(data), seed);
        search.assess(Vec::new());
        if !search.features.is_empty() {
            let mut population: Vec<Individual> =
                (0..self.population).map(|_| search.founder()).collect();
            for generation in 0..self.generations {
                progress.step(generation, self.generations)?;
                population.sort_by(|a, b| a.rmse.total_cmp(&b.rmse));
                let elite = self.population.div_ceil(50);
                let children: Vec<Individual> =
                    (elite..self.population).map(|_| search.child(&population)).collect();
                population.splice(elite.., children);
            }
        }
        let (mut equations, rounding) = (Vec::<Equation>::new(), 1e-9 * stats::sd(&data.y));
        for equation in search.best.into_values().map(|best| best.equation(data)) {
            if equations.last().is_none_or(|last| equation.rmse < WORTHWHILE * last.rmse - rounding)
            {
                equations.push(equation);
            }
        }
        Ok(ParetoFront { spans: search.spans, equations })
    }
}

/// A gene with its value for each row.
struct Expressed {
    gene: Gene,
    values: Vec<f64>,
}

#[derive(Clone)]
struct Individual {
    genes: Vec<Rc<Expressed>>,
    rmse: f64,
    complexity: usize,
}

impl Individual {
    /// Its genes, weighed by least squares on `data`.
    fn equation(&self, data: &Dataset) -> Equation {
        let mut columns = vec![vec![1.0; data.y.len()]];
        columns.extend(self.genes.iter().map(|expressed| expressed.gene.values(&data.x)));
        let columns: Vec<&[f64]> = columns.iter().map(Vec::as_slice).collect();
        let fit = LeastSquares::fit(&columns, &data.y);
        let kept = fit.kept[1..].iter().map(|&column| self.genes[column - 1].gene.clone());
        Equation {
            bias: fit.coefficients[0],
            genes: fit.coefficients[1..].iter().copied().zip(kept).collect(),
            rmse: (fit.squared_error / data.y.len() as f64).sqrt(),
        }
    }
}

/// The range of each feature, a little widened.
fn spans(data: &Dataset) -> Vec<Span> {
    let widened = |feature: usize| {
        let (low, high) = stats::range(data.x.column(feature));
        (low - 0.2 * low.abs().min(high - low), high + 0.2 * high.abs().min(high - low))
    };
    (0..data.x.width()).map(widened).collect()
}

fn complexity(genes: &[Rc<Expressed>]) -> usize {
    genes.iter().map(|expressed| expressed.gene.0.len()).sum()
}

struct Search<'a> {
    settings: &'a Mggp,
    data: &'a Dataset,
    rng: Rng,
    /// The features that vary.
    features: Vec<usize>,
    spans: Vec<Span>,
    ones: Vec<f64>,
    /// The best equation so far of each complexity.
    best: BTreeMap<usize, Individual>,
}

impl<'a> Search<'a> {
    fn new(settings: &'a Mggp, data: &'a Dataset, spans: Vec<Span>, seed: u64) -> Self {
        Self {
            settings,
            data,
            rng: Rng::new(seed),
            features: (0..data.x.width())
                .filter(|&feature| !stats::is_constant(data.x.column(feature)))
                .collect(),
            spans,
            ones: vec![1.0; data.y.len()],
            best: BTreeMap::new(),
        }
    }

    /// The first gene out of `make` that is small enough, varies, and stays tame between the rows.
    fn viable(&mut self, make: impl Fn(&[usize], &mut Rng) -> Gene) -> Option<Rc<Expressed>> {
        (0..10).find_map(|_| {
            let gene = make(&self.features, &mut self.rng);
            let small = gene.0.len() <= MAX_NODES && gene.depth() <= self.settings.depth;
            let bounds = small.then(|| gene.span(&self.spans))??;
            let values = gene.values(&self.data.x);
            let (low, high) = stats::range(&values);
            (low < high && bounds.1 - bounds.0 <= WILDEST * (high - low))
                .then(|| Rc::new(Expressed { gene, values }))
        })
    }

    fn random_gene(&mut self) -> Option<Rc<Expressed>> {
        let depth = self.settings.depth.min(2 + self.rng.below(3));
        self.viable(|features, rng| Gene::random(depth, features, rng))
    }

    fn founder(&mut self) -> Individual {
        let genes =
            (0..=self.rng.below(self.settings.genes)).filter_map(|_| self.random_gene()).collect();
        self.assess(genes)
    }

    fn child(&mut self, population: &[Individual]) -> Individual {
        // Some parents come from the front, so that its short equations go on improving too.
        let from_front = (self.rng.uniform() < 0.15).then(|| self.rng.below(self.best.len()));
        let parent = self.tournament(population);
        let mut genes = from_front
            .and_then(|index| self.best.values().nth(index))
            .unwrap_or(parent)
            .genes
            .clone();
        let (donors, whole_gene) = (&self.tournament(population).genes, self.rng.uniform() < 0.25);
        let crossing = !donors.is_empty() && self.rng.uniform() < self.settings.crossover;
        let donor = crossing.then(|| donors[self.rng.below(donors.len())].clone());
        if whole_gene || genes.is_empty() {
            if genes.len() == self.settings.genes || (genes.len() > 1 && self.rng.uniform() < 0.3) {
                genes.swap_remove(self.rng.below(genes.len()));
            }
            genes.extend(donor.or_else(|| self.random_gene()));
        } else {
            let old = genes.swap_remove(self.rng.below(genes.len()));
            genes.extend(self.viable(|features, rng| match &donor {
                Some(donor) => old.gene.crossed(&donor.gene, rng),
                None => old.gene.mutated(features, rng),
            }));
        }
        self.assess(genes)
    }

    /// The most accurate of a few, or any of them that no other beats in both error and complexity.
    fn tournament<'p>(&mut self, population: &'p [Individual]) -> &'p Individual {
        let rivals: [&Individual; 4] =
            std::array::from_fn(|_| &population[self.rng.below(population.len())]);
        let pareto = self.rng.uniform() < self.settings.pareto_tournaments;
        let beats = |a: &Individual, b: &Individual| {
            a.rmse < b.rmse && (!pareto || a.complexity <= b.complexity)
        };
        rivals
            .into_iter()
            .find(|one| !rivals.iter().any(|other| beats(other, one)))
            .unwrap_or(rivals[0])
    }

    /// Weighs the genes by least squares, drops those that add nothing, and records the equation if
    /// it is a best.
    fn assess(&mut self, mut genes: Vec<Rc<Expressed>>) -> Individual {
        // With fewer than three rows for each weight, a search this wide finds a perfect fit to
        // noise.
        genes.truncate((self.ones.len() / 3).saturating_sub(1).max(1));
        while complexity(&genes) > self.settings.complexity {
            genes.swap_remove(self.rng.below(genes.len()));
        }
        let columns: Vec<&[f64]> = [&self.ones]
            .into_iter()
            .chain(genes.iter().map(|g| &g.values))
            .map(|v| &v[..])
            .collect();
        let fit = LeastSquares::fit(&columns, &self.data.y);
        let genes: Vec<Rc<Expressed>> =
            fit.kept[1..].iter().map(|&column| genes[column - 1].clone()).collect();
        let rmse = (fit.squared_error / self.ones.len() as f64).sqrt();
        let individual = Individual { complexity: complexity(&genes), genes, rmse };
        if self.best.get(&individual.complexity).is_none_or(|best| rmse < best.rmse) {
            self.best.insert(individual.complexity, individual.clone());
        }
        individual
    }
}
