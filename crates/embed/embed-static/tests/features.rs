//! Tf and tf-idf against scikit-learn, and GloVe files as they are really saved.

use serde::Deserialize;
use whyclust_embed_static::{Glove, Vectorizer, Weighting};

#[derive(Deserialize)]
struct Reference {
    fitted: Vec<String>,
    texts: Vec<String>,
    terms: Vec<String>,
    tf: Vec<Vec<f32>>,
    tfidf: Vec<Vec<f32>>,
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[test]
fn rows_equal_scikit_learns() {
    let reference: Reference = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    for (weighting, expected) in [(Weighting::Tf, &reference.tf), (Weighting::TfIdf, &reference.tfidf)] {
        let vectorizer = Vectorizer::fit(&borrowed(&reference.fitted), weighting).unwrap();
        assert_eq!(vectorizer.terms(), reference.terms);
        let rows = vectorizer.transform(&borrowed(&reference.texts)).to_dense();
        assert_eq!(rows.dim(), (expected.len(), vectorizer.len()));
        assert!(rows.iter().zip(expected.concat()).all(|(value, expected)| (value - expected).abs() < 1e-6));
    }
}

#[test]
fn terms_find_their_words_when_lower_case_changes_lengths() {
    let text = "İİİİ can't \u{212a}\u{212a} ok no";
    let vectorizer = Vectorizer::fit(&[text], Weighting::Tf).unwrap();
    let parts = vectorizer.parts(text, &[0..8, 9..14, 15..21, 25..27]);
    let terms_and_words: Vec<_> =
        parts.iter().map(|part| (vectorizer.terms()[part.term as usize].as_str(), part.word)).collect();
    assert_eq!(terms_and_words, [("can", Some(1)), ("kk", Some(2)), ("ok", None), ("no", Some(3))]);
}

#[test]
fn a_saved_vectorizer_is_checked() {
    let vectorizer = Vectorizer::fit(&["late parcel", "late"], Weighting::TfIdf).unwrap();
    assert!(Vectorizer::new(vectorizer.terms().into(), vectorizer.weights().into()).unwrap() == vectorizer);
    let damaged: [(&[&str], &[f32]); 4] =
        [(&[], &[]), (&["aa"], &[]), (&["bb", "aa"], &[1.0, 1.0]), (&["aa"], &[f32::NAN])];
    for (terms, weights) in damaged {
        let saved_terms = terms.iter().map(|&term| term.into()).collect();
        assert!(Vectorizer::new(saved_terms, weights.into()).is_err(), "{terms:?}");
    }
    let error = Vectorizer::fit(&["a b", "!"], Weighting::Tf).unwrap_err();
    assert!(error.to_string().contains("two or more letters"));
}

fn load(contents: &str) -> Result<Glove, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    Glove::load(&file).map_err(|error| error.to_string())
}

#[test]
fn glove_files_load_in_every_usual_form() {
    let plain = "1999 1 2\nus 3 4\nUS 5 6\n. . . 7 8\nroute 66 9 -1e-1\n\u{85} 0 1\nus 0 0\n";
    let forms =
        [plain.into(), format!("7 2\n{plain}"), format!("\u{feff}{}\r\n", plain.replace('\n', " \r\n"))];
    for form in &forms {
        let glove = load(form).unwrap();
        assert_eq!(glove.dimensions(), 2);
        let words = ["1999", "US", "Us", "#US", "@uS", ". . .", "route 66", "\u{85}"];
        let firsts = words.map(|word| glove.get(word).unwrap()[0]);
        assert_eq!(firsts, [1.0, 5.0, 3.0, 5.0, 3.0, 7.0, 9.0, 0.0]);
        assert_eq!(glove.get("route 66"), Some(&[9.0, -0.1][..]));
        assert_eq!(glove.get("#"), None);
        assert_eq!(glove.get("them"), None);
    }
    let fingerprint = |contents| load(contents).unwrap().fingerprint();
    assert_eq!(fingerprint(plain), fingerprint(plain));
    assert_ne!(fingerprint(plain), fingerprint(&plain.replace('9', "8")));
}

#[test]
fn other_files_are_refused_with_the_line() {
    let cases = [
        ("", "no vectors"),
        ("just some prose\n", "line 1 does not end in numbers"),
        ("a 1 2\nb 1\n", "line 2 is not a word and 2"),
        ("a 1 2\nb 0.5 1 2\n", "line 2 is not a word and 2"),
        ("a 1 2\nb 1 NaN\n", "line 2 is not a word and 2"),
        ("3 2\na 1 2\n", "promises 3 words, but 1 follow"),
        ("1 99999999999\na 1 2\n", "line 2"),
        (&"x".repeat(2 << 20), "longer than 1 MB"),
    ];
    for (contents, expected) in cases {
        let message = load(contents).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    assert!(Glove::load("no-such-file.txt").unwrap_err().to_string().contains("no-such-file.txt"));
}
