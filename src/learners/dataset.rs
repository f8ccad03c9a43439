use crate::numerics::{Columns, Rng};

/// What a learner learns from. Every number is finite.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// The features, one row for each test.
    pub x: Columns,
    /// The target.
    pub y: Vec<f64>,
    /// Rows with the same number belong together, as a programme or as repeats, and no fold parts
    /// them.
    pub groups: Vec<u32>,
}

/// The rows to train on and the rows to test on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// Rows to train on.
    pub train: Vec<usize>,
    /// Rows held out.
    pub test: Vec<usize>,
}

impl Dataset {
    /// A dataset in which each row stands alone.
    pub fn new(x: Columns, y: Vec<f64>) -> Self {
        let groups = (0..y.len() as u32).collect();
        Self { x, y, groups }
    }

    /// A copy of the given rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            x: self.x.select_rows(rows),
            y: rows.iter().map(|&row| self.y[row]).collect(),
            groups: rows.iter().map(|&row| self.groups[row]).collect(),
        }
    }
}

impl Fold {
    /// Up to `count` folds of whole groups. Each group, largest first, joins the fold with the
    /// fewest rows; `seed` orders groups of equal size.
    pub fn of_groups(groups: &[u32], count: usize, seed: u64) -> Vec<Self> {
        let mut members = members(groups);
        Rng::new(seed).shuffle(&mut members);
        members.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
        let mut held: Vec<Vec<usize>> = vec![Vec::new(); count.min(members.len())];
        for rows in members {
            if let Some(smallest) = held.iter_mut().min_by_key(|fold| fold.len()) {
                smallest.extend(rows);
            }
        }
        held.into_iter().map(|test| Self::holding_out(test, groups.len())).collect()
    }

    /// A random split that holds out `share` of the rows, whatever their groups.
    pub fn random(rows: usize, share: f64, seed: u64) -> Self {
        let mut test = Rng::new(seed).permutation(rows);
        test.truncate((rows as f64 * share).round() as usize);
        Self::holding_out(test, rows)
    }

    fn holding_out(mut test: Vec<usize>, rows: usize) -> Self {
        test.sort_unstable();
        Self { train: (0..rows).filter(|row| test.binary_search(row).is_err()).collect(), test }
    }
}

/// The rows of each group, in the order of the groups' numbers.
pub fn members(groups: &[u32]) -> Vec<Vec<usize>> {
    let mut rows: Vec<usize> = (0..groups.len()).collect();
    rows.sort_by_key(|&row| groups[row]);
    rows.chunk_by(|&a, &b| groups[a] == groups[b]).map(<[usize]>::to_vec).collect()
}
