//! Tone, what each topic costs, and findings.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use whyclust::{Document, TopicId};

use crate::support::{Scratch, case, lines, shared};
use crate::waves::with_new_subject;

/// The run's findings of one kind.
fn findings(scratch: &Scratch, kind: &str) -> Vec<Value> {
    let file = scratch.json("run/findings.json");
    let findings = file["findings"].as_array().unwrap();
    findings.iter().filter(|finding| finding["kind"] == kind).cloned().collect()
}

/// Each review's rating, from 1 to 5.
fn stars(scratch: &Scratch) -> Vec<usize> {
    scratch.grid("reviews.csv").column("rating").iter().map(|cell| cell.parse().unwrap()).collect()
}

fn mean(stars: &[usize]) -> f64 {
    stars.iter().sum::<usize>() as f64 / stars.len() as f64
}

#[test]
fn tone_follows_the_opinion_and_with_whole_texts_is_asked_for() {
    let scratch = Scratch::reviewed();
    let texts = ["The staff were wonderful", "The staff were rude", "The shower did not work"];
    scratch.texts("new.jsonl", &texts);
    for flags in ["--unit clause", "--unit text --tone", "--unit text --rating rating"] {
        scratch.ok(&format!("fit reviews.csv --no-report {flags}"));
        let predicted = lines(&scratch.ok("predict run new.jsonl"));
        let tones: Vec<f64> = predicted.iter().map(|document| document.tone.unwrap()).collect();
        assert!(tones[0] > 0.3, "{flags}: {tones:?}");
        assert!(tones[1] < -0.3, "{flags}: {tones:?}");
        assert!(tones[2] < -0.3, "{flags}: {tones:?}");
        let has_one_mention_a_row = scratch.documents().iter().all(|document| document.mentions.len() == 1);
        assert_eq!(has_one_mention_a_row, flags.contains("text"), "{flags}");
    }
    scratch.assert_predicts("reviews.csv");

    scratch.ok("fit reviews.csv --no-report --unit text");
    for document in scratch.documents() {
        assert_eq!(document.tone, None);
        assert_eq!(document.mentions, []);
    }
    scratch.fails("edit run tone 0 negative", "no tones");
}

#[test]
fn the_planted_cost_trend_and_group_are_found() {
    let scratch = Scratch::reviewed();
    let wifi = scratch.topic_of("wifi");
    let noise = scratch.topic_of("noise");
    for (kind, topic) in [("rating", wifi), ("trend", wifi), ("group", noise)] {
        assert!(findings(&scratch, kind).iter().any(|finding| finding["topic"] == topic), "{kind}");
    }
}

#[test]
fn a_finding_on_a_group_counts_and_quotes_that_groups_rows() {
    let scratch = Scratch::reviewed();
    let finding = findings(&scratch, "group").remove(0);
    let topic: TopicId = serde_json::from_value(finding["topic"].clone()).unwrap();

    let branches = scratch.grid("reviews.csv").column("branch");
    let mut in_group = scratch.documents();
    in_group.retain(|document| branches[document.row.0] == "Airport");
    let mentioning: Vec<&Document> =
        in_group.iter().filter(|document| document.topics.contains(&topic)).collect();
    let figures = format!("({} of {})", mentioning.len(), in_group.len());
    assert!(finding["text"].as_str().unwrap().contains(&figures), "{figures} is not in {finding}");

    let quote = &finding["quote"];
    let quoted = mentioning.iter().find(|document| quote["row"] == document.row.0).unwrap();
    assert!(quoted.text.as_ref().unwrap().contains(quote["text"].as_str().unwrap()), "{quote}");
}

#[test]
fn equal_short_answers_each_count() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --group site --no-report", case("short_answers_group_gap.csv")));
    let [gap] = &findings(&scratch, "group")[..] else { panic!("{}", scratch.read("run/findings.json")) };
    assert!(gap["topic"] == scratch.topic_of("parking") && gap["bins"][0] == "City", "{gap}");
}

