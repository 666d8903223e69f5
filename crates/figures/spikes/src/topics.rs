//! Days with far more of one topic than usual.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;
use whyclust_differences::{Axis, Inquiry, Panel, Question};
use whyclust_significance::{Comparison, Moments};
use whyclust_tally::{Column, Day, Role, TopicPosition};

use crate::timeline::{Timeline, Window};
use crate::{LEAST_RATIO, LEAST_TEXTS, LEVEL};

/// A spike stands out from at least so many texts before it, and from so many after it, as far as there are any.
const NEIGHBOURS: usize = 300;
/// With fewer texts than this on one side, that side tells nothing.
const LEAST_NEIGHBOURS: usize = 20;
/// The topic is more common on one side if that is so by this many standard errors.
const HIGHER_NEAR: f64 = 1.5;
/// It must hold at this level within groups, and among texts of like length.
const WITHIN_LEVEL: f64 = 0.001;

/// Days with far more of one topic than usual.
#[derive(Debug, Clone, PartialEq)]
pub struct TopicSpike {
    /// The topic.
    pub topic: TopicPosition,
    /// The days.
    pub days: RangeInclusive<Day>,
    /// Its p-value, allowing for all the topics and runs of days that were tried.
    pub chance: f64,
}

/// Running sums of the weights and their squares, of all people and of those who mention a topic.
struct Sums {
    all: Vec<[f64; 2]>,
    mentioning: Vec<[f64; 2]>,
    counts: Vec<usize>,
}

impl Sums {
    fn new(timeline: &Timeline, topic: TopicPosition) -> Self {
        let mut sums = Self { all: vec![[0.0; 2]], mentioning: vec![[0.0; 2]], counts: vec![0] };
        for (place, person) in timeline.people.iter().enumerate() {
            let plus =
                |[weights, squares]: [f64; 2], weight: f64| [weights + weight, squares + weight * weight];
            let mentions = person.on(topic).is_some();
            sums.all.push(plus(sums.all[place], person.facts.weight));
            sums.mentioning.push(plus(sums.mentioning[place], f64::from(mentions) * person.facts.weight));
            sums.counts.push(sums.counts[place] + usize::from(mentions));
        }
        sums
    }

    fn count(&self, people: &Range<usize>) -> usize {
        self.counts[people.end] - self.counts[people.start]
    }

    fn share(&self, people: &Range<usize>) -> Moments {
        let between =
            |sums: &[[f64; 2]]| [0, 1].map(|power| sums[people.end][power] - sums[people.start][power]);
        Moments::of_share(between(&self.mentioning), between(&self.all))
    }

    /// How many times more the topic's share varies from one block of days to the next than chance would have it, leaving
    /// out a window. Texts that come in batches do.
    fn dispersion(&self, blocks: &[Range<usize>], window: &Window) -> f64 {
        let is_apart =
            |block: &&Range<usize>| block.end <= window.people.start || window.people.end <= block.start;
        let shares: Vec<Moments> = blocks.iter().filter(is_apart).map(|block| self.share(block)).collect();
        let steps = shares.windows(2).map(|pair| Comparison::of(pair[0], pair[1]).test().z.powi(2));
        let count = shares.len().saturating_sub(1).max(1) as f64;
        // Less its standard error, so that chance alone seldom makes it more than 1.
        (steps.sum::<f64>() / count - (3.0 / count).sqrt()).max(1.0)
    }

