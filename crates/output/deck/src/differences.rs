//! What changed over time, and which groups differ.

use std::cmp::Reverse;

use whyclust_glossary::{TopicPosition, with_commas};
use whyclust_pptx::{Chart, ChartKind, Colour, NumberFormat, Point, Series, Slide};

use crate::data::{Data, Finding};
use crate::shares::{MOST_BARS, SAMPLING_ONLY};
use crate::wording::{label, short};

/// A period or group with fewer respondents would only stretch the scale.
const LEAST_SIZE: usize = 10;
const MOST_COLUMNS: usize = 2;

/// What a slide tells of one column.
struct Story<'a> {
    /// The topic that its chart shows.
    topic: TopicPosition,
    /// The finding that the chart bears out.
    lead: Option<&'a Finding>,
    /// All findings on the column, that one first.
    findings: Vec<&'a Finding>,
}

impl Finding {
    pub(crate) fn is_on(&self, column: usize) -> bool {
        self.among.is_some_and(|(its_column, ..)| its_column == column)
    }

    /// Whether it is about how often a topic is mentioned.
    fn is_on_share(&self) -> bool {
        ["trend", "spike", "group"].contains(&&*self.kind) && self.topic.is_some() && self.tone.is_none()
    }
}

impl Data {
    fn story(&self, is_wanted: impl Fn(&Finding) -> bool) -> Option<Story<'_>> {
        let mut findings: Vec<&Finding> = self.findings.iter().filter(|finding| is_wanted(finding)).collect();
        let place = findings.iter().position(|finding| finding.is_on_share());
        if let Some(place) = place {
            findings[..=place].rotate_right(1);
        }
        let lead = place.map(|_| findings[0]);
        let topic = lead.and_then(|lead| self.position(lead.topic?)).or(self.subjects().first().copied())?;
        Some(Story { topic, lead, findings })
    }

    fn share_chart(
        &self,
        kind: ChartKind,
        topic: TopicPosition,
        bins: Vec<(String, Option<Point>)>,
    ) -> Chart {
        let name = label(&self.topic(topic).name);
        let (categories, points) = bins.into_iter().unzip();
        Chart {
            kind,
            title: format!("Share that mention “{name}”"),
            format: NumberFormat::Percent,
            categories,
            series: vec![Series { name, colour: Colour::Blue, points }],
        }
    }

    pub fn time_slide(&self) -> Option<Slide> {
        let column = self.breakdowns.iter().position(|breakdown| breakdown.role == "date")?;
        let dates = &self.breakdowns[column];
        let shown: Vec<usize> = (0..dates.regular).filter(|&bin| dates.sizes[bin] >= LEAST_SIZE).collect();
        let [first, .., last] = shown[..] else { return None };
        let story = self.story(|finding| finding.is_on(column) || finding.kind == "spike")?;
        let period = |bin: usize| {
            (dates.names[bin].clone(), shown.contains(&bin).then(|| self.share_in(column, bin, story.topic)))
        };
        let chart = self.share_chart(ChartKind::Line, story.topic, (first..=last).map(period).collect());

        let sizes = || shown.iter().map(|&bin| dates.sizes[bin]);
        let [least, most] = [sizes().min()?, sizes().max()?].map(with_commas);
        let unit = dates.unit.as_deref().unwrap_or("period");
        let mut footnote =
            self.base(&format!("{}, from {least} to {most} a {unit}", self.counted(sizes().sum())));
        if shown.len() < dates.regular {
            footnote += &format!(" A {unit} with fewer than {LEAST_SIZE} is left out.");
        }
        Some(Slide {
            title: story
                .lead
                .map_or("No subject's share has clearly risen or fallen".into(), |lead| self.headline(lead)),
            body: self.chart_with(chart, &story.findings),
            footnote: format!("{footnote} {SAMPLING_ONLY}"),
        })
    }

    fn group_slide(&self, column: usize) -> Option<Slide> {
        let groups = &self.breakdowns[column];
        let story = self.story(|finding| finding.is_on(column))?;
        let leading_group = story.lead.and_then(|lead| lead.among).map(|(_, bin, _)| bin);
        let is_shown = |&bin: &usize| groups.sizes[bin] >= LEAST_SIZE || Some(bin) == leading_group;
        let mut shown: Vec<usize> = (0..groups.regular).filter(is_shown).collect();
        shown.sort_by_key(|&bin| (Some(bin) != leading_group, Reverse(groups.sizes[bin])));
        shown.truncate(MOST_BARS);
        shown.get(1)?;
        let share = |bin: usize| self.share_in(column, bin, story.topic);
        shown.sort_by(|&a, &b| share(b).value.total_cmp(&share(a).value));
        let group = |&bin: &usize| {
            let colour = leading_group.is_some_and(|leading| leading != bin).then_some(Colour::Grey);
            let name = format!("{} ({})", label(&groups.names[bin]), with_commas(groups.sizes[bin]));
            (name, Some(Point { colour, ..share(bin) }))
        };
        let chart = self.share_chart(ChartKind::Bars, story.topic, shown.iter().map(group).collect());

        let name = short(&groups.column);
        let mut footnote = self.base(&format!("the {}s of each group, in brackets", self.noun()));
        if shown.len() < groups.regular {
            footnote += &format!(" Of {} groups, {} are shown.", groups.regular, shown.len());
        }
        let no_difference = format!("No subject's share clearly differs by {name}");
        Some(Slide {
            title: story.lead.map_or(no_difference, |lead| self.headline(lead)),
            body: self.chart_with(chart, &story.findings),
            footnote: format!("{footnote} {SAMPLING_ONLY}"),
        })
    }

    /// Columns with findings come first. Groups that share respondents are not tested, so they have no slide.
    pub fn group_slides(&self) -> Vec<Slide> {
        let is_tested = |&column: &usize| {
            let groups = &self.breakdowns[column];
            groups.role == "group" && groups.sizes.iter().sum::<usize>() <= self.totals.respondents
        };
        let mut columns: Vec<usize> = (0..self.breakdowns.len()).filter(is_tested).collect();
        columns.sort_by_key(|&column| !self.findings.iter().any(|finding| finding.is_on(column)));
        columns.into_iter().filter_map(|column| self.group_slide(column)).take(MOST_COLUMNS).collect()
    }
}
