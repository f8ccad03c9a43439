use super::vector::update;
use super::{Columns, Rng};

/// Rows gathered around centres.
#[derive(Debug, Clone, PartialEq)]
pub struct Clusters {
    /// One row for each cluster: the weighted mean of its members.
    pub centres: Columns,
    /// The total weight of each cluster, which is positive.
    pub weights: Vec<f64>,
    /// The cluster of each row.
    pub assignment: Vec<usize>,
}

/// Gathers rows with positive `weights` into at most `count` clusters, by Lloyd's method from a
/// k-means++ start. Distances are plain, so scale the columns first.
pub fn kmeans(x: &Columns, weights: &[f64], count: usize, seed: u64) -> Clusters {
    let (mut rng, mut nearest) = (Rng::new(seed), Nearest::new(x.rows()));
    let mut chances = weights.to_vec();
    for cluster in 0..count {
        let Some(row) = draw(&chances, &mut rng) else { break };
        nearest.offer(x, cluster, &x.row(row));
        chances = weights
            .iter()
            .zip(&nearest.distance)
            .map(|(weight, distance)| weight * distance)
            .collect();
    }
    let mut clusters = Clusters::of(x, weights, nearest.cluster);
    for _ in 0..100 {
        let mut nearest = Nearest::new(x.rows());
        (0..clusters.weights.len())
            .for_each(|cluster| nearest.offer(x, cluster, &clusters.centres.row(cluster)));
        if nearest.cluster == clusters.assignment {
            break;
        }
        clusters = Clusters::of(x, weights, nearest.cluster);
    }
    clusters
}

/// An index drawn in proportion to its chance, unless all are zero.
fn draw(chances: &[f64], rng: &mut Rng) -> Option<usize> {
    let mut left = rng.uniform() * chances.iter().sum::<f64>();
    chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    })
}

/// The nearest centre so far for each row, and the squared distance to it.
struct Nearest {
    cluster: Vec<usize>,
    distance: Vec<f64>,
}

impl Nearest {
    fn new(rows: usize) -> Self {
        Self { cluster: vec![0; rows], distance: vec![f64::INFINITY; rows] }
    }

    fn offer(&mut self, x: &Columns, cluster: usize, centre: &[f64]) {
        let mut distances = vec![0.0; x.rows()];
        for (index, &at) in centre.iter().enumerate() {
            let column = x.column(index);
            update!(distances, column => distances + (column - at) * (column - at));
        }
        for (row, distance) in distances.into_iter().enumerate() {
            if distance < self.distance[row] {
                (self.cluster[row], self.distance[row]) = (cluster, distance);
            }
        }
    }
}

impl Clusters {
    /// The clusters of an assignment, renumbered in order of appearance so that none is empty.
    fn of(x: &Columns, weights: &[f64], mut assignment: Vec<usize>) -> Self {
        let mut numbers = vec![None; assignment.iter().max().map_or(0, |last| last + 1)];
        let mut count = 0;
        for cluster in &mut assignment {
            *cluster = *numbers[*cluster].get_or_insert(count);
            count = count.max(*cluster + 1);
        }
        let (mut centres, mut totals) = (Columns::zeros(count, x.width()), vec![0.0; count]);
        for (row, &cluster) in assignment.iter().enumerate() {
            totals[cluster] += weights[row];
            // A running mean keeps a value exact when all members share it.
            for column in 0..x.width() {
                let mean = centres.get(cluster, column);
                centres.set(
                    cluster,
                    column,
                    mean + (x.get(row, column) - mean) * (weights[row] / totals[cluster]),
                );
            }
        }
        Self { centres, weights: totals, assignment }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centres_are_weighted_means() {
        let clusters = kmeans(
            &Columns::from_rows(&[[0.0], [4.0], [100.0], [102.0]]),
            &[3.0, 1.0, 1.0, 1.0],
            2,
            1,
        );
        assert_eq!(
            (clusters.centres.values(), &clusters.weights[..]),
            (&[1.0, 101.0][..], &[4.0, 2.0][..])
        );
        assert_eq!(clusters.assignment, [0, 0, 1, 1]);
    }

    #[test]
    fn repeated_rows_give_fewer_clusters() {
        let clusters = kmeans(&Columns::from_rows(&[[0.1], [0.1], [0.1], [0.7]]), &[1.0; 4], 64, 1);
        assert_eq!(clusters.centres.values(), [0.1, 0.7]);
    }
}
