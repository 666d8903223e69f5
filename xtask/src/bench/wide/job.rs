//! The files of the job: product reviews that no constant was tuned to, with a rating, a date, a group and a code.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use whyclust_corpus::{Options, Source};

use crate::bench::inputs::varied;

/// The frame that is applied, and the word by which a review counts as having each code.
const CODES: [(&str, &str); 3] = [("Sound", "sound"), ("Set-up", "set"), ("Music", "music")];
const GROUPS: [&str; 4] = ["North", "East", "South", "West"];
/// The wave, and the texts to predict, are one in so many.
const WAVE_SHARE: usize = 10;

/// The distinct reviews, and the rating of each.
fn originals() -> Result<(Vec<String>, Vec<String>)> {
    let source = Source::Path(crate::sets::data("files").join("amazon_alexa.tsv"));
    let table = whyclust_corpus::read(&source, &Options::default())?;
    let rating = table.column("rating")?;
    let mut by_hash = BTreeMap::new();
    for row in table.rows {
        let Ok(text) = row.text else { continue };
        by_hash.insert(*blake3::hash(text.as_bytes()).as_bytes(), (text, row.cells[rating].clone()));
    }
    Ok(by_hash.into_values().unzip())
}

fn code_of(text: &str) -> &'static str {
    CODES.iter().find(|(_, word)| text.contains(word)).map_or("none", |(code, _)| code)
}

/// Empties a folder, and writes `rows.csv` with so many reviews, `wave.csv` with later ones, and `frame.csv`.
pub fn write(folder: &Path, size: usize) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    std::fs::create_dir_all(folder)?;
    let (texts, ratings) = originals()?;
    let texts = varied(&texts, size + size / WAVE_SHARE);
    for (name, rows, year) in [("rows.csv", 0..size, 2024), ("wave.csv", size..texts.len(), 2025)] {
        let mut file = csv::Writer::from_path(folder.join(name))?;
        file.write_record(["text", "rating", "date", "region", "code"])?;
        for row in rows {
            let date = format!("{year}-{:02}-{:02}", 1 + row % 11, 1 + row % 27);
            let text = &texts[row];
            file.write_record([
                text,
                &ratings[row % ratings.len()],
                &date,
                GROUPS[row % GROUPS.len()],
                code_of(text),
            ])?;
        }
        file.flush()?;
    }
    let lines: String = CODES.iter().map(|(code, word)| format!("{code},{word}\n")).collect();
    crate::write(&folder.join("frame.csv"), format!("name,words\n{lines}"))
}

/// Writes `codes.csv`, which answers the rows that `sample.csv` asks for.
pub fn code_sample(folder: &Path) -> Result<()> {
    let mut answers = String::from("row,topic\n");
    for line in csv::Reader::from_path(folder.join("sample.csv"))?.deserialize() {
        let cells: BTreeMap<String, String> = line?;
        answers += &format!("{},{}\n", cells["row"], code_of(&cells["text"]));
    }
    crate::write(&folder.join("codes.csv"), answers)
}
