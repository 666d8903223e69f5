//! What explains the differences that are plain to see, but no news of their topics. Each cause is told once.

use std::collections::HashSet;
use std::ops::Range;

use whyclust_differences::{Cause, Difference, Differences, Measure, Panel, Person, Share};
use whyclust_glossary::joined;
use whyclust_tally::{Column, Filter};

use crate::finding::{Among, Figure, Finding, Kind};
use crate::shifts::Shift;
use crate::study::Study;
use crate::wording::{first_few, place};

/// Something that moved over time only because the mix of groups did.
struct Moved {
    name: String,
    /// The places of the two columns.
    periods: usize,
    groups: usize,
    bins: Range<usize>,
}

impl Study<'_> {
    /// The overall figures, and then the subjects, that have no other news over time than the mix.
    fn moved_by_mix(&self, shifts: &[Shift], differences: &Differences) -> Vec<Moved> {
        let mut moved = Vec::new();
        let mut note = |name: String, periods: usize, bins: &Range<usize>, cause: Option<Cause>| {
            if let Some(Cause::Mix(groups)) = cause.filter(|_| self.columns()[periods].is_time()) {
                moved.push(Moved { name, periods, groups, bins: bins.clone() });
            }
        };
        for shift in shifts {
            if !shifts
                .iter()
                .any(|other| other.is_sure && other.index == shift.index && other.figure == shift.figure)
            {
                note(
                    format!("the {}", self.name_of_figure(shift.figure)),
                    shift.index,
                    &shift.bins,
                    shift.verdict.cause,
                );
            }
        }
        for difference in
            differences.explained.iter().filter(|difference| difference.measure == Measure::Mentions)
        {
            let is_alike =
                |other: &Difference| other.column == difference.column && other.topic == difference.topic;
            if self.is_specific(difference.topic) && !differences.significant.iter().any(is_alike) {
                let name = format!("“{}”", self.name(difference.topic));
                note(name, difference.column, &difference.bins, difference.verdict.cause);
            }
        }
        moved
    }

    /// The group whose share differs most between some rows and the others of a base, with those two shares. Of two
    /// groups, it is the one that shrank.
    fn most_changed(&self, groups: &Column, later: &Filter, base: &Filter) -> Option<(usize, [Share; 2])> {
        let [counts_later, counts_of_base] = [later, base].map(|filter| self.tally.count_by(groups, filter));
        let [all_later, all_of_base] = [later, base].map(|filter| self.tally.total(filter));
        let shares_of = |group: usize| {
            let inside = Share::new(&counts_later[group].all, &all_later);
            (group, [inside, Share::new(&counts_of_base[group].all, &all_of_base).without(inside)])
        };
        let change = |[inside, outside]: &[Share; 2]| {
            let gain = inside.share() - outside.share();
            gain.abs() - 1e-9 * gain.signum()
        };
        (0..groups.bins.len()).map(shares_of).max_by(|a, b| change(&a.1).total_cmp(&change(&b.1)))
    }

    /// The change in the mix of a column's groups, if it makes anything seem to rise or fall.
    pub(crate) fn change_of_mix(
        &self,
        panel: &Panel,
        shifts: &[Shift],
        differences: &Differences,
    ) -> Option<Finding> {
        let columns = self.columns();
        let mut moved = self.moved_by_mix(shifts, differences);
        // Groups that only name stretches of time explain nothing.
        moved.retain(|moved| !panel.is_named_after(&columns[moved.groups], &columns[moved.periods]));
        // The periods in which most things seem to move.
        let alike = |one: &Moved| -> Vec<&Moved> {
            moved.iter().filter(|other| other.groups == one.groups && other.bins == one.bins).collect()
        };
        let plainest = moved.iter().min_by_key(|one| std::cmp::Reverse(alike(one).len()))?;
        let periods = &columns[plainest.periods];
        let groups = &columns[plainest.groups];
        let [later, dated] = [plainest.bins.clone(), periods.base()]
            .map(|bins| Filter { among: vec![(periods, bins)], ..Filter::default() });
        let (group, [inside, outside]) = self.most_changed(groups, &later, &dated)?;
        let text = format!(
            "The mix of {} changed {}: {} has {inside} of the {}s, against {outside} before. That explains the apparent \
             change in {}. Within each {0}, there is no clear one.",
            groups.name,
            place(periods, &plainest.bins),
            groups.bins[group],
            self.tally.rows().noun(),
            first_few(alike(plainest).into_iter().map(|moved| moved.name.clone())),
        );
        let finding = Finding::new(Kind::Overall, text, self.share(&later, &dated));
        Some(Finding {
            figure: Some(Figure::Mix),
            changed_group: Some(Among { column: plainest.groups, bins: group..group + 1 }),
            p: None,
            ..finding.within(plainest.periods, periods, plainest.bins.clone(), 1.0)
        })
    }

    /// Whether a difference only follows from the spikes or the topics that the findings tell of its column.
    fn is_told(&self, panel: &Panel, difference: &Difference, findings: &[Finding]) -> bool {
        let is_of_column = |finding: &&Finding| {
            finding.among.as_ref().is_some_and(|among| among.column == difference.column)
        };
        let (spikes, others): (Vec<&Finding>, Vec<&Finding>) =
            findings.iter().filter(is_of_column).partition(|finding| finding.kind == Kind::Spike);
        let topics: Vec<_> =
            others.iter().filter_map(|finding| self.tally.position(finding.topic?)).collect();
        let is_counted = |person: &Person| {
            spikes.iter().any(|spike| spike.has_day_of(person))
                || topics.iter().any(|&topic| person.on(topic).is_some())
        };
        !self.holds_given(panel, difference, is_counted)
    }

    /// A note on each other cause, for each column.
    pub(crate) fn notes_on_causes(
        &self,
        panel: &Panel,
        explained: &[Difference],
        findings: &[Finding],
    ) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, column) in self.columns().iter().enumerate() {
            let reason = |cause: Cause| match cause {
                Cause::Mix(_) => (!column.is_time()).then_some("the periods that their texts are from"),
                Cause::Length => Some("the length of the texts"),
                Cause::Mood => Some("the general mood"),
            };
            let mut seen = HashSet::new();
            let mut names = Vec::new();
            let mut reasons = Vec::new();
            for difference in explained.iter().filter(|difference| difference.column == index) {
                let Some(reason) = difference.verdict.cause.and_then(reason).map(String::from) else {
                    continue;
                };
                let topic = difference.topic;
                if !self.is_specific(topic)
                    || !seen.insert(topic)
                    || self.is_told(panel, difference, findings)
                {
                    continue;
                }
                names.push(format!("“{}”", self.name(topic)));
                if !reasons.contains(&reason) {
                    reasons.push(reason);
                }
            }
            if !names.is_empty() {
                notes.push(format!(
                    "Differences by {} in {} are not reported, since they only follow {}.",
                    column.name,
                    first_few(names.into_iter()),
                    joined(&reasons)
                ));
            }
        }
        notes
    }
}
