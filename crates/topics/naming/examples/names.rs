//! The phrases that could name three texts.

use whyclust_naming::{Text, candidates};

fn main() {
    let texts = ["the battery life is short", "my battery life was fine", "the battery is dead"];
    let texts = texts.map(|text| Text::plain(text, &["the", "is", "my", "was"]));
    candidates(&texts, |_| 1.0, 3).iter().for_each(|found| println!("{:+.2} {}", found.form, found.name));
}
