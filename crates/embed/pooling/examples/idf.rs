//! Prints the idf weight that three short texts give to each word of the first.

use whyclust_pooling::{Reweighting, WordVectors};

fn main() {
    let texts = ["the refund is late", "the parcel is late", "the app crashed"];
    let texts = texts.map(|text| text.split(' ').collect::<Vec<_>>());
    let mut parts = ndarray::Array2::ones((5, 1));
    let mut reweighting = Reweighting::new(true, WordVectors::Contextual);
    for terms in &texts {
        reweighting.learn(terms, parts.view());
    }
    reweighting.apply(&texts[0], &mut parts, &mut [1.0; 5]);
    for (term, weight) in texts[0].iter().zip(parts) {
        println!("{weight:.2} {term}");
    }
}
