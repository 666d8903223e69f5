//! What comes back.

use serde_json::Value;

const NAME_CHARS: usize = 60;
const NAME_WORDS: usize = 6;
const DESCRIPTION_CHARS: usize = 300;

/// A model's words for a topic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    /// The name.
    pub name: String,
    /// One sentence, or nothing.
    pub description: String,
}

/// A line without what models put around one, and with nothing that a terminal would obey.
fn bare(line: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control() || ('\u{202a}'..='\u{202e}').contains(&c) || ('\u{2066}'..='\u{2069}').contains(&c)
    };
    let trim =
        |text: &str| text.trim_matches(|c: char| c.is_whitespace() || "*#`\"“”".contains(c)).to_owned();
    let line = trim(&line.replace(is_hidden, " "));
    let is_caption = |caption: &str| {
        ["name", "topic", "topic name", "title", "label", "description", "line 1", "line 2"]
            .contains(&&*trim(caption).to_lowercase())
    };
    let words =
        line.split_once(':').filter(|(caption, _)| is_caption(caption)).map_or(&*line, |(_, words)| words);
    trim(words.trim_start_matches("1. ").trim_start_matches("2. ").trim_start_matches("- "))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

impl Label {
    /// Reads a reply, or says why it holds no name.
    pub fn read(reply: &str) -> Result<Self, &'static str> {
        let reply = reply
            .rsplit("</think>")
            .next()
            .unwrap_or_default()
            .trim()
            .trim_start_matches("```json")
            .trim_matches('`');
        let fields = |object: Value| {
            ["name", "description"]
                .map(|field| object[field].as_str().unwrap_or_default().to_owned())
                .join("\n")
        };
        let reply = serde_json::from_str(reply)
            .ok()
            .filter(Value::is_object)
            .map_or_else(|| reply.to_owned(), fields);
        let mut lines = reply.lines().map(bare).filter(|line| !line.is_empty());
        let name = lines.next().ok_or("the reply was empty")?.trim_end_matches('.').to_owned();
        if name.chars().count() > NAME_CHARS || name.split(' ').count() > NAME_WORDS {
            return Err("the reply was too long for a name");
        }
        if !name.contains(char::is_alphabetic) || name.contains(['<', '{']) {
            return Err("the reply was no name");
        }
        Ok(Self {
            name,
            description: lines
                .next()
                .filter(|line| line.chars().count() <= DESCRIPTION_CHARS)
                .unwrap_or_default(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_replies_give_the_same_label() {
        for reply in [
            "Bag fees\nWhat bags cost.",
            "<think>\nhmm\n</think>\n\n**Name:** \"Bag fees\"\n\n**Description:** What bags cost.\nMore.",
            "```json\n{\"name\": \"Bag fees\", \"description\": \"What bags cost.\"}\n```",
            "1. Bag\u{1b}fees.\r\n2. What bags cost.",
        ] {
            assert_eq!(
                Label::read(reply),
                Ok(Label { name: "Bag fees".into(), description: "What bags cost.".into() }),
                "{reply}"
            );
        }
        for reply in ["", "...", "<think>never done", &"word ".repeat(7), &"a".repeat(61)] {
            assert!(Label::read(reply).is_err(), "{reply}");
        }
    }
}
