//! Explains a decision word by word, with made-up two-dimensional word vectors.

use ndarray::array;
use whyclust_explain::{Discriminant, Error, Parts, Rule, Vectors};

fn main() -> Result<(), Error> {
    let vectors = Vectors::dense(array![[1.0, 0.0], [0.8, 0.6], [0.0, 1.0], [-0.6, 0.8]]);
    let rule = Rule::fit(&vectors, &[0, 0, 1, 1], &Discriminant::default())?;
    let parts =
        Parts::dense(array![[0.9, 0.0], [0.1, 0.2], [0.0, 0.4], [0.1, 0.1]], vec![1.0, 1.0, 1.0, 2.0]);
    let x = parts.vector();
    if let Some(contest) = rule.contest(&x, None, None) {
        println!("topic {} beats topic {} by {:.2}", contest.topic, contest.rival, contest.margin);
        let scores = parts.attribute(&x, &contest.direction);
        for (word, score) in ["refund", "my", "parcel", "(rest)"].iter().zip(scores) {
            println!("{score:+6.2} {word}");
        }
    }
    Ok(())
}
