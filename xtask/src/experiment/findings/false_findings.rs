//! Real texts, with dates and groups under which no topic has any news.

use anyhow::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use whyclust::findings::{Kind, Subject};
use whyclust::{Analysis, Columns, Finding, Row, Unit, Whyclust};

use super::{Design, MONTH, MONTHS, of_a_hundred};
use crate::feedback::Feedback;
use crate::statistics::mean;
use crate::table::Table;

const DAYS: usize = MONTHS * MONTH;
/// The chance of lying in the later half of the time runs from this, for the lowest of some trait, to 1 less this.
const LEAST_LATE: f64 = 0.1;

/// A fitted set.
struct Texts {
    name: &'static str,
    analysis: Analysis,
}

impl Texts {
    fn fit(folder: &str, name: &'static str) -> Result<Self> {
        let feedback = Feedback::read(folder, name)?;
        let ratings = || feedback.rows.iter().map(|review| review.rating);
        let mut columns = Columns::default();
        if ratings().any(|rating| rating.is_some()) {
            columns = columns
                .ratings(ratings().map(|rating| rating.map(|rating| rating.to_string()).unwrap_or_default()));
        }
        let builder =
            Whyclust::builder().unit(Unit::Clause).columns(columns).context(&feedback.set.context());
        Ok(Self { name, analysis: builder.fit(feedback.rows.iter().map(|review| &review.text))? })
    }

    fn of_rows<T>(&self, value: impl FnMut(Row) -> T) -> Vec<T> {
        Row::first(self.analysis.corpus().rows()).map(value).collect()
    }

    fn findings(&self, design: Design) -> Vec<Finding> {
        let topics = self.analysis.topics().iter();
        let subjects: Vec<Subject> =
            topics.map(|topic| Subject { name: &topic.name, is_general: !topic.is_subject() }).collect();
        let ratings = self.of_rows(|row| self.analysis.tally().rows().get(row).rating);
        Design { ratings, ..design }.findings(self.analysis.tally(), &subjects)
    }

    /// Whether anything at all is reported of random dates, or random groups, or both.
    fn shuffled(&self, days: usize, groups: usize, rng: &mut ChaCha8Rng) -> bool {
        let mut drawn =
            |count: usize| if count > 0 { self.of_rows(|_| rng.gen_range(0..count)) } else { Vec::new() };
        let design = Design { days: drawn(days), groups: drawn(groups), ..Design::default() };
        self.findings(design).iter().any(|finding| finding.among.is_some())
    }

    /// Whether a topic is reported to move when the rows with more of a trait tend to be later.
    fn sorted_by(&self, values: &[f64], groups: Vec<usize>, rng: &mut ChaCha8Rng) -> bool {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let mut day_of = |value: f64| {
            let ranks = sorted.partition_point(|&other| other < value)
                + sorted.partition_point(|&other| other <= value);
            let is_late = rng
                .gen_bool(LEAST_LATE + (1.0 - 2.0 * LEAST_LATE) * ranks as f64 / (2 * sorted.len()) as f64);
            rng.gen_range(0..DAYS / 2) + usize::from(is_late) * DAYS / 2
        };
        let design =
            Design { days: values.iter().map(|&value| day_of(value)).collect(), groups, ..Design::default() };
        let is_false =
            |finding: &Finding| finding.topic.is_some() && matches!(finding.kind, Kind::Trend | Kind::Spike);
        self.findings(design).iter().any(is_false)
    }

    /// Two groups that speak of other things: a row is most likely in that of its main topic.
    fn change_of_mix(&self, rng: &mut ChaCha8Rng) -> bool {
        let home_of = |row: Row| self.analysis.topic_of(row).is_some_and(|topic| topic.0 % 2 == 0);
        let groups = self.of_rows(|row| usize::from(home_of(row) == rng.gen_bool(0.9)));
        self.sorted_by(&groups.iter().map(|&group| group as f64).collect::<Vec<_>>(), groups.clone(), rng)
    }
}

pub fn table(seeds: u64) -> Result<Table> {
    let mut table = Table::new([
        "Set",
        "Random dates",
        "10 random groups",
        "50",
        "Both",
        "Mix",
        "Length",
        "Mood: tone",
        "Mood: rating",
    ]);
    for (folder, name) in
        [("feedback", "apps"), ("feedback", "patients"), ("feedback", "hotels"), ("files", "ryanair_reviews")]
    {
        let texts = Texts::fit(folder, name)?;
        let tally = texts.analysis.tally();
        let lengths = texts.of_rows(|row| tally.words_of(row) as f64);
        let tones = |row: Row| tally.mentions_of(row).filter_map(|mention| mention.tone).map(f64::from);
        let gloom = texts.of_rows(|row| if tones(row).next().is_some() { -mean(tones(row)) } else { 0.0 });
        let low_ratings = texts.of_rows(|row| -tally.rows().get(row).rating.unwrap_or(0.0));
        let mut cells = Vec::new();
        for [days, groups] in [[DAYS, 0], [0, 10], [0, 50], [DAYS, 5]] {
            cells.push(of_a_hundred(seeds, |rng| texts.shuffled(days, groups, rng)));
        }
        cells.push(of_a_hundred(seeds, |rng| texts.change_of_mix(rng)));
        for values in [lengths, gloom].iter().chain(tally.rows().scale.map(|_| &low_ratings)) {
            cells.push(of_a_hundred(seeds, |rng| texts.sorted_by(values, Vec::new(), rng)));
        }
        cells.resize(8, String::new());
        table.row(texts.name, cells);
    }
    Ok(table)
}
