use super::Columns;
use super::matrix::{Cell, View};
use super::vector::{add_scaled, dot, update};

/// Columns are eliminated this many at a time, so that most of the work is a matrix product.
const BLOCK: usize = 32;

/// The factor `L` of a symmetric positive definite matrix `L Lᵀ`.
#[derive(Debug, Clone, PartialEq)]
pub struct Cholesky {
    lower: Columns,
}

impl Cholesky {
    /// Factorises a square matrix, of which only the lower triangle matters. `None` if it is not
    /// positive definite.
    pub fn new(mut matrix: Columns) -> Option<Self> {
        let n = matrix.rows();
        for first in (0..n).step_by(BLOCK) {
            let count = BLOCK.min(n - first);
            let (done, block) = matrix.values_mut().split_at_mut(first * n);
            let done = View::new(done, n).at(first, 0);
            f64::add_product(
                &mut block[first..],
                n,
                [n - first, first, count],
                -1.0,
                done,
                done.transposed(),
            );
            for j in first..first + count {
                let (before, column) = block.split_at_mut((j - first) * n);
                let (above, column) = column[..n].split_at_mut(j);
                above.fill(0.0);
                for earlier in before.chunks_exact(n) {
                    add_scaled(column, -earlier[j], &earlier[j..]);
                }
                let scale = 1.0 / column[0].sqrt();
                if !(scale.is_finite() && scale > 0.0) {
                    return None;
                }
                update!(column => column * scale);
            }
        }
        Some(Self { lower: matrix })
    }

    /// `L`, with zeros above the diagonal.
    pub fn lower(&self) -> &Columns {
        &self.lower
    }

    /// The logarithm of the matrix's determinant.
    pub fn ln_determinant(&self) -> f64 {
        2.0 * (0..self.lower.rows()).map(|i| libm::log(self.lower.get(i, i))).sum::<f64>()
    }

    /// `L⁻¹ b`.
    pub fn solve_lower(&self, b: &[f64]) -> Vec<f64> {
        let mut x = b.to_vec();
        for j in 0..x.len() {
            let column = self.lower.column(j);
            x[j] /= column[j];
            let known = x[j];
            add_scaled(&mut x[j + 1..], -known, &column[j + 1..]);
        }
        x
    }

    /// `L⁻ᵀ b`.
    pub fn solve_upper(&self, b: &[f64]) -> Vec<f64> {
        let mut x = b.to_vec();
        for j in (0..x.len()).rev() {
            let column = self.lower.column(j);
            x[j] = (x[j] - dot(&x[j + 1..], &column[j + 1..])) / column[j];
        }
        x
    }

    /// The matrix's inverse times `b`.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        self.solve_upper(&self.solve_lower(b))
    }

    /// Applies [`solve_lower`](Self::solve_lower) to each row of `rows`, which gives `rows L⁻ᵀ`.
    pub fn solve_lower_rows(&self, mut rows: Columns) -> Columns {
        let height = rows.rows();
        self.eliminate(rows.values_mut(), height, 0..height, 0);
        rows
    }

    /// The matrix's inverse.
    pub fn inverse(&self) -> Columns {
        const BAND: usize = 4 * BLOCK;
        let n = self.lower.rows();
        let (mut upper, mut inverse) = (Columns::zeros(n, n), Columns::zeros(n, n));
        (0..n).for_each(|i| upper.set(i, i, 1.0));
        for top in (0..n).step_by(BAND) {
            let bottom = n.min(top + BAND);
            self.eliminate(upper.values_mut(), n, top..bottom, top);
            let (done, shape) = (View::from(&upper).at(0, top), [bottom, n - top, bottom - top]);
            f64::add_product(
                &mut inverse.values_mut()[top * n..],
                n,
                shape,
                1.0,
                done,
                done.at(top, 0).transposed(),
            );
        }
        for column in 0..n {
            (0..column).for_each(|row| inverse.set(column, row, inverse.get(row, column)));
        }
        inverse
    }

    /// Multiplies some `rows` of a matrix, which are zero before column `start`, by `L⁻ᵀ`.
    fn eliminate(
        &self,
        matrix: &mut [f64],
        stride: usize,
        rows: std::ops::Range<usize>,
        start: usize,
    ) {
        let n = self.lower.rows();
        for first in (start..n).step_by(BLOCK) {
            let count = BLOCK.min(n - first);
            let (done, block) = matrix.split_at_mut(first * stride);
            let done = View::new(done, stride).at(rows.start, start);
            let factors = View::from(&self.lower).at(first, start).transposed();
            f64::add_product(
                &mut block[rows.start..],
                stride,
                [rows.len(), first - start, count],
                -1.0,
                done,
                factors,
            );
            for j in first..first + count {
                let (before, column) = block.split_at_mut((j - first) * stride);
                let column = &mut column[rows.clone()];
                for k in first..j {
                    add_scaled(
                        column,
                        -self.lower.get(j, k),
                        &before[(k - first) * stride + rows.start..],
                    );
                }
                let scale = 1.0 / self.lower.get(j, j);
                update!(column => column * scale);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::Rng;
    use crate::numerics::matrix::{apply, product, transposed_product};

    fn close(a: &[f64], b: &[f64]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-9)
    }

    #[test]
    fn factorises_a_matrix_worked_by_hand() {
        let factor = Cholesky::new(Columns::from_rows(&[[4.0, 2.0], [2.0, 10.0]])).unwrap();
        assert_eq!(factor.lower(), &Columns::from_rows(&[[2.0, 0.0], [1.0, 3.0]]));
        assert!(close(&[factor.ln_determinant()], &[libm::log(36.0)]));
        assert_eq!(Cholesky::new(Columns::from_rows(&[[1.0, 2.0], [2.0, 1.0]])), None);
        assert_eq!(Cholesky::new(Columns::from_rows(&[[f64::NAN]])), None);
    }

    #[test]
    fn solves_and_inverts_across_blocks() {
        let mut rng = Rng::new(2);
        for n in [1, 32, 45, 171] {
            let tall = Columns::from_fn(2 * n, n, |_, _| rng.normal());
            let matrix = transposed_product(&tall, &tall);
            let factor = Cholesky::new(matrix.clone()).unwrap();
            assert!(close(&apply(&matrix, &factor.solve(&tall.row(0))), &tall.row(0)));
            assert!(close(
                &factor.solve_lower_rows(tall.clone()).row(1),
                &factor.solve_lower(&tall.row(1))
            ));
            let identity = Columns::from_fn(n, n, |i, j| f64::from(i == j));
            assert!(close(product(&matrix, &factor.inverse()).values(), identity.values()));
        }
    }
}
