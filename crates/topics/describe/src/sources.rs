//! Describing all of a frame's topics from the verdicts on its corpus.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ndarray::Axis;
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_glossary::{ClauseId, short};
use whyclust_learn::Points;
use whyclust_mentions::Thing;
use whyclust_model::{Frame, Label, Model, Result, TopicInfo, Verdicts};
use whyclust_tally::Tally;

use crate::counts::{add_counts, set_sizes};
use crate::describer::{Describer, Member, Subject};
use crate::quotes::Quoter;
use crate::themes::fill_themes;
use crate::topic::{Subtopic, Topic};

/// A subtopic has at least this share of its topic's points, and so many.
const LEAST_SUBTOPIC_SHARE: f64 = 0.03;
const LEAST_SUBTOPIC_POINTS: usize = 3;
const SUBTOPIC_WORDS: usize = 3;
/// A word that most texts have is one for the thing under review if less than this share of its clauses are in its topic.
const MOST_IN_TOPIC: f64 = 0.6;

/// What describing a frame's topics draws on.
pub struct Sources<'a> {
    /// The verdicts under that frame.
    pub verdicts: &'a Verdicts,
    /// Their mentions.
    pub tally: &'a Tally,
    /// The points.
    pub points: &'a Points,
    /// The counts of their words.
    pub describer: &'a Describer,
    /// Earlier descriptions whose words and quotes still hold.
    pub unchanged: &'a [&'a Topic],
    /// For a frame with no themes yet: how many suit the texts, if some number does.
    pub theme_count: Option<usize>,
}

