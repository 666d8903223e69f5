//! Edits in words: as they are typed, and as sentences. Nothing reads these back.

use whyclust_glossary::{Row, counted, listed};
use whyclust_model::Frame;

use crate::edit::{Edit, ModelCodes, Named};
use crate::history::{Action, Step};

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

/// A command's last word. One that starts with a dash must not be read as a flag.
fn last_word(word: &str) -> String {
    if word.starts_with('-') { format!("-- {}", quoted(word)) } else { quoted(word) }
}

fn name_flag(name: Option<&String>) -> String {
    name.map(|name| format!(" --name={}", quoted(name))).unwrap_or_default()
}

fn mention_flag(mention: Option<usize>) -> String {
    mention.map(|mention| format!(" --mention {mention}")).unwrap_or_default()
}

fn add_flags(words: &[String], like: &[String], rows: &[Row], must: &[String]) -> String {
    let rows: Vec<String> = rows.iter().map(Row::to_string).collect();
    let mut flags = vec![("words", words.join(",")), ("rows", rows.join(",")), ("must", must.join(","))];
    flags.extend(like.iter().map(|text| ("like", text.clone())));
    flags.retain(|(_, value)| !value.is_empty());
    flags.iter().map(|(flag, value)| format!("--{flag}={} ", quoted(value))).collect()
}

fn name_in<'a>(frame: &'a Frame, topic: &Named) -> &'a str {
    topic.find(frame).and_then(|id| frame.topic(id)).map_or("", |topic| &topic.name)
}

impl ModelCodes {
    fn sentence(&self) -> String {
        let labelled = counted(self.rows.len(), "model-labelled row");
        let by = if self.llm.is_empty() { String::new() } else { format!(" ({})", self.llm) };
        match self.corrected.len() {
            0 => format!("Learnt from {labelled}{by}"),
            corrected => format!("Learnt from {labelled}{by}, and {corrected} that you corrected"),
        }
    }
}

impl Edit {
    /// What it does, as it is typed after `whyclust edit RUN`.
    pub fn words(&self) -> String {
        let typed = |topic: &Named| quoted(&topic.to_string());
        let all_typed = |topics: &[Named]| topics.iter().map(typed).collect::<Vec<_>>().join(" ");
        match self {
            Self::Rename { topic, name } => format!("rename {} {}", typed(topic), last_word(name)),
            Self::Merge { topics, name } => {
                format!("merge {}{}", all_typed(topics), name_flag(name.as_ref()))
            }
            Self::Split { topic, k } => format!("split {} -k {k}", typed(topic)),
            Self::Move { row, mention, topic } => {
                format!("move {row} {}{}", typed(topic), mention_flag(*mention))
            }
            Self::Tone { row, mention, tone } => format!("tone {row} {tone}{}", mention_flag(*mention)),
            Self::Theme { topics, theme } => format!("theme {} {}", all_typed(topics), last_word(theme)),
            Self::Add { name, words, like, rows, must, statement } => {
                let statement = statement.map(|id| format!("--statement {id} ")).unwrap_or_default();
                format!("add {statement}{}{}", add_flags(words, like, rows, must), last_word(name))
            }
            Self::Close => "close".into(),
            Self::Drop { topics } => format!("drop {}", all_typed(topics)),
            Self::Accept { subject, name } => {
                format!("accept {}{}", quoted(&subject.to_string()), name_flag(name.as_ref()))
            }
            Self::Learn { file: Some(file), .. } => format!("learn {}", quoted(file)),
            Self::Learn { rows, file: None } if rows.is_empty() => "learn".into(),
            Self::Learn { rows, file: None } => format!("learn ({})", counted(rows.len(), "coded row")),
            Self::LearnFromModel(codes) => format!("learn {} (model-labelled)", quoted(&codes.file)),
            Self::Draw { count, .. } => format!("ask --random -n {count}"),
            Self::Pool { column, name, values } => {
                let words = [column, name].into_iter().chain(values);
                let has_dash = words.clone().any(|word| word.starts_with('-'));
                let words: Vec<String> = words.map(|word| quoted(word)).collect();
                format!("pool {}{}", if has_dash { "-- " } else { "" }, words.join(" "))
            }
            Self::Apply { file, .. } => format!("apply {}", quoted(file)),
            Self::Describe { llm, .. } => format!("name --llm={} (model-written)", quoted(llm)),
        }
    }

