//! What can be told from one text alone.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Match, Regex};

use crate::translations::originals;
use crate::wiki::wiki_markup;
use crate::{Patterns, Reason, Span};

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A closing tag, a tag with attributes, or a line break. Without one, `List<String>` is no markup.
static IS_HTML: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i-u)</[a-z][\w:]*>|<[a-z][\w:]*\s+[\w:-]+=|<br\s*/?>|<!--"#));
/// A comment, an element that is not shown, or any tag.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?is)<!--.*?-->|<style[ >].*?</style>|<script[ >].*?</script>|<head[ >].*?</head>|<[/!?]?[a-z][a-z0-9:]*(?:[ \t\r\n][^<>]*)?/?>",
    )
});
/// A tag that starts a new line or cell.
static BLOCK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)^</?(?:br|p|div|li|tr|td|th|h\d|hr|blockquote|table|ul|ol)\b"));
/// A run of Xs, a placeholder such as `<PERSON_1>` or `[name removed]`, or black bars.
static REDACTION: LazyLock<Regex> = LazyLock::new(|| {
    let names = "REDACTED|NAME|PERSON|EMAIL|PHONE|ADDRESS|LOCATION|DATE|NUMBER|ORGANI[SZ]ATION|URL|PII";
    pattern(&format!(
        r"(?-u:\b)(?:XX(?:/(?:XX+|[0-9]+))+|X{{3,}}[0-9]*|x{{4,}})(?-u:\b)|[\[<{{]+(?:{names})(?:[_ ][A-Z0-9]+)*[\]>}}]+|(?i:[\[(<](?:[a-z]+ )?(?:redacted|removed|withheld)[\])>])|█+"
    ))
});
/// All from the header of an earlier message on, or lines that start with `>` and the line that announces them.
static QUOTE: LazyLock<Regex> = LazyLock::new(|| {
    let earlier = r"-{2,} ?(?:Original|Forwarded) [Mm]essage ?-{2,}|(?:From|Von|De|Van): .*\n(?:.*\n)?(?:Sent|Date|To|Gesendet|Envoyé|Enviado|Verzonden) ?: |On .{5,120}\n?.{0,80} wrote:[ \r]*\n\s*[^>\s]";
    pattern(&format!(
        r"(?m)^(?:{earlier})(?s:.*)|(?:^.{{0,160}}(?:wrote|writes|schrieb|écrit|escribió|schreef|skrev|napisał).{{0,60}}:\s*\n)?(?:^[ \t]*>.*\n?)+"
    ))
});
/// A `>` that means "more than" or starts a face: ">2 hours", "> £50", ">:(".
static MORE_THAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*>(?:=? ?[~$£€¥₹]?[0-9]|[:;._][(<\[-])"));

/// The spans of the fixed patterns, and the text with spaces in their place, or a line break where they break.
pub fn blank_out(text: &str, patterns: Patterns) -> (Vec<Span>, Cow<'_, str>) {
    let finders: &[fn(&str) -> Vec<Span>] = match patterns {
        Patterns::Basic => &[markup, quotes, redactions],
        Patterns::All => &[markup, wiki_markup, originals, quotes_but_amounts, redactions],
    };
    let mut spans = Vec::new();
    let mut blanked = Cow::from(text);
    // Each pattern sees the text without what the earlier ones found.
    for find in finders {
        for span in find(&blanked) {
            let first = if span.breaks { "\n" } else { " " };
            let blank = format!("{first}{}", " ".repeat(span.bytes.len() - 1));
            blanked.to_mut().replace_range(span.bytes.clone(), &blank);
            spans.push(span);
        }
    }
    (spans, blanked)
}

fn markup(text: &str) -> Vec<Span> {
    if !text.contains('<') || !IS_HTML.is_match(text) {
        return Vec::new();
    }
    let span = |tag: Match| Span {
        bytes: tag.range(),
        reason: Reason::Markup,
        breaks: BLOCK.is_match(tag.as_str()),
    };
    MARKUP.find_iter(text).map(span).collect()
}

fn quotes(text: &str) -> Vec<Span> {
    if !text.contains('\n') {
        return Vec::new();
    }
    // A forwarded message with nothing above it is the text itself.
    let is_whole_text =
        |quote: &Match| quote.end() == text.len() && !text[..quote.start()].contains(char::is_alphabetic);
    let quotes = QUOTE.find_iter(text).filter(|quote| !is_whole_text(quote));
    quotes.map(|quote| Span { bytes: quote.range(), reason: Reason::Quote, breaks: true }).collect()
}

fn quotes_but_amounts(text: &str) -> Vec<Span> {
    let mut quotes = quotes(text);
    quotes.retain(|quote| !text[quote.bytes.clone()].lines().all(|line| MORE_THAN.is_match(line)));
    quotes
}

fn redactions(text: &str) -> Vec<Span> {
    REDACTION
        .find_iter(text)
        .map(|mark| Span { bytes: mark.range(), reason: Reason::Redaction, breaks: false })
        .collect()
}
