//! `topics.xlsx`.

use whyclust::findings::{Difference, Effect, Measure};
use whyclust::tally::{Column, Filter, Role};
use whyclust::{Insights, NOT_CODED, Scored, Topic, TopicInfo, TopicPosition};
use whyclust_export::{REVISION, Results, Stamp};
use whyclust_sheets::{Mark, Sheet, Value};
use whyclust_uncoded::NotCoded;

const LISTED_WORDS: usize = 10;
const TOPIC_HEADER: [&str; 11] = [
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
/// The places in that header of the size's share, and of those who mention a topic.
const SIZE_SHARE: usize = 3;
const MENTIONED: usize = 7;

fn listed(words: &[Scored]) -> Value<'_> {
    let words: Vec<&str> = words.iter().take(LISTED_WORDS).map(|scored| &*scored.word).collect();
    words.join(", ").into()
}

/// Writes the workbook.
pub fn write_workbook(
    results: &Results,
    insights: &Insights,
    file: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    Sheet::write_xlsx(sheets(results, insights), file)
}

fn sheets<'a>(results: &'a Results, insights: &'a Insights) -> Vec<Sheet<'a>> {
    let noun = results.analysis.tally().rows().noun();
    let mut sheets =
        vec![topics_sheet(results, insights), results.documents_sheet(true), findings_sheet(insights, noun)];
    if results.has_mentions() {
        sheets.push(results.mentions_sheet());
    }
    for (index, column) in results.analysis.tally().rows().columns.iter().enumerate() {
        if matches!(column.role, Role::Date | Role::Group | Role::Wave) {
            let differences = insights.differences.iter().filter(|difference| difference.column == index);
            sheets.push(shares_sheet(results, column, &differences.collect::<Vec<_>>()));
        }
    }
    sheets
}

fn topics_sheet<'a>(results: &'a Results, insights: &Insights) -> Sheet<'a> {
    let mut header = TOPIC_HEADER.to_vec();
    let tally = results.analysis.tally();
    if tally.rows().is_stacked() {
        // Only the size is still a count of texts.
        header[SIZE_SHARE] = "share of texts";
    }
    if tally.has_tone() {
        header.extend(["praise", "complaints", "neutral"]);
    }
    if insights.ratings.is_some() {
        header.extend(["mean rating", "cost", "cost low", "cost high", "gain"]);
    }
    header.push(REVISION);
    let respondents = tally.total(&Filter::default()).respondents;
    let mut lines = Vec::new();
    for (position, (topic, info)) in
        results.analysis.topics().iter().zip(&results.analysis.model().frame.topics).enumerate()
    {
        let effect = insights.ratings.as_ref().map(|ratings| &ratings.effects[position]);
        lines.push(topic_line(results, topic, info, effect, respondents));
    }
    if let Some(NotCoded { name, rows, respondents, share, .. }) = NotCoded::of(results.analysis.outcome()) {
        let of_texts = Value::Share(rows as f64 / results.rows_with_text() as f64, None);
        let mut line = vec!["".into(), name.into(), rows.into(), of_texts];
        line.resize(MENTIONED, "".into());
        line.extend([respondents.into(), Value::Share(share, None)]);
        lines.push(line);
    }
    Sheet::new("Topics", header, lines)
}

