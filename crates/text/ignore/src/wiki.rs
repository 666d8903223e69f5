//! The wiki markup of Jira and Confluence. Only the marks are found: the words between them are the customer's.

use std::sync::LazyLock;

use regex::Regex;

use crate::patterns::pattern;
use crate::{Reason, Span};

/// The macros that make a block, and those that stand within a line.
const BLOCK_MACROS: &str =
    "code|noformat|quote|panel|info|note|warning|tip|expand|section|column|excerpt|toc";
const INLINE_MACROS: &str = "color|anchor|status|[*_+]";
/// `[~ada]`, `[~accountid:12ab]` or `[^log.txt]`.
const PERSON_OR_FILE: &str = r"\[~[A-Za-z][^\s\[\]]*\]|\[\^[^\[\]\n]+\.[0-9A-Za-z]+\]";
/// `!shot.png!` or `!my shot (1).png|width=200!`. A name with spaces needs the bar, or "Help!See a.png!" would be one.
const IMAGE: &str = r"![^\s!|]+\.(?i-u:png|jpe?g|gif|bmp|svg|webp|heic|mov|mp4)!|![^\s!|][^!|\n]*\|(?:thumbnail|[a-z]+=)[^!\n]*!";
/// What a link leads to, after its text.
const TARGET: &str = r"\|(?:[a-z]+://|mailto:|www\.|[#^~])[^\[\]\n]*\]";

/// A mark that other texts do not have. A lone `{code}` is a template's gap, and `{color: red}` is CSS.
static IS_WIKI: LazyLock<Regex> = LazyLock::new(|| {
    let tag = format!(r"\{{(?:{BLOCK_MACROS}|{INLINE_MACROS})");
    pattern(&format!(
        r"(?m){tag}(?::[^{{}}\n]*)?\}}(?s:.*?){tag}\}}|(?:^|\s){tag}:[^\s{{}};][^{{}};\n]*\}}|{PERSON_OR_FILE}|{IMAGE}|\[[^\[\]|\n]*{TARGET}|^ *(?:h[1-6]|bq)\. |^ *\|\|[^|\n]+\|\|"
    ))
});
/// Each group is a mark. `block` is one that ends a statement.
static MARKS: LazyLock<Regex> = LazyLock::new(|| {
    let block =
        format!(r"\{{(?:{BLOCK_MACROS})(?::[^{{}}\n]*)?\}}|(?-u:\b)(?:h[1-6]|bq)\. |\|+|\\\\|-{{4,}}");
    let inline = format!(
        r"\{{(?:{INLINE_MACROS})(?::[^{{}}\n]*)?\}}|{PERSON_OR_FILE}|{IMAGE}|\*+|\((?:[/xyni!?]|on|off|flag)\)"
    );
    pattern(&format!(r"(?<block>{block})|({inline})|(\[)[^\[\]|\n]*(\|[^\[\]\n]*\])"))
});

pub fn wiki_markup(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    if !IS_WIKI.is_match(text) {
        return spans;
    }
    for groups in MARKS.captures_iter(text) {
        let breaks = groups.name("block").is_some();
        for mark in groups.iter().skip(1).flatten() {
            spans.push(Span { bytes: mark.range(), reason: Reason::WikiMarkup, breaks });
        }
    }
    spans
}
