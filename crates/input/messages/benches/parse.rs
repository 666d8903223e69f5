//! Parsing a generated mailbox and a generated chat at two sizes.

use divan::{Bencher, counter::BytesCount};
use whyclust_messages::{Mailbox, parse_chat};

#[divan::bench(args = [1_000, 20_000], sample_count = 10)]
fn mailbox(bencher: Bencher, count: usize) {
    let mail =
        "From a@example.org Mon Mar  4 09:00:00 2024\nFrom: a@example.org\nSubject: Lift\n\nIt is stuck.\n\n";
    let text = mail.repeat(count);
    bencher.counter(BytesCount::of_str(&text)).bench(|| Mailbox::new(text.as_bytes()).count());
}

#[divan::bench(args = [1_000, 20_000], sample_count = 10)]
fn chat(bencher: Bencher, count: usize) {
    let text = "13/03/2024, 09:00 - Desk: The lift is stuck\n".repeat(count);
    bencher.counter(BytesCount::of_str(&text)).bench(|| parse_chat(&text));
}

fn main() {
    divan::main();
}
