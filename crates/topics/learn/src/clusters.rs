//! Making topics of a method's clusters.

use whyclust_context::Context;
use whyclust_explain::{Discriminant, Rule};
use whyclust_glossary::{TopicId, short};
use whyclust_mentions::About;
use whyclust_methods::{Clustering, Method};
use whyclust_model::{Error, Frame, Label, Reading, Result, TopicInfo};

use crate::known::Known;
use crate::points::Points;

/// What a method has made of the points.
#[derive(Debug, Clone, Copy)]
pub struct Clusters<'a> {
    /// The cluster of each point, if it has one.
    pub labels: &'a [Option<usize>],
    /// What each cluster is about; empty if all are subjects.
    pub kinds: &'a [About],
    /// The user's topics, which are the first clusters.
    pub known: Option<&'a Known>,
}

impl Clusters<'_> {
    /// A frame with a topic for each cluster. The topics have no sizes yet, and only known and general ones have names.
    pub fn learn(
        &self,
        reading: &Reading,
        points: &Points,
        options: &Clustering,
        context: &Context,
    ) -> Result<Frame> {
        let mut frame = self.topics();
        if options.method.keeps_labels() {
            let keeps_noise = options.method == Method::Density && !options.density.assign_outliers;
            let unlabelled = if keeps_noise { Label::Noise } else { Label::Rule };
            let label = |&point: &usize| {
                self.labels[point].map_or(unlabelled, |cluster| Label::Topic(TopicId(cluster)))
            };
            frame.labels = points.space.point_of.iter().map(label).collect();
        }
        let topics = context.stage("fitting the rule", || {
            frame.rule = self.rule(reading, points)?;
            let topics = points.topics(&frame);
            points.settle_afresh(&mut frame, &topics, reading)?;
            Ok::<_, Error>(topics)
        })?;
        if options.method == Method::Diffusion {
            let clusters: Vec<Option<usize>> = topics.into_iter().map(|topic| Some(topic?.0)).collect();
            let scores = context.stage("checking stability", || {
                let count = frame.topics.len();
                Ok::<_, Error>(whyclust_diffusion::stability(
                    &points.space,
                    &clusters,
                    count,
                    &options.diffusion(),
                )?)
            })?;
            for (topic, score) in frame.topics.iter_mut().zip(scores) {
                if !topic.general {
                    topic.stability = score.map(short);
                }
            }
        }
        Ok(frame)
    }

    /// A frame that lists the topics, and has nothing else yet.
    fn topics(&self) -> Frame {
        let mut frame = Frame::default();
        for topic in self.known.into_iter().flat_map(|known| &known.topics) {
            frame.open(topic.clone());
        }
        let count = self.labels.iter().flatten().max().map_or(0, |last| last + 1);
        for cluster in frame.topics.len()..count {
            let topic = match self.kinds.get(cluster).copied().unwrap_or_default() {
                About::General(kind) => {
                    TopicInfo { name: free_name(&frame, kind.name()), general: true, ..TopicInfo::default() }
                }
                about => TopicInfo { is_story: about == About::Story, ..TopicInfo::default() },
            };
            frame.open(topic);
        }
        frame
    }

    fn rule(&self, reading: &Reading, points: &Points) -> Result<Option<Rule>> {
        let labelled: Vec<usize> =
            (0..self.labels.len()).filter(|&point| self.labels[point].is_some()).collect();
        let mut classes: Vec<usize> = self.labels.iter().flatten().copied().collect();
        let mut selected = (labelled.len() < self.labels.len()).then(|| points.features().select(&labelled));
        let mut discriminant = Discriminant { nearest_mean: reading.method == Method::Kmeans, guides: 0 };
        if let Some(known) = self.known {
            selected = Some(selected.as_ref().unwrap_or(points.features()).chain(&known.features(reading)));
            discriminant.guides = known.guides.owners.len();
            classes.extend(&known.guides.owners);
        }
        if classes.is_empty() {
            return Ok(None);
        }
        Ok(Some(Rule::fit(selected.as_ref().unwrap_or(points.features()), &classes, &discriminant)?))
    }
}

/// A name, with a number after it if the frame has it already.
fn free_name(frame: &Frame, name: &str) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| frame.named(name).is_none()).expect("the numbers do not end")
}
