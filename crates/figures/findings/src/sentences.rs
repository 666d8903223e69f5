//! Findings in plain sentences.

use std::collections::HashSet;
use std::ops::Range;

use serde::Serialize;
use whyclust_check::Weakness;
use whyclust_costs::Costs;
use whyclust_glossary::{percent, with_commas};
use whyclust_tally::{Column, Counts, Filter, Quote, Tally, Tone, TopicId, TopicPosition};

use crate::differences::{Difference, Measure};
use crate::share::Share;
use crate::study::Study;

const RANKS: [&str; 3] = ["largest", "second largest", "third largest"];
const COSTLIEST: usize = 3;
/// The most findings about one column.
const OF_COLUMN: usize = 8;
/// A cost rests on at least so many different complaints.
const LEAST_COMPLAINTS: usize = 5;
/// Topics that explain less of the ratings on held-out rows have no costs to report.
const LEAST_R2: f64 = 0.01;

/// What a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// One of the largest subjects.
    Size,
    /// One of the costliest complaints.
    Rating,
    /// One of the topics that go most with the outcome.
    Outcome,
    /// A rise or a fall.
    Trend,
    /// A group that differs.
    Group,
}

/// Some bins of one of a tally's columns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Among {
    /// The column's place among the tally's.
    pub column: usize,
    /// The bins.
    pub bins: Range<usize>,
}

/// One thing that stands out: an entry of `findings.json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// What it is about.
    pub kind: Kind,
    /// The topic.
    pub topic: TopicId,
    /// The sentence.
    pub text: String,
    /// The respondents that it counts.
    pub count: usize,
    /// Of how many.
    pub base: usize,
    /// The tone that they have on the topic, if they share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<Tone>,
    /// The column that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The groups or periods that they are in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<String>,
    /// The p-value of a difference, to three digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<f64>,
    /// A quote from one of them, once a caller who has the texts has chosen one.
    pub quote: Option<Quote>,
    /// The same column and bins, by their places.
    #[serde(skip)]
    pub among: Option<Among>,
}

impl Finding {
    /// The respondents that it counts.
    pub fn filter<'a>(&self, tally: &'a Tally) -> Filter<'a> {
        let bins_of = |among: &Among| (&tally.rows().columns[among.column], among.bins.clone());
        Filter {
            among: self.among.iter().map(bins_of).collect(),
            topics: tally.position(self.topic).into_iter().collect(),
            tone: self.tone,
            test: None,
        }
    }
}

