//! Counting 20,000 short texts, and describing a topic of 1,000.

use whyclust_describe::{Describer, Member, Naming, Subject};
use whyclust_texts::Corpus;
use whyclust_words::{Language, StopList};

fn corpus() -> Corpus {
    Corpus::from_texts(
        (0..20_000).map(|row| format!("The w{} of my w{} came w{} late", row % 97, row % 1009, row % 13)),
    )
}

fn describer(corpus: &Corpus) -> Describer {
    let stop = StopList::new(&[Language::ENGLISH]);
    Describer::new(corpus, (0..corpus.distinct()).collect(), &stop, &[Language::ENGLISH], &Naming::default())
}

#[divan::bench(sample_count = 5)]
fn count(bencher: divan::Bencher) {
    bencher.with_inputs(corpus).bench_refs(|corpus| describer(corpus));
}

#[divan::bench]
fn one_topic(bencher: divan::Bencher) {
    let (corpus, members) =
        (corpus(), (0..1000).map(|place| Member { place, weights: &[1.0; 8], ..Member::default() }));
    let (describer, subject) =
        (describer(&corpus), Subject { members: members.collect(), ..Subject::default() });
    bencher.bench(|| describer.describe(&corpus, &subject, 20));
}

fn main() {
    divan::main();
}
