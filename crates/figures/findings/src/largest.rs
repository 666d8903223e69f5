//! The largest subjects.

use whyclust_check::Weakness;
use whyclust_differences::Share;
use whyclust_glossary::{joined, percent, with_commas};
use whyclust_tally::{Counts, Tone, TopicPosition};

use crate::finding::{Finding, Kind};
use crate::study::Study;

/// So many are named after the largest.
const RUNNERS_UP: usize = 2;

impl Study<'_> {
    pub(crate) fn largest(&self, counts: &Counts) -> Option<Finding> {
        let checked = |topic: TopicPosition| self.check?.of_topic(self.id(topic));
        let size_of = |topic: TopicPosition| {
            checked(topic).map_or(counts[topic].mentioned.share_of(&counts.all), |checked| checked.share)
        };
        let mut topics: Vec<TopicPosition> =
            self.specific_topics().filter(|&topic| size_of(topic) > 0.0).collect();
        topics.sort_by(|&a, &b| size_of(b).total_cmp(&size_of(a)));
        let can_be_quoted =
            |topic| checked(topic).is_none_or(|checked| checked.weak != Some(Weakness::Share));
        let mut topics = topics.into_iter().take_while(|&topic| can_be_quoted(topic));

        let topic = topics.next()?;
        let mentioned = &counts[topic].mentioned;
        let share = Share::new(mentioned, &counts.all);
        let (size, those) = match checked(topic) {
            Some(checked) => {
                (checked.to_string(), format!("the {} that have its code", with_commas(share.count)))
            }
            None => (share.to_string(), "those".into()),
        };
        let mut text = format!(
            "“{}” is the largest subject, mentioned by {size} of the {}.",
            self.name(topic),
            self.counted()
        );
        let [praise, complaints] = [Tone::Positive, Tone::Negative]
            .map(|tone| 100.0 * counts[topic].with_tone(tone).share_of(mentioned));
        if praise + complaints > 0.0 {
            text += &format!(" Of {those}, {complaints:.0}% complain and {praise:.0}% praise.");
        }
        let with_size = |topic| format!("“{}” ({})", self.name(topic), percent(size_of(topic)));
        let next: Vec<String> = topics.take(RUNNERS_UP).map(with_size).collect();
        if !next.is_empty() {
            text += &format!(" Next {} {}.", if next.len() == 1 { "is" } else { "are" }, joined(&next));
        }
        Some(Finding::new(Kind::Size, text, share).on(self.id(topic), None))
    }
}
