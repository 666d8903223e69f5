//! The rating, the outcome and the share with a complaint, compared along each column.

use std::ops::Range;

use whyclust_differences::{Axis, Inquiry, Panel, Person, Question, Verdict};
use whyclust_significance::Moments;
use whyclust_tally::{Column, Role};

use crate::finding::{Figure, Finding};
use crate::study::Study;
use crate::thresholds::{ECHO_LEVEL, LEAST_EFFECT, OVERALL_LEVEL};

/// A figure that plainly differs in some bins.
pub(crate) struct Shift<'a> {
    pub figure: Figure,
    /// The column's place among the tally's.
    pub index: usize,
    pub column: &'a Column,
    pub bins: Range<usize>,
    pub verdict: Verdict,
    /// Whether it holds like for like too.
    pub is_sure: bool,
}

/// The values on one side of a shift.
#[derive(Default)]
pub(crate) struct Side {
    pub moments: Moments,
    pub people: usize,
}

pub(crate) fn question(figure: Figure) -> Question<'static> {
    match figure {
        Figure::Rating => Question::rating(),
        Figure::Outcome => Question::outcome(),
        _ => Question::any_complaint(),
    }
}

impl Shift<'_> {
    /// 0 for a person in its bins, and 1 for one in those that they are set against.
    pub fn side_of(&self, person: &Person) -> Option<usize> {
        let bin = self.column.bin(person.row);
        self.column.base().contains(&bin).then(|| usize::from(!self.bins.contains(&bin)))
    }

    pub fn sides(&self, panel: &Panel, question: &Question) -> [Side; 2] {
        let mut sides: [Side; 2] = Default::default();
        for person in &panel.people {
            if let Some((side, value)) = self.side_of(person).zip(question.value(person)) {
                sides[side].moments.push(value, person.facts.weight);
                sides[side].people += 1;
            }
        }
        sides
    }

    pub fn is_bad_news(&self) -> bool {
        (self.verdict.difference < 0.0) == (self.figure == Figure::Rating)
    }

    /// The difference that is sure, in standard deviations. It is 0 if the copies of a text turn the counted figures round.
    pub fn effect(&self, panel: &Panel) -> f64 {
        let [inside, outside] = self.sides(panel, &question(self.figure)).map(|side| side.moments);
        let mut both = inside;
        both += &outside;
        (self.verdict.difference * (inside.mean() - outside.mean()).signum() / both.deviation()).max(0.0)
    }

    /// Whether it remains among those of whom something holds, and among the others.
    fn holds_given(&self, panel: &Panel, holds: impl Fn(&Person) -> bool) -> bool {
        let sides = self.bins.clone().into();
        Axis::new(panel, self.column)
            .is_some_and(|axis| axis.test_given(&question(self.figure), &sides, holds).chance < ECHO_LEVEL)
    }

    /// Whether it says again what another does. More complaints and a lower rating are one fact.
    fn is_echo_of(&self, told: &Self, panel: &Panel) -> bool {
        let is_of_same =
            self.figure == told.figure || [self.figure, told.figure] == [Figure::Complaints, Figure::Rating];
        is_of_same
            && (self.index == told.index
                || !self.holds_given(panel, |person| told.side_of(person) == Some(0)))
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

    /// Every shift that is plain to see: the ratings' first, and of those over time the plainest, among groups bad news.
    pub(crate) fn shifts<'a>(&self, panel: &'a Panel) -> Vec<Shift<'a>> {
        let columns = panel.tally.rows().columns.iter().enumerate();
        let searched: Vec<(usize, &Column)> =
            columns.filter(|(_, column)| Axis::is_searched(panel, column)).collect();
        let mut shifts = Vec::new();
        for &(index, column) in &searched {
            let Some(axis) = Axis::new(panel, column) else { continue };
            let sides = axis.sides();
            let figures = self.figures(panel, column);
            let level = OVERALL_LEVEL / (searched.len() * sides.len() * figures.len()) as f64;
            for figure in figures {
                let inquiry = Inquiry::new(&axis, question(figure));
                for bins in sides.iter().cloned() {
                    let verdict = inquiry.verdict(&bins.clone().into());
                    let shift =
                        Shift { figure, index, column, bins, verdict, is_sure: verdict.chance < level };
                    shifts.extend((verdict.plain.chance < level).then_some(shift));
                }
            }
        }
        shifts.sort_by(|a, b| b.verdict.plain.z.abs().total_cmp(&a.verdict.plain.z.abs()));
        shifts.sort_by_key(|shift| (shift.figure as usize, !shift.column.is_time() && !shift.is_bad_news()));
        shifts
    }
}

/// Those of some shifts that are news: sure, large, more than a spike, and no echo of an earlier one.
pub(crate) fn worth_telling<'a>(
    shifts: &'a [Shift],
    panel: &Panel,
    spikes: &[Finding],
) -> Vec<&'a Shift<'a>> {
    let is_in_spike = |person: &Person| spikes.iter().any(|spike| spike.has_day_of(person));
    let mut told = Vec::<&Shift>::new();
    for shift in shifts.iter().filter(|shift| shift.is_sure) {
        if !told.iter().any(|told| shift.is_echo_of(told, panel))
            && shift.effect(panel) >= LEAST_EFFECT
            && shift.holds_given(panel, is_in_spike)
        {
            told.push(shift);
        }
    }
    told
}
