//! Making a topic from a name, words, examples or chosen rows.

use whyclust_explain::Vectors;
use whyclust_methods::{Guides, KnownTopic, claim};

use super::Material;
use crate::error::{Error, Result};
use crate::frame::{Correction, Frame, Label, WHOLE};
use crate::learn::Known;

/// So many chosen rows show a topic well enough by themselves.
const ENOUGH_ROWS: usize = 8;

impl Material<'_> {
    /// Makes a topic or, `into` one that there is, gives it what the words and examples claim.
    pub(super) fn add(
        &mut self,
        frame: &mut Frame,
        topic: &KnownTopic,
        rows: &[usize],
        into: Option<usize>,
    ) -> Result<()> {
        let (reading, points) = (&*self.model.reading, self.points);
        frame.free_name(into, &topic.name)?;
        frame.rule.as_ref().ok_or(Error::NoRule)?;
        let mut texts = rows.iter().map(|&row| self.text_of(row)).collect::<Result<Vec<usize>>>()?;
        let typed = self
            .verdicts
            .passages
            .corpus()
            .texts()
            .enumerate()
            .filter(|(_, text)| topic.examples.iter().any(|example| example.trim() == text.text.trim()));
        texts.extend(typed.map(|(text, _)| text));
        let reads_texts = !reading.recipe.takes_vectors() || texts.is_empty();
        let known = reads_texts
            .then(|| {
                Known::embed(std::slice::from_ref(topic), &reading.subjects, self.features, self.context)
            })
            .transpose()?
            .flatten();

        let chosen = self.choose_passages(&texts, known.as_ref().map(|known| &known.guides.vectors));
        let mut members: Vec<usize> = chosen.iter().filter_map(|&(.., point)| point).collect();
        let before = points.topics(frame);
        if members.len() < ENOUGH_ROWS || !topic.words.is_empty() {
            let own = points.space.vectors.select(&members);
            let vectors =
                known.as_ref().map_or_else(|| own.clone(), |known| known.guides.vectors.chain(&own));
            let places: Vec<Option<usize>> = before.iter().map(|&topic| frame.position(topic?)).collect();
            let claims =
                claim(&points.space, &places, &Guides { owners: vec![0; vectors.rows()], vectors }, false);
            members.extend((0..claims.len()).filter(|&point| claims[point].is_some()));
        }
        if members.len() < ENOUGH_ROWS {
            // A tight topic can hold every passage that has the words.
            let terms = |phrase: &String| Vec::from_iter(phrase.split_whitespace().map(whyclust_words::term));
            let phrases = Vec::from_iter(topic.words.iter().map(terms).filter(|terms| !terms.is_empty()));
            members.extend((0..points.space.points()).filter(|&point| {
                let own = Vec::from_iter(self.verdicts.passages.units().text(points.unit(point)).terms());
                phrases.iter().any(|phrase| own.windows(phrase.len()).any(|run| run == phrase.as_slice()))
            }));
        }
        members.sort_unstable();
        members.dedup();

        let id = into.unwrap_or_else(|| frame.open(topic.into()));
        for (label, point) in frame.labels.iter_mut().zip(&points.space.point_of) {
            *label = if members.binary_search(point).is_ok() { Label::Topic(id) } else { *label };
        }
        let chained = known.map(|known| points.features().chain(&known.features(reading)));
        let vectors = chained.as_ref().unwrap_or(points.features());
        members.extend(points.space.points()..vectors.rows());
        if into.is_none() {
            let centroid = vectors.select(&members).means(&vec![0; members.len()], 1).0.row(0).to_owned();
            frame.topics.last_mut().expect("it was opened").centroid =
                &centroid / centroid.dot(&centroid).sqrt().max(1e-9);
        }
        frame.rule.as_mut().ok_or(Error::NoRule)?.extend(vectors, &[(id, members)])?;
        frame.untaught = None;

        // A chosen text that the rule does not give the topic is moved there.
        let after = points.topics(frame);
        for (text, passage, point) in chosen {
            if point.is_none_or(|point| after[point] != Some(id)) || frame.is_corrected(&self.key(text)) {
                let Correction { pins, codes, .. } = frame.corrections.entry(self.key(text)).or_default();
                pins.retain(|&(other, _), _| other != passage);
                pins.insert((passage, WHOLE), id);
                codes.extend((!codes.is_empty() && !codes.contains(&id)).then_some(id));
            }
        }
        points.settle(frame, &after, |other| other == id, None)
    }

    /// For each text, the passage that is most like the guides and the other texts, with its point if it has one.
    fn choose_passages(
        &self,
        texts: &[usize],
        guides: Option<&Vectors>,
    ) -> Vec<(usize, usize, Option<usize>)> {
        let vectors = &self.points.space.vectors;
        let mean = |vectors: &Vectors| vectors.means(&vec![0; vectors.rows()], 1).0.row(0).to_owned();
        let all: Vec<usize> =
            texts.iter().flat_map(|&text| self.points_of(text)).map(|(_, point)| point).collect();
        let usual = mean(&vectors.select(&Vec::from_iter(0..vectors.rows().min(2000))));
        let aim = guides
            .into_iter()
            .fold((mean(&vectors.select(&all)) - &usual) * 3.0, |aim, guides| aim + mean(guides) - &usual);
        let best = |&text: &usize| {
            let likeness = |&(_, point): &(usize, usize)| vectors.row(point).dot(aim.view());
            self.points_of(text)
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
                .map_or((text, 0, None), |(passage, point)| (text, passage, Some(point)))
        };
        texts.iter().map(best).collect()
    }
}
