//! NumPy files out.

use std::io::{self, Write};

use npyz::WriterBuilder;
use whyclust_glossary::Row;

/// Writes a `.npy` file of so many rows of floats. `fill` is given each row as zeros.
pub fn write_npy(
    writer: impl Write,
    rows: usize,
    columns: usize,
    mut fill: impl FnMut(Row, &mut [f32]),
) -> io::Result<()> {
    let options = npyz::WriteOptions::<f32>::new().default_dtype().shape(&[rows as u64, columns as u64]);
    let mut writer = options.writer(writer).begin_nd()?;
    let mut values = vec![0.0; columns];
    for row in Row::first(rows) {
        values.fill(0.0);
        fill(row, &mut values);
        writer.extend(values.iter().copied())?;
    }
    writer.finish()
}
