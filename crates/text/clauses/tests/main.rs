//! Where clauses end.

use whyclust_clauses::{cut, plain_words};

fn clauses_of(text: &str) -> Vec<&str> {
    let words = plain_words(text);
    cut(text, &words)
        .iter()
        .map(|clause| &text[words[clause.words.start].bytes.start..words[clause.words.end - 1].bytes.end])
        .collect()
}

#[test]
fn punctuation_and_links_end_clauses() {
    for expected in [
        &["Kind crew", "but dirty seats", "and the food was cold"][..],
        &["Le repas était bon", "mais le service lent"],
        &["Das Essen war gut", "aber der Service langsam"],
        &["Еда вкусная", "но обслуживание медленное"],
    ] {
        assert_eq!(clauses_of(&expected.join(" ")), expected);
        assert_eq!(clauses_of(&expected.join(", ")), expected);
    }
    assert_eq!(
        clauses_of("late again.never booking (rude staff) - too dear"),
        ["late again", "never booking", "rude staff", "too dear"]
    );
}

#[test]
fn lists_numbers_and_wrapped_lines_stay_whole() {
    for text in [
        "fish and chips were cold",
        "we paid 1,200 at 10:30 for check-in",
        "Sadly, it broke",
        "it broke, sadly",
        "the parcel that I ordered from you last week for my mother has\nnever arrived here",
    ] {
        assert_eq!(clauses_of(text), [text]);
    }
}

#[test]
fn every_word_is_in_one_clause() {
    let marks = [" ", ", ", " but ", "\n", " and the ", "...", "(", " ", "é"];
    for seed in 0..2000usize {
        let text: String = (0..seed % 17)
            .flat_map(|word| ["w", marks[(seed * 7 + word * word * seed / 3) % marks.len()]])
            .collect();
        let words = plain_words(&text);
        assert!(
            cut(&text, &words).into_iter().flat_map(|clause| clause.words).eq(0..words.len()),
            "{text:?}"
        );
    }
}
