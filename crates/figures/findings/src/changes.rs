//! What the last wave changed.

use serde::Serialize;
use whyclust_differences::{Measure, Panel, differences_along};
use whyclust_glossary::short;
use whyclust_tally::{Column, Filter, Role, StatementId, TopicId, TopicPosition};

use crate::statements::Movement;
use crate::study::Study;

/// A share before the last wave and in it.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ShareChange {
    /// Before the wave.
    pub before: f64,
    /// In it.
    pub after: f64,
    /// Whether neither chance, the mix of groups, the length of the texts nor the mood explains it.
    pub significant: bool,
}

/// One topic before the last wave and in it.
#[derive(Debug, Clone, Serialize)]
pub struct TopicChange {
    /// The topic.
    pub id: TopicId,
    /// Its name.
    pub name: String,
    /// The share of the respondents who mention it.
    #[serde(flatten)]
    pub share: ShareChange,
    /// The share of complaints among those, where tones are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<ShareChange>,
}

/// One statement before the last wave and in it.
#[derive(Debug, Clone, Serialize)]
pub struct StatementChange {
    /// The statement.
    pub id: StatementId,
    /// Its topic.
    pub topic: TopicId,
    /// Its words.
    pub text: String,
    /// The share of the respondents who make it.
    #[serde(flatten)]
    pub share: ShareChange,
}

/// The last wave against all rows before it.
#[derive(Debug, Clone, Serialize)]
pub struct Changes {
    /// Rows with a text before it, and in it.
    pub texts: [usize; 2],
    /// The respondents who wrote those, where any wrote several. They are then the base of the shares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub respondents: Option<[usize; 2]>,
    /// Each topic.
    pub topics: Vec<TopicChange>,
    /// Each statement: the significant changes first, and then the largest.
    pub statements: Vec<StatementChange>,
}

impl Study<'_> {
    pub(crate) fn changes(&self, panel: &Panel) -> Option<Changes> {
        let waves = self.tally.rows().columns_of(Role::Wave).next()?;
        let is_in_last = waves.of_row.iter().map(|&wave| usize::from(wave + 1 == waves.regular)).collect();
        let column = Column::new("wave", Role::Wave, vec!["before".into(), "after".into()], is_in_last);
        let counts = self.tally.count_by(&column, &Filter::default());
        let tests = differences_along(panel, &column);
        let change_of = |topic: TopicPosition, measure: Measure| {
            let (test, is_significant) =
                tests.iter().find(|(test, _)| test.topic == topic && test.measure == measure)?;
            Some(ShareChange {
                before: short(test.outside.share()),
                after: short(test.inside.share()),
                significant: *is_significant,
            })
        };
        let mut topics = Vec::new();
        for (position, &id) in TopicPosition::first(self.subjects.len()).zip(self.tally.topic_ids()) {
            // With no text on one side, nothing is compared.
            let [before, after] =
                [0, 1].map(|bin| short(counts[bin][position].mentioned.share_of(&counts[bin].all)));
            let untested = ShareChange { before, after, significant: false };
            topics.push(TopicChange {
                id,
                name: self.subjects[position.0].name.into(),
                share: change_of(position, Measure::Mentions).unwrap_or(untested),
                tone: change_of(position, Measure::Complaints),
            });
        }
        let texts_in = |bin: usize| {
            self.tally.select(&Filter { among: vec![(&column, bin..bin + 1)], ..Filter::default() }).count()
        };
        let respondents =
            self.tally.rows().is_stacked().then(|| [0, 1].map(|bin| counts[bin].all.respondents));
        Some(Changes {
            texts: [0, 1].map(texts_in),
            respondents,
            topics,
            statements: self.statement_changes(panel, &column),
        })
    }

    fn statement_changes(&self, panel: &Panel, column: &Column) -> Vec<StatementChange> {
        let mut changes = Vec::new();
        for Movement { statement, inside, outside, verdict, .. } in self.movements_in_wave(panel, column) {
            let share = ShareChange {
                before: short(outside.share()),
                after: short(inside.share()),
                significant: verdict.is_some(),
            };
            changes.push(StatementChange {
                id: statement.id,
                topic: statement.topic,
                text: statement.quote.text.clone(),
                share,
            });
        }
        let size = |change: &StatementChange| (change.share.after - change.share.before).abs();
        changes
            .sort_by(|a, b| b.share.significant.cmp(&a.share.significant).then(size(b).total_cmp(&size(a))));
        changes
    }
}