impl Study<'_> {
    /// The findings, the most important first: the best of each kind, then the second best, and so on.
    pub(crate) fn findings(
        &self,
        ratings: Option<&Costs>,
        outcomes: Option<&Costs>,
        differences: &[Difference],
    ) -> Vec<Finding> {
        let counts = self.tally.count(&Filter::default());
        let mut lists = vec![self.largest(&counts)];
        lists.extend(ratings.map(|ratings| self.costliest(&counts, ratings)));
        lists.extend(outcomes.map(|outcomes| self.behind_outcome(&counts, outcomes)));
        for (index, column) in self.tally.rows().columns.iter().enumerate() {
            let of_column = differences.iter().filter(|difference| difference.column == index);
            let chosen = self.worth_telling(column, of_column);
            lists.push(chosen.into_iter().map(|difference| self.difference(column, difference)).collect());
        }
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
        let mut findings = Vec::new();
        for rank in 0..longest {
            findings.extend(lists.iter().filter_map(|list| list.get(rank).cloned()));
        }
        findings
    }

    fn finding(&self, kind: Kind, topic: TopicPosition, share: Share, text: String) -> Finding {
        Finding {
            kind,
            topic: self.tally.topic_ids()[topic.0],
            text,
            count: share.count,
            base: share.base,
            tone: None,
            column: None,
            bins: Vec::new(),
            p: None,
            quote: None,
            among: None,
        }
    }

    /// What the sentences call the base of a share. Respondents who wrote nothing are not in it.
    fn counted(&self) -> &'static str {
        if self.tally.rows().is_stacked() { "respondents who commented" } else { "texts" }
    }

    /// The topics that name a subject.
    fn specific_topics(&self) -> impl Iterator<Item = TopicPosition> {
        TopicPosition::first(self.subjects.len()).filter(|topic| !self.subjects[topic.0].is_general)
    }

    fn largest(&self, counts: &Counts) -> Vec<Finding> {
        let checked = |topic: TopicPosition| self.check?.of_topic(self.tally.topic_ids()[topic.0]);
        let size_of = |topic: TopicPosition| {
            checked(topic).map_or(counts[topic].mentioned.share_of(&counts.all), |checked| checked.share)
        };
        let mut topics: Vec<TopicPosition> =
            self.specific_topics().filter(|&topic| counts[topic].mentioned.weight > 0.0).collect();
        topics.sort_by(|&a, &b| size_of(b).total_cmp(&size_of(a)));
        let counted = self.counted();
        let mut findings = Vec::new();
        for (topic, rank) in topics.into_iter().zip(RANKS) {
            let name = self.subjects[topic.0].name;
            let mentioned = &counts[topic].mentioned;
            let share = Share::new(mentioned, &counts.all);
            let (size, those) = match checked(topic) {
                Some(checked) if checked.weak == Some(Weakness::Share) => break,
                Some(checked) => {
                    (checked.to_string(), format!("the {} that have its code", with_commas(share.count)))
                }
                None => (share.to_string(), "those".into()),
            };
            let mut text = format!("“{name}” is the {rank} subject, mentioned by {size} of the {counted}.");
            let [praise, complaints] = [Tone::Positive, Tone::Negative]
                .map(|tone| 100.0 * counts[topic].with_tone(tone).share_of(mentioned));
            if praise + complaints > 0.0 {
                text += &format!(" Of {those}, {complaints:.0}% complain and {praise:.0}% praise.");
            }
            findings.push(self.finding(Kind::Size, topic, share, text));
        }
        findings
    }

    /// The topics whose costs are highest among those that are sure.
    fn sure_costs(&self, costs: &Costs) -> Vec<TopicPosition> {
        if costs.r2.is_none_or(|r2| r2 <= LEAST_R2) {
            return Vec::new();
        }
        let is_sure = |&topic: &TopicPosition| {
            let complaints = Filter::on_topic(topic, costs.by_tone.then_some(Tone::Negative));
            let texts: HashSet<u64> =
                self.tally.respondents(&complaints).map(|respondent| respondent.hash).collect();
            costs.effects[topic.0].cost_low > 0.0 && texts.len() >= LEAST_COMPLAINTS
        };
        let mut topics: Vec<TopicPosition> = self.specific_topics().collect();
        topics.sort_by(|a, b| costs.effects[b.0].cost.total_cmp(&costs.effects[a.0].cost));
        topics.into_iter().filter(is_sure).take(COSTLIEST).collect()
    }

    fn costliest(&self, counts: &Counts, ratings: &Costs) -> Vec<Finding> {
        let counted = self.counted();
        let mut mean = format!("{:.1}", ratings.mean);
        if counts.all.rating.respondents < ratings.respondents {
            mean += &format!(" among all {} who rated", with_commas(ratings.respondents));
        }
        let mut findings = Vec::new();
        for topic in self.sure_costs(ratings).into_iter().filter(|_| ratings.by_tone) {
            let effect = &ratings.effects[topic.0];
            let share = Share::new(counts[topic].with_tone(Tone::Negative), &counts.all);
            let text = format!(
                "Complaints about “{}” go with {:.2} points off the mean rating of {mean} \
                 (95% interval {:.2} to {:.2}). They come from {share} of the {counted}.",
                self.subjects[topic.0].name, effect.cost, effect.cost_low, effect.cost_high
            );
            findings.push(Finding {
                tone: Some(Tone::Negative),
                ..self.finding(Kind::Rating, topic, share, text)
            });
        }
        findings
    }

    fn behind_outcome(&self, counts: &Counts, outcomes: &Costs) -> Vec<Finding> {
        let outcome = self.tally.rows().outcome.as_deref().unwrap_or("there is the outcome");
        let tone = outcomes.by_tone.then_some(Tone::Negative);
        let kind = if outcomes.by_tone { "Complaints about" } else { "Mentions of" };
        let mut findings = Vec::new();
        for topic in self.sure_costs(outcomes) {
            let effect = &outcomes.effects[topic.0];
            let [cost, low, high] =
                [effect.cost, effect.cost_low, effect.cost_high].map(|share| 100.0 * share);
            let those = tone.map_or(&counts[topic].mentioned, |tone| counts[topic].with_tone(tone));
            let share = Share::new(those, &counts.all);
            let text = format!(
                "{kind} “{}” go with {cost:.1} points of the {} where {outcome} (95% interval {low:.1} to {high:.1}). \
                 They come from {share} of the {}, and among those it is {}.",
                self.subjects[topic.0].name,
                percent(outcomes.mean),
                self.counted(),
                percent(those.outcome.value().unwrap_or_default())
            );
            findings.push(Finding { tone, ..self.finding(Kind::Outcome, topic, share, text) });
        }
        findings
    }

    /// One difference for each topic, and every further group that speaks more of it.
    fn worth_telling<'a>(
        &self,
        column: &Column,
        differences: impl Iterator<Item = &'a Difference>,
    ) -> Vec<&'a Difference> {
        let mut differences: Vec<&Difference> =
            differences.filter(|difference| !self.subjects[difference.topic.0].is_general).collect();
        if !column.is_time() {
            // One group's excess is the others' lack, and the excess is the news.
            differences.sort_by_key(|difference| !difference.is_higher());
        }
        let mut told = HashSet::new();
        differences.retain(|difference| {
            let is_excess =
                !column.is_time() && difference.is_higher() && difference.measure == Measure::Mentions;
            told.insert(difference.topic) || is_excess
        });
        differences.truncate(OF_COLUMN);
        differences
    }

    fn difference(&self, column: &Column, difference: &Difference) -> Finding {
        let kind = if column.is_time() { Kind::Trend } else { Kind::Group };
        let text =
            sentence(column, difference, self.subjects[difference.topic.0].name, self.tally.rows().noun());
        Finding {
            tone: (difference.measure == Measure::Complaints).then_some(Tone::Negative),
            column: Some(column.name.clone()),
            bins: column.bins[difference.bins.clone()].to_vec(),
            p: format!("{:.2e}", difference.chance).parse().ok(),
            among: Some(Among { column: difference.column, bins: difference.bins.clone() }),
            ..self.finding(kind, difference.topic, difference.inside, text)
        }
    }
}

