//! What the topics come to beside the other columns: `findings.json`, ratings and `changes.json`.

use serde::Serialize;
use whyclust::{NewSubject, Quote, Tone, short};
use whyclust_findings::{self as findings, Column, Difference, Kind, Mark, Ratings, Row, Study, Subject};

use crate::keys::{Key, Role};
use crate::results::Results;

const ASSOCIATION: &str = "Costs and gains are associations, with the other topics held fixed. They do not show that a topic causes a rating.";

/// An entry of `findings.json`.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// What it is about.
    pub kind: Kind,
    /// The topic's id.
    pub topic: usize,
    /// The sentence.
    pub text: String,
    /// The rows that it counts.
    pub count: usize,
    /// Of how many.
    pub base: usize,
    /// The tone that those rows have on the topic, if they share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<findings::Tone>,
    /// The column that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The groups or periods that those rows are in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<String>,
    /// The p-value of a difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<f64>,
    /// A passage of one of those rows.
    pub quote: Option<Quote>,
    /// The column and the bins, by their places.
    #[serde(skip)]
    pub(crate) among: Option<(usize, std::ops::Range<usize>)>,
}

/// How the ratings stand as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct RatingSummary {
    /// The column.
    pub column: String,
    /// Rows with a text and a rating.
    pub rated: usize,
    /// Their mean rating.
    pub mean: f64,
    /// The low end of the scale.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// The share of the variance that the topics and their tones explain on held-out rows.
    pub r2: Option<f64>,
    /// For a 0 to 10 question on recommending: the percentage of all ratings that are 9 or 10, less that of 0 to 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nps: Option<f64>,
}

/// One topic before the last wave and in it.
#[derive(Debug, Clone, Serialize)]
pub struct TopicChange {
    /// The topic.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The share of the earlier texts that mention it.
    pub before: f64,
    /// The share of the wave's.
    pub after: f64,
    /// Whether chance does not explain the difference.
    pub significant: bool,
    /// The same for the share of complaints among those texts, where tones are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<ToneChange>,
}

/// The share of complaints among the texts on a topic.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ToneChange {
    /// Before the wave.
    pub before: f64,
    /// In it.
    pub after: f64,
    /// Whether chance does not explain the difference.
    pub significant: bool,
}

/// `changes.json`.
#[derive(Debug, Clone, Serialize)]
pub struct Changes {
    /// The name of the last wave's file.
    pub source: String,
    /// Its first row in the run.
    pub first_row: usize,
    /// Rows with a text before it, and in it.
    pub texts: [usize; 2],
    /// Each topic.
    pub topics: Vec<TopicChange>,
    /// Its new subjects that are not topics yet.
    pub new: Vec<NewSubject>,
}

/// All that is worked out from the topics and the other columns.
#[derive(Debug, Clone, Default)]
pub struct Insights {
    /// What stands out, the most important first.
    pub findings: Vec<Finding>,
    /// What was looked for and not found, and how to read the rest.
    pub notes: Vec<String>,
    /// How the ratings stand.
    pub rating: Option<RatingSummary>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
    pub(crate) ratings: Option<Ratings>,
    /// Their columns are places among the keys, and their topics places too.
    pub(crate) differences: Vec<Difference>,
}

impl Insights {
    /// These as a report shows them. One without the texts names no input.
    pub(crate) fn shown(mut self, texts: bool) -> Self {
        self.changes
            .iter_mut()
            .filter(|_| !texts)
            .for_each(|changes| changes.source = "the last wave".into());
        self
    }
}

impl Results {
    /// Works them out.
    pub fn insights(&self) -> Insights {
        let (corpus, verdicts, topics) =
            (self.analysis.corpus(), self.analysis.verdicts(), self.analysis.topics());
        let tone = |class: Tone| {
            [findings::Tone::Positive, findings::Tone::Negative, findings::Tone::Neutral][class as usize]
        };
        let marks = |text: usize| {
            verdicts
                .marks(text)
                .classes()
                .map(|(id, class)| Mark { topic: self.place(id), tone: class.map(tone) })
                .collect()
        };
        let marks: Vec<Vec<Mark>> = (0..corpus.distinct()).map(marks).collect();
        let rows: Vec<(usize, usize)> =
            (0..corpus.rows()).filter_map(|row| Some((row, corpus.text_of(row)?))).collect();
        let hash = |text: usize| {
            u64::from_le_bytes(*corpus.text(text).key.first_chunk().expect("a key has 16 bytes"))
        };
        let has_dates = self.keys.with(Role::Date).next().is_some();
        // Columns that are not compared keep their places, with no row in any bin.
        let column = |Key { role, column, bins }: &Key| {
            let is_compared = [Role::Date, Role::Group].contains(role) || (*role == Role::Wave && !has_dates);
            let of_row = rows.iter().filter(|_| is_compared).map(|&(row, _)| bins.filled(row)).collect();
            let name = |name: &String| {
                if bins.unit() == "week" { format!("the week of {name}") } else { name.clone() }
            };
            Column {
                name: column.clone(),
                bins: bins.names[..bins.regular].iter().map(name).collect(),
                of_row,
                is_time: *role != Role::Group,
            }
        };
        let own = rows.iter().map(|&(_, text)| Row { text: hash(text), marks: &marks[text] }).collect();
        let mut study =
            Study { rows: own, topics: topics.len(), columns: self.keys.all.iter().map(column).collect() };

        let ratings = self.keys.ratings.as_ref().and_then(|(ratings, _)| {
            study.ratings(&Vec::from_iter(rows.iter().map(|&(row, _)| ratings.values[row])))
        });
        let (differences, subjects) = (
            study.differences(),
            Vec::from_iter(
                topics.iter().map(|topic| Subject { name: &topic.name, is_general: topic.general }),
            ),
        );
        let findings: Vec<Finding> = study
            .findings(&subjects, ratings.as_ref(), &differences)
            .into_iter()
            .map(|found| self.finding(found, &rows))
            .collect();
        let silent = self.keys.all.iter().enumerate().filter(|(at, _)| {
            findings.iter().all(|found| found.among.as_ref().is_none_or(|among| among.0 != *at))
        });
        let nothing = |(_, key): (usize, &Key)| match key.role {
            Role::Date => Some("No topic rose or fell by more than chance would explain.".into()),
            Role::Group => {
                Some(format!("No topic differs by {} more than chance would explain.", key.column))
            }
            Role::Rating if findings.iter().all(|found| found.kind != Kind::Rating) => {
                Some("No topic's complaints clearly go with a lower rating.".into())
            }
            Role::Rating => Some(ASSOCIATION.into()),
            _ => None,
        };
        let mut notes: Vec<String> = silent.filter_map(nothing).collect();
        notes.extend((findings.is_empty() && notes.is_empty()).then(|| "Nothing stands out.".into()));
        let changes = self.state.waves().next_back().map(|wave| {
            let of_row = rows.iter().map(|&(row, _)| Some(usize::from(row >= wave.first_row))).collect();
            study.columns =
                vec![Column { name: String::new(), bins: vec![String::new(); 2], of_row, is_time: true }];
            self.changes(&study, &wave.source, wave.first_row)
        });
        Insights {
            findings,
            notes,
            rating: ratings.as_ref().and_then(|ratings| self.rating_summary(ratings)),
            changes,
            ratings,
            differences,
        }
    }

