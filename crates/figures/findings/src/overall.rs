//! The rating, the outcome or the share of complaints: has it moved, or does it differ between groups?

use std::ops::Range;

use whyclust_costs::Costs;
use whyclust_differences::{Axis, Inquiry, Panel, Person, Question, Verdict};
use whyclust_glossary::with_commas;
use whyclust_significance::Moments;
use whyclust_tally::{Column, Filter, Role, Tone};

use crate::account::{Source, Units};
use crate::finding::{Figure, Finding, Kind};
use crate::study::Study;
use crate::topical::ECHO_LEVEL;
use crate::wording::{place, rose_or_fell};

/// The chance of reporting any overall difference where there is none.
pub(crate) const LEVEL: f64 = 0.004;
/// A difference of fewer standard deviations than this is no news, however sure it is.
pub(crate) const LEAST_EFFECT: f64 = 0.1;

/// A figure that differs in some bins.
struct Shift<'a> {
    figure: Figure,
    index: usize,
    column: &'a Column,
    bins: Range<usize>,
    verdict: Verdict,
}

/// The values on one side of a shift.
#[derive(Default)]
struct Side {
    moments: Moments,
    people: usize,
}

fn question(figure: Figure) -> Question<'static> {
    match figure {
        Figure::Rating => Question::rating(),
        Figure::Outcome => Question::outcome(),
        _ => Question::any_complaint(),
    }
}

impl Shift<'_> {
    /// 0 for a person in its bins, and 1 for one in those that they are set against.
    fn side_of(&self, person: &Person) -> Option<usize> {
        let bin = self.column.bin(person.row);
        self.column.base().contains(&bin).then(|| usize::from(!self.bins.contains(&bin)))
    }

    fn sides(&self, panel: &Panel, question: &Question) -> [Side; 2] {
        let mut sides: [Side; 2] = Default::default();
        for person in &panel.people {
            if let Some((side, value)) = self.side_of(person).zip(question.value(person)) {
                sides[side].moments.push(value, person.facts.weight);
                sides[side].people += 1;
            }
        }
        sides
    }

    fn is_bad_news(&self) -> bool {
        (self.verdict.difference < 0.0) == (self.figure == Figure::Rating)
    }

    /// The difference that is sure, in standard deviations. It is 0 if the copies of a text turn the counted figures round.
    fn effect(&self, panel: &Panel) -> f64 {
        let [inside, outside] = self.sides(panel, &question(self.figure)).map(|side| side.moments);
        let mut both = inside;
        both += &outside;
        (self.verdict.difference * (inside.mean() - outside.mean()).signum() / both.deviation()).max(0.0)
    }
}

