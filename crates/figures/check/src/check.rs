//! The check of a whole frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use whyclust_sample::{Population, Progress, Sample};
use whyclust_tally::{Row, Tally, TopicId};

use crate::calibration::{Judged, calibrate};
use crate::checked::{Checked, Weakness};
use crate::estimate::{Case, Guess, estimate};

/// No share is checked on fewer respondents than this, unless they are all.
pub(crate) const LEAST_ROWS: usize = 30;

/// For each topic, the guess on each text.
pub type Guesses = BTreeMap<TopicId, Vec<Guess>>;

/// A line of a table of shares.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    /// Those who mention a topic.
    Topic(TopicId),
    /// Those who mention any topic of a theme.
    Theme(String),
    /// Those who mention none.
    NotCoded,
}

/// The lines that can be checked, each with its topics.
pub type Lines = Vec<(Line, Vec<TopicId>)>;

/// How a run's sample stands, and what it shows. As JSON it is the entry `check` of `metrics.json`.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Check {
    /// The respondents who have been drawn.
    pub drawn: usize,
    /// Those that the shares rest on; 0 while they are too few.
    pub rows: usize,
    /// The respondents that the shares speak for: all, or those from before a wave.
    pub speaks_for: usize,
    /// The later ones, that they do not speak for.
    pub later: usize,
    /// The topics that are newer than the sample, or that the coder did not use.
    pub unchecked: Vec<TopicId>,
    /// How far the sample has been coded.
    #[serde(skip)]
    pub progress: Progress,
    /// The guesses that it was worked out from. They hold until a rule or a correction changes.
    #[serde(skip)]
    pub guesses: Arc<Guesses>,
    #[serde(skip)]
    shares: BTreeMap<Line, Checked>,
}

/// The part of a population that a sample speaks for.
struct Covered<'a> {
    sample: &'a Sample,
    tally: &'a Tally,
    population: Population<'a>,
    strata: usize,
    /// So many of the first members are in those strata.
    members: usize,
}

impl<'a> Covered<'a> {
    fn new(sample: &'a Sample, tally: &'a Tally) -> Self {
        let population = Population::new(sample, tally);
        let strata = population.strata_covered_by(&sample.counted(&population, &[], tally));
        Self { sample, tally, members: population.of_stratum(strata).start, population, strata }
    }

    /// For each member whose answers count for some topics, whether they have any of those. `None` if too few count.
    fn answers(&self, topics: &[TopicId]) -> Option<Vec<Option<bool>>> {
        let places = self.sample.counted(&self.population, topics, self.tally);
        let is_enough = places.range(..self.members).count() >= LEAST_ROWS.min(self.members).max(1)
            && self.population.strata_covered_by(&places) >= self.strata;
        let has_any = |place: usize| self.sample.has_any(&self.population.members[place], topics);
        is_enough
            .then(|| (0..self.members).map(|place| places.contains(&place).then(|| has_any(place))).collect())
    }

    /// Each topic's calibrated guess on each member.
    fn guesses(&self, by_text: &Guesses) -> Guesses {
        let members = &self.population.members[..self.members];
        let mut topics = Vec::new();
        let mut judged = Vec::new();
        for (&topic, by_text) in by_text {
            let Some(answers) = self.answers(&[topic]) else { continue };
            let of_row = |&row: &Row| self.tally.rows().get(row).text.map(|text| by_text[text.0]);
            let guesses = members.iter().map(|member| Guess::on_any(member.rows.iter().filter_map(of_row)));
            topics.push(topic);
            judged.push(Judged { guesses: guesses.collect(), answers });
        }
        if !judged.is_empty() {
            calibrate(&mut judged, &members.iter().map(|member| member.words).collect::<Vec<_>>());
        }
        topics.into_iter().zip(judged).map(|(topic, judged)| (topic, judged.guesses)).collect()
    }

