//! `predict`: rows stream through the model a batch at a time.

use std::io::{BufWriter, Write};

use whyclust::{Note, NoteKind, Predictor};
use whyclust_corpus::{Options, Reader};
use whyclust_run::{
    Inputs, TableFile, TableKind, documents_sheet, input_note, lines_file, predict_rows, write_lines,
};

use crate::args;
use crate::failure::{Failure, Result};
use crate::progress::Console;
use crate::terminal::{counted, quoted};

pub fn run(args: &args::Predict, console: &Console) -> Result<()> {
    let (model, context) = (whyclust_run::load_model(&args.run, &console.context)?, &console.context);
    let inputs = Inputs::new(
        [
            Some(args.reading.input.clone()),
            Some(args.run.clone()).filter(|run| run.is_file()),
            args.vectors.clone(),
        ]
        .into_iter()
        .flatten(),
    );
    let lines = args.output.as_ref().map(|path| lines_file(path, &inputs)).transpose()?.flatten();
    let table = args
        .output
        .as_ref()
        .filter(|_| lines.is_none())
        .map(|path| TableFile::new(path, TableKind::Predictions, &inputs))
        .transpose()?;
    let vectors = args.vectors.as_ref().map(whyclust_corpus::read_vectors).transpose()?;
    let (vectors, source) = (vectors.as_ref().map(|vectors| vectors.view()), args.reading.source());
    let options = args.reading.over(Options {
        prefer: model.reading.text_columns.clone(),
        stack: model.reading.stacked,
        ..Options::default()
    });

    let unreadable = if let Some(file) = table {
        let (table, mut all) = (whyclust_corpus::read(&source, &options)?, Vec::new());
        table.notes.iter().for_each(|note| context.note(input_note(note)));
        let mut predictor = Predictor::new(model, context)?;
        let unreadable = predict_rows(
            &mut predictor,
            table.rows.iter().cloned().map(Ok),
            vectors,
            context,
            |documents| {
                all.extend(documents.into_iter().map(whyclust_run::for_table));
                Ok::<_, Failure>(())
            },
        )?;
        file.write(documents_sheet(&table, &predictor.model, all.into_iter(), false), context)
            .map(|()| unreadable)?
    } else {
        let mut reader = Reader::open(&source, &options)?;
        let (mut predictor, mut done) = (Predictor::new(model, context)?, Ok(0));
        let mut stream = |out: &mut dyn Write| {
            done = predict_rows(&mut predictor, &mut reader, vectors, context, |documents| {
                console.clear();
                Ok::<_, Failure>(write_lines(out, &documents)?)
            });
            done.as_ref()
                .map(drop)
                .map_err(|failure| std::io::Error::other(failure.message().unwrap_or_default()))
        };
        let written = match lines {
            Some(file) => file
                .write(stream)
                .map(|kept| kept.iter().for_each(|kept| context.note(Note::new(NoteKind::Files, kept)))),
            None => {
                // Its failure is in `done`, where a closed pipe is still known as one.
                _ = stream(&mut BufWriter::new(std::io::stdout().lock()));
                Ok(())
            }
        };
        let unreadable = done?;
        written?;
        reader.notes().iter().for_each(|note| context.note(input_note(note)));
        unreadable
    };
    if unreadable > 0 {
        console.tell(&format!(
            "The model cannot read the language or the words of {}, marked \"unreadable\": true.",
            counted(unreadable, "row")
        ));
    }
    args.output.iter().for_each(|path| console.tell(&format!("Wrote {}.", quoted(path))));
    Ok(())
}
