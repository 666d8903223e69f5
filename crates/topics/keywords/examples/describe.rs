//! Prints the keywords of two small classes, with the coherence of their top words.

use whyclust_keywords::{Config, Counts, Token, Weighting, coherence};

fn main() {
    let texts = [
        (0, "my gift card was declined"),
        (0, "the gift card has expired"),
        (1, "my parcel has no tracking number"),
        (1, "the tracking number of the parcel"),
    ];
    let is_stop = |term| ["my", "was", "the", "has", "no", "of"].contains(&term);
    let documents: Vec<Vec<&str>> = texts.iter().map(|(_, text)| text.split(' ').collect()).collect();
    let mut counts = Counts::new(Config::default());
    for (&(class, _), words) in texts.iter().zip(&documents) {
        let tokens: Vec<Token> =
            words.iter().map(|&term| Token { term, stop: is_stop(term), joined: true }).collect();
        counts.add(class, &tokens);
    }
    let keywords = counts.keywords(&Weighting::default(), 4);
    let mut topics: Vec<Vec<&str>> = Vec::new();
    for top in &keywords {
        topics.push(top.iter().map(|(term, _)| term.as_str()).collect());
    }
    for (top, score) in keywords.iter().zip(coherence(&documents, &topics).topics) {
        println!("{top:.2?}, NPMI {score:.2?}");
    }
}
