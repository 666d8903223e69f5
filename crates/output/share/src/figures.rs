//! The topics beside the other columns, from a protected tally and what was worked out on it.

use std::ops::Range;

use serde::Serialize;
use whyclust::findings::{Kind, Measure, RatingSummary, ShareChange};
use whyclust::tally::{Column, Counts, Filter, Role};
use whyclust::{Insights, NewSubject, Row, Tally, Tone, TopicId, TopicPosition};
use whyclust_disclosure::People;
use whyclust_report::{self as page, Breakdown, Commenters, Rating, Shift, ToneCode};

use crate::censor::Censor;
use crate::shareable::Empty;
use crate::topics::first_rows;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Finding {
    kind: Kind,
    text: String,
    topic: TopicId,
    tone: Option<ToneCode>,
    among: Option<(usize, usize, usize)>,
    quote: (),
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Changes {
    source: String,
    respondents: [usize; 2],
    topics: Vec<(Shift, Option<Shift>)>,
    subjects: Vec<Subject>,
}

#[derive(Debug, Clone, Serialize)]
struct Subject {
    name: String,
    rows: usize,
    quotes: Empty,
}

/// Whether few people mention a topic in some bins or in the rest, so that a share of complaints would be theirs.
fn has_thin_side(
    topic: TopicPosition,
    column: &Column,
    bins: &Range<usize>,
    tally: &Tally,
    people: &People,
) -> bool {
    [true, false].into_iter().any(|is_inside| {
        let is_on_side = |row: Row| bins.contains(&column.bin(row)) == is_inside;
        let among = vec![(column, column.base())];
        let filter = Filter { among, topics: vec![topic], ..Filter::passing(&is_on_side) };
        people.are_few(first_rows(tally, &filter))
    })
}

/// The findings, but for those on the complaints of a few.
pub(crate) fn findings(insights: &Insights, tally: &Tally, people: &People) -> Vec<Finding> {
    let rests_on_few = |finding: &whyclust::Finding| {
        let topic = tally.position(finding.topic).filter(|_| finding.tone == Some(Tone::Negative));
        topic.is_some_and(|topic| match &finding.among {
            Some(among) => {
                has_thin_side(topic, &tally.rows().columns[among.column], &among.bins, tally, people)
            }
            None => people.are_few(first_rows(tally, &finding.filter(tally))),
        })
    };
    let shown = |finding: &whyclust::Finding| Finding {
        kind: finding.kind,
        text: finding.text.clone(),
        topic: finding.topic,
        tone: finding.tone.map(ToneCode),
        among: finding.among.as_ref().map(|among| (among.column, among.bins.start, among.bins.end - 1)),
        quote: (),
    };
    insights.findings.iter().filter(|finding| !rests_on_few(finding)).map(shown).collect()
}

/// A summary of ratings as the page shows it, in the copy and in the full report.
pub fn shown_rating(summary: &RatingSummary) -> Rating {
    let RatingSummary { rated, mean, low, high, r2, nps, commenters, .. } = *summary;
    let commenters = commenters.map(|split| Commenters {
        rated: split.commented,
        mean: split.commented_mean,
        others_mean: split.others_mean,
    });
    Rating { column: summary.column.clone(), rated, mean, scale: [low, high], r2, nps, commenters }
}

pub(crate) fn breakdowns(insights: &Insights, tally: &Tally) -> Vec<Breakdown> {
    let by_topic = |counts: &Counts| {
        let of_topics = counts.topics.iter().map(|topic| topic.mentioned.respondents);
        of_topics.chain([counts.no_topic.respondents]).collect()
    };
    let mut breakdowns = Vec::new();
    for (index, column) in tally.rows().columns.iter().enumerate() {
        let counts = tally.count_by(column, &Filter::default());
        let mut differences = Vec::new();
        for difference in &insights.differences {
            if difference.column == index && difference.measure == Measure::Mentions {
                let topic = tally.topic_ids()[difference.topic.0];
                differences.push((
                    topic,
                    difference.bins.start,
                    difference.bins.end - 1,
                    difference.is_higher(),
                ));
            }
        }
        breakdowns.push(Breakdown {
            column: column.name.clone(),
            role: match column.role {
                Role::Date => page::Role::Date { unit: column.unit.into() },
                Role::Rating => page::Role::Rating,
                Role::Wave => page::Role::Wave,
                Role::Group | Role::Label | Role::Outcome => page::Role::Group,
            },
            names: column.bins.clone(),
            regular: column.regular,
            sizes: counts.iter().map(|counts| counts.all.respondents).collect(),
            counts: counts.iter().map(by_topic).collect(),
            differences,
        });
    }
    breakdowns
}

/// What the last wave that is shown changed, with the new subjects that enough people raise.
pub(crate) fn changes(
    insights: &Insights,
    new_subjects: &[NewSubject],
    tally: &Tally,
    people: &People,
    censor: &Censor,
) -> Option<Changes> {
    let changes = insights.changes.as_ref()?;
    let waves = tally.rows().columns_of(Role::Wave).next()?;
    let last = waves.regular - 1..waves.regular;
    let shift = |share: ShareChange| (share.before, share.after, share.significant);
    let mut topics = Vec::new();
    for (position, topic) in TopicPosition::first(changes.topics.len()).zip(&changes.topics) {
        let complaints = topic.tone.filter(|_| !has_thin_side(position, waves, &last, tally, people));
        topics.push((shift(topic.share), complaints.map(shift)));
    }
    let mut subjects = Vec::new();
    for (number, subject) in new_subjects.iter().enumerate() {
        let rows = subject.rows.iter().copied().filter(|&row| tally.rows().get(row).text.is_some());
        if people.are_enough(rows.clone()) {
            let keeps_name = censor.allows_name(&subject.name);
            let name = if keeps_name { subject.name.clone() } else { format!("Subject {number}") };
            subjects.push(Subject { name, rows: rows.count(), quotes: [] });
        }
    }
    Some(Changes {
        source: waves.bins[last.start].clone(),
        respondents: changes.respondents.unwrap_or(changes.texts),
        topics,
        subjects,
    })
}
