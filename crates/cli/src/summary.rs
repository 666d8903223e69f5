//! What `fit` and `edit` end with: the findings, and the table of topics.

use std::cmp::Reverse;
use std::io::Write;
use std::path::Path;

use indicatif::HumanCount;
use whyclust::{Topic, TopicAgreement};
use whyclust_run::{Insights, Metrics, Results, Run};

use crate::failure::Result;
use crate::terminal::{BOLD, DIM, clip, counted, pad, paragraph, plain, quoted, width};

const MOST_LINES: usize = 45;
const MOST_FINDINGS: usize = 6;

/// The count, the findings and the table.
pub fn whole(out: &mut impl Write, results: &Results) -> Result<()> {
    let (metrics, insights) = (results.counts()?, results.insights());
    count(out, &metrics)?;
    findings(out, &insights)?;
    table(out, results, &insights)?;
    agreement(out, results)?;
    remarks(out, results, &metrics)
}

/// The count and the table.
pub fn topics(out: &mut impl Write, results: &Results) -> Result<()> {
    let metrics = results.counts()?;
    count(out, &metrics)?;
    table(out, results, &results.insights())?;
    remarks(out, results, &metrics)
}

fn count(out: &mut impl Write, metrics: &Metrics) -> std::io::Result<()> {
    let texts = metrics.rows - metrics.rows_without_text;
    let asides = [
        (metrics.distinct_texts < texts)
            .then(|| format!("{} distinct", HumanCount(metrics.distinct_texts as u64))),
        (metrics.outliers > 0).then(|| counted(metrics.outliers, "outlier")),
        (metrics.unreadable > 0)
            .then(|| format!("{} that the model cannot read", HumanCount(metrics.unreadable as u64))),
        (metrics.rows_without_text > 0)
            .then(|| format!("{} without text", counted(metrics.rows_without_text, "more row"))),
    ];
    let asides: Vec<String> = asides.into_iter().flatten().collect();
    let asides = if asides.is_empty() { String::new() } else { format!(" ({})", asides.join(", ")) };
    writeln!(out, "{BOLD}{} in {}{BOLD:#}{asides}", counted(metrics.topics, "topic"), counted(texts, "text"))
}

fn findings(out: &mut impl Write, insights: &Insights) -> std::io::Result<()> {
    writeln!(out)?;
    let indented = textwrap::Options::new(width()).initial_indent("- ").subsequent_indent("  ");
    for finding in insights.findings.iter().take(MOST_FINDINGS) {
        writeln!(out, "{}", textwrap::fill(&plain(&finding.text), &indented))?;
        finding.quote.iter().try_for_each(|quote| {
            writeln!(out, "  {DIM}\"{}\" (row {}){DIM:#}", clip(&quote.text, width() - 20), quote.row)
        })?;
    }
    let rating = insights.rating.as_ref().map(|rating| {
        let nps = rating.nps.map(|nps| format!(", and the net promoter score {nps:+.0}")).unwrap_or_default();
        let explained = rating.r2.map(|r2| {
            format!(
                " Topics and tones explain {:.0}% of its variance (cross-validated R²).",
                100.0 * r2.max(0.0)
            )
        });
        format!(
            "The mean of {} ratings is {:.2} on a scale of {} to {}{nps}.{}",
            HumanCount(rating.rated as u64),
            rating.mean,
            rating.low,
            rating.high,
            explained.unwrap_or_default()
        )
    });
    let more = (insights.findings.len() > MOST_FINDINGS)
        .then(|| format!("The report has {} more.", insights.findings.len() - MOST_FINDINGS));
    let notes = Vec::from_iter(more.iter().chain(&rating).chain(&insights.notes).map(|note| plain(note)));
    if notes.is_empty() { Ok(()) } else { paragraph(out, &notes.join(" ")) }
}

