//! The sheet "Topics": a line for each topic, and one for what is not coded.

use whyclust::check::Weakness;
use whyclust::findings::Effect;
use whyclust::tally::{Count, Filter};
use whyclust::{Checked, Scored, TopicPosition};
use whyclust_export::{REVISION, Results, Stamp, TopicFigures};
use whyclust_sheets::{Sheet, Value};
use whyclust_uncoded::{NotCoded, is_noise};

use crate::breakdown::base_cells;

const LISTED_WORDS: usize = 10;

/// The cells of a line, each with the heading of its column.
type Cells<'a> = Vec<(&'static str, Value<'a>)>;

/// What all lines of the sheet share.
struct Listing<'a> {
    results: &'a Results,
    /// The rows with a text.
    texts: Count,
    /// Those of each main topic, by its position.
    by_main_topic: Vec<Count>,
    /// Those that are not coded.
    not_coded: Count,
    /// The respondents, if they are weighted.
    weighted_base: Option<Count>,
}

fn listed(words: &[Scored]) -> Value<'_> {
    let words: Vec<&str> = words.iter().take(LISTED_WORDS).map(|scored| &*scored.word).collect();
    words.join(", ").into()
}

fn percent(share: f64) -> Value<'static> {
    Value::Share(share, None)
}

/// What a reader must know before quoting a line of a checked run.
pub(crate) fn caution(checked: Option<Checked>) -> &'static str {
    match checked.map(|checked| checked.weak) {
        None => "not checked",
        Some(Some(Weakness::Share)) => "too rare to quote",
        Some(Some(Weakness::Rule)) => "quote only this share",
        Some(None) => "",
    }
}

fn checked_cells(checked: Option<Checked>) -> Cells<'static> {
    let share = |share_of: fn(Checked) -> f64| checked.map(share_of).map_or("".into(), percent);
    vec![
        ("checked share", share(|checked| checked.share)),
        ("checked low", share(|checked| checked.low)),
        ("checked high", share(|checked| checked.high)),
        ("checked rows", checked.map(|checked| checked.rows as f64).into()),
        ("precision", share(|checked| checked.precision)),
        ("recall", share(|checked| checked.recall)),
        ("caution", caution(checked).into()),
    ]
}

fn effect_values(effect: Effect) -> [Option<f64>; 5] {
    [effect.mean, Some(effect.cost), Some(effect.cost_low), Some(effect.cost_high), Some(effect.gain)]
}

impl<'a> Listing<'a> {
    fn new(results: &'a Results) -> Self {
        let tally = results.analysis.tally();
        let mut listing = Self {
            results,
            texts: Count::default(),
            by_main_topic: vec![Count::default(); tally.topic_ids().len()],
            not_coded: Count::default(),
            weighted_base: tally.rows().weighted_by.is_some().then(|| tally.total(&Filter::default())),
        };
        for row in tally.select(&Filter::default()) {
            let facts = tally.rows().get(row);
            listing.texts.add(facts);
            match tally.topics_of(row).first() {
                Some(main) => listing.by_main_topic[main.position.0].add(facts),
                None if is_noise(results.analysis.outcome(), row) => {}
                None => listing.not_coded.add(facts),
            }
        }
        listing
    }

    /// The cells up to the share of the texts that have the line as their main topic.
    fn first_cells(
        &self,
        id: Value<'a>,
        name: &'a str,
        checked: Option<Checked>,
        texts: &Count,
    ) -> Cells<'a> {
        let mut cells = vec![("topic", id), ("name", name.into())];
        if self.results.check().is_some() {
            cells.extend(checked_cells(checked));
        }
        // In a stacked run, only the size is still a count of texts.
        let heading =
            if self.results.analysis.tally().rows().is_stacked() { "share of texts" } else { "share" };
        cells.extend([("size", texts.respondents.into()), (heading, percent(texts.share_of(&self.texts)))]);
        cells
    }

    fn mention_cells(&self, respondents: usize, share: f64) -> Cells<'a> {
        let mut cells = vec![("mentioned", respondents.into()), ("share mentioned", percent(share))];
        if let Some(base) = &self.weighted_base {
            cells.extend(["base", "weighted base", "effective base"].into_iter().zip(base_cells(base)));
        }
        cells
    }

    fn topic_line(&self, position: TopicPosition, figures: &TopicFigures) -> Cells<'a> {
        let results = self.results;
        let topic = &results.analysis.topics()[position.0];
        let info = &results.analysis.model().frame.topics[position.0];
        let typical = if results.has_mentions() {
            topic.quote.as_deref()
        } else {
            topic.examples.first().map(|&row| results.written(row))
        };
        let texts = &self.by_main_topic[position.0];
        let mut cells = self.first_cells(topic.id.0.into(), &topic.name, figures.checked, texts);
        cells.push(("words", listed(&topic.words)));
        cells.push(("keywords", listed(&topic.keywords)));
        cells.push(("typical text", typical.unwrap_or_default().into()));
        cells.extend(self.mention_cells(topic.mentioned, figures.share));
        cells.push(("theme", info.theme.as_str().into()));
        cells.push(("description", topic.description.as_str().into()));
        if let Some(tones) = topic.tone {
            let counts = [tones.positive, tones.negative, tones.neutral].map(Value::from);
            cells.extend(["praise", "complaints", "neutral"].into_iter().zip(counts));
        }
        // Without weights, these follow from the counts.
        if let Some(tones) = figures.tone_shares.filter(|_| self.weighted_base.is_some()) {
            let shares = [tones.positive, tones.negative, tones.neutral].map(percent);
            cells.extend(["share praise", "share complaints", "share neutral"].into_iter().zip(shares));
        }
        if let Some(effect) = figures.rating {
            let headings = ["mean rating", "cost", "cost low", "cost high", "gain"];
            cells.extend(headings.into_iter().zip(effect_values(effect).map(Value::from)));
            cells.push(("per complaint", Some(effect.per_complaint).into()));
        }
        if let Some(effect) = figures.outcome {
            let headings =
                ["outcome share", "outcome cost", "outcome cost low", "outcome cost high", "outcome gain"];
            let shares = effect_values(effect).map(|share| share.map_or("".into(), percent));
            cells.extend(headings.into_iter().zip(shares));
        }
        cells.push((REVISION, Stamp::of_topic(results.revision, info).to_string().into()));
        cells
    }

    fn not_coded_line(&self) -> Option<Cells<'a>> {
        let NotCoded { name, respondents, share, checked, .. } =
            NotCoded::of(self.results.analysis.outcome())?;
        let mut cells = self.first_cells("".into(), name, checked, &self.not_coded);
        cells.extend(["words", "keywords", "typical text"].map(|heading| (heading, "".into())));
        cells.extend(self.mention_cells(respondents, share));
        Some(cells)
    }
}

/// `figures` are by position, and `order` is that of the lines.
pub(crate) fn topics_sheet<'a>(
    results: &'a Results,
    figures: &[TopicFigures],
    order: &[TopicPosition],
) -> Sheet<'a> {
    let listing = Listing::new(results);
    let mut lines: Vec<Cells> =
        order.iter().map(|&position| listing.topic_line(position, &figures[position.0])).collect();
    lines.extend(listing.not_coded_line());
    let header: Vec<&str> = lines.iter().take(1).flatten().map(|&(heading, _)| heading).collect();
    let values_of = |cells: Cells<'a>| cells.into_iter().map(|(_, value)| value).collect();
    Sheet::new("Topics", header, lines.into_iter().map(values_of))
}
