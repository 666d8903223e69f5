//! Prints the year and the title of each record on standard input.

use whyclust_records::{Format, parse};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let format = Format::of(&text).ok_or("the input is in no known format")?;
    for record in parse(&text, format)? {
        println!("{:4} {:?}", record.year, record.title);
    }
    Ok(())
}
