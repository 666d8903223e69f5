//! What explains the differences that are plain to see, but no news of their topics. Each cause is told once.

use whyclust_differences::{Cause, Difference, Differences, Measure, Share};
use whyclust_tally::{Filter, TopicPosition};

use crate::finding::{Figure, Finding, Kind};
use crate::study::Study;
use crate::wording::{joined, place};

/// A sentence names so many topics.
const NAMED: usize = 3;

impl Study<'_> {
    fn names_of<'a>(&self, differences: impl Iterator<Item = &'a Difference>) -> String {
        let mut topics = Vec::<TopicPosition>::new();
        for difference in differences {
            if !topics.contains(&difference.topic) {
                topics.push(difference.topic);
            }
        }
        let mut names: Vec<String> =
            topics.iter().take(NAMED).map(|&topic| format!("“{}”", self.name(topic))).collect();
        if topics.len() > NAMED {
            names.push(format!("{} more", topics.len() - NAMED));
        }
        joined(&names)
    }

    /// The change in the mix of a column's groups, if it makes subjects seem to rise or fall.
    pub(crate) fn change_of_mix(&self, differences: &Differences) -> Option<Finding> {
        let has_real_trend = |difference: &Difference| {
            let mut real = differences.significant.iter();
            real.any(|other| other.column == difference.column && other.topic == difference.topic)
        };
        let is_by_mix = |difference: &&Difference| {
            matches!(difference.verdict.cause, Some(Cause::Mix(_)))
                && difference.measure == Measure::Mentions
                && self.columns()[difference.column].is_time()
                && self.is_specific(difference.topic)
                && !has_real_trend(difference)
        };
        let plainest = differences.explained.iter().find(is_by_mix)?;
        let Some(Cause::Mix(control)) = plainest.verdict.cause else { return None };
        let periods = &self.columns()[plainest.column];
        let groups = &self.columns()[control];
        let [later, dated] = [plainest.bins.clone(), periods.base()]
            .map(|bins| Filter { among: vec![(periods, bins)], ..Filter::default() });
        let shares_of = |group: usize| {
            let [inside, all] = [&later, &dated].map(|base| {
                let mut of_group = base.clone();
                of_group.among.push((groups, group..group + 1));
                self.share(&of_group, base)
            });
            (group, [inside, all.without(inside)])
        };
        // Of two groups, it names the one that shrank.
        let shift = |[inside, outside]: &[Share; 2]| {
            let gain = inside.share() - outside.share();
            gain.abs() - 1e-9 * gain.signum()
        };
        let (group, [inside, outside]) =
            (0..groups.bins.len()).map(shares_of).max_by(|a, b| shift(&a.1).total_cmp(&shift(&b.1)))?;
        let is_alike = |other: &&Difference| {
            other.bins == plainest.bins && other.verdict.cause == plainest.verdict.cause
        };
        let text = format!(
            "The mix of {} changed {}: {} has {inside} of the {}s, against {outside} before. That is why {} seem to have \
             moved. Within each {0}, there is no clear change in them.",
            groups.name,
            place(periods, &plainest.bins),
            groups.bins[group],
            self.tally.rows().noun(),
            self.names_of(differences.explained.iter().filter(is_by_mix).filter(is_alike)),
        );
        let finding = Finding {
            figure: Some(Figure::Mix),
            ..Finding::new(Kind::Overall, text, self.share(&later, &dated))
        };
        Some(Finding { p: None, ..finding.within(plainest.column, periods, plainest.bins.clone(), 1.0) })
    }

    /// A note on each other cause, for each column.
    pub(crate) fn notes_on_causes(&self, explained: &[Difference]) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, column) in self.columns().iter().enumerate() {
            let reason = |cause: Cause| match cause {
                Cause::Mix(_) => (!column.is_time()).then_some("the periods that their texts are from"),
                Cause::Length => Some("the length of the texts"),
                Cause::Mood => Some("the general mood"),
            };
            let mut reasons: Vec<String> = Vec::new();
            let mut differences = Vec::new();
            for difference in
                explained.iter().filter(|other| other.column == index && self.is_specific(other.topic))
            {
                let Some(reason) = difference.verdict.cause.and_then(reason).map(String::from) else {
                    continue;
                };
                if !reasons.contains(&reason) {
                    reasons.push(reason);
                }
                differences.push(difference);
            }
            if !differences.is_empty() {
                notes.push(format!(
                    "Differences by {} in {} are not reported, since they only follow {}.",
                    column.name,
                    self.names_of(differences.into_iter()),
                    joined(&reasons)
                ));
            }
        }
        notes
    }
}
