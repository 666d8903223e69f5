//! Teaching the codes all that the user has said of single texts.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use whyclust_code_rules::{Agreement, Bag, Ground, Scored};
use whyclust_glossary::{TextId, TopicId};
use whyclust_learn::{Points, grow_tree};
use whyclust_model::{CodeRule, Codebook, Frame, Result, Verdicts};

use crate::coder::{Coder, members_of};
use crate::evidence::{Evidence, Statement};
use crate::making::taken_by;

/// A lesson moves at most this share of the other texts for each text that it has not seen before.
const MOVED_PER_TEXT: f64 = 0.012;
/// No linear rule takes just what a found topic had, so making a code of one moves texts. One more coded text does that to
/// one topic at most: one that had missed the text, and that so many texts disagree with by now.
const LEAST_DISAGREEMENTS: usize = 3;
/// With fewer uncoded texts than this, a code's line is set on all.
const LEAST_OPEN: usize = 100;
/// A clause of a coded text stands for one of its codes if it is the best, and no further than this below the line.
const REACH: f64 = 0.5;
/// The agreement is estimated on at most so many coded texts.
const MOST_JUDGED: usize = 500;

/// A code's rule before a lesson, and the one that the lesson leads to.
struct Change {
    topic: TopicId,
    /// The rule that lessons start from.
    untaught: Scored,
    present: Scored,
    taught: Scored,
}

/// A topic's rules that lessons can change.
pub(crate) fn teachable(frame: &Frame, topic: TopicId) -> impl Iterator<Item = &CodeRule> {
    frame.codes.iter().filter(move |rule| rule.topic == topic && rule.must.is_empty())
}

/// The one rule that gives a topic, if it has just one.
fn only_rule(frame: &Frame, topic: TopicId) -> Option<&CodeRule> {
    let mut rules = teachable(frame, topic);
    rules.next().filter(|_| rules.next().is_none() && !frame.is_found(topic))
}

/// A topic's rule as it was before any lesson: its own or, for a found or merged topic, one that takes what its parts took.
pub(crate) fn untaught(
    frame: &Frame,
    topic: TopicId,
    ground: &Ground,
    verdicts: &Verdicts,
    points: &Points,
) -> Scored {
    let of_rule =
        |rule: &CodeRule| Scored::new(rule.untaught.as_ref().unwrap_or(&rule.lead).clone(), ground.vectors);
    if let Some(rule) = only_rule(frame, topic) {
        return of_rule(rule);
    }
    let mut members = BTreeSet::new();
    for rule in teachable(frame, topic) {
        members.extend(taken_by(&of_rule(rule)));
    }
    let is_found = |&point: &usize| {
        let mut decisions =
            verdicts.on_clauses()[points.clause(point).0].claims.iter().map(|claim| claim.decision);
        decisions.any(|decision| decision.topic == Some(topic) && decision.lead.is_none())
    };
    members.extend((0..points.count()).filter(is_found));
    ground.imitate(&members.into_iter().collect::<Vec<_>>())
}

