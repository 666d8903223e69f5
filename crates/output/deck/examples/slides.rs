//! Fits the demo's support messages in memory, and writes their slides to the path that is given.

use whyclust::{Corpus, Text, Whyclust};
use whyclust_corpus::Source;
use whyclust_export::{Record, Results, Revision};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a .pptx file")?;
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/support.csv");
    let table = whyclust_corpus::read(&Source::Path(demo.into()), &Default::default())?;
    let corpus = Corpus::new(table.rows.iter().map(|row| row.text.as_deref().ok().map(Text::new)))?;
    let analysis = Whyclust::builder().fit_corpus(corpus)?.analysis;
    let results = Results { analysis, table, record: Record::default(), revision: Revision::default() };
    whyclust_deck::DeckFile::new(path.as_ref())?.write(&results, true, &Default::default())?;
    Ok(())
}
