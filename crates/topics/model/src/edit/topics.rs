//! Edits of whole topics. None changes the topic of a text outside the topics that it names.

use whyclust_context::Context;
use whyclust_explain::{Discriminant, Rule, TYPICAL_MARGIN};

use super::Material;
use crate::error::{Error, Result};
use crate::frame::{Author, Frame, Label, TopicInfo};
use crate::points::Points;

/// A dropped topic's mention goes to the next topic if that came this close to winning it.
pub(super) const NEXT_TOPIC: f64 = TYPICAL_MARGIN / 2.0;

impl Frame {
    /// A name that a topic may take.
    pub(super) fn free_name<'a>(&self, topic: Option<usize>, name: &'a str) -> Result<&'a str> {
        match self.named(name).filter(|&other| Some(other) != topic) {
            _ if name.trim().is_empty() => Err(Error::BlankName),
            Some(other) => Err(Error::NameTaken(other)),
            None => Ok(name.trim()),
        }
    }

    pub(super) fn rename(&mut self, topic: usize, name: &str, author: Author) -> Result<()> {
        let (place, name) = (self.place(topic)?, self.free_name(Some(topic), name)?);
        let info = &mut self.topics[place];
        // A description must not pass for the user's.
        if info.author == Author::Model {
            info.description.clear();
        }
        (info.name, info.author) = (name.into(), author);
        Ok(())
    }

    /// A name that another topic has is passed over.
    pub(super) fn take_labels(&mut self, labels: &[(usize, String, String)]) -> Result<()> {
        for (topic, name, description) in labels {
            let place = self.place(*topic)?;
            if self.rename(*topic, name, Author::Model).is_ok() {
                self.topics[place].description.clone_from(description);
            }
        }
        Ok(())
    }

    pub(super) fn set_theme(&mut self, topic: usize, theme: &str) -> Result<()> {
        let (place, theme) = (
            self.place(topic)?,
            Some(theme.trim()).filter(|theme| !theme.is_empty()).ok_or(Error::BlankName)?,
        );
        let same = self
            .topics
            .iter()
            .map(|topic| &*topic.theme)
            .find(|other| other.to_lowercase() == theme.to_lowercase());
        let theme = same.unwrap_or(theme).to_owned();
        // The first theme of a run that had none must not swallow the other topics.
        self.topics
            .iter_mut()
            .filter(|topic| topic.theme.is_empty())
            .for_each(|topic| topic.theme = "Other".into());
        self.topics[place].theme = theme;
        Ok(())
    }

    pub(super) fn merge(&mut self, topics: &[usize], points: &Points) -> Result<()> {
        let infos = topics.iter().map(|&id| self.topic(id)).collect::<Result<Vec<_>>>()?;
        let &kept = topics
            .first()
            .filter(|first| topics.iter().any(|id| id != *first))
            .ok_or(Error::NothingToMerge)?;
        let general = infos.iter().all(|info| info.general);
        let named =
            infos.iter().find(|info| info.author == Author::User).or(infos.first().filter(|_| general));
        let theme = infos
            .iter()
            .find(|info| info.general == general)
            .map(|info| info.theme.clone())
            .unwrap_or_default();
        let merged =
            TopicInfo { id: kept, general, theme, ..named.map(|&info| info.clone()).unwrap_or_default() };
        self.topics.retain(|info| info.id == kept || !topics.contains(&info.id));
        let place = self.place(kept)?;
        self.topics[place] = merged;
        self.relabel(|id| if topics.contains(&id) { kept } else { id });
        points.settle(self, &points.topics(self), |id| id == kept, None)
    }

    /// Its mentions go to another topic that came within `reach` of winning them.
    pub(super) fn drop_topic(&mut self, topic: usize, reach: f64, points: &Points) -> Result<()> {
        self.place(topic)?;
        let rule = self.rule.as_mut().filter(|_| self.topics.len() > 1).ok_or(Error::LastTopic)?;
        rule.refuse(topic, reach);
        self.untaught = None;
        self.forget(topic);
        points.settle(self, &points.topics(self), |_| false, None)
    }
}

impl Material<'_> {
    pub(super) fn split(&self, frame: &mut Frame, topic: usize, k: usize) -> Result<()> {
        let (points, passages) = (self.points, &*self.verdicts.passages);
        let (place, topics) = (frame.place(topic)?, points.topics(frame));
        let is_moved = |(text, passage): (usize, usize)| {
            frame
                .corrections
                .get(&self.key(text))
                .is_some_and(|own| own.pins.iter().any(|(at, &to)| at.0 == passage && to != topic))
        };
        let own: Vec<usize> = (0..topics.len())
            .filter(|&point| topics[point] == Some(topic) && !is_moved(passages.origin(points.unit(point))))
            .collect();
        if k < 2 || k > own.len() {
            return Err(Error::CannotSplit { topic, k, texts: own.len() });
        }
        let (stop, vectors) =
            (passages.units().vocabulary().stops(&self.features.stop), points.features().select(&own));
        let part = points
            .space
            .select(&own)
            .with_words(|at| passages.units().text(points.unit(own[at])).content(&stop));
        let found =
            whyclust_diffusion::cluster(&part, Some(k), &self.clustering.diffusion(), &Context::default())?;
        let mut inner = Rule::fit(&vectors, &found.labels, &Discriminant::default())?;
        let mut sizes: Vec<(usize, usize)> = (0..k).map(|piece| (0, piece)).collect();
        (0..own.len()).for_each(|point| sizes[inner.decide(&vectors.row(point))].0 += 1);
        sizes.sort_by(|a, b| b.cmp(a));
        let (child, mut ids) =
            (TopicInfo { theme: frame.topics[place].theme.clone(), ..TopicInfo::default() }, vec![topic; k]);
        sizes[1..].iter().for_each(|&(_, piece)| ids[piece] = frame.open(child.clone()));
        inner.relabel(|piece| ids[piece]);

        for (label, &point) in frame
            .labels
            .iter_mut()
            .zip(&points.space.point_of)
            .filter(|(label, _)| **label == Label::Topic(topic))
        {
            *label = Label::Topic(inner.decide(&points.features().row(point)));
        }
        frame.rule.as_mut().expect("a frame with a topic has a rule").split(topic, inner);
        frame.untaught = None;
        if frame.topics[place].author != Author::User && !frame.topics[place].general {
            frame.topics[place] = TopicInfo { id: topic, ..child };
        }
        points.settle(frame, &points.topics(frame), |id| ids.contains(&id), None)
    }
}
