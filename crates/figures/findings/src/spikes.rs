//! Spikes as findings. More texts and more of one topic on the same days are one finding.

use std::ops::RangeInclusive;

use whyclust_differences::Panel;
use whyclust_glossary::with_commas;
use whyclust_spikes::{TopicSpike, VolumeSpike, of_topics, of_volume, overlap};
use whyclust_tally::{Day, Filter, Role};

use crate::finding::{Finding, Kind};
use crate::study::Study;
use crate::wording::rate;

/// The most spikes of topics. One more may be of volume alone.
const MOST_SPIKES: usize = 2;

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
        let outside = share_on(Day(i32::MIN)..=Day(i32::MAX)).without(inside);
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

    /// The spikes of topics and then of volume, the surest first. No two have a day in common.
    pub(crate) fn spikes(&self, panel: &Panel) -> Vec<Finding> {
        let volumes = of_volume(panel);
        let mut told = Vec::<RangeInclusive<Day>>::new();
        let mut is_new = |days: &RangeInclusive<Day>| {
            let is_new = !told.iter().any(|earlier| overlap(earlier, days));
            told.extend(is_new.then(|| days.clone()));
            is_new
        };
        let mut findings = Vec::new();
        for spike in
            of_topics(panel).iter().filter(|spike| self.is_specific(spike.topic) && is_new(&spike.days))
        {
            let volume = volumes.iter().find(|volume| overlap(&volume.days, &spike.days));
            findings.extend(self.topic_spike(spike, volume));
        }
        findings.truncate(MOST_SPIKES);
        for spike in volumes.iter().filter(|spike| !spike.is_batch && is_new(&spike.days)).take(1) {
            let counted = self.share(&of_days(&spike.days), &of_days(&(Day(i32::MIN)..=Day(i32::MAX))));
            let finding = Finding::new(Kind::Spike, self.phrase_on_volume(spike), counted);
            findings.extend(self.on_days(finding, &spike.days, spike.chance));
        }
        findings
    }
}
