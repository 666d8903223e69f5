//! Describes and names two topics from their texts' keywords alone.

use whyclust_describe::{Describer, Member, Naming, Subject, plain_name};
use whyclust_texts::{Clauses, Corpus, Row};
use whyclust_words::{Language, StopList};

fn main() {
    let texts = ["My gift card expired", "The gift card is empty", "A late parcel", "Parcel lost"];
    let clauses = Clauses::whole(Corpus::from_texts(texts).into());
    let by_row = Row::first(texts.len()).filter_map(|row| clauses.corpus().text_of(row));
    let clause_ids = by_row.map(|text| clauses.of(text)[0].id()).collect();
    let stop = StopList::new(&[Language::ENGLISH]);
    let describer = Describer::new(&clauses, clause_ids, &stop, &[Language::ENGLISH], &Naming::default());
    for points in [[0, 1], [2, 3]] {
        let members = points.map(|point| Member { point, ..Member::default() }).into();
        let topic = describer.describe(&clauses, &Subject { members, ..Subject::default() }, 2);
        println!("{}: {:?}", plain_name(&topic, |_| true), topic.examples);
    }
}
