//! Products of matrices. Each cell adds its terms one by one, so the digits never depend on the
//! vector width.

use fearless_simd::{Level, dispatch, prelude::*};

use super::Columns;

/// A matrix that lies in a slice.
#[derive(Debug, Clone, Copy)]
pub struct View<'a, T> {
    values: &'a [T],
    steps: [usize; 2],
}

impl<'a, T: Copy> View<'a, T> {
    /// A matrix whose columns start `stride` values apart.
    pub fn new(values: &'a [T], stride: usize) -> Self {
        Self { values, steps: [1, stride] }
    }

    /// The same cells with rows and columns exchanged.
    pub fn transposed(self) -> Self {
        Self { steps: [self.steps[1], self.steps[0]], ..self }
    }

    /// The part that starts at a cell.
    pub fn at(self, row: usize, column: usize) -> Self {
        Self {
            values: &self.values
                [self.values.len().min(row * self.steps[0] + column * self.steps[1])..],
            ..self
        }
    }

    #[inline(always)]
    fn get(&self, row: usize, column: usize) -> T {
        self.values[row * self.steps[0] + column * self.steps[1]]
    }
}

impl<'a> From<&'a Columns> for View<'a, f64> {
    fn from(matrix: &'a Columns) -> Self {
        Self::new(matrix.values(), matrix.rows())
    }
}

/// The matrix product `a b`.
pub fn product(a: &Columns, b: &Columns) -> Columns {
    let mut out = Columns::zeros(a.rows(), b.width());
    f64::add_product(
        out.values_mut(),
        a.rows(),
        [a.rows(), a.width(), b.width()],
        1.0,
        a.into(),
        b.into(),
    );
    out
}

/// The matrix product `aᵀ b`.
pub fn transposed_product(a: &Columns, b: &Columns) -> Columns {
    let (mut out, shape) = (Columns::zeros(a.width(), b.width()), [a.width(), a.rows(), b.width()]);
    f64::add_product(out.values_mut(), a.width(), shape, 1.0, View::from(a).transposed(), b.into());
    out
}

/// The product of a matrix and a vector.
pub fn apply(matrix: &Columns, vector: &[f64]) -> Vec<f64> {
    let mut out = vec![0.0; matrix.rows()];
    for (column, &factor) in vector.iter().enumerate() {
        super::vector::add_scaled(&mut out, factor, matrix.column(column));
    }
    out
}

/// The product of a matrix's transpose and a vector.
pub fn apply_transposed(matrix: &Columns, vector: &[f64]) -> Vec<f64> {
    (0..matrix.width()).map(|column| super::vector::dot(matrix.column(column), vector)).collect()
}

/// A number of which matrices are made.
pub trait Cell: Copy {
    /// Adds `factor a b` to the matrix whose columns start `stride` apart in `out`. The `shape`
    /// gives the rows of `a`, the number of terms, and the columns of `b`.
    fn add_product(
        out: &mut [Self],
        stride: usize,
        shape: [usize; 3],
        factor: Self,
        a: View<Self>,
        b: View<Self>,
    );
}

impl Cell for f64 {
    fn add_product(
        out: &mut [Self],
        stride: usize,
        shape: [usize; 3],
        factor: Self,
        a: View<Self>,
        b: View<Self>,
    ) {
        #[inline(always)]
        fn run<S: Simd>(simd: S, out: &mut [f64], job: Job<f64>) {
            add_tiles::<S, S::f64s>(simd, out, job);
        }
        dispatch!(Level::new(), simd => run(simd, out, Job { stride, shape, factor, a, b }));
    }
}

impl Cell for f32 {
    fn add_product(
        out: &mut [Self],
        stride: usize,
        shape: [usize; 3],
        factor: Self,
        a: View<Self>,
        b: View<Self>,
    ) {
        #[inline(always)]
        fn run<S: Simd>(simd: S, out: &mut [f32], job: Job<f32>) {
            add_tiles::<S, S::f32s>(simd, out, job);
        }
        dispatch!(Level::new(), simd => run(simd, out, Job { stride, shape, factor, a, b }));
    }
}

struct Job<'a, T> {
    stride: usize,
    shape: [usize; 3],
    factor: T,
    a: View<'a, T>,
    b: View<'a, T>,
}

/// The columns of a tile. With two vectors of rows, a tile fits sixteen registers.
const TILE: usize = 4;

#[inline(always)]
fn add_tiles<S: Simd, V: SimdFloat<S, Element: Default>>(
    simd: S,
    out: &mut [V::Element],
    job: Job<V::Element>,
) {
    let Job { stride, shape: [rows, terms, columns], factor, a, b } = job;
    if terms == 0 {
        return;
    }
    let zero = V::splat(simd, V::Element::default());
    let mut right = vec![[zero[0]; TILE]; columns.div_ceil(TILE) * terms];
    for column in 0..columns {
        for (term, cells) in right[column / TILE * terms..][..terms].iter_mut().enumerate() {
            cells[column % TILE] = b.get(term, column);
        }
    }
    let mut left = vec![[zero; 2]; terms];
    for top in (0..rows).step_by(2 * V::LEN) {
        let height = (rows - top).min(2 * V::LEN);
        for (term, pair) in left.iter_mut().enumerate() {
            if a.steps[0] == 1 && height == 2 * V::LEN {
                let (low, high) =
                    a.values[top + term * a.steps[1]..][..2 * V::LEN].split_at(V::LEN);
                *pair = [V::from_slice(simd, low), V::from_slice(simd, high)];
            } else if a.steps[0] == 1 {
                for (vector, cells) in pair
                    .iter_mut()
                    .zip(a.values[top + term * a.steps[1]..][..height].chunks(V::LEN))
                {
                    vector.as_mut_slice()[..cells.len()].copy_from_slice(cells);
                }
            } else {
                for row in 0..height {
                    pair[row / V::LEN][row % V::LEN] = a.get(top + row, term);
                }
            }
        }
        for (tile, right) in right.chunks_exact(terms).enumerate() {
            let mut sums = [[zero; 2]; TILE];
            for (pair, cells) in left.iter().zip(right) {
                for (sum, &cell) in sums.iter_mut().zip(cells) {
                    *sum = [sum[0] + pair[0] * cell, sum[1] + pair[1] * cell];
                }
            }
            for (column, sums) in (tile * TILE..columns).zip(sums) {
                for (cells, sum) in
                    out[column * stride + top..][..height].chunks_mut(V::LEN).zip(sums)
                {
                    if cells.len() == V::LEN {
                        (V::from_slice(simd, cells) + sum * factor).store_slice(cells);
                    } else {
                        let mut old = zero;
                        old.as_mut_slice()[..cells.len()].copy_from_slice(cells);
                        cells.copy_from_slice(&(old + sum * factor).as_slice()[..cells.len()]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::Rng;

    #[test]
    fn products_have_the_digits_of_a_plain_loop() {
        let mut rng = Rng::new(1);
        for [rows, terms, columns] in [[1, 1, 1], [3, 0, 2], [37, 11, 9], [16, 40, 4]] {
            let a = Columns::from_fn(rows, terms, |_, _| rng.normal());
            let b = Columns::from_fn(terms, columns, |_, _| rng.normal());
            let plain = Columns::from_fn(rows, columns, |i, j| {
                (0..terms).map(|k| a.get(i, k) * b.get(k, j)).sum()
            });
            assert_eq!(product(&a, &b), plain);
            assert_eq!(transposed_product(&a.transposed(), &b), plain);
        }
    }
}
