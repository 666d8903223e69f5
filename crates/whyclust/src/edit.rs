//! Correcting a model. No edit changes the topic of a text outside the topics that it names.

use std::fmt;

use serde::{Deserialize, Serialize};
use whyclust_explain::{Discriminant, Rule};

use crate::features::Features;
use crate::{Context, Corpus, Error, Fit, Label, Model, Options, Result, Space, TopicInfo, cluster};

/// A correction.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// Gives a topic a name of the user's.
    Rename {
        /// The topic.
        topic: usize,
        /// Its new name.
        name: String,
    },
    /// Makes one topic of several. It keeps the first one's id.
    Merge {
        /// The topics.
        topics: Vec<usize>,
    },
    /// Makes several topics of one. The largest keeps its id.
    Split {
        /// The topic.
        topic: usize,
        /// How many to make of it.
        k: usize,
    },
    /// Puts a row, and every copy of its text, in a topic.
    Move {
        /// The row.
        row: usize,
        /// The topic.
        topic: usize,
    },
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rename { topic, name } => write!(f, "rename {topic} {name:?}"),
            Self::Merge { topics } => {
                write!(f, "merge").and_then(|()| topics.iter().try_for_each(|id| write!(f, " {id}")))
            }
            Self::Split { topic, k } => write!(f, "split {topic} -k {k}"),
            Self::Move { row, topic } => write!(f, "move {row} {topic}"),
        }
    }
}

fn invalid<T>(message: String) -> Result<T> {
    Err(Error::Invalid(message))
}

impl Fit {
    /// Applies a saved model and its [`Fit::labels`] again to the corpus that they came from, after `edit` if
    /// there is one. Texts in the context's store are not embedded again.
    pub fn restore(
        model: Model,
        labels: Vec<Label>,
        corpus: &Corpus,
        edit: Option<&Edit>,
        context: &Context,
    ) -> Result<Self> {
        let unknown = |label: &Label| matches!(*label, Label::Topic(id) if model.place(id).is_err());
        let sample =
            corpus.texts.get(..model.sample).filter(|texts| !texts.is_empty() && !labels.iter().any(unknown));
        let sample = sample.ok_or(Error::Damaged("not the one that belongs to these rows"))?;
        let mut features = Features::open(model.embedder.clone(), context)?;
        features.keep(true)?;
        let space =
            Space::new(context.stage("reading vectors", || features.vectors(sample, "reading vectors"))?);
        let space = if matches!(edit, Some(Edit::Split { .. })) {
            space.with_words(sample, &features.stop)
        } else {
            space
        };
        let space = space.with_lexicon(model.lexicon.as_ref(), sample);
        let mut fit = Self::unsettled(model, labels, space);
        match edit {
            Some(Edit::Rename { topic, name }) => fit.rename(*topic, name)?,
            Some(Edit::Merge { topics }) => fit.merge(topics)?,
            Some(Edit::Split { topic, k }) => fit.split(corpus, *topic, *k)?,
            Some(Edit::Move { row, topic }) => fit.move_row(corpus, *row, *topic)?,
            None => {}
        }
        fit.assign(corpus, &mut features, context)?;
        fit.describe(corpus, &features.stop, context)?;
        Ok(fit)
    }

    fn rename(&mut self, topic: usize, name: &str) -> Result<()> {
        let (place, name) = (self.model.place(topic)?, name.trim());
        if name.is_empty() {
            return invalid("a topic's name cannot be blank".into());
        }
        if let Some(other) = self.model.topics.iter().find(|other| other.name == name && other.id != topic) {
            return invalid(format!("topic {} has that name; choose another, or merge the two", other.id));
        }
        (self.model.topics[place].name, self.model.topics[place].named_by_user) = (name.into(), true);
        Ok(())
    }

    fn merge(&mut self, topics: &[usize]) -> Result<()> {
        let infos = topics.iter().map(|&id| self.model.topic(id)).collect::<Result<Vec<_>>>()?;
        let Some(&kept) = topics.first().filter(|first| topics.iter().any(|id| id != *first)) else {
            return invalid("give at least two different topics to merge".into());
        };
        let name = infos.iter().find(|info| info.named_by_user).map(|info| info.name.clone());
        self.model.topics.retain(|info| info.id == kept || !topics.contains(&info.id));
        let place = self.model.place(kept)?;
        (self.model.topics[place].named_by_user, self.model.topics[place].name) =
            (name.is_some(), name.unwrap_or_default());
        self.relabel(|id| if topics.contains(&id) { kept } else { id });
        self.place_centroids(&self.point_topics(), |id| id == kept);
        Ok(())
    }

    fn split(&mut self, corpus: &Corpus, topic: usize, k: usize) -> Result<()> {
        let (place, topics) = (self.model.place(topic)?, self.point_topics());
        let is_moved = |point: usize| {
            let key = corpus.texts[self.space.texts[point]].key();
            self.model.moves.iter().any(|(moved, _)| *moved == key)
        };
        let points: Vec<usize> =
            (0..topics.len()).filter(|&point| topics[point] == Some(topic) && !is_moved(point)).collect();
        if k < 2 || k > points.len() {
            let most = points.len();
            return invalid(format!(
                "cannot split topic {topic} into {k}: it takes at least 2 parts, and has {most} distinct texts"
            ));
        }
        let (part, vectors) = (self.space.select(&points), self.space.features().select(&points));
        let found = cluster(&part, Some(k), &Options::default(), &Context::default())?;
        let mut inner = Rule::fit(
            &vectors,
            &found.labels.into_iter().flatten().collect::<Vec<_>>(),
            &Discriminant::default(),
        )?;
        let mut sizes: Vec<(usize, usize)> = (0..k).map(|piece| (0, piece)).collect();
        (0..points.len()).for_each(|point| sizes[inner.decide(&vectors.row(point))].0 += 1);
        sizes.sort_by(|a, b| b.cmp(a));
        let first_new = self.model.next_id;
        let mut ids = vec![topic; k];
        sizes[1..].iter().zip(first_new..).for_each(|(&(_, piece), id)| ids[piece] = id);
        inner.relabel(|piece| ids[piece]);

        for (label, &point) in
            self.labels.iter_mut().zip(&self.space.point_of).filter(|(l, _)| **l == Label::Topic(topic))
        {
            *label = Label::Topic(inner.decide(&self.space.features().row(point)));
        }
        self.model.rule.as_mut().expect("a model with a topic has a rule").split(topic, inner);
        if !self.model.topics[place].named_by_user {
            self.model.topics[place].name.clear();
        }
        self.model.next_id += k - 1;
        self.model
            .topics
            .extend((first_new..self.model.next_id).map(|id| TopicInfo { id, ..TopicInfo::default() }));
        self.place_centroids(&self.point_topics(), |id| ids.contains(&id));
        Ok(())
    }

    fn move_row(&mut self, corpus: &Corpus, row: usize, topic: usize) -> Result<()> {
        self.model.place(topic)?;
        let key = match corpus.text_of(row) {
            Some(text) => corpus.texts[text].key(),
            None if row < corpus.rows() => {
                return invalid(format!("row {row} has no text, so it cannot have a topic"));
            }
            None => {
                return invalid(format!("there is no row {row}; the rows are 0 to {}", corpus.rows() - 1));
            }
        };
        self.model.moves.retain(|(moved, _)| *moved != key);
        self.model.moves.push((key, topic));
        Ok(())
    }
}
