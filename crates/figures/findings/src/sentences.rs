//! Findings in plain sentences.

use std::ops::Range;

use crate::differences::{Difference, Share};
use crate::ratings::Ratings;
use crate::study::{Study, Tone};

const LARGEST: usize = 3;
const COSTLIEST: usize = 3;
/// The most findings about one column.
const OF_COLUMN: usize = 8;
/// A cost rests on at least so many different complaints.
const LEAST_COMPLAINTS: usize = 5;

/// What a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// One of the largest subjects.
    Size,
    /// One of the costliest complaints.
    Rating,
    /// A rise or a fall.
    Trend,
    /// A group that differs.
    Group,
}

/// A topic, as a sentence speaks of it.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Whether it names no subject, which keeps it out of the findings.
    pub is_general: bool,
}

/// One thing that stands out.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// What it is about.
    pub kind: Kind,
    /// The topic.
    pub topic: usize,
    /// The sentence.
    pub text: String,
    /// The rows that it counts, of its base.
    pub rows: Share,
    /// The tone that those rows have on the topic, if they all have one.
    pub tone: Option<Tone>,
    /// The column and the bins that they are in.
    pub among: Option<(usize, Range<usize>)>,
    /// The p-value of a difference.
    pub chance: Option<f64>,
}

fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let percent = 100.0 * self.share();
        write!(
            f,
            "{percent:.*}% ({} of {})",
            usize::from(percent > 0.0 && percent < 3.0),
            grouped(self.count),
            grouped(self.base)
        )
    }
}

impl Study<'_> {
    /// The findings, the most important first: the best of each kind, then the second best, and so on.
    pub fn findings(
        &self,
        subjects: &[Subject],
        ratings: Option<&Ratings>,
        differences: &[Difference],
    ) -> Vec<Finding> {
        let mut lists = vec![
            self.largest(subjects),
            ratings.map(|ratings| self.costliest(subjects, ratings)).unwrap_or_default(),
        ];
        for column in 0..self.columns.len() {
            let mut own: Vec<&Difference> = differences
                .iter()
                .filter(|found| found.column == column && !subjects[found.topic].is_general)
                .collect();
            // One group's excess is the others' lack, and the excess is the news.
            own.sort_by_key(|found| !self.columns[column].is_time && !found.is_higher());
            let mut told = Vec::new();
            own.retain(|found| {
                let is_new = !told.contains(&found.topic)
                    || (found.is_higher() && !found.of_complaints && !self.columns[column].is_time);
                told.push(found.topic);
                is_new
            });
            lists.push(
                own.into_iter()
                    .take(OF_COLUMN)
                    .map(|found| self.difference(found, subjects[found.topic].name))
                    .collect(),
            );
        }
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
        (0..longest).flat_map(|rank| lists.iter().filter_map(move |list| list.get(rank).cloned())).collect()
    }

    fn rows_with(&self, topic: usize, tone: Option<Tone>) -> impl Iterator<Item = u64> {
        self.rows
            .iter()
            .filter(move |row| {
                row.marks.iter().any(|mark| mark.topic == topic && (tone.is_none() || mark.tone == tone))
            })
            .map(|row| row.text)
    }

    fn largest(&self, subjects: &[Subject]) -> Vec<Finding> {
        let mut sizes = vec![0; self.topics];
        self.rows.iter().flat_map(|row| row.marks).for_each(|mark| sizes[mark.topic] += 1);
        let mut topics: Vec<usize> =
            (0..self.topics).filter(|&topic| !subjects[topic].is_general && sizes[topic] > 0).collect();
        topics.sort_by_key(|&topic| std::cmp::Reverse(sizes[topic]));
        let finding = |(topic, rank): (usize, &str)| {
            let rows = Share { count: sizes[topic], base: self.rows.len() };
            let mut text = format!(
                "“{}” is the {rank} subject, mentioned by {rows} of the texts.",
                subjects[topic].name
            );
            let [praise, blame] = [Tone::Positive, Tone::Negative]
                .map(|tone| 100.0 * self.rows_with(topic, Some(tone)).count() as f64 / rows.count as f64);
            if praise + blame > 0.0 {
                text += &format!(" Of those, {blame:.0}% complain and {praise:.0}% praise.");
            }
            Finding { kind: Kind::Size, topic, text, rows, tone: None, among: None, chance: None }
        };
        let ranks: [&str; LARGEST] = ["largest", "second largest", "third largest"];
        topics.into_iter().zip(ranks).map(finding).collect()
    }

    fn costliest(&self, subjects: &[Subject], ratings: &Ratings) -> Vec<Finding> {
        let is_sure = |&topic: &usize| {
            let texts: std::collections::HashSet<u64> = self.rows_with(topic, Some(Tone::Negative)).collect();
            !subjects[topic].is_general
                && ratings.effects[topic].cost_low > 0.0
                && texts.len() >= LEAST_COMPLAINTS
        };
        // Topics that predict nothing on held-out rows have no costs to report.
        let mut topics: Vec<usize> =
            (0..self.topics).filter(|_| ratings.r2.is_some_and(|r2| r2 > 0.01)).collect();
        topics.sort_by(|&a, &b| ratings.effects[b].cost.total_cmp(&ratings.effects[a].cost));
        let finding = |topic: usize| {
            let effect = &ratings.effects[topic];
            let rows =
                Share { count: self.rows_with(topic, Some(Tone::Negative)).count(), base: self.rows.len() };
            let text = format!(
                "Complaints about “{}” go with {:.2} points off the mean rating of {:.1} (95% interval {:.2} to {:.2}). They come from {rows} of the texts.",
                subjects[topic].name, effect.cost, ratings.mean, effect.cost_low, effect.cost_high
            );
            Finding {
                kind: Kind::Rating,
                topic,
                text,
                rows,
                tone: Some(Tone::Negative),
                among: None,
                chance: None,
            }
        };
        topics.into_iter().filter(is_sure).take(COSTLIEST).map(finding).collect()
    }

    fn difference(&self, found: &Difference, name: &str) -> Finding {
        let (&Difference { topic, inside, outside, of_complaints, .. }, column) =
            (found, &self.columns[found.column]);
        let (bin, [moved, more]) = (
            &column.bins[found.bins.start],
            if found.is_higher() { ["rose", "more"] } else { ["fell", "less"] },
        );
        let when = if found.bins.len() == 1 { format!("in {bin}") } else { format!("from {bin} on") };
        let text = match (column.is_time, of_complaints) {
            (true, false) => {
                format!("“{name}” {moved} to {inside} of the texts {when}, from {outside} before.")
            }
            (true, true) => format!(
                "Complaints {moved} to {inside} of the texts on “{name}” {when}, from {outside} before."
            ),
            (false, false) => format!(
                "“{name}” comes up {more} where {} is {bin}: in {inside} of those texts, against {outside} of the rest.",
                column.name
            ),
            (false, true) => format!(
                "“{name}” is {more} often a complaint where {} is {bin}: in {inside} of its texts there, against {outside} elsewhere.",
                column.name
            ),
        };
        let (kind, among) = (
            if column.is_time { Kind::Trend } else { Kind::Group },
            Some((found.column, found.bins.clone())),
        );
        Finding {
            kind,
            topic,
            text,
            rows: inside,
            tone: of_complaints.then_some(Tone::Negative),
            among,
            chance: Some(found.chance),
        }
    }
}
