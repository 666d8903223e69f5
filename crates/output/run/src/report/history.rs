//! A run's edits in plain words, with the names that the topics had at the time.

use whyclust::Frame;

use crate::run::Run;
use crate::state::Step;

fn name(frame: &Frame, id: &str) -> String {
    let topic = id.parse().ok().and_then(|id| frame.topic(id).ok());
    topic.map_or_else(|| format!("topic {id}"), |topic| format!("“{}”", topic.name))
}

fn listed(names: impl Iterator<Item = String>) -> String {
    match Vec::from_iter(names).as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        names => names.concat(),
    }
}

fn told(step: &Step, before: &Frame, after: &Frame) -> String {
    if let Some(wave) = &step.wave {
        return format!("Added the rows of {}", wave.source);
    }
    let new = || after.topics().iter().filter(|topic| before.topic(topic.id).is_err());
    let new = || new().map(|topic| format!("“{}”", topic.name));
    let made = listed(new());
    let words = shlex::split(&step.words).unwrap_or_default();
    let part = |flags: &[&str]| if flags.is_empty() { "" } else { "a mention in " };
    match Vec::from_iter(words.iter().map(String::as_str)).as_slice() {
        ["rename", id, ..] => format!("Renamed {} to {}", name(before, id), name(after, id)),
        ["merge", ids @ ..] => format!("Merged {}", listed(ids.iter().map(|id| name(before, id)))),
        ["split", id, ..] => {
            format!("Split {} into {}", name(before, id), listed([name(after, id)].into_iter().chain(new())))
        }
        ["drop", id] => format!("Dropped {}", name(before, id)),
        ["theme", id, .., theme] => format!("Moved {} to the theme “{theme}”", name(before, id)),
        ["move", row, id, flags @ ..] => format!("Moved {}row {row} to {}", part(flags), name(after, id)),
        ["tone", row, tone, flags @ ..] => format!("Set the tone of {}row {row} to {tone}", part(flags)),
        ["add" | "accept", ..] => format!("Made the topic {made}"),
        ["learn", source @ ..] => {
            let also = if made.is_empty() { made } else { format!(", and made {made}") };
            let source = source.join(" ");
            let rows = source.strip_prefix('(').and_then(|rows| rows.strip_suffix(')'));
            format!("Learnt from {}{also}", rows.unwrap_or(&source))
        }
        ["apply", source @ ..] => format!("Applied the code frame {}", source.join(" ")),
        ["name", ..] => "Took names from a language model".into(),
        _ => step.words.clone(),
    }
}

impl Run {
    /// What each edit in force did, the first first.
    pub fn history(&self) -> Vec<String> {
        let steps = self.results.steps().iter().zip(self.frames.windows(2));
        steps.map(|(step, frames)| told(step, &frames[0], &frames[1])).collect()
    }
}
