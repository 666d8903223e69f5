//! Which phrases become names.

use whyclust_naming::{Candidate, Offer, Text, candidates, choose};

const STOP: &[&str] = &["the", "my", "is", "was", "were", "a", "of", "for", "in", "i", "it", "and", "very"];

/// The offers of a topic that the name "Fee" suits by `fit`, and any other not at all.
fn offers(candidates: &[Candidate], fit: f32) -> Vec<Offer> {
    let offer = |candidate: &Candidate| Offer {
        candidate: candidate.clone(),
        fit: if candidate.name == "Fee" { fit } else { 0.0 },
        verdict: 0.0,
        must_cover: false,
    };
    candidates.iter().map(offer).collect()
}

fn best(texts: &[&str]) -> String {
    let texts: Vec<Text> = texts.iter().map(|text| Text::plain(text, STOP)).collect();
    candidates(&texts, |_| 1.0, 1).remove(0).name
}

#[test]
fn a_name_is_a_whole_subject() {
    assert_eq!(
        best(&["the online check in is slow", "my online check in was lost", "a online check in"]),
        "Online check in"
    );
    assert_eq!(
        best(&["the staff were friendly", "the staff were very friendly", "the staff were rude"]),
        "Staff"
    );
    assert_eq!(
        best(&["a change of address", "my change of address was lost", "the change of address is late"]),
        "Change of address"
    );
    assert_eq!(
        best(&["a two hour delay", "a three hour delay", "the delay", "a four hour delay", "my delay"]),
        "Delay"
    );
    assert_eq!(best(&["the VPN is down", "my VPN was slow", "the VPN"]), "VPN");
    assert_eq!(best(&["the iPhone is down", "my iPhone was slow"]), "iPhone");
}

#[test]
fn a_word_after_numbers_is_a_unit() {
    let texts = ["a fee of ten euros", "my fee was five euros", "the fee is six euros"];
    let texts = texts.map(|text| Text::plain(text, STOP));
    let candidates = candidates(&texts, |term| f32::from(["fee", "euros"].contains(&term)), 10);
    let is_unit = |name: &str| candidates.iter().find(|candidate| candidate.name == name).unwrap().is_unit;
    assert!(is_unit("Euros") && !is_unit("Fee"));
}

#[test]
fn no_two_topics_share_a_name() {
    let texts = ["the fee is high", "my fee was a scam", "the scam"].map(|text| Text::plain(text, STOP));
    let candidates = candidates(&texts, |_| 1.0, 2);
    let lists = [0.5, 0.9, 0.1].map(|fit| offers(&candidates, fit));
    let chosen = choose(&lists, Default::default(), str::to_lowercase);
    let names: Vec<Option<&str>> =
        chosen.into_iter().map(|position| Some(candidates[position?].name.as_str())).collect();
    assert_eq!(names, [Some("Scam"), Some("Fee"), None]);
}
