//! Edits of whole topics. None changes the topic of a text outside the topics that it names.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_describe::STOCK_THEMES;
use whyclust_explain::{Discriminant, Rule, TYPICAL_MARGIN};
use whyclust_glossary::{Author, TopicId, listed, same_name};
use whyclust_learn::{grow_tree, unit_length};
use whyclust_model::{Frame, Label, TopicInfo};
use whyclust_steps::ModelLabel;

use crate::editor::Editor;
use crate::error::{Error, Result};

/// A dropped topic's mention goes to the next topic if that came this close to winning it.
pub(crate) const NEXT_TOPIC: f64 = TYPICAL_MARGIN / 2.0;

/// A name, trimmed, if it is not blank and no topic other than `topic` has it.
pub(crate) fn free_name<'a>(frame: &Frame, topic: Option<TopicId>, name: &'a str) -> Result<&'a str> {
    if name.trim().is_empty() {
        return Err(Error::BlankName);
    }
    match frame.named(name) {
        Some(other) if Some(other) != topic => Err(Error::NameTaken(frame.topic(other)?.name.clone())),
        _ => Ok(name.trim()),
    }
}

pub(crate) fn rename(frame: &mut Frame, id: TopicId, name: &str, author: Author) -> Result<()> {
    let name = free_name(frame, Some(id), name)?;
    let topic = frame.topic_mut(id)?;
    // A language model's description goes with its name.
    if topic.authors.name == Author::Model && topic.authors.description == Author::Model {
        topic.description.clear();
    }
    topic.name = name.into();
    topic.authors.name = author;
    topic.is_chosen |= author == Author::User;
    Ok(())
}

/// A name that another topic has is passed over.
pub(crate) fn take_labels(frame: &mut Frame, labels: &[ModelLabel]) -> Result<()> {
    for label in labels {
        frame.topic(label.topic)?;
        if rename(frame, label.topic, &label.name, Author::Model).is_ok() {
            let topic = frame.topic_mut(label.topic)?;
            topic.description.clone_from(&label.description);
            topic.authors.description = Author::Model;
        }
    }
    Ok(())
}

pub(crate) fn set_theme(frame: &mut Frame, id: TopicId, theme: &str) -> Result<()> {
    if theme.trim().is_empty() {
        return Err(Error::BlankName);
    }
    let (theme, author) = spelt_as_in(frame, theme).unwrap_or((theme.trim().into(), Author::User));
    // The first theme of a run that had none must not swallow the other topics.
    for topic in frame.topics.iter_mut().filter(|topic| topic.theme.is_empty()) {
        topic.theme = STOCK_THEMES[1].into();
        topic.authors.theme = Author::Program;
    }
    let topic = frame.topic_mut(id)?;
    topic.theme = theme;
    topic.authors.theme = author;
    Ok(())
}

/// The spelling and the author of a theme that the frame has.
pub(crate) fn spelt_as_in(frame: &Frame, theme: &str) -> Option<(String, Author)> {
    let member = frame.topics.iter().find(|topic| same_name(&topic.theme, theme))?;
    Some((member.theme.clone(), member.authors.theme))
}

/// A topic with nothing but another's theme.
fn under_theme_of(other: &TopicInfo) -> TopicInfo {
    let mut topic = TopicInfo { theme: other.theme.clone(), ..TopicInfo::default() };
    topic.authors.theme = other.authors.theme;
    topic
}

