//! Reading the weights once, and refusing those that would give wrong figures.

use std::collections::HashSet;

use whyclust_bins::Notation;
use whyclust_context::{Note, NoteKind};
use whyclust_glossary::{Row, percent, with_commas};

use crate::cells::{Cells, Columns};
use crate::error::{Error, Result};
use crate::values::quoted;

/// No population is larger, and the squares of weights up to it can be summed.
const LARGEST: f64 = 1e12;
/// A weight is a slip if it is more than all others together and so many times their mean.
const OUTWEIGHS: f64 = 20.0;
/// So is one that is so many times the next largest, as a code such as 999 is.
const STANDS_ALONE: f64 = 100.0;
/// Weights are very uneven if the effective sample is less than this share of the respondents.
const UNEVEN: f64 = 0.5;
/// A wave whose usual weight is so many times the earlier one, or that many times less, is on another scale.
const OTHER_SCALE: f64 = 10.0;
/// The same for a wave that gets a note, if it has so many respondents.
const UNLIKE: f64 = 2.0;
const MANY: usize = 10;

/// A respondent's weight, with their first row.
#[derive(Clone, Copy)]
struct Weighed {
    row: Row,
    weight: f64,
}

fn sum(respondents: &[Weighed]) -> f64 {
    respondents.iter().map(|respondent| respondent.weight).sum()
}

fn mean(respondents: &[Weighed]) -> f64 {
    sum(respondents) / respondents.len() as f64
}

/// Three significant digits, or all before the point.
fn rounded(weight: f64) -> f64 {
    let unit = 10f64.powi((2 - weight.log10().floor() as i32).max(0));
    (weight * unit).round() / unit
}

impl Cells {
    /// The number in each cell that could be a weight.
    fn weights(&self) -> Vec<Option<f64>> {
        let cells = self.trimmed();
        let notation = Notation::of(&cells);
        let code_of = |cell: &str| self.codes.iter().find(|(label, _)| label == cell).map(|&(_, code)| code);
        let read = |cell: &&str| code_of(cell).or_else(|| notation.number(cell));
        cells.iter().map(|cell| read(cell).filter(|weight| (0.0..=LARGEST).contains(weight))).collect()
    }
}

impl Columns {
    /// Reads the weights for good. A cell that is no weight is refused only where its row needs one.
    pub(crate) fn read_weights(&mut self) {
        if self.weighed.is_none() {
            self.weighed = self.weights_now();
        }
    }

    /// The weights as they have been read, or else as their cells read now.
    pub(crate) fn weights_now(&self) -> Option<Vec<Option<f64>>> {
        self.weighed.clone().or_else(|| self.weight.as_ref().map(Cells::weights))
    }

    /// Why a row cannot have the weight in its cell.
    pub(crate) fn bad_weight(&self, row: Row, why: Option<&'static str>) -> Error {
        let cells = self.weight.as_ref().expect("only weighted rows lack a weight");
        let cell = cells.values[row.0].trim();
        let why = why.unwrap_or(match Notation::Plain.number(cell).or(cell.parse().ok()) {
            _ if cell.is_empty() => "is missing",
            Some(number) if number < 0.0 => "is negative",
            Some(number) if number > 0.0 => "is too large",
            _ => "is not a number",
        });
        Error::Weight { column: cells.name.clone(), row: row.0, value: quoted(cell), why }
    }

    /// Those with a weight above zero, the lightest first.
    fn weighed_respondents(&self) -> Vec<Weighed> {
        let mut seen = HashSet::new();
        let mut respondents = Vec::new();
        for (row, &weight) in self.weighed.iter().flatten().enumerate() {
            if let Some(weight) = weight.filter(|&weight| weight > 0.0)
                && seen.insert(self.respondent(Row(row)))
            {
                respondents.push(Weighed { row: Row(row), weight });
            }
        }
        respondents.sort_by(|a, b| a.weight.total_cmp(&b.weight));
        respondents
    }

