//! Tone, what each topic costs, and findings.

use rand::{SeedableRng, seq::SliceRandom};
use serde_json::Value;

use crate::support::{Scratch, lines};

fn findings(scratch: &Scratch, kind: &str) -> Vec<Value> {
    let all = scratch.json("run/findings.json")["findings"].as_array().unwrap().clone();
    all.into_iter().filter(|finding| finding["kind"] == kind).collect()
}

#[test]
fn tone_follows_the_opinion_and_with_whole_texts_is_asked_for() {
    let scratch = Scratch::reviewed();
    scratch
        .texts("new.jsonl", &["The staff were wonderful", "The staff were rude", "The shower did not work"]);
    for flags in ["--unit clause", "--unit text --tone", "--unit text --rating rating"] {
        scratch.ok(&format!("fit reviews.csv --no-report {flags}"));
        let tones =
            Vec::from_iter(lines(&scratch.ok("predict run new.jsonl")).iter().map(|own| own.tone.unwrap()));
        assert!(tones[0] > 0.3 && tones[1] < -0.3 && tones[2] < -0.3, "{flags}: {tones:?}");
        assert_eq!(scratch.documents().iter().all(|own| own.mentions.len() == 1), flags.contains("text"));
    }
    scratch.assert_predicts("reviews.csv");
    scratch.ok("fit reviews.csv --no-report --unit text");
    assert!(scratch.documents().iter().all(|own| own.tone.is_none() && own.mentions.is_empty()));
    scratch.fails("edit run tone 0 negative", "no tones");
}

#[test]
fn the_planted_cost_trend_and_group_are_found_with_their_figures() {
    let scratch = Scratch::reviewed();
    let (documents, wifi) = (scratch.documents(), scratch.topic_of("wifi"));
    for (kind, topic) in [("rating", wifi), ("trend", wifi), ("group", scratch.topic_of("noise"))] {
        assert!(findings(&scratch, kind).iter().any(|finding| finding["topic"] == topic), "{kind}");
    }
    let (group, branches) =
        (findings(&scratch, "group").remove(0), scratch.grid("reviews.csv").column("branch"));
    let own = Vec::from_iter(documents.iter().filter(|own| branches[own.row] == "Airport"));
    let counted = Vec::from_iter(own.iter().filter(|own| own.topics.iter().any(|&id| group["topic"] == id)));
    assert!(
        group["text"].as_str().unwrap().contains(&format!("({} of {})", counted.len(), own.len())),
        "{group}"
    );
    let quoted = counted.iter().find(|own| group["quote"]["row"] == own.row).unwrap();
    assert!(quoted.text.as_ref().unwrap().contains(group["quote"]["text"].as_str().unwrap()));

    let (rating, stars) = (
        &scratch.json("run/topics.json")["topics"][wifi]["rating"],
        scratch.grid("reviews.csv").column("rating"),
    );
    let [mean, cost, low, high] =
        ["mean", "cost", "cost_low", "cost_high"].map(|name| rating[name].as_f64().unwrap());
    let given = Vec::from_iter(
        documents
            .iter()
            .filter(|own| own.topics.contains(&wifi))
            .map(|own| stars[own.row].parse::<f64>().unwrap()),
    );
    assert!((mean - given.iter().sum::<f64>() / given.len() as f64).abs() < 1e-4);
    assert!(0.0 < low && low < cost && cost < high && scratch.metric("rating_r2") > 0.35);
}

#[test]
fn shuffled_columns_give_no_finding_and_change_no_tone() {
    let scratch = Scratch::reviewed();
    let (mut grid, before) = (scratch.grid("reviews.csv"), scratch.documents());
    for (seed, name) in ["rating", "date", "branch"].into_iter().enumerate() {
        let mut cells = grid.column(name);
        cells.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed as u64));
        grid = grid.with(name, |row| cells[row].clone());
    }
    scratch.save("in.csv", &grid);
    let printed = scratch.ok("fit in.csv --rating rating --date date --group branch --no-report");
    assert!(scratch.documents() == before && scratch.metric("rating_r2") < 0.05);
    assert!(["rating", "trend", "group"].iter().all(|kind| findings(&scratch, kind).is_empty()), "{printed}");
    assert!(
        printed.replace('\n', " ").contains("No topic differs by branch")
            && !findings(&scratch, "size").is_empty()
    );
}

