//! Forty codes against twenty sites, on 100,000 rows.

use whyclust_check::Line;
use whyclust_crosstab::{Crosstab, Stub};
use whyclust_tally::{Column, Role, Tally};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10)]
fn tabulate(bencher: divan::Bencher) {
    let names = (0..20).map(|site| format!("site {site}")).collect();
    let site = Column::new("site", Role::Group, names, (0..100_000).map(|row| row / 5_000).collect());
    let tally = Tally::of_topics(40, (0..100_000).map(|row| vec![(row % 40, None)]), vec![site]);
    let stub = |&id| Stub { line: Line::Topic(id), name: format!("code {id}"), topics: vec![id] };
    let stubs: Vec<Stub> = tally.topic_ids().iter().map(stub).collect();
    bencher.bench_local(|| Crosstab::new(&tally, &stubs, &|_| false, None));
}
