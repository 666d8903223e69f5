//! A crosstab, and its lines of shares.

use serde::Serialize;
use whyclust_check::{Check, Checked, Line};
use whyclust_differences::{Panel, Question};
use whyclust_significance::Moments;
use whyclust_tally::{Count, Filter, Row, Tally, TopicId, TopicPosition};

use crate::banner::{Group, Heading, groups, total_column};
use crate::means::mean_lines;
use crate::notes::notes;

/// A line of shares that is asked for.
#[derive(Debug, Clone)]
pub struct Stub {
    /// Whom it counts.
    pub line: Line,
    /// What it is called.
    pub name: String,
    /// The topics of which they mention any. Those who are not coded have none.
    pub topics: Vec<TopicId>,
}

/// What the figures of a line are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The share who mention any topic of a theme.
    Net,
    /// The share who mention a topic.
    Code,
    /// The share who mention none.
    NotCoded,
    /// The mean rating.
    Mean,
    /// The net promoter score, from -100 to 100.
    Nps,
    /// The share who have the outcome.
    Outcome,
    /// The number of respondents behind the lines above it.
    Base,
}

/// One cell.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Figure {
    /// The figure, unless its base has no weight. A share is from 0 to 1.
    pub value: Option<f64>,
    /// The letters of the columns of its group in which it is significantly lower, parted by spaces.
    pub letters: String,
}

/// One line.
#[derive(Debug, Clone, Serialize)]
pub struct TableLine {
    /// What its figures are.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Whether it is a code that the last net takes in.
    pub is_in_net: bool,
    /// The share of all respondents, if it is checked.
    pub checked: Option<Checked>,
    /// A figure for each heading.
    pub figures: Vec<Figure>,
}

/// Lines down, and groups across.
#[derive(Debug, Clone, Serialize)]
pub struct Crosstab {
    /// Total, and then the columns of each group.
    pub headings: Vec<Heading>,
    /// The lines that were asked for, and then the means.
    pub lines: Vec<TableLine>,
    /// Whether the respondents are weighted. If not, the three bases are the same.
    pub is_weighted: bool,
    /// What a reader must know of the bases, the test and the weights.
    pub notes: Vec<String>,
}

/// The respondents that a line counts, in each bin of a group.
fn counted(
    tally: &Tally,
    group: &Group,
    topics: &[TopicPosition],
    is_outlier: &dyn Fn(Row) -> bool,
) -> Vec<Count> {
    match *topics {
        [] => {
            let bins = tally.count_by(group.column, &Filter::passing(&|row| !is_outlier(row)));
            bins.iter().map(|counts| counts.no_topic).collect()
        }
        [topic] => group.counts.iter().map(|counts| counts[topic].mentioned).collect(),
        _ => {
            let bins = tally.count_by(group.column, &Filter { topics: topics.into(), ..Filter::default() });
            bins.iter().map(|counts| counts.all).collect()
        }
    }
}

fn shares(tally: &Tally, group: &Group, stub: &Stub, is_outlier: &dyn Fn(Row) -> bool) -> Vec<Figure> {
    let topics: Vec<_> = stub.topics.iter().filter_map(|&topic| tally.position(topic)).collect();
    let counted = counted(tally, group, &topics, is_outlier);
    let question = if topics.is_empty() {
        Question::share(|person| person.topics.is_empty() && !is_outlier(person.row))
    } else {
        Question::mentions(topics)
    };
    let sums = |count: &Count| [count.weight, count.squared_weights];
    group.figures(|bin| Moments::of_share(sums(&counted[bin]), sums(&group.counts[bin].all)), Some(question))
}

impl Crosstab {
    /// Tabulates some lines, in their order. An outlier has no topic, but does not count as not coded.
    pub fn new(
        tally: &Tally,
        stubs: &[Stub],
        is_outlier: &dyn Fn(Row) -> bool,
        check: Option<&Check>,
    ) -> Self {
        let total = total_column(tally);
        let panel = Panel::new(tally);
        let groups = groups(&panel, &total);
        let mut lines = Vec::new();
        let mut last_net: &[TopicId] = &[];
        for stub in stubs {
            let kind = match stub.line {
                Line::Theme(_) => Kind::Net,
                Line::Topic(_) => Kind::Code,
                Line::NotCoded => Kind::NotCoded,
            };
            if kind == Kind::Net {
                last_net = &stub.topics;
            }
            let figures_in = |group: &Group| shares(tally, group, stub, is_outlier);
            lines.push(TableLine {
                kind,
                name: stub.name.clone(),
                is_in_net: matches!(&stub.line, Line::Topic(topic) if last_net.contains(topic)),
                checked: check.and_then(|check| check.of(&stub.line)),
                figures: groups.iter().flat_map(figures_in).collect(),
            });
        }
        lines.extend(mean_lines(tally.rows(), &groups));
        Self {
            headings: groups.iter().flat_map(Group::headings).collect(),
            is_weighted: tally.rows().weighted_by.is_some(),
            notes: notes(tally.rows(), &groups, &lines),
            lines,
        }
    }
}
