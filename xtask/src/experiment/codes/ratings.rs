//! How well topics explain ratings.

use anyhow::{Context as _, Result, bail};
use whyclust::findings::ratings;
use whyclust::tally::{RowFacts, Rows, TextMentions};
use whyclust::{Analysis, Options, Row, Tally, TextId, Tone, Topic, TopicId};

use crate::feedback::{Feedback, Review};
use crate::statistics::{mean, share};
use crate::table::{Table, percent};

/// A row's number times this, which is 2⁶⁴ over the golden ratio, stands in for the hash of its text.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// The positions of a row's topics, each with the row's tone on it.
type RowTopics = Vec<(usize, Option<Tone>)>;

fn topics_by_row(analysis: &Analysis) -> Vec<RowTopics> {
    let mut rows = Vec::new();
    for row in Row::first(analysis.corpus().rows()) {
        let topics = analysis.tally().topics_of(row);
        rows.push(topics.iter().map(|topic| (topic.position.0, topic.tone)).collect());
    }
    rows
}

pub fn print(options: &Options) -> Result<()> {
    let reviews = Feedback::read("files", "ryanair_reviews")?;
    let analysis = reviews.set.fit(options)?;
    let regression = ratings(&rated_tally(&analysis, &reviews.rows));
    let r2 = regression.and_then(|regression| regression.r2).context("there are no ratings")?;
    println!("Airline reviews: cross-validated R² {r2:.3}\n");

    let mut table = Table::new([
        "Reviewers' own rating of",
        "Topic",
        "Mean with praise",
        "With no mention",
        "With a complaint",
        "Praise; complaints, %",
        "Their ratings of 4 or 5; 1 or 2, %",
    ]);
    for (aspect, word) in [("SeatComfort", "seat"), ("CabinStaffService", "crew"), ("Food&Beverages", "food")]
    {
        let topic = topic_about(&analysis, word)?;
        let mut cells = vec![topic.name.clone()];
        for tone in [Some(Tone::Positive), None, Some(Tone::Negative)] {
            let mut subratings = Vec::new();
            for (row, review) in reviews.rows.iter().enumerate() {
                if tone_on(analysis.tally(), Row(row), topic.id) == tone {
                    subratings.extend(review.subratings.get(aspect));
                }
            }
            cells.push(format!("{:.2}", mean(subratings)));
        }
        let mut of_mentions = Vec::new();
        for (row, review) in reviews.rows.iter().enumerate() {
            of_mentions.extend(
                tone_on(analysis.tally(), Row(row), topic.id).zip(review.subratings.get(aspect).copied()),
            );
        }
        let with_tone = |wanted: Tone| percent(share(of_mentions.iter().map(|&(tone, _)| tone == wanted)));
        let rated = |is_wanted: fn(f64) -> bool| {
            percent(share(of_mentions.iter().map(|&(_, rating)| is_wanted(rating))))
        };
        cells.push(format!("{}; {}", with_tone(Tone::Positive), with_tone(Tone::Negative)));
        cells.push(format!("{}; {}", rated(|rating| rating > 3.0), rated(|rating| rating < 3.0)));
        table.row(aspect, cells);
    }
    println!("{table}");
    Ok(())
}

/// The topics of an analysis with the reviews' ratings. Each row counts as a text of its own.
fn rated_tally(analysis: &Analysis, reviews: &[Review]) -> Tally {
    let mut facts = Vec::new();
    let mut texts = Vec::new();
    for (row, topics) in topics_by_row(analysis).iter().enumerate() {
        facts.push(RowFacts { rating: reviews[row].rating, ..RowFacts::new(Row(row), Some(TextId(row))) });
        texts.push(TextMentions::of_topics((row as u64).wrapping_mul(HASH_FACTOR), topics));
    }
    let rows = Rows::new(facts, Vec::new(), None);
    let topic_ids = TopicId::first(analysis.topics().len()).collect();
    Tally::new(rows.into(), topic_ids, analysis.tally().has_tone(), texts)
}

/// The first topic with a word among its top three that starts like this.
fn topic_about<'a>(analysis: &'a Analysis, word: &str) -> Result<&'a Topic> {
    for topic in analysis.topics() {
        if topic.words.iter().take(3).any(|scored| scored.word.starts_with(word)) {
            return Ok(topic);
        }
    }
    bail!("no topic is about {word}")
}

/// A row's tone on a topic, if it mentions that.
fn tone_on(tally: &Tally, row: Row, topic: TopicId) -> Option<Tone> {
    let position = tally.position(topic)?;
    tally.topics_of(row).iter().find(|mentioned| mentioned.position == position)?.tone
}
