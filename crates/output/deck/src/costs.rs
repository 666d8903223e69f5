//! What costs most, in the rating or the outcome.

use whyclust_glossary::{TopicPosition, with_commas};
use whyclust_pptx::{Body, Chart, ChartKind, Colour, Content, NumberFormat, Point, Series, Slide};

use crate::data::{Data, Effect, Finding, Topic};
use crate::wording::{label, short};

const MOST_COSTS: usize = 8;

/// The rating or the outcome.
struct Measure {
    /// The kind of its findings.
    kind: &'static str,
    effect: fn(&Topic) -> &Option<Effect>,
    /// From a cost to points.
    factor: f64,
    chart_title: String,
    /// The slide's title where no cost is sure.
    nothing_sure: String,
    base: String,
}

impl Data {
    fn measures(&self) -> Vec<Measure> {
        let mut measures = Vec::new();
        if let Some(rating) = &self.rating {
            measures.push(Measure {
                kind: "rating",
                effect: |topic| &topic.rating,
                factor: 1.0,
                chart_title: "Points off the mean rating that go with its complaints".into(),
                nothing_sure: "No subject's complaints surely go with a lower rating".into(),
                base: format!("{} who gave a rating", with_commas(rating.rated)),
            });
        }
        if let Some(outcome) = &self.outcome {
            let cause = if outcome.by_tone { "its complaints" } else { "it" };
            measures.push(Measure {
                kind: "outcome",
                effect: |topic| &topic.outcome,
                factor: 100.0,
                chart_title: format!("Points of the outcome that go with {cause}"),
                nothing_sure: format!("No subject surely makes it likelier that {}", short(&outcome.name)),
                base: format!("{} whose outcome is known", with_commas(outcome.known)),
            });
        }
        measures
    }

    fn cost_slide(&self, measure: Measure) -> Option<Slide> {
        let cost_of = |position: TopicPosition| {
            let [cost, low, high] = (measure.effect)(self.topic(position)).as_ref()?.cost?;
            let [value, low, high] = [cost?, low?, high?].map(|figure| measure.factor * figure);
            let colour = (low <= 0.0).then_some(Colour::Grey);
            (value > 0.0).then_some((position, Point { value, interval: Some([low, high]), colour }))
        };
        let mut costs: Vec<(TopicPosition, Point)> =
            self.subjects().into_iter().filter_map(cost_of).collect();
        costs.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        costs.truncate(MOST_COSTS);
        let highest = costs.first()?.1.value;
        let chart = Chart {
            kind: ChartKind::Bars,
            title: measure.chart_title,
            format: NumberFormat::Decimals(1 + usize::from(highest < 1.0) + usize::from(highest < 0.1)),
            categories: costs.iter().map(|&(position, _)| label(&self.topic(position).name)).collect(),
            series: vec![Series {
                name: "Points".into(),
                colour: Colour::Orange,
                points: costs.iter().map(|&(_, point)| Some(point)).collect(),
            }],
        };
        let findings: Vec<&Finding> =
            self.findings.iter().filter(|finding| finding.kind == measure.kind).collect();
        Some(Slide {
            title: findings.first().map_or(measure.nothing_sure, |first| self.headline(first)),
            body: self.chart_with(chart, &findings),
            footnote: format!(
                "{} Lines are 95% intervals; a grey bar may be nothing. These are associations, with the other \
                 topics held fixed, and not causes.",
                self.base(&measure.base)
            ),
        })
    }

    /// A chart, with some findings beside it if there are any.
    pub fn chart_with(&self, chart: Chart, findings: &[&Finding]) -> Body {
        if findings.is_empty() {
            Body::One(Content::Chart(chart))
        } else {
            Body::Two(Content::Chart(chart), Content::Text(self.told(findings)))
        }
    }

    pub fn cost_slides(&self) -> Vec<Slide> {
        self.measures().into_iter().filter_map(|measure| self.cost_slide(measure)).collect()
    }
}