impl Study<'_> {
    /// The figures that can be compared along a column. None can where it is the column's very definition.
    fn figures(&self, panel: &Panel, column: &Column) -> Vec<Figure> {
        let rows = self.tally.rows();
        let is_apart_from = |role: Role| column.is_time() || !panel.follows_from(column, role);
        let figures = [
            (Figure::Rating, rows.scale.is_some() && is_apart_from(Role::Rating)),
            (Figure::Outcome, rows.outcome.is_some() && is_apart_from(Role::Outcome)),
            (Figure::Complaints, self.tally.has_tone() && is_apart_from(Role::Rating)),
        ];
        figures.into_iter().filter_map(|(figure, applies)| applies.then_some(figure)).collect()
    }

    /// The plainest shift of each figure along a column. Among groups, bad news comes first.
    fn shifts<'a>(
        &self,
        panel: &'a Panel,
        index: usize,
        column: &'a Column,
        level: f64,
        spikes: &[Finding],
    ) -> Vec<Shift<'a>> {
        let Some(axis) = Axis::new(panel, column) else { return Vec::new() };
        let sides = axis.sides();
        let figures = self.figures(panel, column);
        let level = level / (sides.len() * figures.len()) as f64;
        let mut shifts = Vec::<Shift>::new();
        for figure in figures {
            // More complaints and a lower rating are one fact.
            if figure == Figure::Complaints && shifts.iter().any(|shift| shift.figure == Figure::Rating) {
                continue;
            }
            let inquiry = Inquiry::new(&axis, question(figure));
            let shift_in = |bins: &Range<usize>| Shift {
                figure,
                index,
                column,
                bins: bins.clone(),
                verdict: inquiry.verdict(&bins.clone().into()),
            };
            let mut sure: Vec<Shift> =
                sides.iter().map(shift_in).filter(|shift| shift.verdict.chance < level).collect();
            sure.sort_by(|a, b| b.verdict.plain.z.abs().total_cmp(&a.verdict.plain.z.abs()));
            sure.sort_by_key(|shift| !column.is_time() && !shift.is_bad_news());
            let is_more_than_a_spike = |shift: &Shift| {
                let is_in_spike = |person: &Person| {
                    spikes.iter().any(|spike| spike.topic.is_some() && spike.has_day_of(person))
                };
                axis.test_given(&question(figure), &shift.bins.clone().into(), is_in_spike).chance
                    < ECHO_LEVEL
            };
            shifts.extend(
                sure.into_iter()
                    .find(|shift| shift.effect(panel) >= LEAST_EFFECT && is_more_than_a_spike(shift)),
            );
        }
        shifts
    }

    /// The overall findings: changes over time and then groups, each with the largest first.
    pub(crate) fn overall(
        &self,
        panel: &Panel,
        spikes: &[Finding],
        ratings: Option<&Costs>,
        outcomes: Option<&Costs>,
    ) -> Vec<Finding> {
        let searched =
            || self.columns().iter().enumerate().filter(|(_, column)| Axis::is_searched(panel, column));
        let level = LEVEL / searched().count() as f64;
        let mut findings = Vec::new();
        for shift in searched().flat_map(|(index, column)| self.shifts(panel, index, column, level, spikes)) {
            let source = match shift.figure {
                Figure::Rating => ratings.filter(|costs| costs.explains_something()).map(Source::Rating),
                Figure::Outcome => outcomes.filter(|costs| costs.explains_something()).map(Source::Outcome),
                _ => Some(Source::Complaints),
            };
            findings.push((shift.column.is_time(), self.finding_on(panel, &shift, source)));
        }
        findings.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.worth.total_cmp(&a.1.worth)));
        findings.into_iter().map(|(_, finding)| finding).collect()
    }

    fn finding_on(&self, panel: &Panel, shift: &Shift, source: Option<Source>) -> Finding {
        let question = question(shift.figure);
        let sides = shift.sides(panel, &question);
        let means = [0, 1].map(|side| sides[side].moments.mean());
        let change = means[0] - means[1];
        let units = match shift.figure {
            Figure::Rating => {
                Units { factor: 1.0, decimals: if change.abs() < 1.0 { 2 } else { 1 }, name: "points" }
            }
            _ => Units { factor: 100.0, decimals: usize::from(change.abs() < 0.1), name: "points" },
        };
        let factor =
            |person: &Person| match shift.side_of(person).filter(|_| question.value(person).is_some()) {
                Some(side) => [1.0, -1.0][side] * person.facts.weight / sides[side].moments.weight(),
                None => 0.0,
            };
        let account = source.map(|source| self.account(panel, source, change, factor));
        let mut text = self.sentence_on_shift(panel, shift, &sides, units);
        text.extend(account.as_ref().map(|account| self.sentence_on_parts(account, means, units)));

        let tone = (shift.figure == Figure::Complaints).then_some(Tone::Negative);
        let in_bins = Filter { among: vec![(shift.column, shift.bins.clone())], ..Filter::default() };
        let in_base = Filter { among: vec![(shift.column, shift.column.base())], ..Filter::default() };
        let counted =
            self.share(&Filter { tone, ..in_bins.clone() }, if tone.is_some() { &in_bins } else { &in_base });
        let main_part = account.as_ref().and_then(|account| self.main_parts(account).first().copied());
        let quoted_tone = match source {
            Some(Source::Outcome(costs)) if !costs.by_tone => None,
            _ if shift.is_bad_news() => Some(Tone::Negative),
            _ => Some(Tone::Positive),
        };
        Finding {
            figure: Some(shift.figure),
            tone,
            account,
            to_quote: main_part.map(|(topic, _)| (self.id(topic), quoted_tone)),
            worth: shift.effect(panel) * shift.verdict.sure_part(),
            ..Finding::new(Kind::Overall, text, counted)
        }
        .within(shift.index, shift.column, shift.bins.clone(), shift.verdict.chance)
    }

    fn sentence_on_shift(&self, panel: &Panel, shift: &Shift, sides: &[Side; 2], units: Units) -> String {
        let rows = self.tally.rows();
        let (subject, sign, noun) = match (shift.figure, &rows.outcome) {
            (Figure::Rating, _) => ("The mean rating".into(), "", "ratings".into()),
            (Figure::Outcome, Some(outcome)) => {
                (format!("The share where {outcome}"), "%", "respondents".into())
            }
            _ => ("The share with a complaint".into(), "%", format!("{}s", rows.noun())),
        };
        let [inside, outside] =
            [0, 1].map(|side| format!("{}{sign}", units.write(sides[side].moments.mean())));
        let [people, others] = [0, 1].map(|side| with_commas(sides[side].people));
        let place = place(shift.column, &shift.bins);
        let is_higher = shift.verdict.difference > 0.0;
        let mut sentence = if shift.column.is_time() {
            let moved = rose_or_fell(is_higher);
            format!(
                "{subject} {moved} to {inside} {place} ({people} {noun}), from {outside} before ({others})"
            )
        } else {
            let side = if is_higher { "higher" } else { "lower" };
            format!(
                "{subject} is {side} {place}: {inside} ({people} {noun}), against {outside} for the rest ({others})"
            )
        };
        if shift.figure == Figure::Rating && rows.scale.is_some_and(|scale| scale.is_recommendation) {
            let scores =
                shift.sides(panel, &Question::net_promoter_score()).map(|side| side.moments.mean().round());
            sentence += &format!(", with a net promoter score of {:+} against {:+}", scores[0], scores[1]);
        }
        if shift.verdict.is_much_smaller() {
            let gap = units.write(shift.verdict.difference.abs());
            sentence += &format!("; like for like, the gap is only {gap} points");
        }
        sentence + "."
    }
}
