//! The topics and themes of the copy.

use std::collections::BTreeMap;

use serde::Serialize;
use whyclust::check::Line;
use whyclust::findings::Costs;
use whyclust::tally::{Filter, RowFacts};
use whyclust::{Analysis, Author, Branch, Check, Insights, Row, Tally, Tone, TopicId, TopicPosition};
use whyclust_disclosure::{LEAST, People};
use whyclust_report::{Checked, Join, TopicWord, author_name};

use crate::censor::Censor;
use crate::checks::safe_checked;
use crate::shareable::Empty;
use crate::shown::{rounded, shown_effect};
use crate::views::{WEIGHTED_DECIMALS, blurred};

/// A name that may not be shown is made of so many of the topic's first words. Later ones would mislead.
const NAME_WORDS: usize = 3;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Topic {
    pub id: TopicId,
    pub name: String,
    description: String,
    #[serde(serialize_with = "author_name")]
    author: Author,
    pub general: bool,
    pub story: bool,
    names_the_thing: bool,
    mentioned: usize,
    pub checked: Option<Checked>,
    tone: Option<[usize; 3]>,
    rating: Option<Effect>,
    outcome: Option<Effect>,
    stability: Option<f64>,
    words: Vec<TopicWord>,
    keywords: Vec<TopicWord>,
    nearest: Option<Contrast>,
    together: Vec<(TopicId, usize, f64)>,
    subtopics: Vec<(Vec<String>, f64)>,
    quotes: Empty,
    examples: Empty,
    borderline: Empty,
}

impl Topic {
    /// Whether neither its name nor any of its first words may be shown.
    pub fn is_nameless(&self) -> bool {
        self.author != Author::User && self.name == name_of_number(self.id)
    }
}

/// A cost or a gain that rests on a few people would be their ratings or outcomes, so it is missing.
#[derive(Debug, Clone, Serialize)]
struct Effect {
    mean: Option<f64>,
    cost: Option<[f64; 3]>,
    each: Option<[f64; 3]>,
    gain: Option<[f64; 3]>,
}

#[derive(Debug, Clone, Serialize)]
struct Contrast {
    topic: TopicId,
    cosine: f64,
    words: Vec<TopicWord>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Theme {
    name: String,
    topics: Vec<TopicId>,
    checked: Option<Checked>,
}

/// No more than the page shows, of a figure that does not come from the protected tally.
fn two_decimals(value: f64) -> f64 {
    rounded(value, 2)
}

/// A row for each respondent who passes a filter.
pub(crate) fn first_rows<'a>(tally: &'a Tally, filter: &'a Filter) -> impl Iterator<Item = Row> {
    tally.respondents(filter).map(|respondent| respondent.rows[0])
}

/// The tally's topics. What the user typed stays, and any other name is made again if the censor refuses it.
pub(crate) fn topics(analysis: &Analysis, tally: &Tally, people: &People, censor: &Censor) -> Vec<Topic> {
    let counts = tally.count(&Filter::default());
    let mut topics = Vec::new();
    for (topic, info) in analysis.topics().iter().zip(&analysis.model().frame.topics) {
        let Some(position) = tally.position(topic.id) else { continue };
        let counts = &counts[position];
        let mentioned = counts.mentioned.respondents;
        let keeps_name = info.authors.name == Author::User || censor.allows_name(&topic.name);
        let keeps_description = info.authors.description == Author::User;
        let tones = [Tone::Positive, Tone::Negative, Tone::Neutral];
        let nearest = topic.nearest.as_ref().filter(|nearest| tally.position(nearest.topic).is_some());
        topics.push(Topic {
            id: topic.id,
            name: if keeps_name { topic.name.clone() } else { name_of_words(topic, censor) },
            description: if keeps_description { topic.description.clone() } else { String::new() },
            author: if keeps_name { info.authors.name } else { Author::Program },
            general: topic.general,
            story: topic.story,
            names_the_thing: topic.names_the_thing,
            mentioned,
            tone: topic.tone.map(|_| tones.map(|tone| counts.with_tone(tone).respondents)),
            checked: None,
            rating: None,
            outcome: None,
            stability: topic.stability.map(two_decimals),
            words: censor.words(&topic.words),
            keywords: censor.words(&topic.keywords),
            nearest: nearest.map(|nearest| Contrast {
                topic: nearest.topic,
                cosine: two_decimals(nearest.cosine),
                words: censor.words(&nearest.words),
            }),
            together: together(topic, position, tally, people),
            subtopics: subtopics(topic, mentioned, censor),
            quotes: [],
            examples: [],
            borderline: [],
        });
    }
    topics
}

fn name_of_words(topic: &whyclust::Topic, censor: &Censor) -> String {
    let ranked = if topic.words.is_empty() { &topic.keywords } else { &topic.words };
    let first = ranked.iter().take(NAME_WORDS).map(|scored| &*scored.word);
    let words: Vec<&str> = first.filter(|word| censor.allows_word(word)).collect();
    if words.is_empty() { name_of_number(topic.id) } else { words.join(", ") }
}

fn name_of_number(id: TopicId) -> String {
    format!("Topic {id}")
}

