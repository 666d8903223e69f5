//! Prints the texts of a file, or of standard input, with the reader's notes on standard error.

use std::process::ExitCode;

use whyclust_corpus::{Options, Reader, Result, Source};

fn print_texts(source: &Source) -> Result<()> {
    let mut reader = Reader::open(source, &Options::default())?;
    for (number, row) in reader.by_ref().enumerate() {
        match row?.text {
            Ok(text) => println!("{text:?}"),
            Err(reason) => eprintln!("row {number}: {reason}"),
        }
    }
    for note in reader.notes() {
        eprintln!("{note}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let source = std::env::args_os().nth(1).map_or(Source::Stdin, |path| Source::Path(path.into()));
    match print_texts(&source) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
