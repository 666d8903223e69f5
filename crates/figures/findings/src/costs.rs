//! The topics that go most with a low rating, or with the outcome.

use std::collections::HashSet;

use whyclust_costs::{Costs, Effect};
use whyclust_differences::Share;
use whyclust_glossary::{percent, with_commas};
use whyclust_tally::{Counts, Filter, Tone, TopicPosition};

use crate::finding::{Finding, Kind};
use crate::study::Study;

const COSTLIEST: usize = 2;
/// A cost rests on at least so many different complaints.
const LEAST_COMPLAINTS: usize = 5;
/// The chance that any topic is said to have a cost that it has not.
const LEVEL: f64 = 0.05;

/// A cost and its interval, with enough decimals for two digits.
fn with_interval(effect: &Effect, factor: f64) -> [String; 2] {
    let decimals = (1.0 - (factor * effect.cost).log10().floor()).clamp(1.0, 4.0) as usize;
    let [cost, low, high] = [effect.cost, effect.cost_low, effect.cost_high].map(|points| factor * points);
    [format!("{cost:.decimals$}"), format!("95% interval {low:.decimals$} to {high:.decimals$}")]
}

impl Study<'_> {
    /// The topics whose costs are highest among those that are sure.
    fn sure_costs(&self, costs: &Costs) -> Vec<TopicPosition> {
        let mut topics: Vec<TopicPosition> =
            self.specific_topics().filter(|_| costs.explains_something()).collect();
        let level = 2.0 * LEVEL / topics.len().max(2) as f64;
        let is_sure = |&topic: &TopicPosition| {
            let effect = &costs.effects[topic.0];
            let complaints = Filter::on_topic(topic, costs.by_tone.then_some(Tone::Negative));
            let texts = || {
                self.tally.respondents(&complaints).map(|respondent| respondent.hash).collect::<HashSet<_>>()
            };
            effect.cost_low > 0.0 && effect.chance < level && texts().len() >= LEAST_COMPLAINTS
        };
        topics.sort_by(|a, b| costs.effects[b.0].cost.total_cmp(&costs.effects[a.0].cost));
        topics.into_iter().filter(is_sure).take(COSTLIEST).collect()
    }

    pub(crate) fn costliest(&self, counts: &Counts, ratings: &Costs) -> Vec<Finding> {
        let mut mean = format!("{:.1}", ratings.mean);
        if counts.all.rating.respondents < ratings.respondents {
            mean += &format!(" among all {} who rated", with_commas(ratings.respondents));
        }
        let mut findings = Vec::new();
        for topic in self.sure_costs(ratings).into_iter().filter(|_| ratings.by_tone) {
            let effect = &ratings.effects[topic.0];
            let share = Share::new(counts[topic].with_tone(Tone::Negative), &counts.all);
            let [cost, interval] = with_interval(effect, 1.0);
            let text = format!(
                "Complaints about “{}” go with {cost} points off the mean rating of {mean} ({interval}). They come from \
                 {share} of the {}, and each goes with {:.1} points less.",
                self.name(topic),
                self.counted(),
                effect.per_complaint
            );
            let finding = Finding::new(Kind::Rating, text, share).on(self.id(topic), Some(Tone::Negative));
            findings.push(Finding { worth: effect.cost_low / ratings.deviation, ..finding });
        }
        findings
    }

    pub(crate) fn behind_outcome(&self, counts: &Counts, outcomes: &Costs) -> Vec<Finding> {
        let Some(outcome) = &self.tally.rows().outcome else { return Vec::new() };
        let tone = outcomes.by_tone.then_some(Tone::Negative);
        let kind = if outcomes.by_tone { "Complaints about" } else { "Mentions of" };
        let mut findings = Vec::new();
        for topic in self.sure_costs(outcomes) {
            let effect = &outcomes.effects[topic.0];
            let those = tone.map_or(&counts[topic].mentioned, |tone| counts[topic].with_tone(tone));
            let share = Share::new(those, &counts.all);
            let [cost, interval] = with_interval(effect, 100.0);
            let text = format!(
                "{kind} “{}” go with {cost} points of the {} where {outcome} ({interval}). They come from {share} of the \
                 {}, and among those it is {}.",
                self.name(topic),
                percent(outcomes.mean),
                self.counted(),
                percent(those.outcome.value().unwrap_or_default())
            );
            let finding = Finding::new(Kind::Outcome, text, share).on(self.id(topic), tone);
            findings.push(Finding { worth: effect.cost_low / outcomes.deviation, ..finding });
        }
        findings
    }
}
