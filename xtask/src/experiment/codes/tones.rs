//! Tones against those that people gave each code of a text.

use anyhow::Result;
use whyclust::{Analysis, Options, Tone};

use crate::feedback::{Feedback, Merging, NAMES};
use crate::statistics::share;
use crate::table::{Table, percent};

/// The summed tones of texts on the codes that an analysis found in them, by what people said.
#[derive(Default)]
struct Sums {
    complaints: Vec<f64>,
    praise: Vec<f64>,
}

impl Sums {
    fn new(feedback: &Feedback, analysis: &Analysis) -> Self {
        let matching = feedback.matching(analysis, &feedback.all_rows(), Merging::Any);
        let mut sums = Self::default();
        for (row, review) in feedback.rows.iter().enumerate() {
            let mentions = analysis.document(row).mentions;
            for (code, name) in feedback.codes.iter().enumerate() {
                let of_code = mentions
                    .iter()
                    .filter(|mention| mention.topic.and_then(|topic| matching.get(&topic)) == Some(&code));
                let summed_tone = of_code.filter_map(|mention| mention.tone).reduce(|sum, tone| sum + tone);
                match review.sentiments.get(name).map(String::as_str) {
                    Some("negative") => sums.complaints.extend(summed_tone),
                    Some("positive") => sums.praise.extend(summed_tone),
                    _ => {}
                }
            }
        }
        sums
    }

    fn cells(&self) -> [String; 5] {
        let classed = |sums: &[f64], tone: Tone| share(sums.iter().map(|&sum| Tone::of(sum as f32) == tone));
        let right_sign = share(self.complaints.iter().map(|&sum| sum <= 0.0))
            .midpoint(share(self.praise.iter().map(|&sum| sum > 0.0)));
        let shares = [
            classed(&self.complaints, Tone::Negative),
            classed(&self.complaints, Tone::Positive),
            classed(&self.praise, Tone::Positive),
            classed(&self.praise, Tone::Negative),
            right_sign,
        ];
        shares.map(percent)
    }
}

pub fn table(options: &Options) -> Result<Table> {
    let mut table = Table::new([
        "Set (complaints; praise)",
        "Complaints as complaints",
        "As praise",
        "Praise as praise",
        "As complaints",
        "Right sign",
    ]);
    let mut all = Sums::default();
    for name in NAMES {
        let feedback = Feedback::shared(name)?;
        if feedback.rows.iter().all(|row| row.sentiments.is_empty()) {
            continue;
        }
        eprintln!("{name}");
        let sums = Sums::new(&feedback, &feedback.set.fit(options)?);
        table.row(format!("{name} ({}; {})", sums.complaints.len(), sums.praise.len()), sums.cells());
        all.complaints.extend(sums.complaints);
        all.praise.extend(sums.praise);
    }
    table.row("**all together**", all.cells());
    Ok(table)
}
