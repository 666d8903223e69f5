//! The text that an HTML e-mail shows.
//!
//! The mail parser's own conversion joins the words of neighbouring blocks and keeps style sheets.

use html5gum::{DefaultEmitter, Token, Tokenizer};

const HIDDEN: &[&str] = &["style", "script", "title", "template", "xml"];
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "div", "br", "hr", "tr", "li", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre",
    "table", "ul", "ol", "section", "article", "header", "footer",
];

pub(crate) fn text(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let mut is_hidden = false;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), !tag.self_closing),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(content) if !is_hidden => {
                text.push_str(&String::from_utf8_lossy(content).replace('\n', " "));
                continue;
            }
            _ => continue,
        };
        match &*name {
            name if HIDDEN.contains(&name) => is_hidden = opens,
            name if BLOCKS.contains(&name) => text.push('\n'),
            "td" | "th" => text.push(' '),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
