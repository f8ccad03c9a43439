use nalgebra::{DMatrix, DVector};

use super::vector::{add_scaled, dot};

/// A least-squares fit that leaves out each column that the earlier ones already explain.
#[derive(Debug, Clone)]
pub struct LeastSquares {
    /// The columns that were used.
    pub kept: Vec<usize>,
    /// The coefficient of each kept column.
    pub coefficients: Vec<f64>,
    /// The sum of the squared residuals.
    pub squared_error: f64,
    /// `R` of the kept columns' QR factorisation.
    upper: DMatrix<f64>,
}

impl LeastSquares {
    /// Fits `y` to `columns` by Gram and Schmidt's method. For an intercept, include a column of
    /// ones.
    pub fn fit(columns: &[&[f64]], y: &[f64]) -> Self {
        let (mut basis, mut kept) = (Vec::<Vec<f64>>::new(), Vec::new());
        let mut upper = DMatrix::zeros(columns.len(), columns.len());
        for (index, column) in columns.iter().enumerate() {
            let (mut shares, mut rest) = project(&basis, column);
            let length = dot(&rest, &rest).sqrt();
            if length > 1e-7 * dot(column, column).sqrt() {
                rest.iter_mut().for_each(|value| *value *= 1.0 / length);
                shares.push(length);
                upper.column_mut(kept.len()).as_mut_slice()[..shares.len()]
                    .copy_from_slice(&shares);
                basis.push(rest);
                kept.push(index);
            }
        }
        let (shares, residuals) = project(&basis, y);
        let upper = upper.resize(kept.len(), kept.len(), 0.0);
        let coefficients =
            upper.solve_upper_triangular_unchecked(&DVector::from_vec(shares)).data.into();
        Self { kept, coefficients, squared_error: dot(&residuals, &residuals), upper }
    }

    /// The standard error of each coefficient, when the residuals have `freedom` degrees of
    /// freedom.
    pub fn standard_errors(&self, freedom: usize) -> Vec<f64> {
        let count = self.kept.len();
        let inverse = self.upper.solve_upper_triangular_unchecked(&DMatrix::identity(count, count));
        let variance = self.squared_error / freedom as f64;
        inverse
            .row_iter()
            .map(|row| (variance * row.iter().map(|cell| cell * cell).sum::<f64>()).sqrt())
            .collect()
    }
}

/// A vector's share in each vector of an orthonormal basis, and what is left of it.
fn project(basis: &[Vec<f64>], vector: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let mut rest = vector.to_vec();
    let remove = |unit: &Vec<f64>| {
        let share = dot(unit, &rest);
        add_scaled(&mut rest, -share, unit);
        share
    };
    (basis.iter().map(remove).collect(), rest)
}
