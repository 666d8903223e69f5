//! The topics beside the other columns, from a protected tally and what was worked out on it.

use serde::Serialize;
use whyclust::findings::{Measure, ShareChange};
use whyclust::tally::{Counts, Filter, Role};
use whyclust::{Insights, NewSubject, Tally, TopicPosition};
use whyclust_disclosure::People;
use whyclust_report::{Breakdown, Outcome, Rating, Shift};

use crate::censor::Censor;
use crate::findings::Sides;
use crate::shareable::Empty;
use crate::shown::{shown_outcome, shown_rating, shown_role};
use crate::views::{ColumnView, blurred};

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

pub(crate) fn rating(insights: &Insights, tally: &Tally) -> Option<Rating> {
    let blur = |value: f64| blurred(value, tally);
    let mut rating = shown_rating(insights.rating.as_ref()?);
    rating.mean = blur(rating.mean);
    rating.r2 = rating.r2.map(blur);
    rating.nps = rating.nps.map(|nps| 100.0 * blur(nps / 100.0));
    if let Some(commenters) = &mut rating.commenters {
        commenters.mean = commenters.mean.map(blur);
        commenters.others_mean = blur(commenters.others_mean);
    }
    Some(rating)
}

pub(crate) fn outcome(insights: &Insights, tally: &Tally) -> Option<Outcome> {
    let blur = |value: f64| blurred(value, tally);
    let outcome = shown_outcome(insights, tally)?;
    Some(Outcome {
        share: blur(outcome.share),
        commented: blur(outcome.commented),
        commenters_share: outcome.commenters_share.map(blur),
        r2: outcome.r2.map(blur),
        ..outcome
    })
}

pub(crate) fn breakdowns(views: &[ColumnView], tally: &Tally) -> Vec<Breakdown> {
    let by_topic = |counts: &Counts| {
        let of_topics = counts.topics.iter().map(|topic| topic.mentioned.respondents);
        of_topics.chain([counts.no_topic.respondents]).collect()
    };
    let mut breakdowns = Vec::new();
    for (index, ColumnView { column, counts, insights }) in views.iter().enumerate() {
        let mut differences = Vec::new();
        for difference in &insights.differences {
            if difference.column == index && difference.measure == Measure::Mentions {
                let topic = tally.topic_ids()[difference.topic.0];
                differences.push((
                    topic,
                    difference.bins.start,
                    difference.bins.end - 1,
                    difference.is_higher(),
                    None,
                ));
            }
        }
        breakdowns.push(Breakdown {
            column: column.name.clone(),
            role: shown_role(column, tally.rows()),
            names: column.bins.clone(),
            regular: column.regular,
            sizes: counts.iter().map(|counts| counts.all.respondents).collect(),
            counts: counts.iter().map(by_topic).collect(),
            differences,
            by_result: false,
        });
    }
    breakdowns
}

/// What the last wave that is shown changed, with the new subjects that enough people raise.
pub(crate) fn changes(
    views: &[ColumnView],
    new_subjects: &[NewSubject],
    tally: &Tally,
    people: &People,
    censor: &Censor,
) -> Option<Changes> {
    let view = views.iter().find(|view| view.column.role == Role::Wave)?;
    let changes = view.insights.changes.as_ref()?;
    let waves = view.column;
    let last = waves.regular - 1..waves.regular;
    let shift =
        |share: ShareChange| (blurred(share.before, tally), blurred(share.after, tally), share.significant);
    let sides = Sides { column: waves, bins: &last, tally, people };
    let mut topics = Vec::new();
    for (position, topic) in TopicPosition::first(changes.topics.len()).zip(&changes.topics) {
        let complaints = topic.tone.filter(|_| !sides.are_thin(&Filter::on_topic(position, None)));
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