    /// A window's p-value, if it stands out from its neighbours. It is set against all other days, and against its neighbours
    /// too where the topic is more common then.
    fn chance(&self, window: &Window) -> Option<f64> {
        let Range { start, end } = window.people;
        // With nothing before it, a topic that is high at first has simply fallen since.
        if self.count(&window.people) < LEAST_TEXTS || start < LEAST_NEIGHBOURS {
            return None;
        }
        let everyone = self.counts.len() - 1;
        let inside = self.share(&window.people);
        let others = self.share(&(0..everyone)).without(&inside);
        let reach = NEIGHBOURS.max(end - start);
        let mut bases = vec![others];
        for side in [start.saturating_sub(reach)..start, end..everyone.min(end + reach)] {
            let near = self.share(&side);
            if side.len() >= LEAST_NEIGHBOURS && inside.mean() < LEAST_RATIO * near.mean() {
                return None;
            }
            let is_higher = Comparison::of(near, others.without(&near)).test().z > HIGHER_NEAR;
            bases.extend(is_higher.then_some(near));
        }
        let chance_against = |base: Moments| Comparison::of(inside, base).test().chance / 2.0;
        bases.into_iter().map(chance_against).reduce(f64::max).filter(|_| inside.mean() > others.mean())
    }
}

/// The p-value of an answer on some days against the other days, like for like. So a batch of one group's texts, or of long
/// ones, does not pass.
pub fn chance_on(panel: &Panel, days: &RangeInclusive<Day>, question: Question) -> f64 {
    let bin_of = |day: Option<Day>| day.map_or(2, |day| usize::from(days.contains(&day)));
    let bins = panel.tally.rows().all().iter().map(|facts| bin_of(facts.day)).collect();
    let column = Column { regular: 2, ..Column::new("", Role::Date, vec![String::new(); 3], bins) };
    Axis::new(panel, &column).map_or(1.0, |axis| Inquiry::new(&axis, question).verdict(&(1..2).into()).chance)
}

fn mentions(topic: TopicPosition) -> Question<'static> {
    Question::share_on(topic, |_| true)
}

/// The topics that spike on some days which are already known to stand out, the largest rise first.
pub fn topics_on(panel: &Panel, days: &RangeInclusive<Day>) -> Vec<TopicPosition> {
    let timeline = Timeline::new(panel);
    let people = timeline.between(days.start().0, days.end().0 - days.start().0 + 1);
    let count = panel.tally.topic_ids().len();
    let mut spiking = Vec::new();
    for topic in TopicPosition::first(count) {
        let sums = Sums::new(&timeline, topic);
        let inside = sums.share(&people);
        let others = sums.share(&(0..timeline.people.len())).without(&inside);
        if sums.count(&people) >= LEAST_TEXTS
            && inside.mean() >= LEAST_RATIO * others.mean()
            && chance_on(panel, days, mentions(topic)) < WITHIN_LEVEL / count as f64
        {
            spiking.push((topic, inside.mean() - others.mean()));
        }
    }
    spiking.sort_by(|a, b| b.1.total_cmp(&a.1));
    spiking.into_iter().map(|(topic, _)| topic).collect()
}

/// The plainest spike of each topic that has one, the surest first.
pub fn of_topics(panel: &Panel) -> Vec<TopicSpike> {
    let timeline = Timeline::new(panel);
    let mut windows = timeline.windows();
    windows.retain(|window| window.people.len() >= LEAST_TEXTS);
    if windows.is_empty() {
        return Vec::new();
    }
    let topics = panel.tally.topic_ids().len();
    let trials = Timeline::trials(&windows) * topics as f64;
    let blocks = timeline.blocks();
    let spike_of = |topic: TopicPosition| {
        let sums = Sums::new(&timeline, topic);
        let tested = windows.iter().filter_map(|window| Some((window, sums.chance(window)?)));
        let (window, chance) = tested.min_by(|a, b| a.1.total_cmp(&b.1))?;
        // The logarithm of a small p-value goes with the square of its z.
        let chance = trials * chance.powf(sums.dispersion(&blocks, window).recip());
        let spike = TopicSpike { topic, days: timeline.days_of(window), chance };
        (chance < LEVEL && chance_on(panel, &spike.days, mentions(topic)) < WITHIN_LEVEL).then_some(spike)
    };
    let mut spikes: Vec<TopicSpike> =
        (0..topics).into_par_iter().map(TopicPosition).filter_map(spike_of).collect();
    spikes.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    spikes
}
