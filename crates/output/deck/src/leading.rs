//! A slide for each leading subject.

use whyclust_glossary::{TopicPosition, percent, with_commas};
use whyclust_pptx::{
    Body, Chart, ChartKind, Colour, Content, NumberFormat, Paragraph, Point, Series, Slide, clip,
};

use crate::data::{COMPLAINTS, Data, NEUTRAL, PRAISE, Quote, Statement, Topic};
use crate::shares::{TONES, sampled};
use crate::wording::quoted;

const LEADING: usize = 4;
const MOST_STATEMENTS: usize = 5;
const MOST_QUOTES: usize = 3;
const MOST_WORDS: usize = 7;
const DESCRIPTION: usize = 200;

impl Data {
    /// The largest subjects. The costliest takes the last place, if it is none of them.
    fn leading(&self) -> Vec<TopicPosition> {
        let mut leading = self.largest(LEADING);
        let mut costs =
            self.findings.iter().filter(|finding| ["rating", "outcome"].contains(&&*finding.kind));
        let costliest = costs.find_map(|finding| self.position(finding.topic?));
        let is_wanted =
            |topic: &TopicPosition| !leading.contains(topic) && self.largest(usize::MAX).contains(topic);
        if let Some(costliest) = costliest.filter(is_wanted) {
            leading.truncate(LEADING - 1);
            leading.push(costliest);
        }
        leading
    }

    /// Its largest statements. Those that take a side come first.
    fn statements_on(&self, topic: &Topic) -> Vec<&Statement> {
        let mut statements: Vec<&Statement> =
            self.statements.iter().filter(|statement| statement.topic == topic.id).collect();
        statements.sort_by_key(|statement| statement.tone == Some(NEUTRAL));
        statements.truncate(MOST_STATEMENTS);
        statements.sort_by_key(|statement| std::cmp::Reverse(statement.texts));
        statements
    }

    fn what_is_said(&self, topic: &Topic) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        if !topic.description.is_empty() {
            paragraphs.push(Paragraph::quote(clip(&topic.description, DESCRIPTION)));
        }
        let statements = self.statements_on(topic);
        if !statements.is_empty() {
            paragraphs.push(Paragraph::heading("What people say, and in how many texts"));
        }
        for statement in &statements {
            paragraphs.push(Paragraph { lead: with_commas(statement.texts), ..quoted(&statement.text) });
        }
        let is_new =
            |quote: &&Quote| !statements.iter().any(|statement| quote.text.contains(&statement.text));
        // One of each side first, and then the most typical.
        let mut quotes: Vec<(usize, &Quote)> = Vec::new();
        for quote in topic.quotes.iter().filter(is_new) {
            let of_its_tone = quotes.iter().filter(|(_, other)| other.tone == quote.tone).count();
            quotes.push((if quote.tone == Some(NEUTRAL) { usize::MAX } else { of_its_tone }, quote));
        }
        quotes.sort_by_key(|&(rank, _)| rank);
        if !quotes.is_empty() {
            paragraphs.push(Paragraph::heading("In their words"));
        }
        paragraphs.extend(quotes.iter().take(MOST_QUOTES).map(|(_, quote)| quoted(&quote.text)));
        if statements.is_empty() && !topic.keywords.is_empty() {
            paragraphs.push(Paragraph::heading("Its words"));
            paragraphs
                .extend(topic.keywords.iter().take(MOST_WORDS).map(|word| Paragraph::quote(&word.word)));
        }
        paragraphs
    }

    fn leading_slide(&self, position: TopicPosition) -> Option<Slide> {
        let topic = self.topic(position);
        let share = self.share(position);
        let mut title =
            format!("{} comes up in {} of the {}s", self.name(position), percent(share.value), self.noun());
        let mut footnote = self.base(&self.counted(self.totals.respondents));
        if let Some([low, high]) = share.interval.map(|ends| ends.map(percent)) {
            let source = if topic.checked.is_some() { "checked" } else { "the model's reading" };
            footnote += &format!(" The share is {source}, with a 95% interval of {low} to {high}.");
        }
        let said = self.what_is_said(topic);
        let Some(tones) = self.tone_shares(position) else {
            return (!said.is_empty()).then_some(Slide {
                title,
                body: Body::One(Content::Text(said)),
                footnote,
            });
        };
        let (tone, verb) =
            if tones[COMPLAINTS] >= tones[PRAISE] { (COMPLAINTS, "complain") } else { (PRAISE, "praise it") };
        title += &format!(", and {} of those {verb}", percent(tones[tone]));
        footnote += &format!(
            " Tones are the model's reading of the {} in which it found the subject; lines are 95% intervals.",
            self.counted(topic.mentioned)
        );
        let point = |(tone, _, colour): (usize, &str, Colour)| {
            Some(Point { colour: Some(colour), ..sampled(tones[tone], self.effective(topic.mentioned)) })
        };
        let chart = Content::Chart(Chart {
            kind: ChartKind::Columns,
            title: "Tone among those who mention it".into(),
            format: NumberFormat::Percent,
            categories: TONES.map(|(_, name, _)| name.into()).into(),
            series: vec![Series {
                name: "Share".into(),
                colour: Colour::Blue,
                points: TONES.map(point).into(),
            }],
        });
        let body = if said.is_empty() {
            Body::One(chart)
        } else if topic.quotes.is_empty() {
            Body::Two(chart, Content::Text(said))
        } else {
            Body::Two(Content::Text(said), chart)
        };
        Some(Slide { title, body, footnote })
    }

    pub fn leading_slides(&self) -> Vec<Slide> {
        self.leading().into_iter().filter_map(|topic| self.leading_slide(topic)).collect()
    }
}
