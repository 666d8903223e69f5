//! Updating a run's rows from a wave, and putting them back.

use whyclust::{Date, Row};
use whyclust_corpus::{Boxes, Row as InputRow};
use whyclust_waves::{Fate, Plan, ReadColumn};

use crate::erase::Held;
use crate::input::Input;

/// A row as it was before a wave updated it.
#[derive(Debug, Clone)]
pub struct Replaced {
    /// The wave's place among the run's steps.
    pub step: usize,
    /// The row.
    pub row: Row,
    pub(crate) former: InputRow,
    pub(crate) day: Option<Date>,
    pub(crate) rating: Option<f64>,
    pub(crate) weight: Option<f64>,
    pub(crate) outcome: Option<bool>,
    pub(crate) vector: Option<Vec<f32>>,
}

impl Replaced {
    /// The hash of the text that it had; zeros if it had none.
    pub fn key(&self, boxes: &Boxes) -> [u8; 16] {
        let held = Held::new(self.row, &self.former, self.vector.as_deref(), boxes);
        held.text.map(|text| text.key()).unwrap_or_default()
    }
}

/// The values of a wave's column, if it is among those in which a row has changed.
fn changed<'a, T>(read: Option<&'a ReadColumn<T>>, columns: &[usize]) -> Option<&'a [Option<T>]> {
    read.filter(|read| columns.contains(&read.column)).map(|read| &read.values[..])
}

impl Input {
    /// Makes the updates of a plan, as the run's step of this number. `vectors` are those of the wave's rows.
    pub fn update(&mut self, plan: &Plan, vectors: Option<&ndarray::Array2<f32>>, step: usize) {
        let targets = self.table.matches(&plan.table);
        for (source, fate) in plan.fates.iter().enumerate() {
            let Fate::Updates { row, columns } = fate else { continue };
            let former = self.as_it_is(*row, step);
            let weight = changed(plan.measures.weights.as_ref(), columns)
                .map_or(former.weight, |weights| weights[source]);
            let outcome = changed(plan.measures.outcomes.as_ref(), columns)
                .map_or(former.outcome, |outcomes| outcomes[source]);
            self.set_measures(*row, weight, outcome);
            self.replaced.push(former);
            let updated = &plan.table.rows[source];
            for &column in columns {
                let target = targets[column].expect("only a shared column differs");
                self.table.rows[row.0].cells[target].clone_from(&updated.cells[column]);
            }
            if plan.changes_text(fate) {
                self.table.rows[row.0].text.clone_from(&updated.text);
                if let Some((ours, theirs)) = self.vectors.as_mut().zip(vectors) {
                    ours.row_mut(row.0).assign(&theirs.row(source));
                }
            }
            if let Some((ours, theirs)) = self.days.as_mut().zip(plan.days.as_ref()) {
                ours[row.0] = theirs[source];
            }
            if let Some((ours, theirs)) = self.ratings.as_mut().zip(plan.ratings.as_ref()) {
                ours.values[row.0] = theirs.values[source];
            }
        }
    }

    fn as_it_is(&self, row: Row, step: usize) -> Replaced {
        Replaced {
            step,
            row,
            former: self.table.rows[row.0].clone(),
            day: self.days.as_ref().and_then(|days| days[row.0]),
            rating: self.ratings.as_ref().and_then(|ratings| ratings.values[row.0]),
            weight: self.weights.as_ref().and_then(|weights| weights[row.0]),
            outcome: self.outcomes.as_ref().and_then(|outcomes| outcomes[row.0]),
            vector: self.vector(row).map(Vec::from),
        }
    }

    /// Puts back the rows that the run's last step updated.
    pub(crate) fn put_back(&mut self, step: usize) {
        while let Some(replaced) = self.replaced.pop_if(|replaced| replaced.step == step) {
            let row = replaced.row.0;
            self.table.rows[row] = replaced.former;
            self.set_measures(replaced.row, replaced.weight, replaced.outcome);
            if let Some(days) = &mut self.days {
                days[row] = replaced.day;
            }
            if let Some(ratings) = &mut self.ratings {
                ratings.values[row] = replaced.rating;
            }
            if let Some((vectors, vector)) = self.vectors.as_mut().zip(replaced.vector) {
                vectors.row_mut(row).assign(&ndarray::Array1::from(vector));
            }
        }
    }
}
