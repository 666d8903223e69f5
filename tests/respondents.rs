//! A respondent counts once, with a text or without.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use whyclust::{Tone, TopicId};

use crate::report::data;
use crate::support::{Scratch, case};

const RESPONDENTS: usize = 150;
const STACKED_FIT: &str = "fit boxes.csv --stack --text first --text second --rating rating --group branch";

/// Writes `boxes.csv`: reviews with the answer boxes `first` and `second`. Some leave one blank, and every tenth both.
pub fn save_two_boxes(scratch: &Scratch) {
    let reviews = scratch.grid("reviews.csv");
    let texts = reviews.column("review");
    let answer = |line: usize, is_blank: bool| if is_blank { String::new() } else { texts[line].clone() };
    let boxes = reviews
        .only_lines(0..RESPONDENTS)
        .only_columns(&["date", "branch", "rating"])
        .with("first", |line| answer(line, line.is_multiple_of(10)))
        .with("second", |line| answer(RESPONDENTS + line, line.is_multiple_of(5)));
    scratch.save("boxes.csv", &boxes);
}

fn assert_near(figure: &Value, expected: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() < 1e-3, "{figure} is not {expected}");
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn on_one_line(printed: &str) -> String {
    printed.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn numbers(cells: &[String]) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn the_mean_and_the_net_promoter_score_are_of_all_who_rated() {
    let scratch = Scratch::new();
    let file = case("nps_blank_comments.csv");
    let question = "How likely are you to recommend us?";
    let printed = scratch.ok(&format!("fit {file} --rating '{question}' --xlsx"));

    let input = scratch.grid(&file);
    let ratings = numbers(&input.column(question));
    let comments = input.column("Why?");
    let mean_of = |is_blank: bool| {
        mean((0..ratings.len()).filter(|&row| comments[row].is_empty() == is_blank).map(|row| ratings[row]))
    };
    let rating = &scratch.json("run/metrics.json")["rating"];
    assert_eq!(rating["rated"], 400);
    assert_eq!(rating["commented"], 185);
    assert_near(&rating["mean"], mean(ratings.clone()));
    assert_near(&rating["commented_mean"], mean_of(false));
    assert_near(&rating["others_mean"], mean_of(true));
    let votes = ratings.iter().map(|&rating| f64::from(rating > 8.0) - f64::from(rating < 7.0));
    assert_near(&rating["nps"], 100.0 * mean(votes));

    let findings = scratch.json("run/findings.json");
    let note = findings["notes"][0].as_str().unwrap();
    let split =
        format!("{:.2} for the 185 who commented, and {:.2} for the 215", mean_of(false), mean_of(true));
    assert!(
        note.starts_with("The mean of 400 ratings is 7.17")
            && note.contains("score +17.")
            && note.contains(&split),
        "{note}"
    );
    assert_eq!(on_one_line(&printed).matches("The mean of 400").count(), 1, "{printed}");
    assert!(on_one_line(&printed).contains(note), "{printed}");
    assert!(scratch.sheet("run/topics.xlsx", Some("Findings")).column("finding").contains(&note.into()));
    scratch.ok("report run --no-texts -o shared.html");
    for page in ["run/report.html", "shared.html"] {
        assert_eq!(data(&scratch.read(page))["caveats"][0], note);
    }

    // A cost is in points of that same mean.
    let findings = findings["findings"].as_array().unwrap();
    let costliest = findings.iter().find(|finding| finding["kind"] == "rating").unwrap();
    let effect =
        &scratch.json("run/topics.json")["topics"][costliest["topic"].as_u64().unwrap() as usize]["rating"];
    let cost = effect["per_complaint"].as_f64().unwrap() * effect["complaints"].as_f64().unwrap() / 400.0;
    assert_near(&effect["cost"], cost);
    let words = format!("{cost:.2} points off the mean rating of 7.2 among all 400 who rated");
    assert!(costliest["text"].as_str().unwrap().contains(&words), "{costliest}");
}

/// For each respondent with a text in some rows, the sum of their tones on each topic there.
fn tones_by_hand(
    scratch: &Scratch,
    is_read: impl Fn(usize) -> bool,
) -> BTreeMap<usize, BTreeMap<TopicId, f64>> {
    let source_rows = scratch.grid("run/documents.csv").column("source_row");
    let mut respondents = BTreeMap::<usize, BTreeMap<TopicId, f64>>::new();
    for document in scratch.documents() {
        if document.text.is_some() && is_read(document.row.0) {
            let tones = respondents.entry(source_rows[document.row.0].parse().unwrap()).or_default();
            for mention in &document.mentions {
                *tones.entry(mention.topic.unwrap()).or_default() += mention.tone.unwrap();
            }
        }
    }
    respondents
}

#[test]
fn a_stacked_fit_equals_a_count_of_its_respondents_by_hand() {
    let scratch = Scratch::new();
    save_two_boxes(&scratch);
    let printed = scratch.ok(&format!("{STACKED_FIT} --xlsx --no-report"));
    assert!(printed.contains("in 255 texts from 135 respondents"), "{printed}");
    let ratings = numbers(&scratch.grid("boxes.csv").column("rating"));
    let metrics = scratch.json("run/metrics.json");
    assert_eq!(metrics["respondents"], 135);
    assert_eq!(metrics["rating"]["rated"], RESPONDENTS);
    assert_eq!(metrics["rating"]["commented"], 135);
    assert_near(&metrics["rating"]["mean"], mean(ratings.clone()));

    let respondents = tones_by_hand(&scratch, |_| true);
    let on_topic = |topic: TopicId| -> BTreeSet<usize> {
        respondents
            .keys()
            .copied()
            .filter(|respondent| respondents[respondent].contains_key(&topic))
            .collect()
    };
    let described = scratch.json("run/topics.json");
    let in_workbook = scratch.sheet("run/topics.xlsx", Some("Topics")).column("mentioned");
    for (position, topic) in scratch.topics().iter().enumerate() {
        let mentioned = on_topic(topic.id);
        let complains =
            |respondent: &&usize| Tone::of(respondents[respondent][&topic.id] as f32) == Tone::Negative;
        let complaints = mentioned.iter().filter(complains).count();
        let effect = &described["topics"][position]["rating"];
        assert_eq!(topic.mentioned, mentioned.len());
        assert_eq!(in_workbook[position], mentioned.len().to_string());
        assert_eq!(topic.tone.unwrap().negative, complaints);
        assert_eq!(effect["complaints"], complaints);
        assert_near(&effect["mean"], mean(mentioned.iter().map(|&respondent| ratings[respondent])));
        for other in &topic.together {
            assert_eq!(other.rows, mentioned.intersection(&on_topic(other.topic)).count());
        }
    }
    for theme in described["themes"].as_array().unwrap() {
        let topics: Vec<TopicId> = serde_json::from_value(theme["topics"].clone()).unwrap();
        assert_eq!(theme["mentioned"], topics.into_iter().flat_map(on_topic).collect::<BTreeSet<_>>().len());
    }
    let findings = scratch.json("run/findings.json")["findings"].take();
    let largest = findings.as_array().unwrap().iter().find(|finding| finding["kind"] == "size").unwrap();
    assert_eq!(largest["base"], 135);
    assert!(largest["text"].as_str().unwrap().contains("of 135) of the respondents"), "{largest}");
    let heading = format!("mentioned by {} respondents", scratch.topics()[0].mentioned);
    assert!(scratch.ok("explain run --topic 0").contains(&heading));
}

#[test]
fn a_respondent_counts_once_in_each_box_and_boxes_are_not_tested() {
    let scratch = Scratch::new();
    save_two_boxes(&scratch);
    // Fisher's test would find this box to differ. Those who give the same answer are still different people.
    let boxes = scratch.grid("boxes.csv");
    let second = boxes.column("second");
    let with_parking = |line: usize| if line < 70 { "No parking".into() } else { second[line].clone() };
    scratch.save("boxes.csv", &boxes.with("second", with_parking));
    scratch.ok(&format!("{STACKED_FIT} --group source_column --no-report"));

    let rows = scratch.grid("run/documents.csv");
    let mut in_bin = BTreeMap::new();
    for column in ["branch", "source_column"] {
        let cells = rows.column(column);
        for bin in cells.iter().collect::<BTreeSet<_>>() {
            in_bin.insert(bin.clone(), tones_by_hand(&scratch, |row| cells[row] == *bin));
        }
    }
    let table = scratch.grid("run/topics_by_group.csv").only_columns(&["group", "topic", "count", "share"]);
    for line in table.lines {
        let [bin, topic, count, share]: [String; 4] = line.try_into().unwrap();
        let topic = TopicId(topic.parse().unwrap());
        let mentioned = in_bin[&bin].values().filter(|tones| tones.contains_key(&topic)).count();
        assert_eq!(count, mentioned.to_string());
        assert_near(&share.parse().unwrap(), mentioned as f64 / in_bin[&bin].len() as f64);
    }
    assert!(scratch.topics()[scratch.topic_of("parking")].mentioned >= 70);

    let findings = scratch.json("run/findings.json");
    assert!(
        findings["findings"].as_array().unwrap().iter().all(|finding| finding["column"] != "source_column")
    );
    assert!(findings["notes"].to_string().contains("Differences by source_column are not tested"));
}

/// Fits the reviews with some flags, adds their last rows as a wave, and gives all figures that rest on respondents.
fn figures_of_reviews(flags: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    let reviews = scratch.grid("reviews.csv");
    let texts = reviews.column("review");
    let reviews = reviews.with("again", |line| texts[line].clone());
    scratch.save("first.csv", &reviews.only_lines(0..350));
    scratch.save("wave.csv", &reviews.only_lines(350..texts.len()));
    scratch.ok(&format!(
        "fit first.csv {flags} --unit clause --rating rating --date date --group branch --no-report"
    ));
    scratch.ok("add run wave.csv");

    let fields_of = |file: &str, list: &str, fields: &[&str]| -> Value {
        let of_entry = |entry: &Value| fields.iter().map(|&field| entry[field].clone()).collect::<Value>();
        scratch.json(file)[list].as_array().unwrap().iter().map(of_entry).collect()
    };
    let findings = fields_of("run/findings.json", "findings", &["p", "kind", "topic", "count", "base"]);
    assert!(findings.as_array().unwrap().iter().any(|finding| finding[0].is_number()));
    vec![
        findings,
        fields_of("run/topics.json", "topics", &["mentioned", "tone", "rating", "together"]),
        fields_of("run/changes.json", "topics", &["before", "after", "significant", "tone"]),
        scratch.json("run/metrics.json")["rating"].take(),
        scratch.read("run/topics_by_group.csv").into(),
        scratch.read("run/topics_over_time.csv").into(),
    ]
}

#[test]
fn repeating_every_box_changes_no_share_test_or_interval() {
    let once = figures_of_reviews("--text review");
    let twice = figures_of_reviews("--stack --text review --text again");
    for (once, twice) in once.iter().zip(&twice) {
        assert_eq!(once, twice);
    }
}
