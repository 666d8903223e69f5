//! A topic that is planted among 3,000 rows.

use anyhow::Result;
use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use whyclust::findings::{Kind, Subject};
use whyclust::{Options, Row, Tally, Tone, TopicId};

use super::{Design, MONTH, MONTHS, of_a_hundred};
use crate::feedback::Feedback;
use crate::table::Table;

const ROWS: usize = 3000;
const USUAL: f64 = 0.1;
const PLANTED: TopicId = TopicId(0);

/// The positions of a row's topics, each with the row's tone on it.
type RowTopics = Vec<(usize, Option<Tone>)>;

/// Where a topic is more common than usual.
struct Plant {
    name: &'static str,
    kind: Kind,
    share: f64,
    /// Takes a row's group, or else its day.
    is_raised: fn(usize) -> bool,
    /// The rows are spread over so many groups or days.
    spread: usize,
}

const PLANTS: [Plant; 3] = [
    Plant {
        name: "A gap: 20% in one of ten groups",
        kind: Kind::Group,
        share: 0.2,
        is_raised: |group| group == 0,
        spread: 10,
    },
    Plant {
        name: "A rise: 16% in the second of two years",
        kind: Kind::Trend,
        share: 0.16,
        is_raised: |day| day >= MONTHS * MONTH / 2,
        spread: MONTHS * MONTH,
    },
    Plant {
        name: "A spike: 40% in one week of six months",
        kind: Kind::Spike,
        share: 0.4,
        is_raised: |day| (100..107).contains(&day),
        spread: 6 * MONTH,
    },
];

impl Plant {
    /// Whether it is reported, where `topics_of` gives a row its topics by whether it has the planted one.
    fn is_found(
        &self,
        topics: usize,
        rng: &mut ChaCha8Rng,
        topics_of: impl Fn(usize, bool, &mut ChaCha8Rng) -> RowTopics,
    ) -> bool {
        let places: Vec<usize> = (0..ROWS).map(|row| row % self.spread).collect();
        let mut rows = Vec::new();
        for (row, &place) in places.iter().enumerate() {
            let has_topic = rng.gen_bool(if (self.is_raised)(place) { self.share } else { USUAL });
            rows.push(topics_of(row, has_topic, rng));
        }
        let design = match self.kind {
            Kind::Group => Design { groups: places, ..Design::default() },
            _ => Design { days: places, ..Design::default() },
        };
        let subjects = vec![Subject { name: "Topic", is_general: false }; topics];
        let findings = design.findings(&Tally::of_topics(topics, rows, Vec::new()), &subjects);
        findings.iter().any(|finding| finding.kind == self.kind && finding.topic == Some(PLANTED))
    }
}

pub fn table(seeds: u64) -> Result<Table> {
    let analysis = Feedback::shared("apps")?.set.fit(&Options::default())?;
    let after_planted = |row: Row| -> RowTopics {
        analysis.tally().topics_of(row).iter().map(|topic| (topic.position.0 + 1, topic.tone)).collect()
    };
    let reviews: Vec<RowTopics> = Row::first(ROWS).map(after_planted).collect();
    let mut table =
        Table::new(["A topic of 10% has", "Among ten topics", "Beside the topics of app reviews"]);
    for plant in &PLANTS {
        let among_ten = |rng: &mut ChaCha8Rng| {
            plant.is_found(10, rng, |_, has_topic, rng| {
                vec![(if has_topic { 0 } else { rng.gen_range(1..10) }, None)]
            })
        };
        let beside_reviews = |rng: &mut ChaCha8Rng| {
            let mut reviews = reviews.clone();
            reviews.shuffle(rng);
            let planted = |has_topic: bool| has_topic.then_some((PLANTED.0, Some(Tone::Neutral)));
            let topics = analysis.topics().len() + 1;
            plant.is_found(topics, rng, |row, has_topic, _| {
                reviews[row].iter().copied().chain(planted(has_topic)).collect()
            })
        };
        table.row(plant.name, [of_a_hundred(seeds, among_ten), of_a_hundred(seeds, beside_reviews)]);
    }
    Ok(table)
}
