//! Prints the distinct texts of some rows, in the order that every fit sees them in.

fn main() {
    let corpus = whyclust_texts::Corpus::from_texts(["Late parcel", "Refund, please!", "Late parcel"]);
    for text in corpus.texts() {
        println!("{} x {:?}: {:?}", text.copies, text.text, text.terms().collect::<Vec<_>>());
    }
}