    /// How a topic goes with the ratings, if there are any.
    pub fn effect(&self, insights: &Insights, topic: usize) -> Option<findings::Effect> {
        insights.ratings.as_ref().map(|ratings| ratings.effects[self.place(topic)])
    }

    fn finding(&self, found: findings::Finding, rows: &[(usize, usize)]) -> Finding {
        let (topic, key) = (
            &self.analysis.topics()[found.topic],
            found.among.as_ref().map(|(column, bins)| (&self.keys.all[*column], bins)),
        );
        let (verdicts, tone) = (self.analysis.verdicts(), found.tone.map(|_| Tone::Negative));
        let is_counted = |&&(row, text): &&(usize, usize)| {
            key.is_none_or(|(key, bins)| bins.contains(&key.bins.of_row[row]))
                && verdicts
                    .marks(text)
                    .classes()
                    .any(|(id, class)| id == topic.id && (tone.is_none() || class == tone))
        };
        let quote = || {
            let counted: std::collections::BTreeMap<usize, usize> =
                rows.iter().rev().filter(is_counted).map(|&(row, text)| (text, row)).collect();
            let quote =
                verdicts.best_quote(self.analysis.model(), topic.id, tone, counted.keys().copied())?;
            Some(Quote { row: *counted.get(&self.analysis.corpus().text_of(quote.row)?)?, ..quote })
        };
        Finding {
            kind: found.kind,
            topic: topic.id,
            // A topic that has fallen to nothing is quoted from before.
            quote: if found.kind == Kind::Size || found.rows.count == 0 {
                topic.quotes.first().cloned()
            } else {
                quote()
            },
            count: found.rows.count,
            base: found.rows.base,
            tone: found.tone,
            column: key.map(|(key, _)| key.column.clone()),
            bins: key.map(|(key, bins)| key.bins.names[bins.clone()].to_vec()).unwrap_or_default(),
            p: found.chance.map(|chance| format!("{chance:.2e}").parse().unwrap_or(chance)),
            text: found.text,
            among: found.among,
        }
    }

    fn rating_summary(&self, found: &Ratings) -> Option<RatingSummary> {
        let ((ratings, recommends), column) =
            (self.keys.ratings.as_ref()?, self.keys.with(Role::Rating).next()?.column.clone());
        let votes =
            ratings.values.iter().flatten().map(|&value| f64::from(value >= 9.0) - f64::from(value <= 6.0));
        let nps = recommends.then(|| short(100.0 * votes.clone().sum::<f64>() / votes.count() as f64));
        Some(RatingSummary {
            column,
            rated: found.rated,
            mean: short(found.mean),
            low: ratings.low,
            high: ratings.high,
            r2: found.r2.map(short),
            nps,
        })
    }

    fn changes(&self, study: &Study, source: &str, first_row: usize) -> Changes {
        let (all, found) = (study.comparisons(), study.differences());
        let change = |topic: usize, of_complaints: bool| {
            let own = all.iter().find(|test| (test.topic, test.of_complaints) == (topic, of_complaints))?;
            Some(ToneChange {
                before: short(own.outside.share()),
                after: short(own.inside.share()),
                significant: found.contains(own),
            })
        };
        let topic = |(at, topic): (usize, &whyclust::Topic)| {
            // With no text in the wave, nothing is compared.
            let alone = ToneChange {
                before: short(topic.mentioned as f64 / study.rows.len() as f64),
                after: 0.0,
                significant: false,
            };
            let ToneChange { before, after, significant } = change(at, false).unwrap_or(alone);
            TopicChange {
                id: topic.id,
                name: topic.name.clone(),
                before,
                after,
                significant,
                tone: change(at, true),
            }
        };
        let texts =
            [0, 1].map(|side| study.columns[0].of_row.iter().filter(|&&bin| bin == Some(side)).count());
        let new = self.new_subjects().map(|(_, subject)| subject.clone()).collect();
        Changes {
            source: source.into(),
            first_row,
            texts,
            topics: self.analysis.topics().iter().enumerate().map(topic).collect(),
            new,
        }
    }
}
