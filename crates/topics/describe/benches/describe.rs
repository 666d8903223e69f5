//! Counting 20,000 short texts, and describing a topic of 1,000.

use whyclust_describe::{Describer, Member, Naming, Subject};
use whyclust_texts::{ClauseId, Clauses, Corpus};
use whyclust_words::{Language, StopList};

fn clauses() -> Clauses {
    let texts =
        (0..20_000).map(|row| format!("The w{} of my w{} came w{} late", row % 97, row % 1009, row % 13));
    Clauses::whole(Corpus::from_texts(texts).into())
}

fn describer(clauses: &Clauses) -> Describer {
    let stop = StopList::new(&[Language::ENGLISH]);
    let clause_ids = ClauseId::first(clauses.count()).collect();
    Describer::new(clauses, clause_ids, &stop, &[Language::ENGLISH], &Naming::default())
}

#[divan::bench(sample_count = 5)]
fn count(bencher: divan::Bencher) {
    bencher.with_inputs(clauses).bench_refs(|clauses| describer(clauses));
}

#[divan::bench]
fn one_topic(bencher: divan::Bencher) {
    let clauses = clauses();
    let describer = describer(&clauses);
    let members = (0..1000).map(|point| Member { point, weights: &[1.0; 8], ..Member::default() });
    let subject = Subject { members: members.collect(), ..Subject::default() };
    bencher.bench(|| describer.describe(&clauses, &subject, 20));
}

fn main() {
    divan::main();
}
