//! Which lines a run's crosstab has.

use whyclust::check::Line;
use whyclust::{Insights, NOT_CODED, Theme, Topic};
use whyclust_crosstab::{Crosstab, Stub};
use whyclust_export::Results;
use whyclust_uncoded::{NotCoded, is_noise};

fn code(topic: &Topic) -> Stub {
    Stub { line: Line::Topic(topic.id), name: topic.name.clone(), topics: vec![topic.id] }
}

/// The themes by the shares to quote, the largest first and the general one last.
fn largest_themes_first(results: &Results) -> Vec<Theme> {
    let frame = &results.analysis.model().frame;
    let is_general = |theme: &Theme| theme.topics.iter().all(|&id| frame.is_general(id));
    let share_of = |theme: &Theme| {
        let checked = results.check().and_then(|check| check.of(&Line::Theme(theme.name.clone())));
        checked.map_or(theme.share, |checked| checked.share)
    };
    let mut themes = results.analysis.themes();
    themes.sort_by(|a, b| is_general(a).cmp(&is_general(b)).then(share_of(b).total_cmp(&share_of(a))));
    themes
}

/// A run's crosstab: each theme with its topics, the largest first; topics with no theme; and what is not coded.
pub fn crosstab(results: &Results, insights: &Insights) -> Crosstab {
    let outcome = results.analysis.outcome();
    let order = results.largest_first(&results.topic_figures(insights));
    let mut topics: Vec<&Topic> = order.iter().map(|position| &outcome.topics[position.0]).collect();
    let mut stubs = Vec::new();
    for Theme { name, topics: members, .. } in largest_themes_first(results) {
        stubs.push(Stub { line: Line::Theme(name.clone()), name, topics: members.clone() });
        stubs.extend(topics.extract_if(.., |topic| members.contains(&topic.id)).map(code));
    }
    stubs.extend(topics.into_iter().map(code));
    if NotCoded::of(outcome).is_some() {
        stubs.push(Stub { line: Line::NotCoded, name: NOT_CODED.into(), topics: Vec::new() });
    }
    let mut crosstab = Crosstab::new(&outcome.tally, &stubs, &|row| is_noise(outcome, row), results.check());
    crosstab.notes.extend(results.check_sentences());
    crosstab
}
