//! The respondents in the order of their days.

use std::ops::{Range, RangeInclusive};

use whyclust_differences::{Panel, Person};
use whyclust_tally::Day;

/// The lengths of the runs of days that are tried.
const LENGTHS: [i32; 3] = [1, 3, 7];
/// A block of days has at least so many people.
const BLOCK: usize = 40;

/// A run of days.
#[derive(Debug, Clone)]
pub(crate) struct Window {
    pub first: Day,
    pub length: i32,
    /// The places of its people in the timeline.
    pub people: Range<usize>,
}

/// Those who have a text and a day, and whom a test counts.
pub(crate) struct Timeline<'a> {
    pub people: Vec<&'a Person<'a>>,
    pub days: Vec<Day>,
}

impl<'a> Timeline<'a> {
    pub fn new(panel: &'a Panel) -> Self {
        let dated = panel.tested().filter(|person| person.has_text());
        let mut dated: Vec<(Day, &Person)> =
            dated.filter_map(|person| Some((person.facts.day?, person))).collect();
        dated.sort_by_key(|&(day, _)| day);
        let (days, people) = dated.into_iter().unzip();
        Self { people, days }
    }

    /// The places of the people of so many days.
    pub fn between(&self, first: i32, length: i32) -> Range<usize> {
        let [start, end] =
            [first, first + length].map(|day| self.days.partition_point(|other| other.0 < day));
        start..end
    }

    /// Every run that starts on a day with a text.
    pub fn windows(&self) -> Vec<Window> {
        let mut windows = Vec::new();
        for of_day in self.days.chunk_by(|a, b| a == b) {
            let first = of_day[0];
            windows.extend(LENGTHS.map(|length| Window {
                first,
                length,
                people: self.between(first.0, length),
            }));
        }
        windows
    }

    /// The places of the people in blocks of whole days, one after another.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let mut blocks = Vec::new();
        let mut start = 0;
        while let Some(last_day) = self.days.get(start + BLOCK - 1) {
            let end = self.between(last_day.0, 1).end;
            blocks.push(start..end);
            start = end;
        }
        blocks
    }

    /// How many tests some windows count as. Those that overlap are much alike.
    pub fn trials(windows: &[Window]) -> f64 {
        windows.iter().map(|window| f64::from(window.length).sqrt().recip()).sum()
    }

    /// The days from the first to the last text of a window.
    pub fn days_of(&self, window: &Window) -> RangeInclusive<Day> {
        window.first..=self.days[window.people.end - 1]
    }
}
