//! Copyright notices that databases give as paragraphs of an abstract.

/// A notice has its sign within this many words, as in "PsycInfo Database Record (c) 2021".
const OPENING_WORDS: usize = 5;
/// A longer paragraph that opens with a sign is an abstract with the notice before it.
const LONGEST_NOTICE_BYTES: usize = 600;

/// The paragraphs of an abstract, without those that are only a notice.
pub(crate) fn without_notices<'a>(paragraphs: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    for paragraph in paragraphs {
        let lower = paragraph.to_lowercase();
        // Some publishers start the abstract itself with a sign, so the first paragraph needs more than that.
        let is_notice = is_stock_notice(&lower) || (!kept.is_empty() && opens_with_sign(&lower));
        if !is_notice {
            kept.push(paragraph);
        }
    }
    kept
}

/// The wordings of EBSCO and Wiley, which have no sign.
fn is_stock_notice(paragraph: &str) -> bool {
    let paragraph = paragraph.trim_start_matches(['(', '[']);
    (paragraph.starts_with("copyright of ") && paragraph.contains(" is the property of "))
        || paragraph.starts_with("this article is protected by copyright")
}

/// Whether a short paragraph has `©`, or `(c)` or "copyright" with a year, before its first sentence ends.
fn opens_with_sign(paragraph: &str) -> bool {
    if paragraph.len() > LONGEST_NOTICE_BYTES {
        return false;
    }
    let words: Vec<&str> = paragraph.split_whitespace().collect();
    for (position, word) in words.iter().take(OPENING_WORDS).enumerate() {
        let next = words.get(position + 1).copied().unwrap_or_default();
        let claims = match word.trim_matches(['(', ')', '[', ':', ',']) {
            "copyright" => next == "(c)" || is_year(next),
            "c" => word.ends_with("(c)") && is_year(next),
            _ => word.contains('©'),
        };
        if claims {
            return true;
        }
        if word.ends_with('.') {
            break;
        }
    }
    false
}

fn is_year(word: &str) -> bool {
    word.trim_start_matches('(').bytes().take_while(u8::is_ascii_digit).count() == 4
}