impl Editor<'_> {
    /// Merges topics, under `name` or else under the first name that the user chose. A note says which names go.
    pub(crate) fn merge_and_name(
        &self,
        frame: &mut Frame,
        ids: &[TopicId],
        name: Option<&str>,
    ) -> Result<()> {
        let before = &self.model.frame;
        let topics = ids.iter().map(|&id| before.topic(id)).collect::<Result<Vec<_>, _>>()?;
        let namesake = name.and_then(|name| topics.iter().find(|topic| same_name(&topic.name, name)));
        let merged = self.merge(frame, ids, namesake.map(|topic| topic.id))?;
        if let Some(name) = name {
            let topic = frame.topic_mut(merged)?;
            topic.is_chosen = true;
            if topic.name != name.trim() || topic.name.is_empty() {
                rename(frame, merged, name, Author::User)?;
            }
            return Ok(());
        }
        if topics.iter().any(|topic| topic.is_chosen) {
            let kept = &frame.topic(merged)?.name;
            let gone = listed(topics.iter().map(|topic| &*topic.name).filter(|name| name != kept));
            let text = format!("The merged topic keeps the name “{kept}”, and not {gone}.");
            self.context
                .note(Note::new(NoteKind::Choice, text).remedy(Setting::Name, "{} chooses the name."));
        }
        Ok(())
    }

    /// Makes one topic of several, and returns its id. It takes the name and description of `named_after` or, by default,
    /// of the first topic that the user chose.
    pub(crate) fn merge(
        &self,
        frame: &mut Frame,
        ids: &[TopicId],
        named_after: Option<TopicId>,
    ) -> Result<TopicId> {
        let topics = ids.iter().map(|&id| frame.topic(id)).collect::<Result<Vec<_>, _>>()?;
        if ids.iter().all(|&id| id == ids[0]) {
            return Err(Error::NothingToMerge);
        }
        let kept = ids[0];
        let general = topics.iter().all(|topic| topic.general);
        let themed = topics.iter().find(|topic| topic.general == general).unwrap_or(&topics[0]);
        let mut merged = TopicInfo { id: kept, general, ..under_theme_of(themed) };
        let named = match named_after {
            Some(id) => topics.iter().find(|topic| topic.id == id),
            None => topics.iter().find(|topic| topic.is_chosen).or(general.then_some(&topics[0])),
        };
        if let Some(named) = named {
            merged.name.clone_from(&named.name);
            merged.description.clone_from(&named.description);
            merged.authors.name = named.authors.name;
            merged.authors.description = named.authors.description;
            merged.is_chosen = named.is_chosen;
        }
        let has_codes = ids.iter().any(|&id| frame.is_code(id));
        if has_codes {
            let weighted = topics.iter().map(|topic| &topic.centroid * topic.mentioned.max(1) as f32);
            merged.centroid = unit_length(weighted.reduce(|sum, next| sum + next).unwrap_or_default().view());
        }
        frame.topics.retain(|topic| topic.id == kept || !ids.contains(&topic.id));
        *frame.topic_mut(kept)? = merged;
        frame.sample.merge(ids);
        frame.relabel(|id| if ids.contains(&id) { kept } else { id });
        self.points.settle(frame, &self.points.topics(frame), |id| id == kept && !has_codes)?;
        Ok(kept)
    }

    /// Its mentions go to another topic that came within `reach` of winning them.
    pub(crate) fn drop_topic(&self, frame: &mut Frame, id: TopicId, reach: f64) -> Result<()> {
        if frame.topics.len() < 2 {
            return Err(Error::LastTopic);
        }
        if let Some(rule) = &mut frame.rule {
            rule.refuse(id.0, reach);
        }
        frame.rule.take_if(|rule| rule.topics().is_empty());
        frame.untaught = None;
        frame.forget(id);
        Ok(grow_tree(frame)?)
    }

    pub(crate) fn close(&mut self, frame: &mut Frame) -> Result<()> {
        if frame.rule.is_none() {
            return Err(if frame.is_closed() { Error::Closed } else { Error::NoRule });
        }
        let general = listed(
            frame.topics.iter().filter(|topic| topic.general && !topic.is_chosen).map(|topic| &*topic.name),
        );
        if !general.is_empty() {
            let text =
                format!("The codes include {general}. Drop any whose clauses should count as not coded.");
            self.context.note(Note::new(NoteKind::Choice, text));
        }
        Ok(self.coder().close(frame)?)
    }

    pub(crate) fn split(&mut self, frame: &mut Frame, id: TopicId, k: usize) -> Result<()> {
        let members = self.points_to_split(frame, id);
        if k < 2 || k > members.len() {
            return Err(Error::CannotSplit { topic: frame.topic(id)?.name.clone(), k, texts: members.len() });
        }
        let vectors = self.points.features().select(&members);
        let mut inner = Rule::fit(&vectors, &self.cluster(&members, k)?, &Discriminant::default())?;
        let mut parts = vec![Vec::new(); k];
        for (member, &point) in members.iter().enumerate() {
            parts[inner.nearest(&vectors.row(member))].push(point);
        }
        let mut largest_first: Vec<usize> = (0..k).collect();
        largest_first.sort_by_key(|&part| std::cmp::Reverse((parts[part].len(), part)));
        let unnamed = under_theme_of(frame.topic(id)?);
        let mut ids = vec![id; k];
        for &part in &largest_first[1..] {
            ids[part] = frame.open(unnamed.clone());
        }
        let largest = frame.topic_mut(id)?;
        if !largest.is_chosen && !largest.general {
            *largest = TopicInfo { id, ..unnamed };
        }
        frame.sample.split(&ids);
        self.release_from_split(frame, id);
        // A text that was given the whole topic keeps it, but does not tell which part it is in.
        for said in frame.corrections.values_mut() {
            if said.topics().any(|topic| topic == id) || said.unasked.contains(&id) {
                for &part in &ids {
                    said.leave_out(part);
                }
            }
        }
        if frame.is_code(id) {
            let rules = || frame.codes.iter().filter(|rule| rule.topic == id);
            let is_conditional = !frame.is_found(id) && rules().all(|rule| !rule.must.is_empty());
            let must: Vec<String> =
                rules().filter(|_| is_conditional).flat_map(|rule| rule.must.clone()).collect();
            let parts: Vec<_> = ids.into_iter().zip(parts).collect();
            return Ok(self.coder().replace_rules(frame, &parts, &must)?);
        }
        inner.relabel(|part| Some(ids[part].0));
        for (label, &point) in frame.labels.iter_mut().zip(&self.points.space.point_of) {
            if *label == Label::Topic(id) {
                *label = Label::Topic(TopicId(inner.nearest(&self.points.features().row(point))));
            }
        }
        frame.rule.as_mut().ok_or(Error::NoRule)?.split(id.0, inner);
        frame.untaught = None;
        Ok(self.points.settle(frame, &self.points.topics(frame), |other| ids.contains(&other))?)
    }

    /// A topic's points, without those that a correction has taken out of it.
    fn points_to_split(&mut self, frame: &Frame, id: TopicId) -> Vec<usize> {
        let mut members = if frame.codes.is_empty() {
            let topics = self.points.topics(frame);
            (0..topics.len()).filter(|&point| topics[point] == Some(id)).collect()
        } else {
            self.coder().members(id)
        };
        members.retain(|&point| {
            let (text, clause) = self.verdicts.clauses().origin(self.points.clause(point));
            !frame
                .pins(&self.key(text))
                .iter()
                .any(|(part, topics)| part.clause == clause && !topics.contains(&id))
        });
        members
    }

    /// For each of some points, which of `k` clusters among them it is in.
    pub(crate) fn cluster(&self, members: &[usize], k: usize) -> Result<Vec<usize>> {
        let clauses = self.verdicts.clauses();
        let stop = clauses.vocabulary().stops(&self.features.stop);
        let content_of = |member: usize| clauses.get(self.points.clause(members[member])).content(&stop);
        let space = self.points.space.select(members).with_words(content_of);
        Ok(whyclust_diffusion::cluster(&space, Some(k), &self.clustering.diffusion(), &Context::default())?
            .labels)
    }
}