impl Sources<'_> {
    /// The model's topics. Its frame gets their sizes, and a name and a theme for each that lacks one.
    pub fn describe(
        &self,
        model: &mut Model,
        features: &mut Features,
        context: &Context,
    ) -> Result<Vec<Topic>> {
        set_sizes(&mut model.frame, self.tally);
        let earlier: Vec<Option<&Topic>> =
            model.frame.ids().map(|id| self.unchanged.iter().copied().find(|topic| topic.id == id)).collect();
        let subjects = self.subjects(&model.frame, &earlier);
        let described = |(subject, earlier): (&Subject, &Option<&Topic>)| {
            earlier.cloned().unwrap_or_else(|| self.words_and_quotes(model, subject))
        };
        let mut topics: Vec<Topic> = subjects.par_iter().zip(&earlier).map(described).collect();
        add_counts(&mut topics, &model.frame, self.tally);
        if model.frame.topics.iter().any(|topic| topic.name.is_empty()) {
            context.stage("naming", || self.name(model, &topics, &subjects, features, context))?;
        }
        fill_themes(&mut model.frame, self.theme_count);
        for (topic, info) in topics.iter_mut().zip(&model.frame.topics) {
            topic.follow(info);
            topic.names_the_thing = !info.is_chosen && self.names_the_thing(info);
        }
        Ok(topics)
    }

    /// Whether a topic's name has a common proper name, or nothing but words for the thing under review.
    fn names_the_thing(&self, topic: &TopicInfo) -> bool {
        let clauses = self.verdicts.clauses();
        let kind_of = |word: &str| {
            let term = clauses.vocabulary().number(&whyclust_words::term(word))?;
            Some((term, *self.describer.things.get(&term)?))
        };
        // A subject's own word is in its own clauses. A word for the thing is in those of every topic.
        let is_in_other_topics = |term: u32| {
            let mut ids: Vec<ClauseId> = self.points.sampled().into();
            ids.retain(|&id| clauses.get(id).words.iter().any(|word| word.term == term));
            let in_topic =
                ids.iter().filter(|id| self.verdicts.on_clauses()[id.0].topics().any(|id| id == topic.id));
            (in_topic.count() as f64) < MOST_IN_TOPIC * ids.len() as f64
        };
        let kinds: Vec<Option<(u32, Thing)>> = topic.name.split_whitespace().map(kind_of).collect();
        let is_thing = |&(term, thing): &(u32, Thing)| match thing {
            Thing::Everywhere => is_in_other_topics(term),
            thing => thing != Thing::Place,
        };
        kinds.iter().flatten().any(|&(_, thing)| matches!(thing, Thing::Brand | Thing::Name))
            || kinds.iter().all(|kind| kind.as_ref().is_some_and(is_thing))
    }

    fn words_and_quotes(&self, model: &Model, subject: &Subject) -> Topic {
        // As in BERTopic, noise counts as a class where there is any.
        let classes = model.frame.topics.len() + usize::from(model.frame.labels.contains(&Label::Noise));
        let quotes = Quoter { model, verdicts: self.verdicts }.for_topic(subject, self.points);
        Topic {
            quote: quotes.first().map(|quote| quote.text.clone()),
            quotes,
            subtopics: self.subtopics(model, subject),
            ..self.describer.describe(self.verdicts.clauses(), subject, classes)
        }
    }

    /// Each topic and, unless it has an `earlier` description, its members: the mentions in each point's first clause.
    fn subjects(&self, frame: &Frame, earlier: &[Option<&Topic>]) -> Vec<Subject<'_>> {
        let mut subjects: Vec<Subject> = frame
            .ids()
            .zip(frame.nearest_topics())
            .map(|(id, nearest)| Subject { id, members: Vec::new(), nearest })
            .collect();
        if earlier.iter().all(Option::is_some) {
            return subjects;
        }
        for point in 0..self.points.count() {
            let (text, clause) = self.verdicts.clauses().origin(self.points.clause(point));
            let verdict = self.verdicts.on_clause(text, clause);
            for claim in &verdict.claims {
                let topic =
                    claim.decision.topic.filter(|topic| self.verdicts.on_text(text).topics.contains(topic));
                let Some(position) = topic.and_then(|topic| frame.position(topic)) else { continue };
                if earlier[position.0].is_none() {
                    subjects[position.0].members.push(Member {
                        point,
                        half: claim.is_half().then(|| claim.words()),
                        weights: &claim.against_others,
                        contrast: &claim.against_nearest,
                        cosine: claim.decision.cosine.unwrap_or(0.0),
                        margin: claim.decision.margin(),
                    });
                }
            }
        }
        subjects
    }

    /// The groups of the finer level inside a topic, if there are several.
    fn subtopics(&self, model: &Model, subject: &Subject) -> Vec<Subtopic> {
        let centres = &model.reading.finer;
        if centres.is_empty() {
            return Vec::new();
        }
        let points: Vec<usize> = subject.members.iter().map(|member| member.point).collect();
        let mut by_centre = BTreeMap::<usize, Vec<usize>>::new();
        for block in points.chunks(1024) {
            let cosines = self.points.space.vectors.dense_block().select(Axis(0), block).dot(&centres.t());
            for (cosines, &point) in cosines.outer_iter().zip(block) {
                let nearest = (0..cosines.len()).max_by(|&a, &b| cosines[a].total_cmp(&cosines[b]));
                by_centre.entry(nearest.unwrap_or(0)).or_default().push(point);
            }
        }
        let share_of = |group: &[usize]| group.len() as f64 / points.len() as f64;
        let mut groups: Vec<Vec<usize>> = by_centre.into_values().collect();
        groups
            .retain(|group| group.len() >= LEAST_SUBTOPIC_POINTS && share_of(group) >= LEAST_SUBTOPIC_SHARE);
        if groups.len() < 2 {
            return Vec::new();
        }
        groups.sort_by_key(|group| Reverse(group.len()));
        let subtopic = |group: &Vec<usize>| Subtopic {
            keywords: self.describer.keywords(
                self.verdicts.clauses(),
                group,
                centres.nrows(),
                SUBTOPIC_WORDS,
            ),
            share: short(share_of(group)),
        };
        groups.iter().map(subtopic).collect()
    }
}
