//! How the rest of a review moves the tone of each clause.

use whyclust_glossary::Tone;
use whyclust_tone::{context, tone};

fn main() {
    let clauses = ["The crew were kind", "but we left at midnight", "never again"];
    let scores = [4.0, -0.6, -3.0];
    let contrasts = [false, true, false];
    let from_context = context(&scores, &contrasts);
    for (position, clause) in clauses.iter().enumerate() {
        let value = tone(scores[position] + from_context[position]);
        println!("{value:+.2} {:8} {clause}", Tone::of(value));
    }
}