    fn share(&self, line: &Line, topics: &[TopicId], by_member: &Guesses) -> Option<Checked> {
        let by_topic: Vec<&Vec<Guess>> =
            topics.iter().map(|topic| by_member.get(topic)).collect::<Option<_>>()?;
        let is_opposite = *line == Line::NotCoded;
        let mut cases = Vec::with_capacity(self.members);
        for (place, answer) in self.answers(topics)?.into_iter().enumerate() {
            let member = &self.population.members[place];
            let guess = Guess::on_any(by_topic.iter().map(|guesses| guesses[place]));
            cases.push(Case {
                weight: member.weight,
                stratum: member.stratum,
                guess: if is_opposite { guess.opposite() } else { guess },
                has_code: answer.map(|has_any| has_any != is_opposite),
            });
        }
        Some(estimate(&cases))
    }
}

impl Check {
    /// Those of some topics on which enough answers count.
    pub fn topics_with_answers(sample: &Sample, tally: &Tally, topics: &[TopicId]) -> Vec<TopicId> {
        let covered = Covered::new(sample, tally);
        topics.iter().copied().filter(|&topic| covered.answers(&[topic]).is_some()).collect()
    }

    /// Checks each line whose topics all have guesses, and enough answers.
    pub fn new(sample: &Sample, tally: &Tally, lines: Lines, guesses: Arc<Guesses>) -> Self {
        let covered = Covered::new(sample, tally);
        let by_member = covered.guesses(&guesses);
        let mut shares = BTreeMap::new();
        for (line, topics) in lines {
            shares.extend(covered.share(&line, &topics, &by_member).map(|checked| (line, checked)));
        }
        let progress = sample.progress(tally);
        let mut unchecked = tally.topic_ids().to_vec();
        unchecked.retain(|&topic| !shares.contains_key(&Line::Topic(topic)));
        Self {
            drawn: progress.drawn,
            rows: shares.values().map(|checked| checked.rows).max().unwrap_or(0),
            speaks_for: covered.members,
            later: covered.population.members.len() - covered.members,
            unchecked,
            progress,
            guesses,
            shares,
        }
    }

    /// Whether any share is checked.
    pub fn has_shares(&self) -> bool {
        self.rows > 0
    }

    /// A line's share, if it is checked.
    pub fn of(&self, line: &Line) -> Option<Checked> {
        self.shares.get(line).copied()
    }

    /// The same for a topic.
    pub fn of_topic(&self, topic: TopicId) -> Option<Checked> {
        self.of(&Line::Topic(topic))
    }

    /// The checked topics.
    pub fn topics(&self) -> impl Iterator<Item = (TopicId, &Checked)> {
        self.shares.iter().filter_map(|(line, checked)| match line {
            Line::Topic(topic) => Some((*topic, checked)),
            Line::Theme(_) | Line::NotCoded => None,
        })
    }

    /// The topics that have a weakness.
    pub fn weak(&self, weakness: Weakness) -> impl Iterator<Item = TopicId> {
        self.topics().filter(move |(_, checked)| checked.weak == Some(weakness)).map(|(topic, _)| topic)
    }

    /// Half the length of the longest interval of a topic.
    pub fn margin(&self) -> f64 {
        self.topics().map(|(_, checked)| checked.margin()).fold(0.0, f64::max)
    }

    /// How many of the later respondents to draw: as large a part as the sample is of the earlier ones, up to its own size.
    pub fn rows_to_top_up(&self) -> usize {
        let in_proportion = (self.later * self.rows).div_ceil(self.speaks_for.max(1));
        in_proportion.min(self.rows).max(LEAST_ROWS).min(self.later)
    }

    /// About how many more respondents would bring every checked topic's margin down to this, from 0 to 1, and let the
    /// check speak for all. `None` while no share is checked.
    pub fn rows_for(&self, margin: f64) -> Option<usize> {
        let population = (self.speaks_for + self.later) as f64;
        // A margin's square goes with 1/sample - 1/population.
        let more_for = |(_, checked): (TopicId, &Checked)| {
            let rows = checked.rows as f64;
            let present = rows.recip() - (self.speaks_for as f64).recip();
            let wanted = present * (margin / checked.margin().max(f64::EPSILON)).powi(2);
            let needed = (wanted + population.recip()).recip();
            // The rows so far are all from before the wave, so they count only as far as those rows' part of the need.
            let of_earlier = needed * self.speaks_for as f64 / population;
            (needed - rows.min(of_earlier)).round() as usize
        };
        self.topics().map(more_for).max()
    }
}
