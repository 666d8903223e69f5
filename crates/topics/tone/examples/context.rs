//! How the rest of a review moves the tone of each clause.

use whyclust_tone::{Class, context, tone};

fn main() {
    let clauses = [
        ("The crew were kind", 4.0, false),
        ("but we left at midnight", -0.6, true),
        ("never again", -3.0, false),
    ];
    let around = context(&clauses.map(|clause| clause.1), &clauses.map(|clause| clause.2));
    for ((text, score, _), around) in clauses.into_iter().zip(around) {
        println!("{:+.2} {:8} {text}", tone(score + around), Class::of(tone(score + around)).name());
    }
}