fn topic_line<'a>(
    results: &'a Results,
    topic: &'a Topic,
    info: &'a TopicInfo,
    effect: Option<&Effect>,
    respondents: usize,
) -> Vec<Value<'a>> {
    let typical = if results.has_mentions() {
        topic.quote.as_deref()
    } else {
        topic.examples.first().map(|&row| results.written(row))
    };
    let share = |count: usize, base: usize| Value::Share(count as f64 / base as f64, None);
    let mut line = vec![
        topic.id.0.into(),
        topic.name.as_str().into(),
        topic.size.into(),
        share(topic.size, results.rows_with_text()),
        listed(&topic.words),
        listed(&topic.keywords),
        typical.unwrap_or_default().into(),
        topic.mentioned.into(),
        share(topic.mentioned, respondents),
        info.theme.as_str().into(),
        topic.description.as_str().into(),
    ];
    if let Some(tones) = topic.tone {
        line.extend([tones.positive, tones.negative, tones.neutral].map(Value::from));
    }
    if let Some(effect) = effect {
        line.push(effect.mean.into());
        line.extend(
            [effect.cost, effect.cost_low, effect.cost_high, effect.gain].map(|points| Some(points).into()),
        );
    }
    line.push(Stamp::of_topic(results.revision, info).to_string().into());
    line
}

/// Topics down, bins across. A share that chance does not explain is coloured, and named in the last column.
fn shares_sheet<'a>(results: &'a Results, column: &'a Column, differences: &[&Difference]) -> Sheet<'a> {
    let counts = results.analysis.tally().count_by(column, &Filter::default());
    let share_in = |bin: usize, count: usize, mark| match counts[bin].all.respondents {
        0 => "".into(),
        base => Value::Share(count as f64 / base as f64, mark),
    };
    let mut lines = Vec::new();
    for (position, topic) in
        TopicPosition::first(results.analysis.topics().len()).zip(results.analysis.topics())
    {
        let mut of_topic = differences.to_vec();
        of_topic.retain(|difference| difference.topic == position && difference.measure == Measure::Mentions);
        if column.is_time() {
            // The tests over time overlap, so only the surest is shown.
            of_topic.truncate(1);
        }
        let mut line = vec![topic.id.0.into(), topic.name.as_str().into()];
        for (bin, counts) in counts.iter().enumerate() {
            let difference = of_topic.iter().find(|difference| difference.bins.contains(&bin));
            let mark =
                difference.map(|difference| if difference.is_higher() { Mark::Higher } else { Mark::Lower });
            line.push(share_in(bin, counts[position].mentioned.respondents, mark));
        }
        let in_words: Vec<String> = of_topic.iter().map(|difference| in_words(column, difference)).collect();
        line.push(in_words.join("; ").into());
        lines.push(line);
    }
    if let Some(bins) = whyclust_uncoded::by_bin(results.analysis.outcome(), column) {
        let shares = bins.into_iter().enumerate().map(|(bin, count)| share_in(bin, count, None));
        lines.push(["".into(), NOT_CODED.into()].into_iter().chain(shares).collect());
    }
    let counted = if results.analysis.tally().rows().is_stacked() { "Respondents" } else { "Texts" };
    let mut bases = vec!["".into(), counted.into()];
    bases.extend(counts.iter().map(|counts| Value::from(counts.all.respondents)));
    lines.push(bases);
    let mut header = vec!["topic", "name"];
    header.extend(column.bins.iter().map(String::as_str));
    header.push("significant differences");
    Sheet::new(&format!("By {}", column.name), header, lines)
}

fn in_words(column: &Column, difference: &Difference) -> String {
    let side = if difference.is_higher() { "higher" } else { "lower" };
    let bin = &column.bins[difference.bins.start];
    if difference.bins.len() == 1 { format!("{side} in {bin}") } else { format!("{side} from {bin} on") }
}

fn findings_sheet<'a>(insights: &'a Insights, noun: &str) -> Sheet<'a> {
    let mut lines = Vec::new();
    for finding in &insights.findings {
        let quote = finding.quote.as_ref().map_or("", |quote| &quote.text);
        lines.push(vec![
            finding.text.as_str().into(),
            quote.into(),
            finding.topic.0.into(),
            finding.count.into(),
            finding.base.into(),
        ]);
    }
    lines.extend(insights.notes.iter().map(|note| vec![note.as_str().into()]));
    Sheet::new("Findings", ["finding", "quote", "topic", &format!("{noun}s"), "base"], lines)
}