    /// Refuses weights that are missing where they are needed, or that are all zero.
    fn check_each_weight(&self, has_text: &[bool]) -> Result<()> {
        let Some(weights) = &self.weighed else { return Ok(()) };
        for row in Row::first(weights.len()) {
            let is_rated = self.rated.as_ref().is_some_and(|rated| rated.values[row.0].is_some());
            let has_outcome = self.outcomes.as_ref().is_some_and(|outcomes| outcomes[row.0].is_some());
            if weights[row.0].is_none() && (has_text[row.0] || is_rated || has_outcome) {
                return Err(self.bad_weight(row, None));
            }
        }
        let mut with_text = Row::first(weights.len()).filter(|row| has_text[row.0]);
        let is_nothing = |row: Row| weights[row.0].is_none_or(|weight| weight < 1.0 / LARGEST);
        match with_text.clone().next() {
            Some(first) if with_text.all(is_nothing) => {
                Err(self.bad_weight(first, Some("counts for nothing, and so does that of every other text")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses the heaviest of some sorted respondents, if they dwarf those and the `earlier` ones.
    fn check_heaviest(&self, respondents: &[Weighed], earlier: &[Weighed]) -> Result<()> {
        let Some((heaviest, others)) = respondents.split_last() else { return Ok(()) };
        let others = [others, earlier].concat();
        let Some(next) = others.iter().map(|other| other.weight).reduce(f64::max) else { return Ok(()) };
        let why = if heaviest.weight > sum(&others).max(OUTWEIGHS * mean(&others)) {
            "outweighs all the others together"
        } else if heaviest.weight > STANDS_ALONE * next {
            "is over a hundred times any other"
        } else {
            return Ok(());
        };
        Err(self.bad_weight(heaviest.row, Some(why)))
    }

    fn note_if_uneven(&self, respondents: &[Weighed]) -> Option<Note> {
        let heaviest = respondents.last()?;
        let total = sum(respondents);
        let effective = total * total / respondents.iter().map(|other| other.weight.powi(2)).sum::<f64>();
        let text = format!(
            "The weights in {:?} are very uneven: {} respondents are worth a sample of {}. Row {} alone has {} of the weight.",
            self.weight.as_ref()?.name,
            with_commas(respondents.len()),
            with_commas(effective.round() as usize),
            self.respondent(heaviest.row),
            percent(heaviest.weight / total),
        );
        (effective < UNEVEN * respondents.len() as f64).then(|| Note::new(NoteKind::Doubt, text))
    }

    /// For a fit: reads and checks the weights.
    pub(crate) fn settle_weights(&mut self, has_text: &[bool]) -> Result<Option<Note>> {
        self.read_weights();
        self.check_each_weight(has_text)?;
        let respondents = self.weighed_respondents();
        self.check_heaviest(&respondents, &[])?;
        Ok(self.note_if_uneven(&respondents))
    }

    /// Reads and checks the weights of a wave. If they are on another scale, they are brought to the earlier mean.
    pub(crate) fn weigh_wave(
        &self,
        wave: &mut Self,
        has_text: &[bool],
        is_taken: impl Fn(Row) -> bool,
    ) -> Result<Vec<Note>> {
        wave.read_weights();
        wave.check_each_weight(has_text)?;
        let earlier = self.weighed_respondents();
        let mut later = wave.weighed_respondents();
        later.retain(|respondent| is_taken(respondent.row));
        let (Some(lightest), Some(cells), false) = (earlier.first(), &wave.weight, later.is_empty()) else {
            return Ok(Vec::new());
        };
        // Medians, so that one slip is not taken for another scale. Of two middle ones, the slip is the heavier.
        let usual = later[(later.len() - 1) / 2].weight;
        let ratio = usual / earlier[earlier.len() / 2].weight;
        let gap = ratio.max(1.0 / ratio);
        let is_known = (lightest.weight..=earlier[earlier.len() - 1].weight).contains(&usual);
        let is_other_scale = gap >= OTHER_SCALE && !is_known;
        wave.check_heaviest(&later, if is_other_scale { &[] } else { &earlier })?;

        let means = format!(
            "The new weights in {:?} average {}, and the earlier ones {}",
            cells.name,
            rounded(mean(&later)),
            rounded(mean(&earlier))
        );
        let mut notes = Vec::from_iter(wave.note_if_uneven(&later));
        if is_other_scale {
            let factor = mean(&earlier) / mean(&later);
            for weight in wave.weighed.iter_mut().flatten().flatten() {
                *weight *= factor;
            }
            let text = format!("{means}. They are scaled to that mean, so that neither swamps the other.");
            notes.push(Note::new(NoteKind::Choice, text));
        } else if gap >= UNLIKE && later.len() >= MANY {
            let text = format!("{means}. They are used as they are, so check that both are on one scale.");
            notes.push(Note::new(NoteKind::Doubt, text));
        }
        Ok(notes)
    }
}
