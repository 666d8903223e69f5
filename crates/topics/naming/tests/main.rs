//! Which phrases become names.

use whyclust_naming::{Offer, Text, candidates, choose};

const STOP: &[&str] = &["the", "my", "is", "was", "were", "a", "of", "for", "in", "i", "it", "and", "very"];

fn best(texts: &[&str]) -> String {
    candidates(&Vec::from_iter(texts.iter().map(|text| Text::plain(text, STOP))), |_| 1.0, 1).remove(0).name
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
fn no_two_topics_share_a_name() {
    let texts = ["the fee is high", "my fee was a scam", "the scam"].map(|text| Text::plain(text, STOP));
    let list = |fit: f32| {
        Vec::from_iter(candidates(&texts, |_| 1.0, 2).into_iter().map(|candidate| Offer {
            fit: fit * f32::from(candidate.name == "Fee"),
            verdict: 0.0,
            candidate,
        }))
    };
    let lists = [list(0.5), list(0.9), list(0.1)];
    let names = choose(&lists, Default::default(), str::to_lowercase)
        .into_iter()
        .zip(&lists)
        .map(|(at, list)| Some(&*list[at?].candidate.name));
    assert_eq!(names.collect::<Vec<_>>(), [Some("Scam"), Some("Fee"), None]);
}
