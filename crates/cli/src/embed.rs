//! `embed`: a vector for each row, as a NumPy file.

use whyclust::Row;
use whyclust::features::Error;
use whyclust_export::{vectors_file, write_npy};
use whyclust_run::{Input, Inputs, note_input};

use crate::args;
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::counted;

pub fn run(args: args::Embed, console: &Console) -> Result<()> {
    let context = &console.context;
    let options = args.shown.options(args.embedding);
    let mut input_files = vec![args.reading.input.clone()];
    input_files.extend(args::glove_file(&options.embedding));
    let destination = vectors_file(&args.output, &Inputs::new(input_files))?;

    let reading = whyclust_corpus::Options { only_known_fillers: options.read_all, ..args.reading.options() };
    let table = whyclust_corpus::read(&args.reading.source(), &reading)?;
    let blank_rows = table.rows.iter().filter(|row| row.text.is_err()).count();
    if blank_rows == table.rows.len() {
        return Err(Error::NoTexts.into());
    }
    note_input(&table.notes, context);

    let rows = table.rows.len();
    let corpus = Input::new(table, None)?.corpus(&[])?;
    let vectors = whyclust::embed(corpus.into(), &options, context)?;
    let width = vectors.width();
    destination.write(|file| write_npy(file, rows, width, |row: Row, values| vectors.add_to(row, values)))?;

    if blank_rows > 0 {
        let rows = counted(blank_rows, "row");
        console.tell(&format!("{rows} without text got the vector of the empty text."));
    }
    let written = counted(rows, "vector");
    console.tell(&format!("Wrote {written} of {width} numbers to {}.", args.output.display()));
    Ok(())
}
