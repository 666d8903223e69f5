//! Prints the languages of the lines on standard input, and the words of the first five.

use std::io::Write;

use whyclust_words::{StopList, detect, segment, term};

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let mut output = std::io::stdout();
    let texts: Vec<&str> = input.lines().collect();
    let languages = detect(&texts);
    let names: Vec<&str> = languages.present.iter().map(|language| language.name()).collect();
    writeln!(output, "{names:?}")?;
    let stop = StopList::new(&languages.present);
    for text in texts.iter().take(5) {
        let terms = segment(text).into_iter().map(|word| term(&text[word.bytes]));
        let content: Vec<String> = terms.filter(|term| !stop.contains(term)).collect();
        writeln!(output, "{content:?}")?;
    }
    Ok(())
}
