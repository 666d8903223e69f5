//! The offline page filters in JavaScript. Its counts must be the tally's.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whyclust::tally::{Count, Counts, Filter, Mean, Tally, TopicCounts};
use whyclust::{Context, Tone};
use whyclust_run::Run;

use crate::report::{closed_reviews, data, weighted_reviews};
use crate::respondents::save_two_boxes;
use crate::support::{Scratch, repository};
use crate::workbench::write_wave;

const FILTERS: usize = 300;

/// Some bins of some columns, each as the column with its first and last bin, and perhaps a tone.
struct PageFilter {
    bins: Vec<[usize; 3]>,
    tone: Option<usize>,
}

fn random_filter(tally: &Tally, random: &mut ChaCha8Rng) -> PageFilter {
    let mut bins = Vec::new();
    for (number, column) in tally.rows().columns.iter().enumerate() {
        if random.gen_bool(0.4) {
            let first = random.gen_range(0..column.bins.len());
            bins.push([number, first, random.gen_range(first..column.bins.len())]);
        }
    }
    PageFilter { bins, tone: random.gen_bool(0.5).then(|| random.gen_range(0..Tone::ALL.len())) }
}

/// Those whom the page counts for each topic, and last for no topic. A tone narrows these, and not their base.
fn by_topic(counts: &Counts, tone: Option<Tone>) -> Vec<Count> {
    let of_topic = |topic: &TopicCounts| tone.map_or(topic.mentioned, |tone| *topic.with_tone(tone));
    let no_topic = if tone.is_some() { Count::default() } else { counts.no_topic };
    counts.topics.iter().map(of_topic).chain([no_topic]).collect()
}

/// The page has its sums in single precision.
fn assert_close(shown: &Value, expected: f64) {
    let shown = shown.as_f64().unwrap();
    assert!((shown - expected).abs() < 1e-6 * expected.max(1.0), "{shown} against {expected}");
}

fn assert_same_means(shown: &Value, count: &Count) {
    let measures: [(&str, Mean); 2] = [("rating", count.rating), ("outcome", count.outcome)];
    for (measure, mean) in measures {
        match mean.value() {
            Some(value) => assert_close(&shown[measure]["mean"], value),
            None => assert!(shown[measure]["mean"].is_null()),
        }
    }
}

fn assert_same_base(shown: &Value, count: &Count) {
    assert_close(&shown["weight"], count.weight);
    assert!((shown["effective"].as_f64().unwrap() - count.effective()).abs() < 0.501);
}

fn assert_same_figures(shown: &Value, tally: &Tally, chosen: &PageFilter) {
    let columns = &tally.rows().columns;
    let among = chosen.bins.iter().map(|&[column, first, last]| (&columns[column], first..last + 1));
    let filter = Filter { among: among.collect(), ..Filter::default() };
    let tone = chosen.tone.map(|tone| Tone::ALL[tone]);
    let counts = tally.count(&filter);
    assert_eq!(shown["respondents"], counts.all.respondents);
    assert_eq!(shown["listed"], tally.total(&Filter { tone, ..filter.clone() }).respondents);
    assert_eq!(shown["rating"]["known"], counts.all.rating.respondents);
    assert_eq!(shown["outcome"]["known"], counts.all.outcome.respondents);
    assert_same_base(shown, &counts.all);
    assert_same_means(shown, &counts.all);
    for (position, count) in by_topic(&counts, tone).iter().enumerate() {
        assert_eq!(shown["topics"][position]["mentioned"], count.respondents);
        assert_close(&shown["topics"][position]["share"], count.share_of(&counts.all));
        assert_same_means(&shown["topics"][position], count);
    }
    if tone.is_none() {
        for (position, topic) in counts.topics.iter().enumerate() {
            assert_eq!(
                shown["topics"][position]["tone"],
                json!(Tone::ALL.map(|tone| topic.with_tone(tone).respondents))
            );
            for tone in Tone::ALL {
                let share = topic.with_tone(tone).share_of(&topic.mentioned);
                assert_close(&shown["topics"][position]["toneShares"][tone as usize], share);
            }
        }
    }
    for (number, column) in columns.iter().enumerate() {
        let breakdown = &shown["breakdowns"][number];
        for (bin, counts) in tally.count_by(column, &filter).iter().enumerate() {
            let mentioned: Vec<usize> =
                by_topic(counts, tone).iter().map(|count| count.respondents).collect();
            assert_eq!(breakdown["sizes"][bin], counts.all.respondents);
            assert_eq!(breakdown["counts"][bin], json!(mentioned));
            assert_same_base(&breakdown["bases"][bin], &counts.all);
            for (position, count) in by_topic(counts, tone).iter().enumerate() {
                assert_close(&breakdown["bases"][bin]["shares"][position], count.share_of(&counts.all));
            }
        }
    }
}