impl Coder<'_> {
    /// Teaches each code that disagrees with what has been said since the last lesson. A found topic that the user has
    /// given to a text becomes a code then. All other rules stay as they are.
    pub fn teach(&mut self, frame: &mut Frame) -> Result<()> {
        let evidence = self.evidence(frame)?;
        let ground = self.ground()?;
        let open = self.open_texts(frame, &ground);
        let disputed = self.disputed(frame, &evidence);
        let Self { verdicts, points, .. } = *self;
        let change = |&topic: &TopicId| {
            let untaught = untaught(frame, topic, &ground, verdicts, points);
            let present = match only_rule(frame, topic) {
                Some(rule) => Scored::new(rule.lead.clone(), ground.vectors),
                None if frame.is_code(topic) => ground.imitate(&members_of(topic, verdicts, points)),
                None => untaught.clone(),
            };
            let bags: Vec<Bag> = evidence.on(topic).map(Evidence::bag).collect();
            let taught = ground.teach(&untaught, &evidence.examples, &bags, &open);
            Change { topic, untaught, present, taught }
        };
        let changes: Vec<Change> = disputed.par_iter().map(change).collect();

        // A code that this lesson has made has no texts to keep.
        let is_old = |change: &&Change| self.had(change.topic);
        let old: Vec<[&Scored; 2]> =
            changes.iter().filter(is_old).map(|change| [&change.present, &change.taught]).collect();
        let most_moved = MOVED_PER_TEXT * (evidence.fresh_texts() * open.len()) as f64;
        // In an open frame, a clause that a code takes or leaves also changes the text's found topics.
        let step = ground.longest_step(&old, &open, most_moved as usize, !frame.is_closed());
        for Change { topic, untaught, present, taught } in changes {
            let rule = if self.had(topic) { present.towards(&taught, step) } else { taught };
            self.centre(frame, topic, &taken_by(&rule))?;
            frame.withdraw(topic);
            frame.codes.retain(|rule| rule.topic != topic || !rule.must.is_empty());
            frame.codes.push(CodeRule { untaught: Some(untaught.rule), ..CodeRule::new(topic, rule.rule) });
        }
        frame.untaught = None;
        for said in frame.corrections.values_mut().filter(|said| said.has_topics()) {
            said.is_taught = true;
        }
        self.infer(frame, &evidence);
        grow_tree(frame)
    }

    /// Whether the model had a topic before the change.
    fn had(&self, topic: TopicId) -> bool {
        self.model.frame.position(topic).is_some()
    }

    /// The topics that a lesson changes.
    fn disputed(&self, frame: &Frame, evidence: &Evidence) -> Vec<TopicId> {
        let disagreements = |topic: TopicId| {
            let disagrees = move |&(statement, has_topic): &(&Statement, bool)| {
                !self.had(topic) || has_topic != evidence.is_given(statement, topic, self.verdicts)
            };
            evidence.on(topic).filter(disagrees).map(|(statement, _)| statement)
        };
        let disputed = || frame.ids().filter(|&id| disagreements(id).any(|statement| statement.is_fresh));
        let has_rule = |&topic: &TopicId| teachable(frame, topic).next().is_some();
        let can_become_code = |&topic: &TopicId| {
            let is_used = evidence.on(topic).any(|(_, has_topic)| has_topic);
            !has_rule(&topic) && frame.is_found(topic) && !frame.is_general(topic) && is_used
        };
        let mut topics: Vec<TopicId> = disputed().filter(has_rule).collect();
        let found = disputed().filter(can_become_code);
        if evidence.is_one_more_text() {
            let is_missed = |&topic: &TopicId| {
                disagreements(topic).any(|statement| statement.is_fresh && statement.topics.contains(&topic))
            };
            let most_disputed = found.filter(is_missed).max_by_key(|&topic| disagreements(topic).count());
            topics.extend(most_disputed.filter(|&topic| disagreements(topic).count() >= LEAST_DISAGREEMENTS));
        } else {
            topics.extend(found);
        }
        topics
    }

    /// The texts whose codes the rules decide.
    pub(crate) fn open_texts(&self, frame: &Frame, ground: &Ground) -> Vec<usize> {
        let corpus = self.verdicts.corpus();
        let sampled = || (0..corpus.distinct()).filter(|&text| !ground.texts.points_of(text).is_empty());
        let open: Vec<usize> =
            sampled().filter(|&text| !frame.is_coded(&corpus.text(TextId(text)).key)).collect();
        if open.len() < LEAST_OPEN { sampled().collect() } else { open }
    }

    /// For each code of a coded text that no clause has by its rule, notes the clause that comes nearest, if that is near and
    /// has no other of the text's codes.
    fn infer(&self, frame: &mut Frame, evidence: &Evidence) {
        let codebook = Codebook::new(&frame.codes);
        let clauses = self.verdicts.clauses();
        let mut all_inferred = BTreeMap::new();
        for statement in evidence.statements.iter().filter(|statement| statement.is_of_text) {
            let key = self.verdicts.corpus().text(statement.text).key;
            let mut leads = Vec::new();
            for (clause, example) in statement.examples.clone().enumerate() {
                let terms = || clauses.get(evidence.clauses[example]).terms().collect();
                let of_clause = codebook.leads(&evidence.examples.vectors.row(example), terms).into_iter();
                let of_its_codes = of_clause.filter(|lead| statement.topics.contains(&lead.rule.topic));
                leads.extend(of_its_codes.map(|lead| (clause, lead.rule.topic, lead.lead)));
            }
            leads.sort_by(|a, b| b.2.total_cmp(&a.2));
            let moves = frame.corrections[&key].moves.iter();
            let mut placed: Vec<(usize, TopicId)> =
                moves.flat_map(|(part, topics)| topics.iter().map(|&topic| (part.clause, topic))).collect();
            let mut inferred = BTreeMap::new();
            for (clause, topic, lead) in leads.into_iter().filter(|&(_, _, lead)| lead > -REACH) {
                let is_free =
                    placed.iter().all(|&(other_clause, other)| other_clause != clause && other != topic);
                if lead > 0.0 || is_free {
                    placed.push((clause, topic));
                    inferred.extend((lead <= 0.0).then_some((clause, topic)));
                }
            }
            all_inferred.extend((!inferred.is_empty()).then_some((key, inferred)));
        }
        frame.inferred = all_inferred;
    }

    /// For each topic of a frame: how the texts that a person has coded compare with what it would give them if it had not been taught them.
    pub fn agreement(&mut self, frame: &Frame) -> Result<Vec<(TopicId, Agreement)>> {
        let evidence = self.evidence(frame)?;
        let ground = self.ground()?;
        let Self { verdicts, points, .. } = *self;
        let of_topic = |topic: TopicId| {
            let of_texts = evidence.on(topic).filter(|(statement, _)| statement.is_of_text);
            let (of_model, of_person): (Vec<_>, Vec<_>) =
                of_texts.partition(|(statement, _)| statement.is_model_labelled);
            if teachable(frame, topic).any(|rule| rule.untaught.is_some()) {
                let untaught = untaught(frame, topic, &ground, verdicts, points);
                let bags: Vec<Bag> = of_person.into_iter().take(MOST_JUDGED).map(Evidence::bag).collect();
                let unjudged: Vec<Bag> = of_model.into_iter().map(Evidence::bag).collect();
                return (topic, ground.agreement(&untaught, &evidence.examples, &bags, &unjudged));
            }
            let mut agreement = Agreement::default();
            for (statement, has_topic) in of_person {
                agreement.add(has_topic, evidence.is_given(statement, topic, verdicts));
            }
            (topic, agreement)
        };
        Ok(frame.topics.par_iter().map(|topic| of_topic(topic.id)).collect())
    }
}
