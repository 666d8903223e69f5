//! The method, with the bases and the check.

use whyclust_check::UNCHECKED;
use whyclust_glossary::with_commas;
use whyclust_pptx::{Body, Content, Paragraph, Slide};

use crate::data::Data;
use crate::wording::short;

impl Data {
    fn bases(&self) -> String {
        let mut bases = format!("The base is {}", self.counted(self.totals.respondents));
        if self.totals.respondents < self.totals.texts {
            bases += &format!(", who wrote {} texts", with_commas(self.totals.texts));
        }
        bases += ".";
        if self.totals.blank > 0 {
            bases += &format!(" Rows with no text: {}.", with_commas(self.totals.blank));
        }
        if let Some(rating) = self.rating.as_ref().filter(|rating| rating.rated != self.totals.respondents) {
            bases += &format!(
                " The mean rating and the costs are of the {} who gave a rating.",
                with_commas(rating.rated)
            );
        }
        if let Some(weights) = &self.weights {
            let effective = with_commas(weights.all.effective as usize);
            bases += &format!(" Weighted by {}, the effective base is {effective}.", short(&weights.column));
        }
        bases
    }

    pub fn method_slide(&self) -> Slide {
        let counted = self.counted(self.totals.respondents);
        let title = match self.check.rows {
            0 => format!("The shares are the model's reading of {counted}, and have not been checked"),
            rows => {
                format!("The shares are of {counted}, checked on {} rows drawn at random", with_commas(rows))
            }
        };
        let mut sentences = self.warnings.clone();
        sentences.push(self.bases());
        sentences.push(
            if self.clauses {
                "Each text is cut into clauses, and each clause gets its topic by a fixed rule. A text can mention \
                 several, so shares add up to over 100%."
            } else {
                "Each text gets its topic by a fixed rule, from its words."
            }
            .into(),
        );
        sentences.extend(self.check.sentences.iter().filter(|sentence| *sentence != UNCHECKED).cloned());
        if self.redacted {
            sentences.push(
                "The texts are left out, and so is every group, topic and word of fewer than five people."
                    .into(),
            );
            sentences.extend(self.notes.iter().cloned());
        }
        sentences
            .extend(self.caveats.iter().filter(|caveat| !self.check.sentences.contains(caveat)).cloned());
        let points = sentences.iter().map(|sentence| Paragraph::bullet(self.shortened(sentence)));
        let facts: Vec<String> = self.facts.iter().map(|(name, value)| format!("{name}: {value}.")).collect();
        Slide { title, body: Body::One(Content::Text(points.collect())), footnote: facts.join(" ") }
    }
}