/// The reviews with blank cells, copies, rows with no text or no topic, and a wave.
fn untidy_run() -> Scratch {
    let scratch = Scratch::reviewed();
    let mut reviews = scratch.grid("reviews.csv").only_lines((0..420).chain(0..30));
    for (name, step) in [("branch", 7), ("date", 11), ("rating", 13), ("review", 37)] {
        for line in (step..reviews.lines.len()).step_by(step) {
            reviews.set(line, name, "");
        }
    }
    scratch.save("first.csv", &reviews.only_lines(100..450));
    scratch.save("wave.csv", &reviews.only_lines(30..100));
    scratch.ok("fit first.csv --rating rating --date date --group branch");
    scratch.ok("edit run drop 0");
    scratch.ok("add run wave.csv");
    scratch
}

#[test]
#[ignore = "needs Node"]
fn the_page_counts_as_the_tally_does_under_random_filters() {
    assert_page_counts(&untidy_run());
}

#[test]
#[ignore = "needs Node"]
fn the_page_counts_a_respondent_with_several_boxes_once() {
    let scratch = Scratch::new();
    save_two_boxes(&scratch);
    let boxes = scratch.grid("boxes.csv");
    let second = boxes.column("second");
    // A third box lets a filter take some of a respondent's boxes together. Some repeat the second.
    scratch.save("boxes.csv", &boxes.with("third", |line| second[line - line % 2].clone()));
    scratch.ok("fit boxes.csv --stack --text first --text second --text third \
         --rating rating --date date --group branch --group source_column");
    for topic in 0..6 {
        scratch.ok(&format!("edit run drop {topic}"));
    }
    assert_page_counts(&scratch);
}

#[test]
#[ignore = "needs Node"]
fn the_page_counts_two_codes_of_a_clause_and_codes_that_no_clause_has() {
    let scratch = closed_reviews();
    write_wave(&scratch);
    scratch.write("codes.csv", "row,topic\n9,Parking\n1,none\n");
    for command in ["add run wave.csv", "edit run add Mattress --must bed", "edit run learn codes.csv"] {
        scratch.ok(command);
    }
    assert_page_counts(&scratch);
}

#[test]
#[ignore = "needs Node"]
fn the_page_weighs_as_the_tally_does_and_has_no_more_groups_for_that() {
    let scratch = weighted_reviews();
    assert_page_counts(&scratch);
    let groups =
        |scratch: &Scratch| data(&scratch.read("run/report.html"))["tallies"].as_array().unwrap().len();
    let weighted = groups(&scratch);
    let metrics = scratch.json("run/metrics.json");
    let command = metrics["command"].as_str().unwrap().strip_prefix("whyclust ").unwrap();
    scratch.ok(&command.replace(" --weight w", ""));
    assert!(data(&scratch.read("run/report.html"))["weights"].is_null());
    assert_eq!(groups(&scratch), weighted);
}

/// Checks a run of four columns, in which someone has no topic.
fn assert_page_counts(scratch: &Scratch) {
    let run = Run::read(&scratch.path("run"), &Context::default()).unwrap();
    let tally = run.results.analysis.tally();
    assert_eq!(tally.rows().columns.len(), 4);
    assert!(tally.count(&Filter::default()).no_topic.respondents > 0);

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let filters: Vec<PageFilter> = (0..FILTERS).map(|_| random_filter(tally, &mut random)).collect();
    let as_json: Vec<Value> =
        filters.iter().map(|filter| json!({"bins": filter.bins, "tone": filter.tone})).collect();
    let report = data(&scratch.read("run/report.html"));
    scratch.write("input.json", json!({"report": report, "filters": as_json}).to_string());
    let mut node = std::process::Command::new("node");
    node.arg(repository("tests/browser/counts.js")).arg(scratch.path("input.json"));
    let (printed, _) = Scratch::finish(&mut node, 0);

    let shown: Vec<Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(shown.len(), FILTERS);
    for (shown, filter) in shown.iter().zip(&filters) {
        assert_same_figures(shown, tally, filter);
    }
}
