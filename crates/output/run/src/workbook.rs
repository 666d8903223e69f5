//! `topics.xlsx`.

use whyclust::{Scored, Topic};
use whyclust_sheets::Mark;

use crate::breakdown::Breakdown;
use crate::insights::Insights;
use crate::keys::Role;
use crate::results::Results;
use crate::sheet::{Sheet, Value};

const LISTED_WORDS: usize = 10;

impl Results {
    /// The sheets of the workbook.
    pub fn workbook<'a>(&'a self, insights: &'a Insights) -> impl Iterator<Item = Sheet<'a>> {
        let compared = self
            .keys
            .all
            .iter()
            .enumerate()
            .filter(|(_, key)| [Role::Date, Role::Group, Role::Wave].contains(&key.role));
        [self.topics_sheet(insights), self.documents_sheet(true), self.findings_sheet(insights)]
            .into_iter()
            .chain(self.has_mentions().then(|| self.mentions_sheet()))
            .chain(compared.map(|(column, _)| self.shares_sheet(column, insights)))
    }

    fn topics_sheet<'a>(&'a self, insights: &'a Insights) -> Sheet<'a> {
        let (texts, themes, has_tone) = (
            self.rows_with_text() as f64,
            self.analysis.themes(),
            self.analysis.model().reading.tone.is_some(),
        );
        let header = [
            "topic",
            "name",
            "size",
            "share",
            "words",
            "keywords",
            "typical text",
            "mentioned",
            "share mentioned",
            "theme",
            "description",
        ];
        let tones = ["praise", "complaints", "neutral"].into_iter().filter(|_| has_tone);
        let ratings = ["mean rating", "cost", "cost low", "cost high", "gain"]
            .into_iter()
            .filter(|_| insights.ratings.is_some());
        let listed = |words: &[Scored]| {
            Vec::from_iter(words.iter().take(LISTED_WORDS).map(|scored| &*scored.word)).join(", ").into()
        };
        let line = move |(at, topic): (usize, &'a Topic)| {
            let example = if self.has_mentions() {
                topic.quote.as_deref()
            } else {
                topic.examples.first().map(|&row| self.written(row))
            };
            let theme = themes
                .iter()
                .find(|theme| theme.topics.contains(&topic.id))
                .map(|theme| theme.name.clone())
                .unwrap_or_default();
            let share = |rows: usize| Value::Share(rows as f64 / texts, None);
            let effect = insights.ratings.iter().map(|ratings| ratings.effects[at]);
            [
                topic.id.into(),
                (&*topic.name).into(),
                topic.size.into(),
                share(topic.size),
                listed(&topic.words),
                listed(&topic.keywords),
                example.unwrap_or_default().into(),
            ]
            .into_iter()
            .chain([
                topic.mentioned.into(),
                share(topic.mentioned),
                theme.into(),
                (&*topic.description).into(),
            ])
            .chain(
                topic
                    .tone
                    .iter()
                    .flat_map(|tones| [tones.positive, tones.negative, tones.neutral])
                    .map(Value::from),
            )
            .chain(
                effect
                    .flat_map(|own| {
                        [own.mean, Some(own.cost), Some(own.cost_low), Some(own.cost_high), Some(own.gain)]
                    })
                    .map(Value::from),
            )
            .collect()
        };
        Sheet::new(
            "Topics",
            header.into_iter().chain(tones).chain(ratings),
            self.analysis.topics().iter().enumerate().map(line),
        )
    }

    fn findings_sheet<'a>(&'a self, insights: &'a Insights) -> Sheet<'a> {
        let findings = insights.findings.iter().map(|finding| {
            let quote = finding.quote.as_ref().map_or("", |quote| &quote.text);
            vec![
                (&*finding.text).into(),
                quote.into(),
                finding.topic.into(),
                finding.count.into(),
                finding.base.into(),
            ]
        });
        Sheet::new(
            "Findings",
            ["finding", "quote", "topic", "texts", "base"],
            findings.chain(insights.notes.iter().map(|note| vec![(&**note).into()])),
        )
    }

    /// Topics down, bins across. A share that chance does not explain is coloured, and named in the last column.
    fn shares_sheet<'a>(&'a self, column: usize, insights: &'a Insights) -> Sheet<'a> {
        let key = &self.keys.all[column];
        let Breakdown { sizes, counts, .. } = Breakdown::new(self, key);
        let bases =
            [["".into(), "Texts".into()].into_iter().chain(sizes.iter().map(|&size| size.into())).collect()];
        let line = move |(at, topic): (usize, &'a Topic)| {
            let found = insights
                .differences
                .iter()
                .filter(|found| (found.column, found.topic, found.of_complaints) == (column, at, false));
            // The tests over time overlap, so only the surest is shown.
            let found = found.take(if key.role == Role::Group { usize::MAX } else { 1 });
            let mark = |bin: usize| {
                found
                    .clone()
                    .find(|found| found.bins.contains(&bin))
                    .map(|found| if found.is_higher() { Mark::Higher } else { Mark::Lower })
            };
            let shares = (0..sizes.len()).map(|bin| {
                if sizes[bin] == 0 {
                    "".into()
                } else {
                    Value::Share(counts[bin][at] as f64 / sizes[bin] as f64, mark(bin))
                }
            });
            let told = found.clone().map(|found| {
                let (side, bin) =
                    (if found.is_higher() { "higher" } else { "lower" }, &key.bins.names[found.bins.start]);
                if found.bins.len() == 1 {
                    format!("{side} in {bin}")
                } else {
                    format!("{side} from {bin} on")
                }
            });
            [topic.id.into(), (&*topic.name).into()]
                .into_iter()
                .chain(shares)
                .chain([Vec::from_iter(told).join("; ").into()])
                .collect()
        };
        let header = ["topic", "name"]
            .into_iter()
            .chain(key.bins.names.iter().map(String::as_str))
            .chain(["significant differences"]);
        Sheet::new(
            &format!("By {}", key.column),
            header,
            self.analysis.topics().iter().enumerate().map(line).chain(bases),
        )
    }
}
