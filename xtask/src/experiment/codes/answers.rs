//! Answers to open questions: the unit that suits them, and their statements.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use whyclust::{Analysis, Options, Row, Unit};

use crate::feedback::Feedback;
use crate::statistics::mean;
use crate::table::{Table, bold_percent, percent};

/// So many of the largest statements are scored.
const LARGEST: usize = 15;

pub fn units(options: &Options) -> Result<Table> {
    let mut table = Table::new(["Set", "No flags", "`--unit text`", "`--unit clause`"]);
    for name in ["stressors", "happy_moments"] {
        let answers = Feedback::read("answers", name)?;
        let mut cells = Vec::new();
        for unit in [Unit::Auto, Unit::Text, Unit::Clause] {
            let analysis = answers.set.fit(&Options { unit, ..options.clone() })?;
            let code_f1 = answers.code_f1(&analysis, &answers.all_rows());
            cells.push(format!("{}; {}", percent(code_f1), percent(answers.single_f1(&analysis))));
        }
        table.row(name, cells);
    }
    Ok(table)
}

/// Of the largest statements: the share of their rows that have their commonest key point, and the shares of all rows and
/// of all key points that they reach.
fn scores(answers: &Feedback, analysis: &Analysis) -> [f64; 3] {
    let mut reached_rows = BTreeSet::new();
    let mut reached_points = BTreeSet::new();
    let mut members = 0;
    let mut agreeing = 0;
    for count in analysis.statements().into_iter().take(LARGEST) {
        let makes_it = |&row: &usize| analysis.tally().statements_of(Row(row)).contains(&count.statement.id);
        let mut by_point = BTreeMap::<&str, usize>::new();
        for row in answers.all_rows().into_iter().filter(makes_it) {
            for point in &answers.rows[row].labels {
                *by_point.entry(point).or_default() += 1;
            }
            reached_rows.insert(row);
        }
        let (point, rows) = by_point.into_iter().max_by_key(|&(_, rows)| rows).unwrap_or_default();
        reached_points.insert(point);
        agreeing += rows;
        members += count.texts;
    }
    let points: BTreeSet<&String> = answers.rows.iter().flat_map(|row| &row.labels).collect();
    [(agreeing, members), (reached_rows.len(), answers.rows.len()), (reached_points.len(), points.len())]
        .map(|(part, whole)| part as f64 / whole.max(1) as f64)
}

pub fn statements(options: &Options) -> Result<Table> {
    let mut table = Table::new(["Question", "Purity", "Rows reached", "Key points reached"]);
    let mut all = Vec::new();
    for answers in Feedback::read("answers", "arguments")?.by_question() {
        let scores = scores(&answers, &answers.set.fit(options)?);
        table.row(answers.rows[0].question.clone().unwrap_or_default(), scores.map(percent));
        all.push(scores);
    }
    table.row("**mean**", [0, 1, 2].map(|score| bold_percent(mean(all.iter().map(|scores| scores[score])))));
    Ok(table)
}