fn sentence(column: &Column, difference: &Difference, name: &str, noun: &str) -> String {
    let Difference { inside, outside, bins, .. } = difference;
    let bin = &column.bins[bins.start];
    if column.is_time() {
        let moved = if difference.is_higher() { "rose" } else { "fell" };
        // Pooled periods are named by their range, and later ones follow on from its start.
        let bin = bin.split_once(" to ").filter(|_| bins.len() > 1).map_or(&**bin, |(start, _)| start);
        let period = if column.unit == "week" { format!("the week of {bin}") } else { bin.into() };
        let when = if bins.len() == 1 { format!("in {period}") } else { format!("from {period} on") };
        return match difference.measure {
            Measure::Mentions => {
                format!("“{name}” {moved} to {inside} of the {noun}s {when}, from {outside} before.")
            }
            Measure::Complaints => {
                format!(
                    "Complaints {moved} to {inside} of the {noun}s on “{name}” {when}, from {outside} before."
                )
            }
        };
    }
    let more = if difference.is_higher() { "more" } else { "less" };
    let group = format!("where {} is {bin}", column.name);
    match difference.measure {
        Measure::Mentions => {
            format!(
                "“{name}” comes up {more} {group}: in {inside} of those {noun}s, against {outside} of the rest."
            )
        }
        Measure::Complaints => format!(
            "“{name}” is {more} often a complaint {group}: in {inside} of its {noun}s there, against {outside} elsewhere."
        ),
    }
}
