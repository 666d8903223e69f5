//! Feedback that people have coded, where a text can have several codes, and the scores against those.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result};
use serde::Deserialize;
use whyclust::Analysis;

use crate::sets::{Set, data};
use crate::table::mean;

pub const NAMES: [&str; 6] = ["restaurants", "laptops", "hotels", "patients", "dining", "apps"];
/// Codes that name no subject.
const CATCH_ALL: [&str; 6] = [
    "general",
    "miscellaneous",
    "quality",
    "company brand: general satisfaction",
    "Positive experience & gratitude",
    "Negative experience & dissatisfaction",
];

#[derive(Deserialize)]
pub struct Row {
    pub text: String,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub sentiments: BTreeMap<String, String>,
    pub rating: Option<f64>,
    #[serde(default)]
    pub subratings: BTreeMap<String, f64>,
    pub airline: Option<String>,
}

pub struct Feedback {
    /// Its texts, all of one class.
    pub set: Set,
    pub rows: Vec<Row>,
    /// The codes that are neither rare nor nearly everywhere, the commonest first.
    pub codes: Vec<String>,
}

fn f1(right: usize, found: usize, wanted: usize) -> f64 {
    2.0 * right as f64 / (found + wanted).max(1) as f64
}

impl Feedback {
    /// A JSON Lines file of the data folder.
    pub fn read(folder: &str, name: &str) -> Result<Self> {
        let path = data(folder).join(format!("{name}.jsonl"));
        let lines =
            std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let rows = lines.lines().map(serde_json::from_str).collect::<Result<Vec<Row>, _>>()?;
        let mut counts = Vec::<(String, usize)>::new();
        for code in rows.iter().flat_map(|row| &row.labels) {
            match counts.iter_mut().find(|(other, _)| other == code) {
                Some((_, count)) => *count += 1,
                None => counts.push((code.clone(), 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let usable = (0.015 * rows.len() as f64).max(20.0)..0.9 * rows.len() as f64;
        counts.retain(|(code, count)| usable.contains(&(*count as f64)) && !CATCH_ALL.contains(&&**code));
        let set = Set::new(name.into(), rows.iter().map(|row| (row.text.clone(), String::new())).collect());
        Ok(Self { set, rows, codes: counts.into_iter().map(|(code, _)| code).collect() })
    }

    fn has(&self, row: usize, code: usize) -> bool {
        self.rows[row].labels.contains(&self.codes[code])
    }

    /// Each topic's code, as an analyst would give them on some rows: greedily, the pair that adds most F1.
    pub fn matching(&self, analysis: &Analysis, rows: &[usize]) -> BTreeMap<usize, usize> {
        let holders =
            |id: usize| {
                Vec::from_iter((0..rows.len()).filter(|&at| {
                    analysis.marks(rows[at]).is_some_and(|marks| marks.ids().any(|own| own == id))
                }))
            };
        let mut open: BTreeMap<usize, Vec<usize>> =
            analysis.topics().iter().map(|topic| (topic.id, holders(topic.id))).collect();
        let truth: Vec<Vec<bool>> =
            (0..self.codes.len()).map(|code| rows.iter().map(|&row| self.has(row, code)).collect()).collect();
        let (mut found, mut matching) = (vec![vec![false; rows.len()]; truth.len()], BTreeMap::new());
        loop {
            let mut best = (1e-6, None);
            for (&id, own) in &open {
                for (code, (found, truth)) in found.iter().zip(&truth).enumerate() {
                    let count = |test: &dyn Fn(usize) -> bool| (0..rows.len()).filter(|&at| test(at)).count();
                    let (right, all, wanted) =
                        (count(&|at| found[at] && truth[at]), count(&|at| found[at]), count(&|at| truth[at]));
                    let added = own.iter().filter(|&&at| !found[at]);
                    let gain = f1(
                        right + added.clone().filter(|&&at| truth[at]).count(),
                        all + added.count(),
                        wanted,
                    ) - f1(right, all, wanted);
                    best = if gain > best.0 { (gain, Some((id, code))) } else { best };
                }
            }
            let Some((id, code)) = best.1 else { return matching };
            open.remove(&id).into_iter().flatten().for_each(|at| found[code][at] = true);
            matching.insert(id, code);
        }
    }

    /// The mean F1 of the codes on some rows. Topics are matched on every other one and scored on the rest, both ways round.
    pub fn code_f1(&self, analysis: &Analysis, rows: &[usize]) -> f64 {
        let matchings = [1, 0]
            .map(|half| self.matching(analysis, &Vec::from_iter(rows.iter().copied().skip(half).step_by(2))));
        mean((0..self.codes.len()).map(|code| {
            let is_found = |at: usize| {
                analysis
                    .marks(rows[at])
                    .is_some_and(|marks| marks.ids().any(|id| matchings[at % 2].get(&id) == Some(&code)))
            };
            let count = |test: &dyn Fn(usize) -> bool| (0..rows.len()).filter(|&at| test(at)).count();
            f1(
                count(&|at| is_found(at) && self.has(rows[at], code)),
                count(&is_found),
                count(&|at| self.has(rows[at], code)),
            )
        }))
    }

    /// The balanced accuracy of the sign of a text's summed tone for a code, where the analysis found that code.
    pub fn tone_accuracy(&self, analysis: &Analysis) -> Option<f64> {
        let (matching, mut right) = (self.matching(analysis, &self.all()), [Vec::new(), Vec::new()]);
        for (document, row) in self.rows.iter().enumerate().map(|(at, row)| (analysis.document(at), row)) {
            for (code, name) in self.codes.iter().enumerate() {
                let own =
                    document.mentions.iter().filter(|mention| matching.get(&mention.topic) == Some(&code));
                let side = ["negative", "positive"]
                    .iter()
                    .position(|side| row.sentiments.get(name).is_some_and(|given| given == side));
                if let (Some(side), Some(tone)) =
                    (side, own.filter_map(|mention| mention.tone).reduce(|a, b| a + b))
                {
                    right[side].push(f64::from(usize::from(tone > 0.0) == side));
                }
            }
        }
        right.iter().all(|side| !side.is_empty()).then(|| mean(right.map(mean)))
    }

    pub fn all(&self) -> Vec<usize> {
        (0..self.rows.len()).collect()
    }
}
