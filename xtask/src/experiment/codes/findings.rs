//! How well topics explain ratings, and how often a difference between groups or periods is reported.

use anyhow::{Context as _, Result, bail};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust::findings::{differences, ratings};
use whyclust::tally::{Column, Role, RowFacts, Rows, TextMentions};
use whyclust::{Analysis, Options, Row, Tally, TextId, Tone, Topic, TopicId, TopicPosition};

use crate::feedback::{Feedback, Review};
use crate::statistics::mean;
use crate::table::Table;

const SEEDS: u64 = 100;
/// A topic is planted in the first of so many groups.
const GROUPS: usize = 10;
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

pub fn print_ratings(options: &Options) -> Result<()> {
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

pub fn print_discoveries(options: &Options) -> Result<()> {
    let analysis = Feedback::shared("apps")?.set.fit(options)?;
    let reviews = Reviews { rows: topics_by_row(&analysis), topics: analysis.topics().len() };
    let mut table = Table::new(["3,000 app reviews", "Seeds"]);
    let mut count_seeds = |name: &str, has_finding: &dyn Fn(&mut ChaCha8Rng) -> bool| {
        let seeds = (0..SEEDS).filter(|&seed| has_finding(&mut ChaCha8Rng::seed_from_u64(seed)));
        table.row(name, [seeds.count().to_string()]);
    };
    count_seeds("50 random groups: any", &|rng| reviews.random_bins_differ(Role::Group, 50, rng));
    count_seeds("24 shuffled months: any", &|rng| reviews.random_bins_differ(Role::Date, 24, rng));
    count_seeds("Ten groups, and a topic of 10% that has 20% in one: that one", &|rng| {
        reviews.planted_topic_is_reported(rng)
    });
    count_seeds("The same among ten topics of one text each", &|rng| {
        planted_among_ten_is_reported(reviews.rows.len(), rng)
    });
    println!("Seeds of {SEEDS} with a finding\n\n{table}");
    Ok(())
}

/// Real rows, to which random groups and topics are added.
struct Reviews {
    rows: Vec<RowTopics>,
    topics: usize,
}

impl Reviews {
    /// Whether any difference is reported between bins that the rows are dealt into at random. Each is a false one.
    fn random_bins_differ(&self, role: Role, bins: usize, rng: &mut ChaCha8Rng) -> bool {
        let bin_of_row = self.rows.iter().map(|_| rng.gen_range(0..bins)).collect();
        let tally = Tally::of_topics(self.topics, self.rows.clone(), vec![column(role, bins, bin_of_row)]);
        !differences(&tally).is_empty()
    }

    /// Shuffles the rows into groups, and plants one more topic beside the real ones.
    fn planted_topic_is_reported(&self, rng: &mut ChaCha8Rng) -> bool {
        let planted = self.topics;
        let mut rows = self.rows.clone();
        rows.shuffle(rng);
        for (row, topics) in rows.iter_mut().enumerate() {
            if rng.gen_bool(chance_of_planted_topic(row)) {
                topics.push((planted, Some(Tone::Neutral)));
            }
        }
        first_group_is_reported(rows, self.topics + 1, planted)
    }
}

/// Each row has one of ten topics, of which the first is the planted one.
fn planted_among_ten_is_reported(row_count: usize, rng: &mut ChaCha8Rng) -> bool {
    let mut rows = Vec::new();
    for row in 0..row_count {
        let topic = if rng.gen_bool(chance_of_planted_topic(row)) { 0 } else { rng.gen_range(1..10) };
        rows.push(vec![(topic, None)]);
    }
    first_group_is_reported(rows, 10, 0)
}

fn group_of(row: usize) -> usize {
    row % GROUPS
}

fn chance_of_planted_topic(row: usize) -> f64 {
    if group_of(row) == 0 { 0.2 } else { 0.1 }
}

/// Whether the first group is reported to differ from the others on the planted topic.
fn first_group_is_reported(rows: Vec<RowTopics>, topics: usize, planted: usize) -> bool {
    let groups = column(Role::Group, GROUPS, (0..rows.len()).map(group_of).collect());
    let reported = differences(&Tally::of_topics(topics, rows, vec![groups]));
    reported.iter().any(|difference| difference.topic == TopicPosition(planted) && difference.bins.start == 0)
}

fn column(role: Role, bins: usize, bin_of_row: Vec<usize>) -> Column {
    Column::new("", role, vec![String::new(); bins], bin_of_row)
}
