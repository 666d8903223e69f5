//! Subjects come first: twins, names, the thing under review, ignored words and templates.

use whyclust::Topic;

use crate::support::{Scratch, case, demo, shared};

fn names(topics: &[Topic]) -> Vec<&str> {
    topics.iter().map(|topic| &*topic.name).collect()
}

#[test]
fn twins_are_one_topic_under_the_plain_word() {
    let scratch = Scratch::reviewed();
    let topics = scratch.topics();
    for word in ["Wifi", "Shower", "Bed", "Location"] {
        let with_word: Vec<&str> = names(&topics)
            .into_iter()
            .filter(|name| name.to_lowercase().contains(&word.to_lowercase()))
            .collect();
        assert_eq!(with_word, [word]);
    }
}

#[test]
fn a_broad_topic_is_not_named_after_a_corner_of_it() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --no-report", case("rare_phrase_names_broad_topic.csv")));
    let appearance = &scratch.topics()[scratch.topic_of("layout")];
    assert!(appearance.is_subject() && !appearance.name.contains(' '), "{}", appearance.name);
}

#[test]
fn ignored_words_score_nothing_and_describe_no_topic() {
    let scratch = Scratch::new();
    scratch.ok("fit reviews.csv --ignore-words 'Wifi,room' --no-report");
    let is_ignored = |word: &str| ["wifi", "room", "rooms"].contains(&&*word.to_lowercase());
    for topic in scratch.topics() {
        assert!(!topic.name.split(' ').any(is_ignored), "{}", topic.name);
        assert!(!topic.words.iter().any(|scored| is_ignored(&scored.word)), "{topic:?}");
    }
    let documents = scratch.documents();
    let words = documents.iter().flat_map(|document| &document.mentions).flat_map(|mention| &mention.words);
    let scores: Vec<f64> = words.filter(|word| is_ignored(&word.text)).map(|word| word.score).collect();
    assert!(scores.len() > 100 && scores.iter().all(|&score| score == 0.0));
    scratch.assert_predicts("reviews.csv");
}

#[test]
fn topics_follow_what_was_typed_into_a_template() {
    let fill = |row: usize, typed: &str| {
        let system = ["Windows", "macOS", "Linux"][row / 7 % 3];
        match row % 4 {
            0 => {
                format!("### What happened\n\n{typed}\n\n### System\n\n{system}\n\n### Logs\n\n_No response_")
            }
            1 => format!(
                "**Describe the bug**\n{typed}\n\n**Checklist**\n- [x] I searched\n- [ ] It is urgent"
            ),
            2 => format!("Summary of request\n{typed}\n\nBusiness impact\n\nAttachments"),
            _ => format!("## Motivation\n{typed}"),
        }
    };
    let mut typed = demo("message");
    typed.sort();
    typed.dedup();
    let scratch = Scratch::new();
    scratch.texts(
        "in.jsonl",
        &typed.iter().enumerate().map(|(row, typed)| fill(row, typed)).collect::<Vec<_>>(),
    );
    scratch.ok("fit in.jsonl --unit text -k 8 --no-report");
    for (document, typed) in scratch.documents().iter().zip(&typed) {
        assert!(document.words.iter().all(|word| word.ignored || typed.contains(&word.text)), "{document:?}");
        assert!(document.words.iter().any(|word| !word.ignored));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_airline_and_the_story_go_below_the_subjects_of_its_reviews() {
    let scratch = Scratch::new();
    let notes =
        scratch.notes(&format!("fit {} --text text --no-report", shared("files/ryanair_reviews.jsonl")));
    assert!(notes.contains("The thing under review goes by “ryanair”, “airline” and “company”"), "{notes}");
    let topics = scratch.topics();
    assert!(topics.is_sorted_by_key(|topic| (topic.general, topic.story)));
    let subjects: Vec<Topic> =
        topics.iter().filter(|topic| !topic.general && !topic.story).cloned().collect();
    assert!(subjects.len() >= 15);
    for no_subject in
        ["Flight", "Ryanair", "Plane", "Airline", "Company", "Stansted", "Lady", "Family", "Euros"]
    {
        assert!(names(&subjects).iter().all(|name| !name.contains(no_subject)), "{:?}", names(&subjects));
    }

    // One that the user names is a subject.
    let story = topics.iter().find(|topic| topic.story).unwrap();
    scratch.ok(&format!("edit run rename {} Journeys", story.id));
    assert!(scratch.named("Journeys").is_subject());
}

#[test]
#[ignore = "needs ../shared"]
fn answers_are_read_by_clauses_and_have_no_story_but_requests_stay_whole() {
    let scratch = Scratch::new();
    for (file, unit) in [
        ("answers/happy_moments", "clause"),
        ("sets/banking77", "text"),
        ("more-sets/dstc11_insurance", "text"),
    ] {
        let rows = std::fs::read_to_string(shared(&format!("{file}.jsonl"))).unwrap();
        scratch.write("in.jsonl", rows.lines().take(900).collect::<Vec<_>>().join("\n"));
        scratch.ok("fit in.jsonl --text text --no-report");
        assert_eq!(scratch.json("run/metrics.json")["unit"], unit, "{file}");
        assert!(scratch.topics().iter().all(|topic| !topic.story), "{file}");
    }
}
