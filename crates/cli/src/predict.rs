//! `predict`: rows stream through the model a batch at a time.

use std::io::{self, BufWriter, Write};

use ndarray::ArrayView2;
use whyclust::{Document, Model, NOT_CODED, Predictor};
use whyclust_corpus::{Options, Reader, Source, read_vectors};
use whyclust_export::{
    TableFile, TableKind, documents_sheet, for_table, lines_file, note_kept, predict_rows, write_lines,
};
use whyclust_files::Destination;
use whyclust_mask_table::mask_for_prediction;
use whyclust_run::{Inputs, load_model, note_input};

use crate::args;
use crate::failure::{Failure, Result};
use crate::progress::Console;
use crate::terminal::{counted, quoted, with_commas};

pub fn run(args: &args::Predict, console: &Console) -> Result<()> {
    let model = load_model(&args.run, &console.context)?;
    let output = Output::new(args)?;
    let vectors = args.vectors.as_ref().map(read_vectors).transpose()?;
    let options_of_run = Options {
        prefer: model.reading.text_columns.clone(),
        stack: model.reading.stacked,
        fillers: model.reading.fillers.clone(),
        only_known_fillers: true,
        raw_lists: !model.reading.reads_lists,
        ..Options::default()
    };
    let prediction = Prediction {
        model,
        source: args.reading.source(),
        options: args.reading.options_over(options_of_run),
        vectors: vectors.as_ref().map(|vectors| vectors.view()),
        console,
    };
    let counts = match output {
        Output::Table(file) => prediction.write_table(file)?,
        Output::Lines(file) => prediction.stream_lines(Some(file))?,
        Output::Stdout => prediction.stream_lines(None)?,
    };

    if counts.not_coded > 0 {
        let share = 100.0 * counts.not_coded as f64 / counts.texts as f64;
        let texts = counted(counts.texts, "text");
        console.tell(&format!("{NOT_CODED}: {} of {texts} ({share:.1}%).", with_commas(counts.not_coded)));
    }
    if counts.unreadable > 0 {
        let rows = counted(counts.unreadable, "row");
        console.tell(&format!(
            "The model cannot read the language or the words of {rows}, marked \"unreadable\": true."
        ));
    }
    if let Some(path) = &args.output {
        console.tell(&format!("Wrote {}.", quoted(path)));
    }
    Ok(())
}

/// Where the predictions go.
enum Output {
    /// A `.csv` or `.xlsx` with the input's columns.
    Table(TableFile),
    /// A file of JSON Lines.
    Lines(Destination),
    /// JSON Lines on standard output.
    Stdout,
}

impl Output {
    /// Checks that the file may be written, before any work is done.
    fn new(args: &args::Predict) -> Result<Self> {
        let Some(path) = &args.output else { return Ok(Self::Stdout) };
        let mut input_files = vec![&args.reading.input];
        if args.run.is_file() {
            input_files.push(&args.run);
        }
        input_files.extend(&args.vectors);
        let inputs = Inputs::new(input_files);
        Ok(match lines_file(path, &inputs)? {
            Some(file) => Self::Lines(file),
            None => Self::Table(TableFile::new(path, TableKind::Predictions, &inputs)?),
        })
    }
}

/// The predicted rows that have a text, and those of them that the user is told of.
#[derive(Default)]
struct Counts {
    texts: usize,
    not_coded: usize,
    unreadable: usize,
}

impl Counts {
    fn add(&mut self, documents: &[Document]) {
        for document in documents {
            self.texts += usize::from(document.text.is_some());
            self.not_coded += usize::from(document.is_not_coded());
            self.unreadable += usize::from(document.unreadable);
        }
    }
}

/// A model, and the rows to give its topics.
struct Prediction<'a> {
    model: Model,
    source: Source,
    options: Options,
    vectors: Option<ArrayView2<'a, f32>>,
    console: &'a Console,
}

impl Prediction<'_> {
    /// A table repeats the input's columns, so the input is read whole.
    fn write_table(self, file: TableFile) -> Result<Counts> {
        let context = &self.console.context;
        let mut table = whyclust_corpus::read(&self.source, &self.options)?;
        table.note_unknown_fillers(&self.options);
        let mut predictor = Predictor::new(self.model, context)?;
        mask_for_prediction(&mut table, &mut predictor, context)?;

        let rows = table.rows.iter().cloned().map(Ok);
        let mut documents = Vec::new();
        let mut counts = Counts::default();
        let boxes = table.boxes(&predictor.model.reading.questions);
        predict_rows(&mut predictor, rows, &boxes, self.vectors, context, |batch| {
            counts.add(&batch);
            documents.extend(batch.into_iter().map(for_table));
            Ok::<_, Failure>(())
        })?;
        file.write(documents_sheet(&table, &predictor.model, documents.into_iter()), context)?;
        Ok(counts)
    }

    /// Writes each batch as soon as it is done, to a file or else to standard output.
    fn stream_lines(self, file: Option<Destination>) -> Result<Counts> {
        let context = &self.console.context;
        let mut reader = Reader::open(&self.source, &self.options)?;
        let boxes = reader.boxes(&self.model.reading.questions, &self.model.reading.fillers);
        let mut predictor = Predictor::new(self.model, context)?;

        let mut counts = Counts::default();
        let mut stream = |out: &mut dyn Write| {
            predict_rows(&mut predictor, &mut reader, &boxes, self.vectors, context, |batch| {
                counts.add(&batch);
                self.console.clear();
                write_lines(out, &batch).map_err(Failure::Output)
            })
        };
        match file {
            Some(file) => stream_to_file(file, stream, self.console)?,
            None => stream(&mut BufWriter::new(io::stdout().lock()))?,
        }
        note_input(&reader.notes(), context);
        Ok(counts)
    }
}

/// Lets `stream` write a file, which is left as it was if that fails.
fn stream_to_file(
    file: Destination,
    stream: impl FnOnce(&mut dyn Write) -> Result<()>,
    console: &Console,
) -> Result<()> {
    // A destination knows only I/O errors, so any other failure of the stream is kept beside it, and comes first.
    let mut streamed = Ok(());
    let written = file.write(|out| match stream(out) {
        Err(Failure::Output(cause)) => Err(cause),
        Err(failure) => {
            streamed = Err(failure);
            Err(io::ErrorKind::Other.into())
        }
        Ok(()) => Ok(()),
    });
    streamed?;
    note_kept(written?, &console.context);
    Ok(())
}
