//! From a method's clusters to a frame.

use whyclust_context::Context;
use whyclust_describe::short;
use whyclust_erase::Eraser;
use whyclust_explain::{Discriminant, Rule, Vectors};
use whyclust_features::Features;
use whyclust_mentions::General;
use whyclust_methods::{Clustering, Guides, KnownTopic, Method};
use whyclust_texts::Corpus;

use crate::error::{Error, Result};
use crate::frame::{Author, Frame, Label, TopicInfo};
use crate::model::Reading;
use crate::points::{Points, subjects_of};

/// Topics that the user knows, with the texts that stand for them.
#[derive(Debug)]
pub struct Known {
    topics: Vec<TopicInfo>,
    texts: Corpus,
    /// The embedder's vectors of those texts.
    vectors: Vectors,
    /// The same as subjects are found among them.
    pub guides: Guides,
}

impl From<&KnownTopic> for TopicInfo {
    fn from(KnownTopic { name, description, theme, general, .. }: &KnownTopic) -> Self {
        let (name, description, theme) = (name.trim().into(), description.trim().into(), theme.trim().into());
        Self { name, author: Author::User, description, theme, general: *general, ..Self::default() }
    }
}

impl Known {
    /// Embeds the texts that stand for the topics, if there are any.
    pub fn embed(
        topics: &[KnownTopic],
        subjects: &Eraser,
        features: &mut Features,
        context: &Context,
    ) -> Result<Option<Self>> {
        let guides =
            topics.iter().enumerate().flat_map(|(at, topic)| topic.guides().map(move |text| (at, text)));
        let (owners, texts): (Vec<usize>, Vec<String>) = guides.unzip();
        if owners.is_empty() {
            return Ok(None);
        }
        let texts = Corpus::from_texts(texts);
        let vectors = features.vectors(&Vec::from_iter(texts.by_row().flatten()), "embedding", context)?;
        let guides =
            Guides { vectors: subjects_of(&vectors, subjects).unwrap_or_else(|| vectors.clone()), owners };
        Ok(Some(Self { topics: topics.iter().map(Into::into).collect(), texts, vectors, guides }))
    }

    /// The vectors that the rule takes for those texts.
    pub(crate) fn features(&self, reading: &Reading) -> Vectors {
        let texts: Vec<_> = self.texts.by_row().flatten().collect();
        reading
            .widen(&self.vectors, texts.len(), |row| (row, texts[row]))
            .unwrap_or_else(|| self.vectors.clone())
    }
}

impl Frame {
    /// Fits a rule to the `labels` of the points, of which some may be `general`. Its topics have no sizes yet, and only
    /// known and general ones have names.
    pub fn learn(
        (reading, points): (&Reading, &Points),
        (labels, general): (&[Option<usize>], &[Option<General>]),
        known: Option<&Known>,
        options: &Clustering,
        context: &Context,
    ) -> Result<Self> {
        let mut frame = Self::default();
        known.into_iter().flat_map(|known| &known.topics).for_each(|topic| _ = frame.open(topic.clone()));
        let count = labels.iter().flatten().max().map_or(0, |last| last + 1).max(frame.next_id);
        for id in frame.next_id..count {
            let kind = general.get(id).copied().flatten();
            let names = kind.into_iter().flat_map(|kind| {
                [kind.name().into()]
                    .into_iter()
                    .chain((2..).map(move |more| format!("{} {more}", kind.name())))
            });
            let name = { names }.find(|name: &String| frame.named(name).is_none()).unwrap_or_default();
            frame.open(TopicInfo { name, general: kind.is_some(), ..TopicInfo::default() });
        }
        let keeps_noise = options.method == Method::Density && !options.density.assign_outliers;
        let label = |&point: &usize| {
            labels[point].map_or(if keeps_noise { Label::Noise } else { Label::Rule }, Label::Topic)
        };
        frame.labels =
            points.space.point_of.iter().filter(|_| options.method.keeps_labels()).map(label).collect();
        let topics = context.stage("fitting the rule", || {
            frame.rule = fit_rule(reading, points, labels, known)?;
            let topics = points.topics(&frame);
            points.settle(&mut frame, &topics, |_| true, Some(reading.has_fine_outliers())).map(|()| topics)
        })?;
        if options.method == Method::Diffusion {
            let check = || {
                Ok::<_, Error>(whyclust_diffusion::stability(
                    &points.space,
                    &topics,
                    count,
                    &options.diffusion(),
                )?)
            };
            let scores = context.stage("checking stability", check)?;
            frame
                .topics
                .iter_mut()
                .zip(scores)
                .filter(|(topic, _)| !topic.general)
                .for_each(|(topic, score)| topic.stability = score.map(short));
        }
        Ok(frame)
    }
}

impl Reading {
    /// Whether outliers are told by the rule's strength too. It varies too much from clause to clause.
    pub(crate) fn has_fine_outliers(&self) -> bool {
        self.method == Method::Diffusion && !self.cutter.clauses
    }
}

fn fit_rule(
    reading: &Reading,
    points: &Points,
    labels: &[Option<usize>],
    known: Option<&Known>,
) -> Result<Option<Rule>> {
    let (rows, mut classes): (Vec<usize>, Vec<usize>) =
        labels.iter().enumerate().filter_map(|(point, label)| Some((point, (*label)?))).unzip();
    let mut own = (rows.len() < labels.len()).then(|| points.features().select(&rows));
    let mut discriminant = Discriminant { nearest_mean: reading.method == Method::Kmeans, guides: 0 };
    if let Some(known) = known {
        own = Some(own.as_ref().unwrap_or(points.features()).chain(&known.features(reading)));
        discriminant.guides = known.guides.owners.len();
        classes.extend(&known.guides.owners);
    }
    let vectors = own.as_ref().unwrap_or(points.features());
    Ok((!classes.is_empty()).then(|| Rule::fit(vectors, &classes, &discriminant)).transpose()?)
}
