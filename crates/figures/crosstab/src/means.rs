//! The last lines: the mean rating, the net promoter score and the outcome. As everywhere, these count respondents with
//! a text or without.

use std::collections::HashSet;

use whyclust_differences::Question;
use whyclust_significance::Moments;
use whyclust_tally::{Role, RowFacts, Rows, Scale};

use crate::banner::Group;
use crate::crosstab::{Figure, Kind, TableLine};

/// The banner's groups, each with the respondents of each of its bins.
struct Members<'a>(Vec<(&'a Group<'a>, Vec<Vec<&'a RowFacts>>)>);

fn members_by_bin<'a>(rows: &'a Rows, group: &Group) -> Vec<Vec<&'a RowFacts>> {
    let mut bins = vec![Vec::new(); group.column.bins.len()];
    let mut seen = HashSet::new();
    for (facts, &bin) in rows.all().iter().zip(&group.column.of_row) {
        // Everyone has a row for each answer box, so only a text puts them in that box's bin.
        let is_member = facts.text.is_some() || !group.overlaps;
        if is_member && seen.insert((facts.respondent, bin)) {
            bins[bin].push(facts);
        }
    }
    bins
}

fn line(kind: Kind, name: String, figures: Vec<Figure>) -> TableLine {
    TableLine { kind, name, is_in_net: false, checked: None, figures }
}

impl Members<'_> {
    /// The means of a value. They are not tested in the group with the role `source`, which differs in them by definition.
    fn means(&self, source: Role, value_of: impl Fn(&RowFacts) -> Option<f64>) -> Vec<Figure> {
        let mut figures = Vec::new();
        for (group, bins) in &self.0 {
            let question =
                (group.column.role != source).then(|| Question::mean(|person| value_of(person.facts)));
            let values_in = |bin: usize| {
                let mut moments = Moments::default();
                for facts in &bins[bin] {
                    let Some(value) = value_of(facts) else { continue };
                    moments.push(value, facts.weight);
                }
                moments
            };
            figures.extend(group.figures(values_in, question));
        }
        figures
    }

    fn bases(&self, is_counted: impl Fn(&RowFacts) -> bool) -> Vec<Figure> {
        let mut figures = Vec::new();
        for (group, bins) in &self.0 {
            for shown in &group.shown {
                let count = bins[shown.bin].iter().filter(|facts| is_counted(facts)).count();
                figures.push(Figure { value: Some(count as f64), letters: String::new() });
            }
        }
        figures
    }
}

pub(crate) fn mean_lines(rows: &Rows, groups: &[Group]) -> Vec<TableLine> {
    let mut lines = Vec::new();
    if rows.scale.is_none() && rows.outcome.is_none() {
        return lines;
    }
    let members = Members(groups.iter().map(|group| (group, members_by_bin(rows, group))).collect());
    if let Some(Scale { low, high, is_recommendation }) = rows.scale {
        let means = members.means(Role::Rating, |facts| facts.rating);
        lines.push(line(Kind::Mean, format!("Mean rating ({low} to {high})"), means));
        if is_recommendation {
            let vote = |facts: &RowFacts| Some(100.0 * f64::from(Scale::vote(facts.rating?)));
            lines.push(line(Kind::Nps, "Net promoter score".into(), members.means(Role::Rating, vote)));
        }
        lines.push(line(Kind::Base, "Gave a rating".into(), members.bases(|facts| facts.rating.is_some())));
    }
    if let Some(outcome) = &rows.outcome {
        let shares = members.means(Role::Outcome, |facts| facts.outcome.map(f64::from));
        lines.push(line(Kind::Outcome, format!("Outcome: {outcome}"), shares));
        lines.push(line(Kind::Base, "Outcome known".into(), members.bases(|facts| facts.outcome.is_some())));
    }
    lines
}
