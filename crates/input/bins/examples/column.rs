//! Prints the groups of the lines on standard input, and their ratings if they are ratings.

use whyclust_bins::{by_value, ratings};

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let cells: Vec<&str> = input.lines().collect();
    let groups = by_value(&cells);
    for (bin, name) in groups.names.iter().enumerate() {
        println!("{name:?}: {}", groups.of_row.iter().filter(|&&other| other == bin).count());
    }
    match ratings(&cells) {
        Ok(read) => println!("Ratings from {} to {}: {:?}", read.scale.low, read.scale.high, read.values),
        Err(error) => println!("No ratings: {error}"),
    }
    Ok(())
}
