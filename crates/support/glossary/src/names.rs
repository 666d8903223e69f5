//! When two names of topics or themes are the same.

use icu_normalizer::ComposingNormalizerBorrowed;

/// A name without what a keyboard or a spreadsheet varies: spacing, letter case, the shape of apostrophes, soft hyphens,
/// and how accents and emoji are encoded.
pub fn name_key(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !plain.is_empty() {
            plain.push(' ');
        }
        for letter in word.chars() {
            match letter {
                '\u{ad}' | '\u{fe0f}' => {}
                '’' | 'ʼ' | '´' | '‘' | '＇' => plain.push('\''),
                // Its lower case by Unicode's rule is an i with a second dot.
                'İ' => plain.push('i'),
                letter => plain.push(letter),
            }
        }
    }
    ComposingNormalizerBorrowed::new_nfc().normalize(&plain.to_lowercase()).into_owned()
}

/// Names in quotation marks, as a list in a sentence.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("“{name}”")).collect();
    joined(&names)
}

/// Some phrases, as a list in a sentence.
pub fn joined(phrases: &[String]) -> String {
    match phrases {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        phrases => phrases.concat(),
    }
}

/// Whether two names have one [`name_key`].
pub fn same_name(first: &str, second: &str) -> bool {
    name_key(first) == name_key(second)
}

#[cfg(test)]
mod tests {
    use super::same_name;

    #[test]
    fn names_differ_by_their_letters_alone() {
        assert!(same_name("ÉTÉ  d’or", " e\u{301}te\u{301} d'or"));
        assert!(same_name("İzmir", "izmir"));
        assert!(!same_name("ete", "été"));
        assert!(!same_name("check in", "checkin"));
    }
}
