//! Findings on the rating, the outcome or the share with a complaint, with the subjects that account for them.

use whyclust_costs::Costs;
use whyclust_differences::{Panel, Person, Question};
use whyclust_glossary::with_commas;
use whyclust_tally::{Filter, Tone};

use crate::account::{Source, Units};
use crate::finding::{Figure, Finding, Kind};
use crate::shifts::{Shift, Side, question};
use crate::study::Study;
use crate::wording::{place, rose_or_fell};

impl Study<'_> {
    /// What a sentence calls a figure.
    pub(crate) fn name_of_figure(&self, figure: Figure) -> String {
        match (figure, &self.tally.rows().outcome) {
            (Figure::Rating, _) => "mean rating".into(),
            (Figure::Outcome, Some(outcome)) => format!("share where {outcome}"),
            _ => "share with a complaint".into(),
        }
    }

    /// The findings on some shifts: changes over time and then groups, each with the largest first.
    pub(crate) fn overall(
        &self,
        panel: &Panel,
        shifts: &[&Shift],
        ratings: Option<&Costs>,
        outcomes: Option<&Costs>,
    ) -> Vec<Finding> {
        let mut findings = Vec::new();
        for shift in shifts {
            let source = match shift.figure {
                Figure::Rating => ratings.filter(|costs| costs.explains_something()).map(Source::Rating),
                Figure::Outcome => outcomes.filter(|costs| costs.explains_something()).map(Source::Outcome),
                _ => Some(Source::Complaints),
            };
            findings.push((shift.column.is_time(), self.finding_on(panel, shift, source)));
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
        let told_parts = account.as_ref().map(|account| self.told_parts(account, means, units));
        let told_parts = told_parts.unwrap_or_default();
        let text = self.sentence_on_shift(panel, shift, &sides, units) + &told_parts.text;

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
            told_parts,
            to_quote: main_part.map(|(topic, _)| (self.id(topic), quoted_tone)),
            worth: shift.effect(panel) * shift.verdict.sure_part(),
            ..Finding::new(Kind::Overall, text, counted)
        }
        .within(shift.index, shift.column, shift.bins.clone(), shift.verdict.chance)
    }

    fn sentence_on_shift(&self, panel: &Panel, shift: &Shift, sides: &[Side; 2], units: Units) -> String {
        let rows = self.tally.rows();
        let subject = format!("The {}", self.name_of_figure(shift.figure));
        let sign = if shift.figure == Figure::Rating { "" } else { "%" };
        let noun = match shift.figure {
            Figure::Rating => "ratings".into(),
            Figure::Outcome => "respondents".into(),
            _ => format!("{}s", rows.noun()),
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
            let sides = shift.sides(panel, &Question::net_promoter_score());
            let scores = sides.map(|side| side.moments.mean().round() as i32);
            sentence += &format!(", with a net promoter score of {:+} against {:+}", scores[0], scores[1]);
        }
        if shift.verdict.is_much_smaller() {
            let gap = units.write(shift.verdict.difference.abs());
            sentence += &format!("; like for like, the gap is only {gap} points");
        }
        sentence + "."
    }
}
