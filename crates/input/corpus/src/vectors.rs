//! Vectors that the user brings, in NumPy's format.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use ndarray::{Array2, ShapeBuilder};
use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar, half::f16};

use crate::error::{Error, Result};
use crate::files::open_file;
use crate::inert::{printable, shown};

/// The longest header that NumPy itself reads by default.
const HEADER_BYTES: u32 = 10_000;

/// Reads a two-dimensional `.npy` array of 16, 32 or 64-bit floats, in C or Fortran order, into row-major order.
/// Rows are returned as they were saved, even if they are zero or not finite.
pub fn read_vectors(path: impl AsRef<Path>) -> Result<Array2<f32>> {
    read_vectors_from(open_file(path.as_ref())?, path.as_ref())
}

/// The same from a file that is open at its start. `path` is its name in messages.
pub fn read_vectors_from(file: std::fs::File, path: &Path) -> Result<Array2<f32>> {
    let refuse = |cause| Error::Vectors { path: shown(path), cause: printable(&format!("{cause}"), 200) };
    parse(file).map_err(refuse)
}

/// Whether a file has NumPy's signature, and a header of a sane length.
fn starts_like_npy(head: &[u8]) -> bool {
    match head.strip_prefix(b"\x93NUMPY") {
        // Version 1 has only two bytes for the length.
        Some([1, ..]) => true,
        Some([_major, _minor, rest @ ..]) => {
            rest.first_chunk().is_some_and(|&length| u32::from_le_bytes(length) <= HEADER_BYTES)
        }
        _ => false,
    }
}

fn parse(file: std::fs::File) -> Result<Array2<f32>, Box<dyn std::error::Error>> {
    let size = file.metadata()?.len();
    let mut file = BufReader::new(file);
    if !starts_like_npy(file.fill_buf()?) {
        return Err("it is not a .npy file".into());
    }
    let header = NpyHeader::from_reader(&mut file)?;
    let &[rows, columns] = header.shape() else {
        return Err(format!("its shape is {:?}, not one row per text", header.shape()).into());
    };
    let float_bytes = match header.dtype() {
        DType::Plain(kind) if kind.type_char() == TypeChar::Float => kind.size_field(),
        other => return Err(format!("its type is {}", other.descr()).into()),
    };
    let data_bytes = size - file.stream_position()?;
    let expected_bytes = rows.checked_mul(columns).and_then(|count| count.checked_mul(float_bytes));
    if expected_bytes != Some(data_bytes) || data_bytes == 0 {
        return Err(
            format!("its header says {rows} x {columns} numbers, but {data_bytes} bytes follow").into()
        );
    }
    let shape = (rows as usize, columns as usize).set_f(header.order() == Order::Fortran);
    let array = NpyFile::with_header(header, file);
    let values: Vec<f32> = match float_bytes {
        2 => array.data::<f16>()?.map(|value| value.map(f32::from)).collect::<Result<_, _>>()?,
        8 => array.data::<f64>()?.map(|value| value.map(|value| value as f32)).collect::<Result<_, _>>()?,
        _ => array.into_vec()?,
    };
    let vectors = Array2::from_shape_vec(shape, values)?;
    Ok(if vectors.is_standard_layout() { vectors } else { vectors.as_standard_layout().into_owned() })
}
