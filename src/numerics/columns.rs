/// A table of numbers, stored column by column so that a loop over rows runs in vectors.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Columns {
    rows: usize,
    width: usize,
    values: Vec<f64>,
}

impl Columns {
    /// A table of zeros.
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { rows, width, values: vec![0.0; rows * width] }
    }

    /// A table whose cell in `row` and `column` is `cell(row, column)`.
    pub fn from_fn(rows: usize, width: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Self {
        let mut values = Vec::with_capacity(rows * width);
        for column in 0..width {
            values.extend((0..rows).map(|row| cell(row, column)));
        }
        Self { rows, width, values }
    }

    /// A table from rows of equal length.
    pub fn from_rows<R: AsRef<[f64]>>(rows: &[R]) -> Self {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        Self::from_fn(rows.len(), width, |row, column| rows[row].as_ref()[column])
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One column.
    pub fn column(&self, index: usize) -> &[f64] {
        &self.values[index * self.rows..][..self.rows]
    }

    /// One column, to write to.
    pub fn column_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.values[index * self.rows..][..self.rows]
    }

    /// Every cell, column after column.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Every cell, column after column, to write to.
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// Changes one cell.
    pub fn set(&mut self, row: usize, column: usize, value: f64) {
        self.values[column * self.rows + row] = value;
    }

    /// A copy with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.rows, |row, column| self.get(column, row))
    }

    /// One cell.
    pub fn get(&self, row: usize, column: usize) -> f64 {
        self.values[column * self.rows + row]
    }

    /// A copy of one row.
    pub fn row(&self, index: usize) -> Vec<f64> {
        (0..self.width).map(|column| self.get(index, column)).collect()
    }

    /// A copy of the given rows, in the given order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self::from_fn(rows.len(), self.width, |row, column| self.get(rows[row], column))
    }

    /// A copy of the given columns, in the given order.
    pub fn select_columns(&self, columns: &[usize]) -> Self {
        Self::from_fn(self.rows, columns.len(), |row, column| self.get(row, columns[column]))
    }
}
