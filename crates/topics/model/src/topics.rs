//! Describing a frame's topics from the verdicts on its corpus.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ndarray::Array2;
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_describe::{Describer, Member, Subject, Subtopic, Theme, Together, Tones, Topic, short};
use whyclust_features::Features;
use whyclust_tone::Class;

use crate::error::Result;
use crate::evidence::nearest;
use crate::frame::{Author, Frame, Label, TopicInfo};
use crate::model::Model;
use crate::points::Points;
use crate::verdicts::Verdicts;

/// Two topics go together if so many rows mention both, and that is this many times what chance would give.
const LEAST_TOGETHER: usize = 5;
const LEAST_LIFT: f64 = 1.15;
const MOST_TOGETHER: usize = 5;
/// A smaller share of a topic is no subtopic.
const LEAST_SUBTOPIC: f64 = 0.03;
const SUBTOPIC_WORDS: usize = 3;

/// What describing a frame's topics draws on.
pub struct Sources<'a> {
    /// The verdicts under that frame.
    pub verdicts: &'a Verdicts,
    /// The points.
    pub points: &'a Points,
    /// The counts over their passages.
    pub describer: &'a Describer,
}

impl Sources<'_> {
    /// The model's topics. Those that are in `old` and not `touched` are not described again. Topics without a name or a
    /// theme get one; where there are no themes yet, `themes` says how many suit the texts, if some number does.
    pub fn describe(
        &self,
        model: &mut Model,
        (old, touched): (&[Topic], &BTreeSet<usize>),
        themes: Option<usize>,
        features: &mut Features,
        context: &Context,
    ) -> Result<Vec<Topic>> {
        let reused = |id: usize| old.iter().find(|topic| topic.id == id && !touched.contains(&id));
        let (subjects, units) =
            (self.subjects(model, |id| reused(id).is_none()), self.verdicts.passages.units());
        // As in BERTopic, noise counts as a class where there is any.
        let classes = subjects.len() + usize::from(model.frame.labels.contains(&Label::Noise));
        let fresh = |subject: &Subject| {
            let quotes = self.quotes(model, subject);
            Topic {
                quote: quotes.first().map(|quote| quote.text.clone()),
                quotes,
                subtopics: self.subtopics(model, subject),
                ..self.describer.describe(units, subject, classes)
            }
        };
        let mut topics: Vec<Topic> = subjects
            .par_iter()
            .map(|subject| reused(subject.id).cloned().unwrap_or_else(|| fresh(subject)))
            .collect();
        if topics.iter().any(|topic| reused(topic.id).is_none()) {
            self.count(model, &mut topics);
        }
        if model.frame.topics.iter().any(|topic| topic.name.is_empty()) {
            context.stage("naming", || self.name(model, &topics, &subjects, features, context))?;
        }
        model.frame.fill_themes(themes);
        for (topic, info) in topics.iter_mut().zip(&model.frame.topics) {
            let TopicInfo { name, description, author, general, size, mentioned, stability, .. } = info;
            (topic.name, topic.description, topic.model_written) =
                (name.clone(), description.clone(), *author == Author::Model);
            (topic.general, topic.size, topic.mentioned, topic.stability) =
                (*general, *size, *mentioned, *stability);
        }
        Ok(topics)
    }

    /// Each topic, with its members if it is `wanted`: the mentions in each point's first passage.
    fn subjects(&self, model: &Model, wanted: impl Fn(usize) -> bool) -> Vec<Subject<'_>> {
        let (frame, verdicts) = (&model.frame, self.verdicts);
        let subject =
            |(info, nearest): (&TopicInfo, _)| Subject { id: info.id, members: Vec::new(), nearest };
        let mut subjects: Vec<Subject> = frame.topics.iter().zip(nearest(frame)).map(subject).collect();
        let wanted: Vec<bool> = frame.topics.iter().map(|topic| wanted(topic.id)).collect();
        for place in (0..self.points.space.points()).filter(|_| wanted.contains(&true)) {
            let (text, passage) = verdicts.passages.origin(self.points.unit(place));
            let verdict = verdicts.verdict(text, passage);
            for claim in verdict.claims() {
                let topic =
                    claim.decision.topic.filter(|&topic| verdicts.marks(text).ids().any(|id| id == topic));
                let Some(at) = topic.and_then(|topic| frame.position(topic)).filter(|&at| wanted[at]) else {
                    continue;
                };
                let (weights, contrast, part) = (
                    &*verdict.evidence.against_others,
                    &*verdict.evidence.against_nearest,
                    verdict.second.as_ref().map(|_| claim.words()),
                );
                let (cosine, margin) =
                    (claim.decision.cosine.unwrap_or(0.0), claim.decision.rival.map(|(_, margin)| margin));
                subjects[at].members.push(Member { place, part, weights, contrast, cosine, margin });
            }
        }
        subjects
    }

    /// Counts the rows by their tone on each topic, and by each pair of topics.
    fn count(&self, model: &Model, topics: &mut [Topic]) {
        let (frame, count) = (&model.frame, topics.len());
        let (mut tones, mut pairs) = (vec![[0; 3]; count], BTreeMap::<(usize, usize), usize>::new());
        for (at, text) in self.verdicts.passages.corpus().texts().enumerate() {
            let marks = self.verdicts.marks(at);
            let places = || marks.ids().filter_map(|id| frame.position(id));
            places().zip(marks.classes()).for_each(|(place, (_, class))| {
                tones[place][class.unwrap_or(Class::Neutral) as usize] += text.copies
            });
            places().for_each(|a| {
                places().filter(|&b| a != b).for_each(|b| *pairs.entry((a, b)).or_default() += text.copies)
            });
        }
        // Chance keeps how many pairs each topic is in, since long texts mention everything together.
        let mut degrees = vec![0.0; count];
        pairs.iter().for_each(|(&(a, _), &rows)| degrees[a] += rows as f64);
        let all: f64 = degrees.iter().sum();
        for (at, (topic, [positive, negative, neutral])) in topics.iter_mut().zip(tones).enumerate() {
            topic.tone = model.reading.tone.as_ref().map(|_| Tones { positive, negative, neutral });
            let expected =
                |other: usize| degrees[at] * degrees[other] / (all - degrees[at].midpoint(degrees[other]));
            let pair = |(&(_, other), &rows): (&(usize, usize), &usize)| Together {
                topic: frame.topics[other].id,
                rows,
                lift: short(rows as f64 / expected(other)),
            };
            let is_telling = |pair: &Together| {
                pair.rows >= LEAST_TOGETHER && pair.lift >= LEAST_LIFT && !frame.is_general(pair.topic)
            };
            topic.together = pairs.range((at, 0)..(at + 1, 0)).map(pair).filter(is_telling).collect();
            let surprise = |pair: &Together| (pair.lift - 1.0) * (pair.rows as f64 / pair.lift).sqrt();
            topic.together.sort_by(|a, b| surprise(b).total_cmp(&surprise(a)));
            topic.together.truncate(MOST_TOGETHER);
        }
    }

    /// The groups of the finer level inside a topic, if there are several.
    fn subtopics(&self, model: &Model, subject: &Subject) -> Vec<Subtopic> {
        let (centres, mut groups) = (&model.reading.finer, BTreeMap::<usize, Vec<usize>>::new());
        let places: Vec<usize> =
            subject.members.iter().filter(|_| !centres.is_empty()).map(|member| member.place).collect();
        for block in places.chunks(1024) {
            let cosines: Array2<f32> =
                self.points.space.vectors.dense_block().select(ndarray::Axis(0), block).dot(&centres.t());
            for (cosines, &place) in cosines.outer_iter().zip(block) {
                groups
                    .entry((0..cosines.len()).max_by(|&a, &b| cosines[a].total_cmp(&cosines[b])).unwrap_or(0))
                    .or_default()
                    .push(place);
            }
        }
        let share = |own: &[usize]| own.len() as f64 / places.len() as f64;
        let mut groups: Vec<Vec<usize>> =
            groups.into_values().filter(|own| own.len() > 2 && share(own) >= LEAST_SUBTOPIC).collect();
        groups.sort_by_key(|own| Reverse(own.len()));
        let keywords = |own: &[usize]| {
            self.describer.keywords(self.verdicts.passages.units(), own, centres.nrows(), SUBTOPIC_WORDS)
        };
        groups
            .iter()
            .filter(|_| groups.len() > 1)
            .map(|own| Subtopic { keywords: keywords(own), share: short(share(own)) })
            .collect()
    }
}