#[test]
fn a_long_text_that_is_posted_again_and_again_makes_no_finding() {
    const SPAM: &str = "The breakfast was the worst that I have ever had in any hotel in my whole life";
    let scratch = Scratch::reviewed();
    let grid = scratch.grid("reviews.csv");
    let texts = grid.column("review");
    let is_spam = |row: usize| row % 4 == 1;
    let grid = grid.with("review", |row| if is_spam(row) { SPAM.into() } else { texts[row].clone() });
    scratch.save("in.csv", &grid.with("half", |row| ["even", "odd"][row % 2].into()));
    scratch.ok("fit in.csv --text review --group half --no-report");
    for kind in ["group", "overall"] {
        assert_eq!(findings(&scratch, kind), [] as [Value; 0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn airline_reviews_lead_with_the_fall_in_rating_and_not_with_its_echoes() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "fit {} --rating rating --date date --no-report",
        shared("files/ryanair_reviews.jsonl")
    ));
    let all = scratch.json("run/findings.json")["findings"].take();
    let lead = all[0]["text"].as_str().unwrap();
    assert!(
        lead.starts_with("The mean rating fell to 3.2 from 2018-Q1 on (500 ratings), from 5.9"),
        "{lead}"
    );
    assert_eq!(all[0]["quote"]["tone"], "negative");
    for finding in all.as_array().unwrap() {
        let text = finding["text"].as_str().unwrap();
        assert!(
            !["Complaints rose", "“Flight”", "“Airline”", "Ryanair”"].iter().any(|echo| text.contains(echo)),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_trust_that_stops_answering_is_a_change_of_mix_and_no_trend() {
    let scratch = Scratch::new();
    let file = shared("feedback/patients.jsonl");
    scratch.ok(&format!("fit {file} --text text --rating rating --date date --group group --no-report"));
    assert_eq!(findings(&scratch, "trend"), [] as [Value; 0]);
    let overall = findings(&scratch, "overall");
    assert!(overall[0]["text"].as_str().unwrap().contains("from 2022-06 on: NHFT has 0%"), "{overall:?}");
}

#[test]
fn the_costly_topic_has_its_rows_mean_rating_and_a_sure_cost() {
    let scratch = Scratch::reviewed();
    let wifi = TopicId(scratch.topic_of("wifi"));
    let rating = &scratch.json("run/topics.json")["topics"][wifi.0]["rating"];
    let figure = |name: &str| rating[name].as_f64().unwrap();

    let stars = stars(&scratch);
    let mut stars_with_wifi = Vec::new();
    for document in scratch.documents() {
        if document.topics.contains(&wifi) {
            stars_with_wifi.push(stars[document.row.0]);
        }
    }
    assert!((figure("mean") - mean(&stars_with_wifi)).abs() < 1e-4, "{rating}");
    assert!(0.0 < figure("cost_low"), "{rating}");
    assert!(figure("cost_low") < figure("cost"), "{rating}");
    assert!(figure("cost") < figure("cost_high"), "{rating}");
    assert!(scratch.metric("rating_r2") > 0.35);
}

#[test]
fn shuffled_columns_give_no_finding_and_change_no_tone() {
    let scratch = Scratch::reviewed();
    let before = scratch.documents();
    let mut grid = scratch.grid("reviews.csv");
    for (seed, name) in [(0, "rating"), (1, "date"), (2, "branch")] {
        let mut cells = grid.column(name);
        cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        grid = grid.with(name, |row| cells[row].clone());
    }
    scratch.save("in.csv", &grid);
    let printed = scratch.ok("fit in.csv --rating rating --date date --group branch --no-report");

    assert!(scratch.documents() == before);
    assert!(scratch.metric("rating_r2") < 0.05);
    for kind in ["rating", "trend", "group"] {
        assert!(findings(&scratch, kind).is_empty(), "{kind}: {printed}");
    }
    assert!(printed.replace('\n', " ").contains("No topic differs by branch"), "{printed}");
    assert!(!findings(&scratch, "size").is_empty());
}

/// Fits the reviews with these cells as their ratings, and returns the summary as one line.
fn fit_with_ratings(scratch: &Scratch, column: &str, cell: impl Fn(usize) -> String) -> String {
    scratch.save("in.csv", &scratch.grid("reviews.csv").with(column, cell));
    let printed = scratch.ok(&format!("fit in.csv --text review --rating '{column}' --no-report"));
    printed.replace('\n', " ")
}

#[test]
fn every_spelling_of_a_rating_gives_the_same_costs() {
    const SCALE: [&str; 5] = ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"];
    let spellings: [fn(usize) -> String; 3] = [
        |rating| "★".repeat(rating) + &"☆".repeat(5 - rating),
        |rating| format!("{rating} out of 5"),
        |rating| SCALE[rating - 1].into(),
    ];
    let scratch = Scratch::reviewed();
    let stars = stars(&scratch);
    let with_numbers = scratch.json("run/topics.json")["topics"].take();
    for spell in spellings {
        fit_with_ratings(&scratch, "rating", |row| spell(stars[row]));
        assert!(scratch.json("run/topics.json")["topics"] == with_numbers, "{}", spell(3));
    }
    scratch.fails("fit reviews.csv --rating branch", "which is not a rating");
}

#[test]
fn missing_ratings_are_left_out_of_the_mean() {
    const MISSING: usize = 100;
    let scratch = Scratch::reviewed();
    let stars = stars(&scratch);
    let cell = |row: usize| if row < MISSING { ["", "N/A"][row % 2].into() } else { stars[row].to_string() };
    let printed = fit_with_ratings(&scratch, "rating", cell);

    let given = &stars[MISSING..];
    let expected = format!("The mean of {} ratings is {:.2}", given.len(), mean(given));
    assert!(printed.contains(&expected), "{expected} is not in {printed}");
    assert!(!printed.contains("promoter"), "{printed}");
}

#[test]
fn a_question_on_recommending_gets_a_net_promoter_score() {
    const OUT_OF_TEN: [usize; 5] = [0, 3, 6, 8, 10];
    let scratch = Scratch::reviewed();
    let stars = stars(&scratch);
    let cell = |row: usize| OUT_OF_TEN[stars[row] - 1].to_string();
    let printed = fit_with_ratings(&scratch, "How likely are you to recommend us?", cell);

    let share = |rows: usize| rows as f64 / stars.len() as f64;
    let promoters = stars.iter().filter(|&&rating| rating == 5).count();
    let detractors = stars.iter().filter(|&&rating| rating <= 3).count();
    let score = 100.0 * (share(promoters) - share(detractors));
    assert!(printed.contains(&format!("net promoter score {score:+.0}")), "{printed}");
}

/// The differences that a sheet of the workbook names for the topic of a word.
fn significant_differences(scratch: &Scratch, sheet: &str, word: &str) -> String {
    let mut by_topic = scratch.sheet("run/topics.xlsx", Some(sheet)).column("significant differences");
    by_topic.remove(scratch.topic_of(word))
}

#[test]
fn each_of_several_groups_is_counted_and_marked_in_the_workbook() {
    let scratch = Scratch::reviewed();
    scratch.save("in.csv", &scratch.grid("reviews.csv").with("half", |row| ["even", "odd"][row % 2].into()));
    scratch.ok("fit in.csv --group branch --group half --date date --xlsx --no-report");

    let counts = scratch.grid("run/topics_by_group.csv").only_columns(&["column", "group"]);
    let mut groups: Vec<String> = counts.lines.iter().map(|line| line.join(" ")).collect();
    groups.dedup();
    assert_eq!(
        groups,
        ["branch Airport", "branch Harbour", "branch Old Town", "branch Parkside", "half even", "half odd"]
    );

    let by_branch = significant_differences(&scratch, "By branch", "noise");
    assert!(by_branch.contains("higher in Airport"), "{by_branch}");
    assert_eq!(significant_differences(&scratch, "By half", "noise"), "");
    let by_date = significant_differences(&scratch, "By date", "wifi");
    assert!(by_date.starts_with("higher from 2025-"), "{by_date}");
    assert!(!by_date.contains(';'), "{by_date}");

    let in_workbook = scratch.sheet("run/topics.xlsx", Some("Findings")).column("finding");
    assert_eq!(scratch.json("run/findings.json")["findings"][0]["text"], in_workbook[0]);
}

/// What the run can quote: its longer mentions, and the quotes of a finding and of a new subject.
fn quotable_texts(scratch: &Scratch) -> Vec<String> {
    let mut texts = Vec::new();
    for document in scratch.documents() {
        for mention in document.mentions.iter().filter(|mention| mention.words.len() > 4) {
            texts.push(document.text_of(mention));
        }
    }
    let finding = &findings(scratch, "rating")[0];
    let new_subject = &scratch.json("run/changes.json")["new"][0];
    for quote in [&finding["quote"], &new_subject["quotes"][0]] {
        texts.push(quote["text"].as_str().unwrap().into());
    }
    texts
}

#[test]
fn a_report_without_texts_quotes_no_mention_finding_or_new_subject() {
    let scratch = Scratch::reviewed();
    scratch.save("wave.csv", &with_new_subject(&scratch, 0..0));
    scratch.ok("add run wave.csv");
    scratch.ok("edit run add Pool --like 'Mrs Quibble found the pool closed'");
    let mut secrets = quotable_texts(&scratch);
    secrets.extend(["Quibble".into(), "wave.csv".into()]);

    let secrets_shown = |flags: &str| -> Vec<&String> {
        scratch.ok(&format!("report run {flags}"));
        let page = scratch.read("run/report.html");
        secrets.iter().filter(|secret| page.contains(*secret)).collect()
    };
    assert!(secrets_shown("").len() > secrets.len() * 9 / 10);
    let leaked = secrets_shown("--no-texts");
    assert!(leaked.is_empty(), "{leaked:?}");

    scratch.ok("report run --no-texts -o copy.html");
    assert!(scratch.read("copy.html") == scratch.read("run/report.html"));
}
