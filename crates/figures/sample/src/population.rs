//! The respondents that a sample is drawn from, in the order of their lots.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use whyclust_glossary::mix;
use whyclust_tally::{Filter, Row, Tally};

use crate::sample::{Draw, Sample, Span};

/// A respondent with a text.
#[derive(Debug, Clone)]
pub struct Member<'a> {
    /// Their rows that have a text.
    pub rows: Cow<'a, [Row]>,
    /// Their weight.
    pub weight: f64,
    /// How many words they wrote.
    pub words: usize,
    /// Their stratum. Those who came after the last draw are in one more.
    pub stratum: usize,
    pub(crate) lot: u64,
}

/// All respondents with a text.
#[derive(Debug, Clone)]
pub struct Population<'a> {
    /// Stratum by stratum, each in the order of its lots.
    pub members: Vec<Member<'a>>,
}

impl<'a> Population<'a> {
    /// Finds the strata and lots that a sample gives a tally's respondents.
    pub fn new(sample: &Sample, tally: &'a Tally) -> Self {
        // A lot goes by the first row, with a text or without, so that no update of a text changes it.
        let mut first_rows = HashMap::new();
        for (row, facts) in tally.rows().all().iter().enumerate() {
            first_rows.entry(facts.respondent).or_insert(Row(row));
        }
        let mut members = Vec::new();
        for respondent in tally.respondents(&Filter::default()) {
            let first_row = first_rows[&respondent.facts.respondent];
            members.push(Member {
                weight: respondent.facts.weight,
                words: respondent.words,
                stratum: sample.ends.partition_point(|&end| end <= first_row),
                lot: mix(mix(sample.seed, 0), first_row.0 as u64),
                rows: respondent.rows,
            });
        }
        members.sort_by_key(|member| (member.stratum, member.lot));
        Self { members }
    }

    /// The places of a span's members.
    pub(crate) fn of_span(&self, Span { stratum, first, last }: Span) -> Range<usize> {
        let start = self.members.partition_point(|member| (member.stratum, member.lot) < (stratum, first));
        start..self.members.partition_point(|member| (member.stratum, member.lot) <= (stratum, last))
    }

    /// The places of a stratum's members.
    pub fn of_stratum(&self, stratum: usize) -> Range<usize> {
        self.of_span(Span { stratum, first: 0, last: u64::MAX })
    }

    /// A draw's members, in the order to code them in. The strata take turns, so that each has its part of any beginning.
    pub(crate) fn of_draw(&self, draw: &Draw) -> Vec<&Member<'a>> {
        let mut by_turn = Vec::new();
        for &span in &draw.spans {
            let members = &self.members[self.of_span(span)];
            by_turn.extend(
                members.iter().enumerate().map(|(nth, member)| (nth as f64 / members.len() as f64, member)),
            );
        }
        by_turn.sort_by(|a, b| a.0.total_cmp(&b.0));
        by_turn.into_iter().map(|(_, member)| member).collect()
    }
}
