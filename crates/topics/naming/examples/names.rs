//! The phrases that could name three texts.

use whyclust_naming::{Text, candidates};

fn main() {
    let texts = ["the battery life is short", "my battery life was fine", "the battery is dead"];
    let texts = texts.map(|text| Text::plain(text, &["the", "is", "my", "was"]));
    for candidate in candidates(&texts, |_| 1.0, 3) {
        println!("{:+.2} {}", candidate.form, candidate.name);
    }
}
