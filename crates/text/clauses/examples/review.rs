//! Prints the clauses of a review.

use whyclust_clauses::{cut, plain_words};

fn main() {
    let text = "The crew were kind, but we left two hours late and the bag fee is absurd";
    let words = plain_words(text);
    for clause in cut(text, &words) {
        let start = words[clause.words.start].bytes.start;
        let end = words[clause.words.end - 1].bytes.end;
        println!("{}", &text[start..end]);
    }
}
