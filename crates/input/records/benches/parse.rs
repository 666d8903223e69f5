//! Parsing generated RIS and BibTeX at two sizes.

use divan::{Bencher, counter::BytesCount};
use whyclust_records::{Format, parse};

fn run(bencher: Bencher, text: &str, format: Format) {
    bencher.counter(BytesCount::of_str(text)).bench(|| parse(text, format).unwrap());
}

#[divan::bench(args = [1_000, 20_000], sample_count = 10)]
fn ris(bencher: Bencher, count: usize) {
    let record =
        "TY  - JOUR\nTI  - Parking at work\nAB  - We asked staff about parking.\nPY  - 2021\nER  - \n\n";
    run(bencher, &record.repeat(count), Format::Ris);
}

#[divan::bench(args = [1_000, 20_000], sample_count = 10)]
fn bibtex(bencher: Bencher, count: usize) {
    let entry = "@article{a,\n title = {Caf\\'e at work},\n abstract = {We asked staff.},\n year = 2021\n}\n";
    run(bencher, &entry.repeat(count), Format::BibTex);
}

fn main() {
    divan::main();
}
