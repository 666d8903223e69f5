//! The deck as a whole, and in a file of the user's choice.

use std::path::Path;

use whyclust_context::Context;
use whyclust_export::{Error, Result, Results, note_kept};
use whyclust_files::{Destination, Found, Inputs};
use whyclust_pptx::{Origin, Slide};

use crate::data::Data;

impl Data {
    fn slides(&self) -> Vec<Slide> {
        let mut slides = vec![self.cover()];
        slides.extend(self.main_findings());
        slides.extend(self.subjects_slide());
        slides.extend(self.cost_slides());
        slides.extend(self.leading_slides());
        slides.extend(self.time_slide());
        slides.extend(self.wave_slide());
        slides.extend(self.group_slides());
        slides.push(self.method_slide());
        slides
    }
}

/// The PowerPoint file of some results, with or without the texts.
pub fn deck(results: &Results, texts: bool) -> Result<Vec<u8>> {
    let json = if texts {
        serde_json::to_value(results.figures(&results.analysis.outcome().insights())?)
    } else {
        serde_json::to_value(results.shareable()?)
    };
    let data: Data = json.and_then(serde_json::from_value).map_err(|cause| Error::Slides(cause.into()))?;
    whyclust_pptx::write(&data.slides()).map_err(|cause| Error::Slides(cause.into()))
}

/// Where to write a deck.
pub struct DeckFile(Destination);

impl DeckFile {
    /// Checks that a deck may be written there. One that somebody has changed is kept.
    pub fn new(path: &Path) -> Result<Self> {
        let judge = |path: &Path| match std::fs::read(path).map(|file| whyclust_pptx::origin(&file)) {
            Ok(Origin::Written) => Found::Replaceable,
            Ok(Origin::Changed) => Found::Changed,
            Ok(Origin::Other) | Err(_) => Found::Other,
        };
        Ok(Self(Destination::new(path, &Inputs::default(), "a whyclust deck", judge)?))
    }

    /// Writes it.
    pub fn write(self, results: &Results, texts: bool, context: &Context) -> Result<()> {
        let deck = deck(results, texts)?;
        note_kept(self.0.write(|file| file.write_all(&deck))?, context);
        Ok(())
    }
}