#[test]
fn every_spelling_of_a_rating_gives_the_same_costs() {
    let scratch = Scratch::reviewed();
    let grid = scratch.grid("reviews.csv");
    let stars = Vec::from_iter(grid.column("rating").iter().map(|cell| cell.parse::<usize>().unwrap()));
    let fit = |name: &str, cell: &dyn Fn(usize) -> String| {
        scratch.save("in.csv", &grid.clone().with(name, cell));
        let printed = scratch.ok(&format!("fit in.csv --text review --rating '{name}' --no-report"));
        (printed.replace('\n', " "), scratch.json("run/topics.json")["topics"].clone())
    };
    let usual = scratch.json("run/topics.json")["topics"].clone();
    let words = ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"];
    assert!(fit("rating", &|row| "★".repeat(stars[row]) + &"☆".repeat(5 - stars[row])).1 == usual);
    assert!(fit("rating", &|row| format!("{} out of 5", stars[row])).1 == usual);
    assert!(fit("rating", &|row| words[stars[row] - 1].into()).1 == usual);

    let missing =
        fit("rating", &|row| if row < 100 { ["", "N/A"][row % 2].into() } else { stars[row].to_string() }).0;
    let mean = stars[100..].iter().sum::<usize>() as f64 / (stars.len() - 100) as f64;
    assert!(
        missing.contains(&format!("The mean of {} ratings is {mean:.2}", stars.len() - 100))
            && !missing.contains("promoter")
    );
    let count = |wanted: fn(&&usize) -> bool| stars.iter().filter(wanted).count() as f64 / stars.len() as f64;
    let nps = 100.0 * (count(|&&star| star == 5) - count(|&&star| star <= 3));
    let printed =
        fit("How likely are you to recommend us?", &|row| [0, 3, 6, 8, 10][stars[row] - 1].to_string()).0;
    assert!(printed.contains(&format!("net promoter score {nps:+.0}")), "{printed}");
    scratch.fails("fit reviews.csv --rating branch", "holds no ratings");
}

#[test]
fn each_of_several_groups_is_counted_and_marked_in_the_workbook() {
    let scratch = Scratch::reviewed();
    scratch.save("in.csv", &scratch.grid("reviews.csv").with("half", |row| ["even", "odd"][row % 2].into()));
    scratch.ok("fit in.csv --group branch --group half --date date --xlsx --no-report");
    let mut groups = scratch.grid("run/topics_by_group.csv").only_columns(&["column", "group"]).lines;
    groups.dedup();
    assert_eq!(
        Vec::from_iter(groups.iter().map(|line| line.join(" "))),
        ["branch Airport", "branch Harbour", "branch Old Town", "branch Parkside", "half even", "half odd"]
    );
    let marked = |sheet: &str, word: &str| {
        scratch
            .sheet("run/topics.xlsx", Some(sheet))
            .column("significant differences")
            .remove(scratch.topic_of(word))
    };
    assert!(
        marked("By branch", "noise").contains("higher in Airport") && marked("By half", "noise").is_empty()
    );
    assert!(
        marked("By date", "wifi").starts_with("higher from 2025-")
            && !marked("By date", "wifi").contains(';')
    );
    let first = scratch.sheet("run/topics.xlsx", Some("Findings")).column("finding").remove(0);
    assert_eq!(scratch.json("run/findings.json")["findings"][0]["text"], first);
}

#[test]
fn a_report_without_texts_quotes_no_mention_finding_or_new_subject() {
    let scratch = Scratch::reviewed();
    scratch.save("wave.csv", &crate::waves::with_new_subject(&scratch, 0..0));
    scratch.ok("add run wave.csv");
    scratch.ok("edit run add Pool --like 'Mrs Quibble found the pool closed'");
    let (documents, subjects) = (scratch.documents(), scratch.json("run/changes.json")["new"].clone());
    let clauses = documents.iter().flat_map(|own| {
        own.mentions.iter().filter(|mention| mention.words.len() > 4).map(|mention| own.text_of(mention))
    });
    let quotes = [&findings(&scratch, "rating")[0]["quote"], &subjects[0]["quotes"][0]]
        .map(|quote| quote["text"].as_str().unwrap().to_owned());
    let secrets = Vec::from_iter(clauses.chain(quotes).chain(["Quibble".into(), "wave.csv".into()]));
    let shown = |flags: &str| {
        scratch.ok(&format!("report run {flags}"));
        let page = scratch.read("run/report.html");
        Vec::from_iter(secrets.iter().filter(|secret| page.contains(*secret)))
    };
    assert!(shown("").len() > secrets.len() * 9 / 10);
    assert_eq!(shown("--no-texts"), [""; 0]);
    scratch.ok("report run --no-texts -o copy.html");
    assert!(scratch.read("copy.html") == scratch.read("run/report.html"));
}