/// The topics that go with one, where enough people mention both.
fn together(
    topic: &whyclust::Topic,
    position: TopicPosition,
    tally: &Tally,
    people: &People,
) -> Vec<(TopicId, usize, f64)> {
    let on_topic = Filter::on_topic(position, None);
    let mut pairs = Vec::new();
    for pair in &topic.together {
        let Some(other) = tally.position(pair.topic) else { continue };
        let with_both: Vec<Row> = tally
            .respondents(&on_topic)
            .filter(|respondent| respondent.topics.iter().any(|topic| topic.position == other))
            .map(|respondent| respondent.rows[0])
            .collect();
        if people.are_enough(with_both.iter().copied()) {
            pairs.push((pair.topic, with_both.len(), (pair.lift * 10.0).round() / 10.0));
        }
    }
    pairs
}

/// The groups inside a topic, unless one is so small that the others' shares would tell of it.
fn subtopics(topic: &whyclust::Topic, mentioned: usize, censor: &Censor) -> Vec<(Vec<String>, f64)> {
    if topic.subtopics.iter().any(|subtopic| subtopic.share * (mentioned as f64) < LEAST as f64) {
        return Vec::new();
    }
    let shown = |subtopic: &whyclust::Subtopic| {
        let words = subtopic.keywords.iter().filter(|word| censor.allows_word(word));
        (words.cloned().collect(), two_decimals(subtopic.share))
    };
    topic.subtopics.iter().map(shown).collect()
}

/// Says how each topic goes with the ratings and the outcome, as far as that rests on enough people.
pub(crate) fn add_effects(topics: &mut [Topic], insights: &Insights, tally: &Tally, people: &People) {
    for (position, topic) in TopicPosition::first(topics.len()).zip(topics) {
        let effect =
            |costs: &Option<Costs>, is_known| safe_effect(costs.as_ref()?, position, is_known, tally, people);
        topic.rating = effect(&insights.ratings, |facts| facts.rating.is_some());
        topic.outcome = effect(&insights.outcomes, |facts| facts.outcome.is_some());
    }
}

fn safe_effect(
    costs: &Costs,
    topic: TopicPosition,
    is_known: fn(&RowFacts) -> bool,
    tally: &Tally,
    people: &People,
) -> Option<Effect> {
    let may_show = |tone: Option<Tone>| {
        let filter = Filter::on_topic(topic, tone);
        !people.are_few(first_rows(tally, &filter).filter(|&row| is_known(tally.rows().get(row))))
    };
    // A cost is far smaller than its mean, and is no plain sum of weights.
    let is_weighted = tally.rows().weighted_by.is_some();
    let points = |end: f64| if is_weighted { rounded(end, WEIGHTED_DECIMALS + 1) } else { end };
    let effect = shown_effect(&costs.effects[topic.0]);
    let has_cost = may_show(costs.by_tone.then_some(Tone::Negative));
    may_show(None).then(|| Effect {
        mean: effect.mean.map(|mean| blurred(mean, tally)),
        cost: has_cost.then_some(effect.cost.map(points)),
        each: has_cost.then_some(effect.each.map(|end| blurred(end, tally))),
        gain: may_show(Some(Tone::Positive)).then_some(effect.gain.map(points)),
    })
}

/// The themes of the shown topics. One whose name may not be shown takes that of its first topic.
pub(crate) fn themes(
    analysis: &Analysis,
    topics: &[Topic],
    censor: &Censor,
    check: Option<&Check>,
    tally: &Tally,
) -> Vec<Theme> {
    let frame = &analysis.model().frame;
    let mut themes = Vec::new();
    for mut theme in analysis.themes() {
        let Some(first) = topics.iter().find(|topic| theme.topics.contains(&topic.id)) else { continue };
        let is_typed =
            frame.topics.iter().any(|topic| topic.theme == theme.name && topic.authors.theme == Author::User);
        // The theme's share, less those of its other topics, would tell of one that is left out.
        let is_whole = theme.topics.iter().all(|&id| tally.position(id).is_some());
        let checked = safe_checked(check, &Line::Theme(theme.name.clone()), tally).filter(|_| is_whole);
        let name = if is_typed || censor.allows_name(&theme.name) { theme.name } else { first.name.clone() };
        theme.topics.retain(|&id| topics.iter().any(|topic| topic.id == id));
        themes.push(Theme { name, topics: theme.topics, checked });
    }
    themes
}

/// The steps of the tree that join shown topics.
pub(crate) fn tree(branches: &[Branch], shown: &[TopicId]) -> Vec<Join> {
    // A group is known by its lowest id, which may not be shown.
    let mut lowest_shown: BTreeMap<TopicId, TopicId> = shown.iter().map(|&id| (id, id)).collect();
    let mut joins = Vec::new();
    for branch in branches {
        let mut ids: Vec<TopicId> =
            [branch.kept, branch.joined].iter().filter_map(|group| lowest_shown.remove(group)).collect();
        ids.sort_unstable();
        if let [kept, joined] = ids[..] {
            joins.push(Join { kept, joined, cost: branch.cost as f32 });
        }
        lowest_shown.extend(ids.first().map(|&lowest| (branch.kept, lowest)));
    }
    joins
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_closes_over_a_topic_that_is_left_out() {
        let branch = |(kept, joined)| Branch { kept: TopicId(kept), joined: TopicId(joined), cost: 1.0 };
        let joins = tree(&[(0, 3), (1, 2), (0, 1)].map(branch), &[1, 2, 3].map(TopicId));
        let ids: Vec<_> = joins.iter().map(|join| (join.kept.0, join.joined.0)).collect();
        assert_eq!(ids, [(1, 2), (1, 3)]);
    }
}
