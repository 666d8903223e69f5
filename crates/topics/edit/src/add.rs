//! Making a topic from a name, words, examples or chosen rows.

use ndarray::Array1;
use whyclust_explain::Vectors;
use whyclust_glossary::{Row, TextId, TopicId};
use whyclust_learn::{Known, KnownTopic, unit_length};
use whyclust_methods::{Guides, claim};
use whyclust_model::{Frame, Label, TextPart};

use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::topics::free_name;

/// So many chosen rows show a topic well enough by themselves.
const ENOUGH_ROWS: usize = 8;
/// What is usual in a corpus is judged on so many points.
const USUAL_POINTS: usize = 2000;
/// In choosing a text's clause, the other chosen texts count so many times as much as the topic's name and words.
const WEIGHT_OF_TEXTS: f32 = 3.0;

/// The clause of a chosen text that belongs in the topic.
struct ChosenClause {
    text: TextId,
    clause: usize,
    point: Option<usize>,
}

pub(crate) fn mean(vectors: &Vectors) -> Array1<f32> {
    let (means, _) = vectors.means(&vec![0; vectors.rows()], 1);
    means.row(0).to_owned()
}

impl Editor<'_> {
    /// Makes a topic or, `into` one that there is, gives it what the words and examples claim. Returns its id.
    pub(crate) fn add(
        &mut self,
        frame: &mut Frame,
        topic: &KnownTopic,
        rows: &[Row],
        into: Option<TopicId>,
    ) -> Result<TopicId> {
        free_name(frame, into, &topic.name)?;
        if frame.rule.is_none() {
            return Err(Error::NoRule);
        }
        let reading = &*self.model.reading;
        let texts = self.chosen_texts(topic, rows)?;
        let known = if reading.recipe.takes_vectors() && !texts.is_empty() {
            None
        } else {
            Known::embed(std::slice::from_ref(topic), &reading.subjects, self.features, self.context)?
        };
        let guides = known.as_ref().map(|known| &known.guides.vectors);
        let chosen = self.choose_clauses(&texts, guides);
        let mut members = self.members(frame, topic, &chosen, guides);

        let id = into.unwrap_or_else(|| frame.open(topic.info()));
        for (label, point) in frame.labels.iter_mut().zip(&self.points.space.point_of) {
            if members.binary_search(point).is_ok() {
                *label = Label::Topic(id);
            }
        }
        let with_guides = known.map(|known| self.points.features().chain(&known.features(reading)));
        let vectors = with_guides.as_ref().unwrap_or(self.points.features());
        members.extend(self.points.count()..vectors.rows());
        if into.is_none() {
            frame.topic_mut(id)?.centroid = unit_length(mean(&vectors.select(&members)).view());
        }
        frame.rule.as_mut().ok_or(Error::NoRule)?.extend(vectors, &[(Some(id.0), members)])?;
        frame.untaught = None;

        let topics = self.points.topics(frame);
        for clause in chosen {
            let follows_rule = clause.point.is_some_and(|point| topics[point] == Some(id));
            if !follows_rule || frame.is_corrected(&self.key(clause.text)) {
                self.move_clause(frame, &clause, id);
            }
        }
        self.points.settle(frame, &topics, |other| other == id)?;
        Ok(id)
    }

    /// The texts of some rows, and those that a topic's examples are.
    fn chosen_texts(&self, topic: &KnownTopic, rows: &[Row]) -> Result<Vec<TextId>> {
        let corpus = self.verdicts.corpus();
        let mut texts = rows.iter().map(|&row| self.text_of(row)).collect::<Result<Vec<_>>>()?;
        let is_example = |&text: &TextId| {
            topic.examples.iter().any(|example| example.trim() == corpus.text(text).text.trim())
        };
        texts.extend(corpus.ids().filter(is_example));
        Ok(texts)
    }

    /// For each text, the clause that is most like the guides and the other texts.
    fn choose_clauses(&self, texts: &[TextId], guides: Option<&Vectors>) -> Vec<ChosenClause> {
        let vectors = &self.points.space.vectors;
        let first_points: Vec<usize> = (0..vectors.rows().min(USUAL_POINTS)).collect();
        let usual = mean(&vectors.select(&first_points));
        let text_points: Vec<usize> =
            texts.iter().flat_map(|&text| self.points_of(text)).map(|(_, point)| point).collect();
        let mut aim = (mean(&vectors.select(&text_points)) - &usual) * WEIGHT_OF_TEXTS;
        if let Some(guides) = guides {
            aim = aim + mean(guides) - &usual;
        }
        let likeness = |&(_, point): &(usize, usize)| vectors.row(point).dot(aim.view());
        let choose =
            |&text: &TextId| match self.points_of(text).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some((clause, point)) => ChosenClause { text, clause, point: Some(point) },
                None => ChosenClause { text, clause: 0, point: None },
            };
        texts.iter().map(choose).collect()
    }

    /// The points that a new topic starts with, in order.
    fn members(
        &self,
        frame: &Frame,
        topic: &KnownTopic,
        chosen: &[ChosenClause],
        guides: Option<&Vectors>,
    ) -> Vec<usize> {
        let space = &self.points.space;
        let mut members: Vec<usize> = chosen.iter().filter_map(|clause| clause.point).collect();
        if members.len() < ENOUGH_ROWS || !topic.words.is_empty() {
            let of_members = space.vectors.select(&members);
            let vectors = match guides {
                Some(guides) => guides.chain(&of_members),
                None => of_members,
            };
            let guides = Guides { owners: vec![0; vectors.rows()], vectors };
            let claims = claim(space, &self.points.positions(frame), &guides, false);
            members.extend((0..claims.len()).filter(|&point| claims[point].is_some()));
        }
        if members.len() < ENOUGH_ROWS {
            // A tight topic can hold every clause that has the words, and then none is claimed from it.
            members.extend(self.points_with_words(&topic.words));
        }
        members.sort_unstable();
        members.dedup();
        members
    }

    fn points_with_words(&self, phrases: &[String]) -> Vec<usize> {
        let terms_of =
            |phrase: &String| phrase.split_whitespace().map(whyclust_words::term).collect::<Vec<_>>();
        let phrases: Vec<Vec<String>> =
            phrases.iter().map(terms_of).filter(|terms| !terms.is_empty()).collect();
        let has_phrase = |&point: &usize| {
            let terms: Vec<&str> = self.verdicts.clauses().get(self.points.clause(point)).terms().collect();
            phrases.iter().any(|phrase| terms.windows(phrase.len()).any(|run| run == phrase.as_slice()))
        };
        (0..self.points.count()).filter(has_phrase).collect()
    }

    fn move_clause(&self, frame: &mut Frame, chosen: &ChosenClause, topic: TopicId) {
        let correction = frame.correction_of_clause(self.key(chosen.text), chosen.clause);
        correction.moves.retain(|part, _| part.clause != chosen.clause);
        correction.moves.insert(TextPart::whole(chosen.clause), topic);
        if !correction.codes.is_empty() && !correction.codes.contains(&topic) {
            correction.codes.push(topic);
        }
    }
}
