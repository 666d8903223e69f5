//! A name and a description, as models write them.

use crate::completion::json_of;

/// The longest name and description that are accepted.
const NAME_CHARS: usize = 60;
const NAME_WORDS: usize = 6;
const DESCRIPTION_CHARS: usize = 300;
/// What models write before a colon at the start of a line.
const CAPTIONS: [&str; 8] =
    ["name", "topic", "topic name", "title", "label", "description", "line 1", "line 2"];

/// A model's words for a topic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    /// The name.
    pub name: String,
    /// One sentence, or nothing.
    pub description: String,
}

impl Label {
    /// Reads a reply, or says why it holds no name.
    pub fn read(reply: &str) -> Result<Self, &'static str> {
        if let Some(object) = json_of(reply) {
            let [name, description] =
                ["name", "description"].map(|key| object[key].as_str().unwrap_or_default());
            return Self::new(name, description);
        }
        let mut lines = reply.lines().filter(|line| !bare_line(line).is_empty());
        Self::new(lines.next().ok_or("the reply was empty")?, lines.next().unwrap_or_default())
    }

    /// A name and a description without what models put around them, if the name is one.
    pub fn new(name: &str, description: &str) -> Result<Self, &'static str> {
        let name = bare_line(name).trim_end_matches('.').to_owned();
        if name.chars().count() > NAME_CHARS || name.split(' ').count() > NAME_WORDS {
            return Err("the reply was too long for a name");
        }
        if !name.contains(char::is_alphabetic) || name.contains(['<', '{']) {
            return Err("the reply was no name");
        }
        let description =
            Some(bare_line(description)).filter(|line| line.chars().count() <= DESCRIPTION_CHARS);
        Ok(Self { name, description: description.unwrap_or_default() })
    }
}

/// A line without what models put around one, and with nothing that a terminal would obey.
fn bare_line(line: &str) -> String {
    let line = line.replace(is_control_or_bidi, " ");
    let line = trim_decoration(&line);
    let content = match line.split_once(':') {
        Some((caption, rest)) if is_caption(caption) => rest,
        _ => line,
    };
    let content = content.trim_start_matches("1. ").trim_start_matches("2. ").trim_start_matches("- ");
    let words: Vec<&str> = trim_decoration(content).split_whitespace().collect();
    words.join(" ")
}

/// Control characters, and those that change the direction of text.
fn is_control_or_bidi(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A text without spaces, Markdown marks or quotation marks at its ends.
fn trim_decoration(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "*#`\"“”".contains(letter))
}

fn is_caption(text: &str) -> bool {
    CAPTIONS.contains(&trim_decoration(text).to_lowercase().as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_replies_give_the_same_label() {
        for reply in [
            "Bag fees\nWhat bags cost.",
            "\n**Name:** \"Bag fees\"\n\n**Description:** What bags cost.\nMore.",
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