fn table(out: &mut impl Write, results: &Results, insights: &Insights) -> std::io::Result<()> {
    let (all, texts, clauses) = (
        results.analysis.topics(),
        results.rows_with_text() as f64,
        results.analysis.model().reading.cutter.clauses,
    );
    let mut topics: Vec<&Topic> = all.iter().collect();
    topics.sort_by_key(|topic| (topic.general, Reverse(topic.mentioned)));
    let hidden = topics.split_off(topics.len().min(MOST_LINES));
    let share =
        |topic: &Topic, rows: usize| format!("{:.0}%", 100.0 * rows as f64 / topic.mentioned.max(1) as f64);
    let cells = |topic: &Topic| {
        [
            ("topic", Some(topic.id.to_string())),
            (
                if clauses { "mentioned by" } else { "    texts" },
                Some(HumanCount(topic.mentioned as u64).to_string()),
            ),
            (" share", Some(format!("{:.1}%", 100.0 * topic.mentioned as f64 / texts))),
            (" praise", topic.tone.map(|tones| share(topic, tones.positive))),
            ("complain", topic.tone.map(|tones| share(topic, tones.negative))),
            (
                "  cost",
                results
                    .effect(insights, topic.id)
                    .map(|effect| format!("{:.2}", (effect.cost * 100.0).round() / 100.0 + 0.0)),
            ),
            (" stable", topic.stability.filter(|_| topic.tone.is_none()).map(|score| format!("{score:.2}"))),
        ]
    };
    let lines: Vec<_> = topics.iter().map(|topic| cells(topic)).collect();
    let used: Vec<usize> = (0..7).filter(|&at| lines.iter().any(|line| line[at].1.is_some())).collect();
    let header = Vec::from_iter(used.iter().map(|&at| lines[0][at].0)).join(" ");
    let room = width().saturating_sub(header.len() + 2).max(12);
    let longest = topics.iter().map(|topic| textwrap::core::display_width(&plain(&topic.name))).max();
    let name = longest.unwrap_or(0).clamp(4, room * 3 / 5);
    if !topics.is_empty() {
        writeln!(out, "\n{DIM}{header}  {}  keywords{DIM:#}", pad("name", name))?;
    }
    for (topic, line) in topics.into_iter().zip(lines) {
        let (figures, own) = (
            used.iter().map(|&at| format!("{:>1$}", line[at].1.as_deref().unwrap_or(""), line[at].0.len())),
            topic.name.to_lowercase(),
        );
        let new = topic
            .keywords
            .iter()
            .map(|keyword| &*keyword.word)
            .filter(|word| !own.split(", ").any(|name| name == *word));
        let keywords = clip(&new.take(8).collect::<Vec<_>>().join(", "), room - name - 2);
        writeln!(
            out,
            "{}  {BOLD}{}{BOLD:#}  {keywords}",
            Vec::from_iter(figures).join(" "),
            pad(&topic.name, name)
        )?;
    }
    if !hidden.is_empty() {
        let size = counted(hidden.iter().map(|topic| topic.size).sum(), "text");
        writeln!(
            out,
            "{DIM}and {} with {size}; topics.json has them all{DIM:#}",
            counted(hidden.len(), "smaller topic")
        )?;
    }
    if clauses {
        writeln!(out, "{DIM}A text can mention several topics, so the shares add up to over 100%.{DIM:#}")?;
    }
    Ok(())
}

/// How well the codes can be told, the worst first.
pub fn agreement(out: &mut impl Write, results: &Results) -> std::io::Result<()> {
    let mut all = results.agreement();
    all.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));
    let coded: usize = all.iter().map(|own| own.coded).sum();
    if coded == 0 {
        return Ok(());
    }
    let mean = all.iter().map(|own| own.agreement * own.coded as f64).sum::<f64>() / coded as f64;
    paragraph(
        out,
        &format!(
            "\n{BOLD}Agreement with your codes: {:.0}%{BOLD:#}, each judged as if it had not been taught. Code more until this stops rising.",
            100.0 * mean
        ),
    )?;
    writeln!(out, "{DIM}topic  coded  agreement  name{DIM:#}")?;
    all.iter().try_for_each(|&TopicAgreement { topic, coded, agreement }| {
        let name = results.analysis.model().frame.topic(topic).map_or("", |topic| &topic.name);
        writeln!(out, "{topic:5} {coded:6} {:9.0}%  {}", 100.0 * agreement, clip(name, width() - 25))
    })
}

fn remarks(out: &mut impl Write, results: &Results, metrics: &Metrics) -> Result<()> {
    let found = &results.diagnostics().diffusion;
    if !found.other_k.is_empty() && !found.is_weak() && metrics.edits.is_empty() {
        let others: Vec<String> = found.other_k.iter().map(|k| format!("-k {k}")).collect();
        writeln!(
            out,
            "\nAlso well supported: {}. A second fit reuses the stored vectors.",
            others.join(", ")
        )?;
    }
    if let Some(agreement) = metrics.rule_agreement {
        let share = 100.0 * agreement;
        writeln!(
            out,
            "\nThe linear rule behind margins and predict agrees with {share:.1}% of the method's labels."
        )?;
    }
    if let Some(residual) = metrics.residual {
        writeln!(
            out,
            "\nThe words leave a mean residual of {residual:.2} of each CLS vector; it is counted in the rest."
        )?;
    }
    if let Some(scores) = &metrics.scores {
        let [accuracy, f1, nmi, ami, ari] = [scores.accuracy, scores.f1, scores.nmi, scores.ami, scores.ari];
        writeln!(
            out,
            "\nAgainst the labels: accuracy {accuracy:.3}, F1 {f1:.3}, NMI {nmi:.3}, AMI {ami:.3}, ARI {ari:.3}"
        )?;
    }
    Ok(())
}

pub fn next_steps(out: &mut impl Write, run: &Run, path: &Path) -> std::io::Result<()> {
    writeln!(out, "\n{BOLD}Open{BOLD:#} {}", Vec::from_iter(run.files().map(quoted)).join(", "))?;
    let (Some(topic), run) = (run.results.analysis.topics().first(), quoted(path)) else { return Ok(()) };
    let steps = [
        (format!("open {run}"), "read and correct the topics in the browser"),
        (
            format!("explain {run} --row {}", topic.examples.first().unwrap_or(&0)),
            "why a text is in its topic",
        ),
        (format!("explain {run} --topic {}", topic.id), "what makes up a topic"),
        (format!("edit {run} --help"), "rename, merge, add or teach topics"),
        (format!("add {run} NEW_FILE"), "a new wave of rows, and what has changed"),
    ];
    let longest = steps.iter().map(|(step, _)| step.len()).max().unwrap_or(0);
    writeln!(out, "{BOLD}Next{BOLD:#}")?;
    steps
        .iter()
        .try_for_each(|(step, purpose)| writeln!(out, "  whyclust {step:longest$}  {DIM}# {purpose}{DIM:#}"))
}
