//! The cover, and the main findings.

use whyclust_glossary::{joined, percent};
use whyclust_pptx::{Body, Content, Paragraph, Slide};

use crate::data::Data;
use crate::wording::short;

const NAMED_ON_COVER: usize = 3;
const MOST_FINDINGS: usize = 5;

impl Data {
    pub fn cover(&self) -> Slide {
        let counted = self.counted(self.totals.respondents);
        let largest: Vec<String> =
            self.largest(NAMED_ON_COVER).into_iter().map(|topic| self.name(topic)).collect();
        let title = match (&largest[..], self.totals.respondents) {
            ([], 0) => "There are too few texts to show".into(),
            ([], _) => format!("No subject stands out in {counted}"),
            ([only], _) => format!("{only} comes up most in {counted}"),
            _ => format!("{} come up most in {counted}", joined(&largest)),
        };
        let mut lines = Vec::new();
        if !self.redacted && !self.title.is_empty() {
            lines.push(short(&self.title));
        }
        if let Some(dates) = self.breakdowns.iter().find(|column| column.role == "date" && column.regular > 1)
        {
            lines.push(format!("{} to {}", dates.names[0], dates.names[dates.regular - 1]));
        }
        if let Some(rating) = &self.rating {
            let [low, high] = rating.scale;
            let nps = rating.nps.map(|nps| format!(", net promoter score {nps:.0}")).unwrap_or_default();
            lines.push(format!("Mean rating {:.1} on a scale of {low} to {high}{nps}", rating.mean));
        }
        if let Some(outcome) = &self.outcome {
            lines.push(format!("For {}, {}", percent(outcome.share), short(&outcome.name)));
        }
        if lines.is_empty() {
            lines.push("What people talk about, and what they say".into());
        }
        Slide {
            title,
            body: Body::Cover(lines.into_iter().map(Paragraph::bullet).collect()),
            footnote: String::new(),
        }
    }

    /// There is none if the sizes of the subjects are the only finding.
    pub fn main_findings(&self) -> Option<Slide> {
        let (first, others) = self.findings.split_first().filter(|(first, _)| first.kind != "size")?;
        let mut points = vec![Paragraph::bullet(self.shortened(&first.text))];
        points.extend(
            others.iter().take(MOST_FINDINGS - 1).map(|finding| Paragraph::bullet(self.gist(finding))),
        );
        Some(Slide {
            title: self.headline(first),
            body: Body::One(Content::Text(points)),
            footnote: format!(
                "{} A difference is told only if it is more than chance, and holds like for like.",
                self.base(&self.counted(self.totals.respondents))
            ),
        })
    }
}
