//! Topics and themes as the page shows them.

use whyclust::check::Line;
use whyclust::findings::Costs;
use whyclust::{Author, Insights, Scored, TopicInfo};
use whyclust_report::{Contrast, Quote, Statement, Theme, ToneCode, Topic, TopicWord};
use whyclust_share::{shown_checked, shown_effect, shown_quote};

use super::{WORDS, brief};
use crate::results::Results;
use crate::statements::StatementEntry;

fn shown_words(words: &[Scored]) -> Vec<TopicWord> {
    words
        .iter()
        .take(WORDS)
        .map(|scored| TopicWord { word: scored.word.clone(), score: scored.score as f32 })
        .collect()
}

fn shown_topic(topic: &whyclust::Topic, info: &TopicInfo) -> Topic {
    let quotes: Vec<Quote> = topic.quotes.iter().map(shown_quote).collect();
    Topic {
        id: topic.id,
        name: topic.name.clone(),
        description: topic.description.clone(),
        author: info.authors.name,
        described_by: info.authors.description,
        chosen: info.is_chosen,
        general: topic.general,
        story: topic.story,
        names_the_thing: topic.names_the_thing,
        size: topic.size,
        mentioned: topic.mentioned,
        tone: topic.tone.map(|tone| [tone.positive, tone.negative, tone.neutral]),
        stability: topic.stability,
        words: shown_words(&topic.words),
        keywords: shown_words(&topic.keywords),
        quotes,
        examples: topic.examples.clone(),
        borderline: topic.borderline.clone(),
        nearest: topic.nearest.as_ref().map(|nearest| Contrast {
            topic: nearest.topic,
            cosine: nearest.cosine as f32,
            words: shown_words(&nearest.words),
        }),
        together: topic
            .together
            .iter()
            .map(|pair| (pair.topic, pair.rows, brief(pair.lift as f32)))
            .collect(),
        subtopics: topic
            .subtopics
            .iter()
            .map(|group| (group.keywords.clone(), brief(group.share as f32)))
            .collect(),
        ..Topic::default()
    }
}

impl Results {
    pub(super) fn shown_topics(&self, insights: &Insights) -> Vec<Topic> {
        let mut topics = Vec::new();
        for (position, (topic, info)) in
            self.analysis.topics().iter().zip(&self.analysis.model().frame.topics).enumerate()
        {
            let effect = |costs: &Costs| shown_effect(&costs.effects[position]);
            topics.push(Topic {
                checked: shown_checked(self.analysis.outcome().check.as_ref(), &Line::Topic(topic.id)),
                rating: insights.ratings.as_ref().map(effect),
                outcome: insights.outcomes.as_ref().map(effect),
                ..shown_topic(topic, info)
            });
        }
        topics
    }

    pub(super) fn shown_statements(&self) -> Vec<Statement> {
        let shown = |StatementEntry { id, topic, text, tone, texts, .. }| Statement {
            id,
            topic,
            text,
            tone: tone.map(ToneCode),
            texts,
        };
        self.statements().into_iter().map(shown).collect()
    }

    pub(super) fn shown_themes(&self) -> Vec<Theme> {
        let topics = &self.analysis.model().frame.topics;
        let shown = |theme: whyclust::Theme| Theme {
            named_by_user: topics
                .iter()
                .any(|topic| topic.theme == theme.name && topic.authors.theme == Author::User),
            checked: shown_checked(self.analysis.outcome().check.as_ref(), &Line::Theme(theme.name.clone())),
            name: theme.name,
            topics: theme.topics,
        };
        self.analysis.themes().into_iter().map(shown).collect()
    }
}
