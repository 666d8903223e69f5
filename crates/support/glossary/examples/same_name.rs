//! Finds which of the names given as arguments stand for one topic.

use std::collections::BTreeMap;

fn main() {
    let mut spellings = BTreeMap::<String, Vec<String>>::new();
    for name in std::env::args().skip(1) {
        spellings.entry(whyclust_glossary::name_key(&name)).or_default().push(name);
    }
    for (key, names) in spellings {
        println!("{key}: {names:?}");
    }
}
