//! `report.html`: choosing and arranging what the page shows.

mod about;
mod columns;
mod history;
mod sample;
mod search;
mod text;

pub use sample::Map;
use sample::Sample;
pub use search::{Found, Query};
pub use text::shown_document;
use whyclust::{Context, Scored};
use whyclust_report::{
    Author, Changes, Contrast, Effect, Finding, Join, Quote, Rating, Report, Subject, Theme, Tone, Topic,
    Totals, Word, render,
};

use crate::error::{Error, Result};
use crate::insights::{self, Insights};
use crate::results::Results;

/// How many of a topic's words, and of its keywords, the page shows.
const WORDS: usize = 12;
/// Without the texts, a word or name is shown only if so many different ones use it.
const LEAST_TEXTS: usize = 5;

fn words(scored: &[Scored]) -> Vec<Word> {
    scored
        .iter()
        .take(WORDS)
        .map(|Scored { word, score }| Word { word: word.clone(), score: *score as f32 })
        .collect()
}

/// Three decimals, which keep the page small.
fn brief(value: f32) -> f32 {
    (value * 1e3).round() / 1e3
}

fn shown_tone(tone: whyclust::Tone) -> Tone {
    [Tone::Positive, Tone::Negative, Tone::Neutral][tone as usize]
}

fn quote(own: &whyclust::Quote) -> Quote {
    Quote {
        row: own.row,
        start: own.start,
        text: own.text.clone(),
        tone: own.tone.as_deref().and_then(whyclust::Tone::named).map(shown_tone),
    }
}

fn changes(own: &insights::Changes) -> Changes {
    let shifts = |topic: &insights::TopicChange| {
        (
            (topic.before, topic.after, topic.significant),
            topic.tone.map(|tone| (tone.before, tone.after, tone.significant)),
        )
    };
    let subject = |own: &whyclust::NewSubject| Subject {
        name: own.name.clone(),
        rows: own.rows.len(),
        quotes: own.quotes.iter().map(quote).collect(),
    };
    Changes {
        source: own.source.clone(),
        texts: own.texts,
        topics: own.topics.iter().map(shifts).collect(),
        subjects: own.new.iter().map(subject).collect(),
    }
}

impl Results {
    /// The page, with or without the texts.
    pub fn page(&self, insights: &Insights, texts: bool, context: &Context) -> Result<String> {
        let map = self.map(context)?;
        context.stage("writing the report", || {
            let mut report = self.screens(insights, &map, texts)?;
            if texts {
                let (shown, most_bytes) = Sample::choose(self).texts(self, &report);
                report.texts = self.shown_texts(&shown, most_bytes);
                return Ok(render(&report));
            }
            let common: std::collections::BTreeSet<String> = self
                .analysis
                .corpus()
                .common(report.phrases(), LEAST_TEXTS)
                .into_iter()
                .map(Into::into)
                .collect();
            Ok::<_, Error>(render(&report.without_texts(|word| common.contains(word))))
        })
    }

    /// All that the page shows but the texts themselves. Without `texts`, its notes name nothing of the input.
    pub fn screens(&self, insights: &Insights, map: &Map, texts: bool) -> Result<Report> {
        let (metrics, columns, frame) = (self.counts()?, self.columns(), &self.analysis.model().frame);
        let gave = |name: &str, words: &str| {
            words.starts_with("apply ")
                || (words.starts_with("theme ") && words.ends_with(&crate::request::quoted(name)))
        };
        let theme = |theme: whyclust::Theme| Theme {
            named_by_user: self.steps().iter().any(|step| gave(&theme.name, &step.words)),
            name: theme.name,
            topics: theme.topics,
        };
        let finding = |own: &insights::Finding| Finding {
            kind: format!("{:?}", own.kind).to_lowercase(),
            text: own.text.clone(),
            topic: own.topic,
            tone: own.tone.map(|_| Tone::Negative),
            among: own
                .among
                .as_ref()
                .and_then(|(at, bins)| columns[*at].span(bins).map(|(first, last)| (*at, first, last))),
            quote: own.quote.as_ref().map(quote),
        };
        let rating = |own: &insights::RatingSummary| Rating {
            column: own.column.clone(),
            rated: own.rated,
            mean: own.mean,
            scale: [own.low, own.high],
            r2: own.r2,
            nps: own.nps,
        };
        let (blank, outliers, unreadable) = (metrics.rows_without_text, metrics.outliers, metrics.unreadable);
        Ok(Report {
            totals: Totals {
                texts: metrics.rows - blank,
                distinct: metrics.distinct_texts,
                blank,
                outliers,
                unreadable,
            },
            clauses: self.analysis.model().reading.cutter.clauses,
            topics: (0..self.analysis.topics().len()).map(|at| self.topic(at, insights)).collect(),
            themes: self.analysis.themes().into_iter().map(theme).collect(),
            tree: frame
                .tree()
                .iter()
                .map(|step| Join { kept: step.kept, joined: step.joined, cost: step.cost as f32 })
                .collect(),
            findings: insights.findings.iter().map(finding).collect(),
            caveats: insights.notes.clone(),
            rating: insights.rating.as_ref().map(rating),
            changes: insights.changes.as_ref().map(changes),
            dots: self.dots(map),
            breakdowns: columns
                .iter()
                .enumerate()
                .map(|(at, column)| self.breakdown(at, column, insights, metrics.scores.as_ref()))
                .collect(),
            tallies: self.tallies(&columns),
            ..about::about(&self.state, &metrics, texts)
        })
    }

    fn topic(&self, at: usize, insights: &Insights) -> Topic {
        let (topic, info) = (&self.analysis.topics()[at], &self.analysis.model().frame.topics()[at]);
        let effect = |own: whyclust_findings::Effect| Effect {
            mean: own.mean,
            cost: [own.cost, own.cost_low, own.cost_high],
            gain: [own.gain, own.gain_low, own.gain_high],
        };
        let mut quotes: Vec<Quote> = topic.quotes.iter().map(quote).collect();
        quotes.sort_by_key(|quote| Some(&quote.text) != topic.quote.as_ref());
        Topic {
            id: topic.id,
            name: topic.name.clone(),
            description: topic.description.clone(),
            author: match info.author {
                whyclust::Author::User => Author::User,
                _ if topic.model_written => Author::Model,
                _ => Author::Texts,
            },
            general: topic.general,
            size: topic.size,
            mentioned: topic.mentioned,
            tone: topic.tone.map(|tone| [tone.positive, tone.negative, tone.neutral]),
            rating: insights.ratings.as_ref().map(|ratings| effect(ratings.effects[at])),
            stability: topic.stability,
            words: words(&topic.words),
            keywords: words(&topic.keywords),
            quotes,
            examples: topic.examples.clone(),
            borderline: topic.borderline.clone(),
            nearest: topic.nearest.as_ref().map(|nearest| Contrast {
                topic: nearest.topic,
                cosine: nearest.cosine as f32,
                words: words(&nearest.words),
            }),
            together: topic
                .together
                .iter()
                .map(|own| (own.topic, own.rows, brief(own.lift as f32)))
                .collect(),
            subtopics: topic
                .subtopics
                .iter()
                .map(|own| (own.keywords.clone(), brief(own.share as f32)))
                .collect(),
        }
    }
}
