//! Applying a fitted model to further waves of rows.

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_edit::{NewSubject, offer_first};
use whyclust_features::Features;
use whyclust_outcome::Outcome;
use whyclust_texts::{Corpus, Text};

use crate::analysis::{Analysis, Layout};
use crate::basis::Basis;
use crate::error::Result;
use crate::restore::ReadCorpus;

/// The new subjects of the last wave, if there have been several.
fn new_subjects(
    basis: &Basis,
    outcome: &Outcome,
    columns: &Columns,
    features: &mut Features,
    context: &Context,
) -> Result<Vec<NewSubject>> {
    let Some(&first_row) = columns.later_waves.last() else { return Ok(Vec::new()) };
    let editor = basis.editor(&outcome.model, &outcome.verdicts, features, context);
    Ok(context.stage("looking for new subjects", || editor.new_subjects(first_row))?)
}

impl Analysis {
    /// Adds a wave of texts under the same topics, and looks for its new subjects. `columns` has the wave's own ratings,
    /// dates and groups. Its ratings are read on the earlier scale. Earlier rows keep their numbers and topics,
    /// and a failure changes nothing.
    pub fn add(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
        columns: &Columns,
        context: &Context,
    ) -> Result<()> {
        let texts: Vec<_> = texts.into_iter().collect();
        let rows: Vec<Option<Text>> = texts.iter().map(|text| Some(Text::new(text.as_ref()))).collect();
        self.add_rows(&rows, columns, context)
    }

    /// The same for rows that may lack a text or have their own vectors.
    pub fn add_rows(&mut self, rows: &[Option<Text>], columns: &Columns, context: &Context) -> Result<()> {
        if rows.iter().all(Option::is_none) {
            return Err(whyclust_features::Error::NoTexts.into());
        }
        let mut later = columns.clone();
        let has_text: Vec<bool> = rows.iter().map(Option::is_some).collect();
        for note in self.columns.settle_wave(&mut later, &has_text, |_| true)? {
            context.note(note);
        }
        let columns = self.columns.followed_by(self.corpus().rows(), &later, rows.len())?;
        let mut features = self.features();
        let wave = self.model().reading.corpus(rows, &mut features.masker, context)?;
        let all_rows = self.corpus().by_row().chain(wave.by_row());
        let texts = all_rows.map(|row| row.map(|text| text.as_text()));
        let corpus = Corpus::in_waves(texts, &columns.later_waves)?;
        let read = ReadCorpus::new(self.model(), corpus, &columns, &features)?;
        let (basis, outcome) = read.judge(self.model().clone(), &self.options, &mut features, context)?;
        columns.check_direction(&outcome.tally)?;
        let subjects = new_subjects(&basis, &outcome, &columns, &mut features, context)?;
        drop(features);
        self.columns = columns;
        self.basis = basis.into();
        *self.layout() = Layout::default();
        self.outcome = outcome;
        offer_first(&mut self.subjects, &subjects);
        Ok(())
    }

    /// Looks for the new subjects of the last wave of a restored analysis.
    pub fn find_new_subjects(&self, context: &Context) -> Result<Vec<NewSubject>> {
        new_subjects(self.basis(context)?, &self.outcome, &self.columns, &mut self.features(), context)
    }
}
