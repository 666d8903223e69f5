//! The DOI among the fields that may hold one.

use percent_encoding::percent_decode_str;

/// What publishers put after the DOI in a link to the publication.
const LINK_ENDINGS: [&str; 7] = ["/", ".pdf", "/pdf", "/epdf", "/full", "/abstract", "/meta"];

/// The first DOI that is given as such, or else the first within some other link.
pub(crate) fn best(values: &[&str]) -> Option<String> {
    let stated = values.iter().find_map(|value| stated_in(value));
    stated.or_else(|| values.iter().find_map(|value| linked_in(value)))
}

/// The DOI in a value such as `10.1/x [doi]`, `doi:10.1/x` or `https://doi.org/10.1/x`.
fn stated_in(value: &str) -> Option<String> {
    value.split_whitespace().find_map(|word| {
        if word.to_ascii_lowercase().contains("doi.org/") {
            let link = percent_decode_str(word.split('?').next()?).decode_utf8_lossy();
            return from_prefix_on(&link).map(String::from);
        }
        // A DOI after a slash is in a path or a link.
        let doi = from_prefix_on(word)?;
        (!word[..word.len() - doi.len()].contains(['/', '\\'])).then(|| doi.into())
    })
}

/// The DOI in a link to a publisher, a proxy or a library's resolver.
fn linked_in(value: &str) -> Option<String> {
    let links = value.split_whitespace().filter(|word| word.starts_with("http"));
    links.flat_map(|link| link.split(['?', '&', '#'])).find_map(|part| {
        let part = percent_decode_str(part).decode_utf8_lossy();
        let mut doi = from_prefix_on(&part)?;
        for ending in LINK_ENDINGS {
            doi = doi.strip_suffix(ending).unwrap_or(doi);
        }
        from_prefix_on(doi).map(String::from)
    })
}

/// A text from where `10.`, digits and a slash first stand, with something after them.
fn from_prefix_on(text: &str) -> Option<&str> {
    text.match_indices("10.").find_map(|(start, directory)| {
        let is_within_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '.');
        let registrant = &text[start + directory.len()..];
        let rest = registrant.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_doi = rest.len() < registrant.len() && rest.starts_with('/') && rest.len() > 1;
        (is_doi && !is_within_word).then(|| &text[start..])
    })
}
