//! Prints the turns of the transcript on standard input.

fn main() -> std::io::Result<()> {
    let transcript = std::io::read_to_string(std::io::stdin())?;
    for turn in whyclust_captions::parse(&transcript) {
        println!("{:.1} {:?} {:?}", turn.start, turn.speaker, turn.text);
    }
    Ok(())
}
