//! Spikes as findings. More texts and more of one topic on the same days are one finding.

use std::ops::RangeInclusive;

use whyclust_differences::{Panel, Question};
use whyclust_glossary::with_commas;
use whyclust_spikes::{TopicSpike, VolumeSpike, chance_on, of_topics, of_volume, overlap, topics_on};
use whyclust_tally::{Day, Filter, Mean, Role};

use crate::finding::{Finding, Kind};
use crate::study::Study;
use crate::wording::rate;

/// The most spikes of topics. With those of volume, there may be one more.
const MOST_SPIKES: usize = 2;
/// The rating on a spike's days is told if it differs at this level, with so many ratings on each side.
const RATING_LEVEL: f64 = 0.001;
const LEAST_RATINGS: usize = 20;
/// More texts within so many days of a spike are its lead-up or its aftermath.
const NEAR_DAYS: i32 = 7;
const ALL_DAYS: RangeInclusive<Day> = Day(i32::MIN)..=Day(i32::MAX);

fn when(days: &RangeInclusive<Day>) -> String {
    let first = days.start();
    let last = days.end();
    if first == last { format!("on {first}") } else { format!("from {first} to {last}") }
}

fn of_days(days: &RangeInclusive<Day>) -> Filter<'static> {
    Filter { days: Some(days.clone()), ..Filter::default() }
}

impl Study<'_> {
    fn phrase_on_volume(&self, spike: &VolumeSpike) -> String {
        if spike.is_batch {
            return "Those days have one of many large batches of texts, which may be from one source."
                .into();
        }
        let count = with_commas(self.tally.total(&of_days(&spike.days)).respondents);
        let noun = self.tally.rows().noun();
        format!(
            "There were {count} {noun}s {}, against about {} a day around then.",
            when(&spike.days),
            rate(spike.usual)
        )
    }

    /// The mean rating on some days, if it differs from that on the others.
    fn sentence_on_rating(&self, panel: &Panel, days: &RangeInclusive<Day>) -> Option<String> {
        self.tally.rows().scale?;
        let mut means = [Mean::default(); 2];
        for person in &panel.people {
            let Some(day) = person.facts.day else { continue };
            means[usize::from(!days.contains(&day))].add(person.facts.rating, person.facts.weight);
        }
        let inside = format!("{:.1}", means[0].value()?);
        let outside = format!("{:.1}", means[1].value()?);
        let differs = inside != outside
            && means.iter().all(|mean| mean.respondents >= LEAST_RATINGS)
            && chance_on(panel, days, Question::rating()) < RATING_LEVEL;
        differs.then(|| format!(" The mean rating then is {inside}, against {outside} on other days."))
    }

    fn on_days(&self, finding: Finding, days: &RangeInclusive<Day>, chance: f64) -> Option<Finding> {
        let (index, column) =
            self.columns().iter().enumerate().find(|(_, column)| column.role == Role::Date)?;
        let bins: Vec<usize> = self.tally.select(&of_days(days)).map(|row| column.bin(row)).collect();
        let bins = *bins.iter().min()?..bins.iter().max()? + 1;
        Some(
            Finding { days: Some([*days.start(), *days.end()]), ..finding }
                .within(index, column, bins, chance),
        )
    }

    fn topic_spike(&self, spike: &TopicSpike, volume: Option<&VolumeSpike>) -> Option<Finding> {
        let share_on = |days: RangeInclusive<Day>| {
            self.share(&Filter { topics: vec![spike.topic], ..of_days(&days) }, &of_days(&days))
        };
        let inside = share_on(spike.days.clone());
        let outside = share_on(ALL_DAYS).without(inside);
        let mut text = format!(
            "“{}” spiked {}: in {inside} of those {}s, against {outside} on other days.",
            self.name(spike.topic),
            when(&spike.days),
            self.tally.rows().noun()
        );
        text.extend(volume.map(|volume| format!(" {}", self.phrase_on_volume(volume))));
        let finding = Finding::new(Kind::Spike, text, inside).on(self.id(spike.topic), None);
        self.on_days(finding, &spike.days, spike.chance)
    }

    /// A spike of volume, told as one of the subject that fills it if there is one.
    fn volume_spike(&self, panel: &Panel, spike: &VolumeSpike) -> Option<Finding> {
        let VolumeSpike { days, chance, .. } = spike.clone();
        if let Some(topic) = topics_on(panel, &days).into_iter().find(|&topic| self.is_specific(topic)) {
            return self.topic_spike(&TopicSpike { topic, days, chance }, Some(spike));
        }
        let counted = self.share(&of_days(&days), &of_days(&ALL_DAYS));
        self.on_days(Finding::new(Kind::Spike, self.phrase_on_volume(spike), counted), &days, chance)
    }

    /// The spikes of topics and then of volume, the surest first. No two have a day in common.
    pub(crate) fn spikes(&self, panel: &Panel) -> Vec<Finding> {
        let volumes = of_volume(panel);
        let mut told = Vec::<RangeInclusive<Day>>::new();
        let mut is_new = |days: &RangeInclusive<Day>, margin: i32| {
            let near = Day(days.start().0 - margin)..=Day(days.end().0 + margin);
            let is_new = !told.iter().any(|earlier| overlap(earlier, &near));
            told.extend(is_new.then(|| days.clone()));
            is_new
        };
        let mut findings = Vec::new();
        for spike in
            of_topics(panel).iter().filter(|spike| self.is_specific(spike.topic) && is_new(&spike.days, 0))
        {
            let volume = volumes.iter().find(|volume| overlap(&volume.days, &spike.days));
            findings.extend(self.topic_spike(spike, volume));
        }
        findings.truncate(MOST_SPIKES);
        let room = MOST_SPIKES + 1 - findings.len();
        for spike in
            volumes.iter().filter(|spike| !spike.is_batch && is_new(&spike.days, NEAR_DAYS)).take(room)
        {
            findings.extend(self.volume_spike(panel, spike));
        }
        for finding in &mut findings {
            let Some([first, last]) = finding.days else { continue };
            finding.text.extend(self.sentence_on_rating(panel, &(first..=last)));
        }
        findings
    }
}
