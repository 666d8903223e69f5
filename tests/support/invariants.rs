//! What must hold of every row and topic, whatever the run.

use std::collections::BTreeSet;

use whyclust::{Document, Mention, ScoredWord, Topic};

/// Checks that a topic has a name, and that its counts and examples agree with the rows. `respondents` has who wrote each.
pub fn assert_describes(topic: &Topic, documents: &[Document], respondents: &[usize]) {
    assert!(!topic.name.trim().is_empty(), "{topic:?}");

    let size = documents.iter().filter(|document| document.topic == Some(topic.id)).count();
    assert_eq!(topic.size, size, "{topic:?}");
    let on_topic = documents.iter().filter(|document| document.topics.contains(&topic.id));
    let mentioned = on_topic.map(|document| respondents[document.row.0]).collect::<BTreeSet<_>>().len();
    assert_eq!(topic.mentioned, mentioned, "{topic:?}");
    if let Some(tones) = topic.tone {
        assert_eq!(tones.positive + tones.negative + tones.neutral, mentioned, "{topic:?}");
    }
    for example in &topic.examples {
        assert!(documents[example.0].topics.contains(&topic.id), "row {example} of {topic:?}");
    }
}

/// Checks the first promise on a row and on each of its mentions, and that the row's fields follow from those.
pub fn assert_adds_up(document: &Document) {
    assert_words_add_up(document, &document.words, document.rest, document.margin);
    assert_eq!(document.topic, document.topics.first().copied());
    if document.mentions.is_empty() {
        return;
    }

    // A clause with two codes is two mentions.
    let are_in_order = |earlier: &Mention, later: &Mention| {
        let is_same_clause = (earlier.start, earlier.end) == (later.start, later.end);
        earlier.end <= later.start || (is_same_clause && earlier.topic != later.topic)
    };
    assert!(document.mentions.is_sorted_by(are_in_order), "{document:?}");
    for mention in &document.mentions {
        assert_words_add_up(document, &mention.words, mention.rest, mention.margin);
        assert_tone_adds_up(mention);
        for word in &mention.words {
            assert!(mention.start <= word.start && word.end <= mention.end, "{mention:?}");
        }
        assert!(mention.topic.is_none_or(|topic| document.topics.contains(&topic)), "{document:?}");
    }
    // A person or a language model may give a text a code that none of its clauses has.
    let is_given = document.coded || document.model_labelled;
    if !is_given {
        for &topic in &document.topics {
            assert!(document.mentions.iter().any(|mention| mention.topic == Some(topic)), "{document:?}");
        }
    }
    let is_main = |mention: &Mention| mention.topic == document.topic && mention.margin == document.margin;
    let is_explained = !is_given || document.margin.is_some();
    assert!(!is_explained || document.mentions.iter().any(is_main), "{document:?}");
}

/// Checks that some words of a document are where they say in its text, and that they and `rest` add up to `margin`.
fn assert_words_add_up(document: &Document, words: &[ScoredWord], rest: f64, margin: Option<f64>) {
    let sum = words.iter().map(|word| word.score).sum::<f64>() + rest;
    assert!(is_near(sum, margin.unwrap_or(0.0)), "{sum} is not the margin of {document:?}");
    assert!(words.is_sorted_by(|earlier, later| earlier.end <= later.start), "{document:?}");

    let chars: Vec<char> = document.text.as_deref().unwrap_or_default().chars().collect();
    for word in words {
        let written: String = chars[word.start..word.end].iter().collect();
        assert_eq!(written, word.text);
        if word.ignored {
            assert_eq!(word.score, 0.0, "{word:?}");
            assert_eq!(word.tone.unwrap_or(0.0), 0.0, "{word:?}");
        }
    }
}

/// Checks that a mention's tone is the sum of its parts. A tone that the user gave has none.
fn assert_tone_adds_up(mention: &Mention) {
    let Some(tone) = mention.tone else { return };
    if mention.tone_corrected {
        return;
    }
    let of_words: f64 = mention.words.iter().filter_map(|word| word.tone).sum();
    let sum = of_words
        + mention.tone_rest.unwrap_or(0.0)
        + mention.tone_context.unwrap_or(0.0)
        + mention.tone_question.unwrap_or(0.0);
    assert!(is_near(sum, tone), "{sum} is not the tone of {mention:?}");
    assert!(tone.abs() <= 1.0, "{mention:?}");
}

/// Whether a sum of rounded parts is their total.
fn is_near(sum: f64, total: f64) -> bool {
    (sum - total).abs() <= 1e-3 * total.abs().max(1.0)
}
