//! The table of topics: a few figures, the name and some keywords of each.

use std::io::{self, Write};

use textwrap::core::display_width;
use whyclust::check::Weakness;
use whyclust::findings::Effect;
use whyclust::{Checked, Insights, Topic};
use whyclust_export::{Base, Results, TopicFigures};
use whyclust_uncoded::NotCoded;

use crate::terminal::{BOLD, DIM, MOST_LINES, clip, counted, pad, paragraph, plain, width, with_commas};

const MOST_KEYWORDS: usize = 8;
/// The columns of the terminal that name and keywords get together, however narrow it is.
const LEAST_ROOM: usize = 12;
/// The spaces before the name, and before the keywords.
const GAP: usize = 2;

/// The mark after the interval of a weak code, and what it means.
const MARKS: [(Weakness, char, &str); 2] =
    [(Weakness::Share, '!', "Too rare to quote."), (Weakness::Rule, '?', "Quote only the share.")];

/// A topic, or what is not coded.
struct Line<'a> {
    topic: Option<&'a Topic>,
    name: &'a str,
    respondents: usize,
    figures: TopicFigures,
}

/// A column of figures. It is as wide as its heading.
struct Column {
    heading: &'static str,
    /// One for each line; `None` where the figure does not apply.
    cells: Vec<Option<String>>,
}

impl Column {
    fn new(heading: &'static str, lines: &[Line], cell_of: impl Fn(&Line) -> Option<String>) -> Self {
        Self { heading, cells: lines.iter().map(cell_of).collect() }
    }

    fn aligned_cell(&self, line: usize) -> String {
        let cell = self.cells[line].as_deref().unwrap_or("");
        format!("{cell:>width$}", width = self.heading.len())
    }
}

/// Lists the largest topics first, and the general ones last. What is not coded follows them.
pub fn write_table(
    out: &mut impl Write,
    results: &Results,
    insights: &Insights,
    not_coded: Option<&NotCoded>,
) -> io::Result<()> {
    let topics = results.analysis.topics();
    let figures = results.topic_figures(insights);
    let order = results.largest_first(&figures);
    let (listed, unlisted) = order.split_at(order.len().min(MOST_LINES));
    let mut lines = Vec::new();
    for position in listed {
        let topic = &topics[position.0];
        let figures = figures[position.0];
        lines.push(Line { topic: Some(topic), name: &topic.name, respondents: topic.mentioned, figures });
    }
    if let Some(&NotCoded { name, respondents, share, checked, .. }) = not_coded {
        let figures = TopicFigures { share, checked, tone_shares: None, rating: None, outcome: None };
        lines.push(Line { topic: None, name, respondents, figures });
    }
    if !listed.is_empty() {
        // The figures of a check take the keywords' room.
        write_lines(out, &lines, &columns(&lines, results), results.check().is_none())?;
    }
    if !unlisted.is_empty() {
        let smaller_topics = counted(unlisted.len(), "smaller topic");
        let texts = counted(unlisted.iter().map(|position| topics[position.0].size).sum(), "text");
        writeln!(out, "{DIM}and {smaller_topics} with {texts}; topics.json has them all{DIM:#}")?;
    }
    for legend in legends(&lines, results) {
        paragraph(out, &format!("{DIM}{}{DIM:#}", plain(&legend)))?;
    }
    Ok(())
}

/// How to read the table.
fn legends(lines: &[Line], results: &Results) -> Vec<String> {
    let rows = results.analysis.tally().rows();
    let noun = rows.noun();
    let mut legends = Vec::new();
    if results.analysis.model().has_parts() || rows.is_stacked() {
        legends.push(format!("A {noun} can mention several topics, so the shares add up to over 100%."));
    } else if results.check().is_some() {
        legends.push(
            "A checked share counts every code that you would give a text, and a count only its one topic."
                .into(),
        );
    }
    if let Some(weights) = results.weights() {
        let base = base_in_words(weights.base);
        legends.push(format!("Shares are weighted by {}, and counts are not. Base: {base}.", weights.column));
    }
    if let Some(outcome) =
        rows.outcome.as_ref().filter(|_| lines.iter().any(|line| line.figures.outcome.is_some()))
    {
        legends.push(format!("Outcome: the points that a topic adds to the percentage in which {outcome}."));
    }
    for (weakness, mark, meaning) in MARKS {
        if lines.iter().any(|line| line.figures.checked.is_some_and(|checked| checked.weak == Some(weakness)))
        {
            legends.push(format!("{mark} {meaning}"));
        }
    }
    legends
}

