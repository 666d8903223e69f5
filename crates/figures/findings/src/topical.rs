//! The topics that rose or fell, or differ between groups. One fact is told once.

use whyclust_differences::{Axis, Difference, Measure, Panel, Person};
use whyclust_glossary::name_key;
use whyclust_tally::Tone;

use crate::finding::{Finding, Kind};
use crate::study::Study;
use crate::thresholds::{ECHO_LEVEL, LEAST_EFFECT};
use crate::wording::{first_few, place, rose_or_fell};

/// The most findings about one column.
const OF_COLUMN: usize = 4;
/// An excess rests on at least so many respondents.
const LEAST_COUNT: usize = 5;

/// The part of the gap that nothing else explains, as Cohen's h.
fn effect(difference: &Difference) -> f64 {
    let angle = |share: f64| 2.0 * share.clamp(0.0, 1.0).sqrt().asin();
    let inside = difference.inside.share();
    (angle(inside) - angle(inside - difference.verdict.difference)).abs()
}

/// Whether a group's name has every word of a topic's, as "Fire TV Stick" has of "Fire stick". That they go together is no news.
fn is_named_in(topic: &str, group: &str) -> bool {
    let words_of = |name: &str| -> Vec<String> {
        name.split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(name_key)
            .collect()
    };
    let of_group = words_of(group);
    let of_topic = words_of(topic);
    !of_topic.is_empty() && of_topic.iter().all(|word| of_group.contains(word))
}

/// Whether two differences are in the same share, along the same column.
fn is_of_same(difference: &Difference, other: &Difference) -> bool {
    difference.column == other.column
        && difference.topic == other.topic
        && difference.measure == other.measure
}

/// Whether a difference says, in a plainer way, what another does.
fn is_plainer(difference: &Difference, other: &Difference, is_time: bool) -> bool {
    // One group's excess is the others' lack, and the excess is the news.
    is_of_same(difference, other)
        && if is_time {
            difference.verdict.plain.chance < other.verdict.plain.chance
        } else {
            difference.is_higher() && !other.is_higher()
        }
}