impl Verdicts {
    /// The frame's themes, the most mentioned first and the general one last.
    pub fn themes(&self, frame: &Frame) -> Vec<Theme> {
        let names = Vec::from_iter(BTreeSet::from_iter(
            frame.topics.iter().map(|topic| &*topic.theme).filter(|name| !name.is_empty()),
        ));
        let mut themes: Vec<Theme> = names
            .iter()
            .map(|&name| Theme { name: name.into(), size: 0, mentioned: 0, topics: Vec::new() })
            .collect();
        let mut theme_of = vec![None; frame.next_id];
        for (topic, at) in
            frame.topics.iter().filter_map(|topic| Some((topic, names.binary_search(&&*topic.theme).ok()?)))
        {
            (themes[at].size, theme_of[topic.id]) = (themes[at].size + topic.size, Some(at));
            themes[at].topics.push(topic.id);
        }
        let mut counted = vec![usize::MAX; themes.len()];
        for (text, distinct) in self.passages.corpus().texts().enumerate() {
            for at in self.marks(text).ids().filter_map(|id| theme_of[id]) {
                themes[at].mentioned +=
                    if std::mem::replace(&mut counted[at], text) == text { 0 } else { distinct.copies };
            }
        }
        themes.sort_by_key(|theme| {
            (theme.topics.iter().all(|&id| frame.is_general(id)), Reverse(theme.mentioned))
        });
        themes
    }
}
