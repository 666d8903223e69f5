//! Prints the columns and the first rows of each file or folder that is named, with the notes on it.

use whyclust_corpus::{Options, Preview, Source, preview};

fn main() {
    for path in std::env::args_os().skip(1) {
        let source = Source::Path(path.into());
        println!("{source}");
        match preview(&source, &Options::default(), 3) {
            Ok(Preview { table, problem, .. }) => {
                println!("  {:?}", table.columns);
                for row in &table.rows {
                    println!("  {:?}", row.cells);
                }
                for note in &table.notes {
                    println!("  {note}");
                }
                if let Some(problem) = problem {
                    println!("  {problem}");
                }
            }
            Err(error) => println!("  {error}"),
        }
    }
}