impl Study<'_> {
    /// The share of the people in its bins whom a difference is sure to touch.
    fn worth(&self, difference: &Difference) -> f64 {
        let mentioning = match difference.measure {
            Measure::Mentions => 1.0,
            Measure::Complaints => {
                let of_all = self.tally.rows().texts() as f64;
                (difference.inside.base + difference.outside.base) as f64 / of_all
            }
        };
        mentioning * difference.verdict.difference.abs() * difference.verdict.sure_part()
    }

    /// Whether a difference remains among those of whom something holds, and among the others.
    pub(crate) fn holds_given(
        &self,
        panel: &Panel,
        difference: &Difference,
        holds: impl Fn(&Person) -> bool,
    ) -> bool {
        let Some(axis) = Axis::new(panel, &self.columns()[difference.column]) else { return false };
        let question = difference.measure.question(difference.topic);
        let test = axis.test_given(&question, &difference.bins.clone().into(), holds);
        test.chance < ECHO_LEVEL && (test.z > 0.0) == difference.is_higher()
    }

    /// Whether a difference follows from one that has been told: its twin's, the rise that crowds it out, or its own in a
    /// column that overlaps.
    fn is_echo(&self, panel: &Panel, difference: &Difference, told: &Difference) -> bool {
        let column = &self.columns()[told.column];
        match (difference.topic == told.topic, difference.column == told.column) {
            (true, true) => column.is_time() || difference.bins == told.bins,
            (true, false) => {
                !self.holds_given(panel, difference, |person| told.bins.contains(&column.bin(person.row)))
            }
            (false, true) => !self.holds_given(panel, difference, |person| person.on(told.topic).is_some()),
            (false, false) => false,
        }
    }

    /// Whether a trend is only made of the `spikes`. A spike that is most of the trend's periods gives way to it.
    fn is_only_a_spike(&self, panel: &Panel, difference: &Difference, spikes: &mut Vec<Finding>) -> bool {
        let column = &self.columns()[difference.column];
        let is_of_topic = |spike: &Finding| spike.topic == Some(self.id(difference.topic));
        let is_the_trend = |spike: &Finding| {
            let is_inside =
                spike.among.as_ref().is_some_and(|among| among.bins.start >= difference.bins.start);
            is_of_topic(spike)
                && is_inside
                && difference.measure == Measure::Mentions
                && 2 * spike.base > difference.inside.base
        };
        if !column.is_time() {
            return false;
        }
        spikes.retain(|spike| !is_the_trend(spike));
        let is_in_spike = |person: &Person| spikes.iter().any(|spike| spike.has_day_of(person));
        !spikes.is_empty() && !self.holds_given(panel, difference, is_in_spike)
    }

    /// For each column, the differences that are worth telling, the best first.
    pub(crate) fn topical(
        &self,
        panel: &Panel,
        differences: &[Difference],
        spikes: &mut Vec<Finding>,
    ) -> Vec<Vec<Finding>> {
        let columns = self.columns();
        let is_candidate = |difference: &&Difference| {
            let is_time = columns[difference.column].is_time();
            self.is_specific(difference.topic)
                && (difference.inside.count >= LEAST_COUNT || !difference.is_higher())
                && effect(difference) >= LEAST_EFFECT
                && !differences.iter().any(|other| is_plainer(other, difference, is_time))
        };
        let large: Vec<&Difference> = differences.iter().filter(is_candidate).collect();
        // Groups that differ alike are one fact. The surest leads, which is seldom one of a few texts.
        let mut candidates = Vec::<&Difference>::new();
        for &difference in &large {
            if !candidates.iter().any(|leader| is_of_same(leader, difference)) {
                candidates.push(difference);
            }
        }
        // A rise crowds other topics out, so of two that are equally large it is the news.
        candidates.sort_by_key(|difference| !difference.is_higher());
        candidates.sort_by_cached_key(|difference| (-1e6 * self.worth(difference)) as i64);

        let mut lists = vec![Vec::new(); columns.len()];
        let mut told = Vec::<&Difference>::new();
        for difference in candidates {
            let column = &columns[difference.column];
            if lists[difference.column].len() == OF_COLUMN
                || told.iter().any(|told| self.is_echo(panel, difference, told))
                || self.is_only_a_spike(panel, difference, spikes)
            {
                continue;
            }
            told.push(difference);
            if column.is_time()
                || !is_named_in(self.name(difference.topic), &column.bins[difference.bins.start])
            {
                let mut finding = self.finding_of(difference);
                finding.text.extend(self.sentence_on_like_groups(difference, &large));
                lists[difference.column].push(finding);
            }
        }
        lists
    }

    /// The other groups that differ as this one does.
    fn sentence_on_like_groups(&self, difference: &Difference, others: &[&Difference]) -> Option<String> {
        let column = &self.columns()[difference.column];
        let alike =
            others.iter().filter(|other| is_of_same(other, difference) && other.bins != difference.bins);
        let groups = first_few(alike.map(|other| column.bins[other.bins.start].clone()));
        (!column.is_time() && !groups.is_empty()).then(|| format!(" The same holds for {groups}."))
    }

    fn finding_of(&self, difference: &Difference) -> Finding {
        let column = &self.columns()[difference.column];
        let Difference { inside, outside, bins, topic, verdict, .. } = difference;
        let name = self.name(*topic);
        let noun = self.tally.rows().noun();
        let place = place(column, bins);
        let moved = rose_or_fell(difference.is_higher());
        let more = if difference.is_higher() { "more" } else { "less" };
        let mut text = match (column.is_time(), difference.measure) {
            (true, Measure::Mentions) => {
                format!("“{name}” {moved} to {inside} of the {noun}s {place}, from {outside} before.")
            }
            (true, Measure::Complaints) => {
                format!(
                    "Complaints {moved} to {inside} of the {noun}s on “{name}” {place}, from {outside} before."
                )
            }
            (false, Measure::Mentions) => {
                format!(
                    "“{name}” comes up {more} {place}: in {inside} of those {noun}s, against {outside} of the rest."
                )
            }
            (false, Measure::Complaints) => format!(
                "“{name}” is {more} often a complaint {place}: in {inside} of its {noun}s there, against {outside} elsewhere."
            ),
        };
        if verdict.is_much_smaller() {
            text += &format!(" Like for like, the gap is {:.1} points.", 100.0 * verdict.difference.abs());
        }
        let kind = if column.is_time() { Kind::Trend } else { Kind::Group };
        let tone = (difference.measure == Measure::Complaints).then_some(Tone::Negative);
        let finding = Finding { worth: self.worth(difference), ..Finding::new(kind, text, *inside) };
        finding.on(self.id(*topic), tone).within(difference.column, column, bins.clone(), verdict.chance)
    }
}