pub fn base_in_words(base: Base) -> String {
    let [weighted, effective] =
        [base.weighted, base.effective].map(|size| with_commas(size.round() as usize));
    format!("{} unweighted, {weighted} weighted, {effective} effective", with_commas(base.respondents))
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A cost, times some factor and with so many decimals.
fn cost(effect: Effect, factor: f64, decimals: usize) -> String {
    let unit = 10f64.powi(decimals as i32);
    // Adding 0 turns -0 into 0.
    format!("{:.decimals$}", (effect.cost * factor * unit).round() / unit + 0.0)
}

/// The columns in which at least one of the lines has a figure.
fn columns(lines: &[Line], results: &Results) -> Vec<Column> {
    let size_heading =
        match (results.analysis.tally().rows().is_stacked(), results.analysis.model().has_parts()) {
            (true, _) => " respondents",
            (false, true) => "mentioned by",
            (false, false) => "    texts",
        };
    let mut columns = vec![
        Column::new("topic", lines, |line| Some(line.topic?.id.to_string())),
        Column::new(size_heading, lines, |line| Some(with_commas(line.respondents))),
        Column::new(" share", lines, |line| Some(format!("{:.1}%", 100.0 * line.figures.headline()))),
    ];
    if let Some(check) = results.check() {
        columns.extend(check_columns(lines, check.rows));
    }
    columns.extend([
        Column::new(" praise", lines, |line| Some(whole_percent(line.figures.tone_shares?.positive))),
        Column::new("complain", lines, |line| Some(whole_percent(line.figures.tone_shares?.negative))),
        Column::new("  cost", lines, |line| Some(cost(line.figures.rating?, 1.0, 2))),
        Column::new("outcome", lines, |line| Some(cost(line.figures.outcome?, 100.0, 1))),
        Column::new(" stable", lines, |line| stability(line.topic?)),
    ]);
    columns.retain(|column| column.cells.iter().any(Option::is_some));
    columns
}

/// The rows of each line are listed only if some rest on fewer than `most_rows`.
fn check_columns(lines: &[Line], most_rows: usize) -> [Column; 4] {
    let interval = |checked: Checked| {
        let mark = MARKS.iter().find(|(weakness, ..)| checked.weak == Some(*weakness));
        format!("{:.1}-{:.1}%{}", 100.0 * checked.low, 100.0 * checked.high, mark.map_or(' ', |mark| mark.1))
    };
    let differ =
        lines.iter().filter_map(|line| line.figures.checked).any(|checked| checked.rows != most_rows);
    [
        Column::new("95% interval ", lines, |line| {
            Some(line.figures.checked.map_or("unchecked ".into(), interval))
        }),
        Column::new(" rows", lines, |line| Some(with_commas(line.figures.checked.filter(|_| differ)?.rows))),
        Column::new("precision", lines, |line| Some(whole_percent(line.figures.checked?.precision))),
        Column::new("recall", lines, |line| Some(whole_percent(line.figures.checked?.recall))),
    ]
}

/// Where there are tones, their columns take its room.
fn stability(topic: &Topic) -> Option<String> {
    if topic.tone.is_some() {
        return None;
    }
    Some(format!("{:.2}", topic.stability?))
}

fn write_lines(
    out: &mut impl Write,
    lines: &[Line],
    columns: &[Column],
    has_keywords: bool,
) -> io::Result<()> {
    let headings: Vec<&str> = columns.iter().map(|column| column.heading).collect();
    let headings = headings.join(" ");

    // Names take up to three fifths of the room that the figures leave, and keywords the rest.
    let room = width().saturating_sub(headings.len() + GAP).max(LEAST_ROOM);
    let longest_name = lines.iter().filter_map(|line| Some(display_width(&plain(&line.topic?.name)))).max();
    let name_width = longest_name.unwrap_or(0).clamp("name".len(), room * 3 / 5);
    let keywords_width = room - name_width - GAP;

    let last_headings =
        if has_keywords { format!("{}  keywords", pad("name", name_width)) } else { "name".into() };
    writeln!(out, "\n{DIM}{headings}  {last_headings}{DIM:#}")?;
    for (number, line) in lines.iter().enumerate() {
        let figures: Vec<String> = columns.iter().map(|column| column.aligned_cell(number)).collect();
        write!(out, "{}  ", figures.join(" "))?;
        match line.topic {
            Some(topic) if has_keywords => {
                let keywords = clip(&keywords_beyond_name(topic), keywords_width);
                writeln!(out, "{BOLD}{}{BOLD:#}  {keywords}", pad(line.name, name_width))?;
            }
            Some(_) => writeln!(out, "{BOLD}{}{BOLD:#}", clip(line.name, room))?,
            None => writeln!(out, "{}", line.name)?,
        }
    }
    Ok(())
}

/// The first keywords of a topic that its name does not list already.
fn keywords_beyond_name(topic: &Topic) -> String {
    let name = topic.name.to_lowercase();
    let in_name: Vec<&str> = name.split(", ").collect();
    let keywords = topic.keywords.iter().map(|keyword| keyword.word.as_str());
    let further: Vec<&str> = keywords.filter(|word| !in_name.contains(word)).take(MOST_KEYWORDS).collect();
    further.join(", ")
}
