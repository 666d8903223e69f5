//! Describes and names two topics from their texts' keywords alone.

use whyclust_describe::{Describer, Member, Naming, Subject, plain_name};
use whyclust_texts::Corpus;
use whyclust_words::{Language, StopList};

fn main() {
    let corpus = Corpus::from_texts([
        "My gift card expired",
        "The gift card is empty",
        "A late parcel",
        "Parcel lost",
    ]);
    let (texts, stop) =
        ((0..4).filter_map(|row| corpus.text_of(row)).collect(), StopList::new(&[Language::ENGLISH]));
    let describer = Describer::new(&corpus, texts, &stop, &[Language::ENGLISH], &Naming::default());
    let topics = [0, 1].map(|id| {
        let members = [2 * id, 2 * id + 1].map(|place| Member { place, ..Member::default() }).into();
        describer.describe(&corpus, &Subject { id, members, nearest: None }, 2)
    });
    topics.iter().for_each(|topic| println!("{}: rows {:?}", plain_name(topic, |_| true), topic.examples));
}
