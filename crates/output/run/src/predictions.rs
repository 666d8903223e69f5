//! New rows and their topics, in a file of the user's choice.

use std::io::Write;

use ndarray::ArrayView2;
use whyclust::{Context, Document, Predictor, Text};
use whyclust_corpus::Row;

use crate::error::{Error, Result};

/// Rows whose words and scores are in memory at once.
const BATCH_ROWS: usize = 4096;
const BATCH_BYTES: usize = 1 << 20;

/// Predicts rows a batch at a time, and hands each batch's documents to `take`. Returns how many rows are unreadable.
pub fn predict_rows<E: From<Error>>(
    predictor: &mut Predictor,
    mut rows: impl Iterator<Item = whyclust_corpus::Result<Row>>,
    vectors: Option<ArrayView2<f32>>,
    context: &Context,
    mut take: impl FnMut(Vec<Document>) -> Result<(), E>,
) -> Result<usize, E> {
    let (vectors, mut done, mut unreadable) =
        (vectors.as_ref().map(|vectors| vectors.as_standard_layout()), 0, 0);
    loop {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < BATCH_ROWS && bytes < BATCH_BYTES {
            let Some(row) = rows.next().transpose().map_err(Error::from)? else { break };
            bytes += row.cells.iter().map(String::len).sum::<usize>();
            batch.push(row.text);
        }
        let end = done + batch.len();
        if let Some(count) = vectors
            .as_ref()
            .map(|all| all.nrows())
            .filter(|&count| count < end || (batch.is_empty() && count > end))
        {
            return Err(Error::VectorCount { vectors: count, rows: end + rows.count() }.into());
        }
        if batch.is_empty() {
            return Ok(unreadable);
        }
        let vector = |row: usize| vectors.as_ref().and_then(|vectors| vectors.row(row).to_slice());
        let texts: Vec<_> = batch
            .iter()
            .zip(done..)
            .map(|(text, row)| Some(Text { text: text.as_ref().ok()?, vector: vector(row) }))
            .collect();
        let mut documents = predictor.predict(&texts, context).map_err(Error::from)?;
        for (document, text) in documents.iter_mut().zip(&batch) {
            document.row += done;
            document.reason = text.as_ref().err().map(ToString::to_string).or(document.reason.take());
            unreadable += usize::from(document.unreadable);
        }
        take(documents)?;
        done = end;
    }
}

/// Writes documents as JSON Lines, and passes them on at once.
pub fn write_lines(out: &mut dyn Write, documents: &[Document]) -> std::io::Result<()> {
    documents.iter().try_for_each(|document| crate::json::write_line(out, document))?;
    out.flush()
}
