//! New rows and their topics, in a file of the user's choice.

use std::io::Write;

use ndarray::ArrayView2;
use whyclust::{Context, Document, Predictor, Text};
use whyclust_corpus::{Boxes, Row as InputRow};

use crate::error::{Error, Result};

/// Rows whose words and scores are in memory at once.
const BATCH_ROWS: usize = 4096;
const BATCH_BYTES: usize = 1 << 20;

/// The next rows; none at the end.
fn next_batch(rows: &mut impl Iterator<Item = whyclust_corpus::Result<InputRow>>) -> Result<Vec<InputRow>> {
    let mut batch = Vec::new();
    let mut bytes = 0;
    while batch.len() < BATCH_ROWS && bytes < BATCH_BYTES {
        let Some(row) = rows.next().transpose()? else { break };
        bytes += row.cells.iter().map(String::len).sum::<usize>();
        batch.push(row);
    }
    Ok(batch)
}

/// Predicts rows a batch at a time, and hands each batch's documents to `take`.
pub fn predict_rows<E: From<Error>>(
    predictor: &mut Predictor,
    mut rows: impl Iterator<Item = whyclust_corpus::Result<InputRow>>,
    boxes: &Boxes,
    vectors: Option<ArrayView2<f32>>,
    context: &Context,
    mut take: impl FnMut(Vec<Document>) -> Result<(), E>,
) -> Result<(), E> {
    let vectors = vectors.as_ref().map(|vectors| vectors.as_standard_layout());
    let mut done = 0;
    loop {
        let batch = next_batch(&mut rows)?;
        let end = done + batch.len();
        if let Some(vectors) = &vectors
            && (vectors.nrows() < end || (batch.is_empty() && vectors.nrows() > end))
        {
            return Err(Error::VectorCount { vectors: vectors.nrows(), rows: end + rows.count() }.into());
        }
        if batch.is_empty() {
            return Ok(());
        }
        let mut texts = Vec::with_capacity(batch.len());
        for (row, number) in batch.iter().zip(done..) {
            let vector = vectors.as_ref().and_then(|vectors| vectors.row(number).to_slice());
            texts.push(row.text.as_ref().ok().map(|text| Text {
                text,
                vector,
                asked: boxes.asked(&row.cells),
            }));
        }
        let mut documents =
            predictor.predict(&texts, context).map_err(|error| Error::Analysis(error.into()))?;
        for (document, row) in documents.iter_mut().zip(&batch) {
            document.row.0 += done;
            if let Err(reason) = row.text {
                document.reason = Some(reason.to_string());
            }
        }
        take(documents)?;
        done = end;
    }
}

/// Writes documents as JSON Lines, and passes them on at once.
pub fn write_lines(out: &mut dyn Write, documents: &[Document]) -> std::io::Result<()> {
    for document in documents {
        crate::json::write_line(out, document)?;
    }
    out.flush()
}