    /// What it did, with the names that the topics had at the time.
    fn sentence(&self, before: &Frame, after: &Frame) -> String {
        let old_name = |topic: &Named| name_in(before, topic);
        let new_name = |topic: &Named| name_in(after, topic);
        let new_topics = || after.topics.iter().filter(|topic| before.position(topic.id).is_none());
        let made = listed(new_topics().map(|topic| &*topic.name));
        let part_of = |mention: &Option<usize>| if mention.is_some() { "a mention in " } else { "" };
        match self {
            Self::Rename { topic, .. } => format!("Renamed “{}” to “{}”", old_name(topic), new_name(topic)),
            Self::Merge { topics, .. } => {
                let merged = topics.first().map_or("", new_name);
                format!("Merged {} into “{merged}”", listed(topics.iter().map(old_name)))
            }
            Self::Split { topic, .. } => {
                let parts = std::iter::once(new_name(topic)).chain(new_topics().map(|part| &*part.name));
                format!("Split “{}” into {}", old_name(topic), listed(parts))
            }
            Self::Move { row, mention, topic } if topic.is_none(before) => {
                format!("Took the code off {}row {row}", part_of(mention))
            }
            Self::Move { row, mention, topic } => {
                format!("Moved {}row {row} to “{}”", part_of(mention), new_name(topic))
            }
            Self::Tone { row, mention, tone } => {
                format!("Set the tone of {}row {row} to {tone}", part_of(mention))
            }
            Self::Theme { topics, theme } => {
                format!("Moved {} to the theme “{theme}”", listed(topics.iter().map(old_name)))
            }
            Self::Add { .. } | Self::Accept { .. } => format!("Made the topic {made}"),
            Self::Close => "Closed the code frame".into(),
            Self::Drop { topics } => format!("Dropped {}", listed(topics.iter().map(old_name))),
            Self::Learn { rows, file: None } if rows.len() == 1 => {
                let (row, codes) = &rows[0];
                let topics = codes.iter().filter(|code| !code.is_none(after));
                match listed(topics.map(new_name)) {
                    names if names.is_empty() => format!("Gave row {row} no code"),
                    names => format!("Coded row {row} as {names}"),
                }
            }
            Self::Learn { rows, file } => {
                let given = if rows.is_empty() {
                    "your corrections".into()
                } else {
                    counted(rows.len(), "coded row")
                };
                let source = file.clone().unwrap_or(given);
                if made.is_empty() {
                    format!("Learnt from {source}")
                } else {
                    format!("Learnt from {source}, and made {made}")
                }
            }
            Self::LearnFromModel(codes) => codes.sentence(),
            Self::Draw { count, .. } => format!("Drew {count} rows at random, for a check"),
            Self::Pool { column, name, .. } => format!("Pooled values of “{column}” as “{name}”"),
            Self::Apply { file, .. } => format!("Applied the code frame {file}"),
            Self::Describe { .. } => "Took names from a language model".into(),
        }
    }
}

impl Step {
    /// What it did, as it is typed after `whyclust edit RUN`. A wave is `add FILE`.
    pub fn words(&self) -> String {
        match &self.action {
            Action::Edit(edit) => edit.words(),
            Action::Wave(wave) => format!("add {}", quoted(&wave.source)),
            Action::Unrecorded(words) => words.clone(),
        }
    }

    /// The command that repeats it, or a comment where there is none.
    pub fn command(&self) -> String {
        match &self.action {
            Action::Wave(wave) => format!("whyclust add RUN {}", quoted(&wave.source)),
            Action::Edit(Edit::Describe { llm, .. }) => {
                format!("whyclust name RUN --llm={} (model-written)", quoted(llm))
            }
            Action::Edit(Edit::LearnFromModel(codes)) => {
                format!("whyclust edit RUN learn {}  # model-labelled", quoted(&codes.file))
            }
            Action::Edit(Edit::Draw { count, .. }) => format!("whyclust ask RUN --random -n {count} -o FILE"),
            Action::Edit(Edit::Learn { rows, file: None }) if !rows.is_empty() => {
                format!("# {}", self.words())
            }
            Action::Unrecorded(words) => format!("# {words}"),
            Action::Edit(edit) => format!("whyclust edit RUN {}", edit.words()),
        }
    }

    /// What it did in a sentence, given the frames before and after it.
    pub fn sentence(&self, before: &Frame, after: &Frame) -> String {
        match &self.action {
            Action::Edit(edit) => edit.sentence(before, after),
            Action::Wave(wave) if wave.only_updates => format!("Updated rows from {}", wave.source),
            Action::Wave(wave) => format!("Added the rows of {}", wave.source),
            Action::Unrecorded(words) => words.clone(),
        }
    }
}
