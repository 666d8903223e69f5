//! Making a topic from a name, words, examples or chosen rows.

use whyclust_context::{Note, NoteKind};
use whyclust_explain::Vectors;
use whyclust_glossary::{Row, StatementId, TextId, TopicId};
use whyclust_learn::{Known, KnownTopic, grow_tree, unit_length};
use whyclust_methods::{Guides, claim};
use whyclust_model::{CodeRule, Codebook, Frame, Label, TextPart};
use whyclust_tally::{Said, Tally};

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
#[derive(Clone, Copy)]
pub(crate) struct ChosenClause {
    text: TextId,
    clause: usize,
    point: Option<usize>,
}

/// What a topic is made from, besides its name, words and examples.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seeds<'a> {
    /// Rows that belong in it.
    pub rows: &'a [Row],
    /// Clauses that belong in it.
    pub clauses: &'a [ChosenClause],
    /// Words of which each of its clauses must have one.
    pub must: &'a [String],
    /// All its points, if they are known.
    pub points: &'a [usize],
}

impl Editor<'_> {
    /// Makes a topic or, `into` one that there is, gives it what the words and examples claim. Returns its id.
    pub(crate) fn add(
        &mut self,
        frame: &mut Frame,
        topic: &KnownTopic,
        seeds: Seeds,
        into: Option<TopicId>,
    ) -> Result<TopicId> {
        free_name(frame, into, &topic.name)?;
        if frame.topics.is_empty() {
            return Err(Error::NoRule);
        }
        let reading = &*self.model.reading;
        let texts = self.chosen_texts(topic, seeds.rows)?;
        let has_texts = !texts.is_empty() || !seeds.clauses.is_empty();
        let is_described = has_texts || !topic.words.is_empty() || !topic.examples.is_empty();
        let needs_no_name = has_texts || !seeds.points.is_empty() || !seeds.must.is_empty();
        let known = if reading.recipe.takes_vectors() && needs_no_name {
            None
        } else {
            Known::embed(std::slice::from_ref(topic), &reading.subjects, self.features, self.context)?
        };
        let guides = known.as_ref().map(|known| &known.guides.vectors);
        let mut chosen = self.choose_clauses(&texts, guides);
        chosen.extend(seeds.clauses);
        let mut members = seeds.points.to_vec();
        if members.is_empty() && (is_described || seeds.must.is_empty()) {
            members = self.members(frame, topic, &chosen, guides);
        }
        members.sort_unstable();

        let id = into.unwrap_or_else(|| frame.open(topic.info()));
        if self.model.takes_codes() || !seeds.must.is_empty() {
            let members = (is_described || seeds.must.is_empty()).then_some(&members[..]);
            self.add_code(frame, id, members, seeds.must, &chosen)?;
            return Ok(id);
        }
        for (label, point) in frame.labels.iter_mut().zip(&self.points.space.point_of) {
            if members.binary_search(point).is_ok() {
                *label = Label::Topic(id);
            }
        }
        let with_guides = known.map(|known| self.points.features().chain(&known.features(reading)));
        let vectors = with_guides.as_ref().unwrap_or(self.points.features());
        members.extend(self.points.count()..vectors.rows());
        if into.is_none() {
            frame.topic_mut(id)?.centroid = unit_length(vectors.select(&members).mean().view());
        }
        frame.rule.as_mut().ok_or(Error::NoRule)?.extend(vectors, &[(Some(id.0), members)])?;
        frame.untaught = None;

        let topics = self.points.topics(frame);
        if into.is_none() {
            self.release_to(frame, id, &topics);
        }
        for clause in chosen {
            let follows_rule = clause.point.is_some_and(|point| topics[point] == Some(id));
            if !follows_rule || frame.is_corrected(&self.key(clause.text)) {
                self.move_clause(frame, &clause, id);
            }
        }
        self.points.settle(frame, &topics, |other| other == id)?;
        Ok(id)
    }

    /// Gives a topic a rule of its own: for what some `members` have in common or, with none, for the words `must` alone.
    fn add_code(
        &mut self,
        frame: &mut Frame,
        id: TopicId,
        members: Option<&[usize]>,
        must: &[String],
        chosen: &[ChosenClause],
    ) -> Result<()> {
        if let Some(phrase) = must.iter().find(|phrase| whyclust_words::segment(phrase).is_empty()) {
            return Err(Error::NoWord(phrase.clone()));
        }
        let features = self.points.features();
        let rule = match members {
            Some(members) => CodeRule { must: must.into(), ..self.coder().sketch(id, members)? },
            None => CodeRule::by_words(id, must.into(), features.features()),
        };
        let codebook = Codebook::new(std::slice::from_ref(&rule));
        let is_taken = |&point: &usize| {
            let terms = || self.verdicts.clauses().get(self.points.clause(point)).terms().collect();
            codebook.leads(&features.row(point), terms).iter().any(|lead| lead.lead > 0.0)
        };
        let taken: Vec<usize> = (0..self.points.count()).filter(is_taken).collect();
        frame.codes.push(rule);
        if self.model.frame.position(id).is_none() {
            self.coder().centre(frame, id, &taken)?;
            for said in frame.corrections.values_mut().filter(|said| said.has_topics()) {
                said.leave_out(id);
            }
        }
        for clause in chosen {
            let follows_rule = clause.point.is_some_and(|point| taken.binary_search(&point).is_ok());
            if !follows_rule || frame.is_corrected(&self.key(clause.text)) {
                self.move_clause(frame, clause, id);
            }
        }
        let is_left_out = |&text: &TextId| {
            let is_taken = || self.points_of(text).any(|(_, point)| taken.binary_search(&point).is_ok());
            let said = frame.corrections.get(&self.key(text)).filter(|said| said.is_coded_by_person());
            said.is_some_and(|said| said.topics().all(|topic| topic != id) && is_taken())
        };
        let left_out = self.verdicts.corpus().ids().filter(is_left_out).count();
        if left_out > 0 {
            let text = format!(
                "Its rule also fits {left_out} of the texts that you have coded. Those keep your codes."
            );
            self.context.note(Note::new(NoteKind::Choice, text));
        }
        Ok(grow_tree(frame)?)
    }

    /// The clauses that make a statement.
    pub(crate) fn clauses_of(&self, statement: StatementId, tally: &Tally) -> Result<Vec<ChosenClause>> {
        tally.statement(statement).ok_or(Error::NoStatement(statement))?;
        let mut clauses = Vec::new();
        for &Said { text, mention, .. } in tally.said().iter().filter(|said| said.statement == statement) {
            let clause = self.verdicts.decided(self.model, text)[mention].clause;
            let point = self.points.point(self.verdicts.clauses().of(text)[clause].id());
            clauses.push(ChosenClause { text, clause, point });
        }
        Ok(clauses)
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
        let usual = vectors.select(&first_points).mean();
        let text_points: Vec<usize> =
            texts.iter().flat_map(|&text| self.points_of(text)).map(|(_, point)| point).collect();
        let mut aim = (vectors.select(&text_points).mean() - &usual) * WEIGHT_OF_TEXTS;
        if let Some(guides) = guides {
            aim = aim + guides.mean() - &usual;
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

    /// A clause keeps its other codes, since those do not compete with the topic.
    fn move_clause(&self, frame: &mut Frame, chosen: &ChosenClause, topic: TopicId) {
        let mut topics: Vec<TopicId> = self.verdicts.on_clause(chosen.text, chosen.clause).topics().collect();
        topics.retain(|&other| other != topic && frame.is_code(other));
        topics.push(topic);
        let correction = frame.correction_of_clause(self.key(chosen.text), chosen.clause);
        correction.moves.retain(|part, _| part.clause != chosen.clause);
        correction.moves.insert(TextPart::whole(chosen.clause), topics);
        correction.unasked.retain(|&other| other != topic);
        correction.change_codes(|codes| codes.extend((!codes.contains(&topic)).then_some(topic)));
    }
}
