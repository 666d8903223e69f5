//! Shows what storing does to word vectors: each moves a little, and their sum does not.

use ndarray::{Axis, array};
use whyclust_word_store::{Packed, Record};

fn main() {
    let parts = array![[0.31, -0.77, 0.05], [1.2, 0.4, -0.33], [0.1, 0.1, 0.1]];
    let record = Record { parts, tokens: vec![1.0, 2.0, 2.0], unknown_share: 0.0, residual: None };
    for parts in [&record.parts, &Packed::new(&record).unpack().parts] {
        println!("{parts:.4}\nsum {:.4}\n", parts.sum_axis(Axis(0)));
    }
}
