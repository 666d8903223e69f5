//! What can be told from one text alone.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::{Reason, Span};

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A closing tag, a tag with attributes, or a line break. Without one, `List<String>` is no markup.
static IS_HTML: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i-u)</[a-z][\w:]*>|<[a-z][\w:]*\s+[\w:-]+=|<br\s*/?>|<!--"#));
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?is)<!--.*?-->|<style[ >].*?</style>|<script[ >].*?</script>|<head[ >].*?</head>|<[/!?]?[a-z][a-z0-9:]*(?:[ \t\r\n][^<>]*)?/?>",
    )
});
static BLOCK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)^</?(?:br|p|div|li|tr|td|th|h\d|hr|blockquote|table|ul|ol)\b"));
static REDACTION: LazyLock<Regex> = LazyLock::new(|| {
    let names = "REDACTED|NAME|PERSON|EMAIL|PHONE|ADDRESS|LOCATION|DATE|NUMBER|ORGANI[SZ]ATION|URL|PII";
    pattern(&format!(
        r"(?-u:\b)(?:XX(?:/(?:XX+|[0-9]+))+|X{{3,}}[0-9]*|x{{4,}})(?-u:\b)|[\[<{{]+(?:{names})(?:[_ ][A-Z0-9]+)*[\]>}}]+|(?i:[\[(<](?:[a-z]+ )?(?:redacted|removed|withheld)[\])>])|█+"
    ))
});
static QUOTE: LazyLock<Regex> = LazyLock::new(|| {
    let earlier = r"-{2,} ?(?:Original|Forwarded) [Mm]essage ?-{2,}|(?:From|Von|De|Van): .*\n(?:.*\n)?(?:Sent|Date|To|Gesendet|Envoyé|Enviado|Verzonden) ?: |On .{5,120}\n?.{0,80} wrote:[ \r]*\n\s*[^>\s]";
    pattern(&format!(
        r"(?m)^(?:{earlier})(?s:.*)|(?:^.{{0,160}}(?:wrote|writes|schrieb|écrit|escribió|schreef|skrev|napisał).{{0,60}}:\s*\n)?(?:^[ \t]*>.*\n?)+"
    ))
});

/// The spans of the fixed patterns, and the text with spaces in their place, or a line break where they break.
pub fn blank_out(text: &str) -> (Vec<Span>, Cow<'_, str>) {
    let (mut spans, mut left) = (Vec::new(), Cow::from(text));
    let patterns = [(Reason::Markup, &MARKUP), (Reason::Quote, &QUOTE), (Reason::Redaction, &REDACTION)];
    for (reason, pattern) in patterns {
        let applies = match reason {
            Reason::Markup => text.contains('<') && IS_HTML.is_match(text),
            Reason::Quote => left.contains('\n'),
            _ => true,
        };
        let span = |found: regex::Match| {
            let breaks =
                reason == Reason::Quote || (reason == Reason::Markup && BLOCK.is_match(found.as_str()));
            Span { bytes: found.range(), reason, breaks }
        };
        // A forwarded message with nothing above it is the text itself.
        let is_all = |span: &Span| {
            reason == Reason::Quote
                && span.bytes.end == left.len()
                && !left[..span.bytes.start].contains(char::is_alphabetic)
        };
        let found: Vec<Span> = if applies {
            pattern.find_iter(&left).map(span).filter(|span| !is_all(span)).collect()
        } else {
            Vec::new()
        };
        for Span { bytes, breaks, .. } in &found {
            left.to_mut().replace_range(
                bytes.clone(),
                &format!("{}{}", if *breaks { "\n" } else { " " }, " ".repeat(bytes.len() - 1)),
            );
        }
        spans.extend(found);
    }
    (spans, left)
}
