//! `embed`: a vector for each row, as a NumPy file.

use whyclust::features::{Error, Features};
use whyclust::{Corpus, Row};
use whyclust_export::{vectors_file, write_npy};
use whyclust_run::{Inputs, note_input};

use crate::args;
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::counted;

pub fn run(args: args::Embed, console: &Console) -> Result<()> {
    let context = &console.context;
    let embedding = whyclust::Embedding::from(args.embedding);
    let mut input_files = vec![args.reading.input.clone()];
    input_files.extend(args::glove_file(&embedding));
    let destination = vectors_file(&args.output, &Inputs::new(input_files))?;

    let table = whyclust_corpus::read(&args.reading.source(), &args.reading.options())?;
    let blank_rows = table.rows.iter().filter(|row| row.text.is_err()).count();
    if blank_rows == table.rows.len() {
        return Err(Error::NoTexts.into());
    }
    note_input(&table.notes, context);

    let corpus = Corpus::from_texts(table.rows.iter().map(|row| row.text.as_deref().unwrap_or("")));
    let vectors = Features::embed_all(&corpus, &embedding, context)?;
    let width = vectors.features();
    let fill_row = |row: Row, values: &mut [f32]| {
        if let Some(text) = corpus.text_of(row) {
            vectors.row(text.0).add_to(1.0, values.into());
        }
    };
    destination.write(|file| write_npy(file, corpus.rows(), width, fill_row))?;

    if blank_rows > 0 {
        let rows = counted(blank_rows, "row");
        console.tell(&format!("{rows} without text got the vector of the empty text."));
    }
    let written = counted(corpus.rows(), "vector");
    console.tell(&format!("Wrote {written} of {width} numbers to {}.", args.output.display()));
    Ok(())
}
