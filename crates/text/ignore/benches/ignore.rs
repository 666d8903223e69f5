//! Learning from messages with a signature, and finding it in each.

use whyclust_ignore::Boilerplate;

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn learn_and_find(count: u32) -> usize {
    let letters =
        |number: u32| number.to_string().bytes().map(|digit| (digit + 49) as char).collect::<String>();
    let texts: Vec<String> = (0..count)
        .map(|row| format!("Hello,\nThe {} is broken.\nSent from my phone", letters(row)))
        .collect();
    let learnt = Boilerplate::learn(&texts);
    texts.iter().map(|text| learnt.find(text).len()).sum()
}

fn main() {
    divan::main();
}
