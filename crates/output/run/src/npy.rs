//! NumPy files out.

use std::io::{self, Write};

use npyz::WriterBuilder;

/// Writes `rows` rows of `columns` floats as a `.npy` file. `fill` is given each row as zeros.
pub fn write_npy(
    writer: impl Write,
    (rows, columns): (usize, usize),
    mut fill: impl FnMut(usize, &mut [f32]),
) -> io::Result<()> {
    let options = npyz::WriteOptions::<f32>::new().default_dtype().shape(&[rows as u64, columns as u64]);
    let (mut writer, mut values) = (options.writer(writer).begin_nd()?, vec![0.0; columns]);
    for row in 0..rows {
        values.fill(0.0);
        fill(row, &mut values);
        writer.extend(values.iter().copied())?;
    }
    writer.finish()
}
