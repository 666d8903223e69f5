//! How weights, outcomes, pools and bands get into a run, and hold through its waves and its history.

use std::collections::BTreeMap;

use whyclust::Context;
use whyclust::tally::Rows;
use whyclust_run::Run;

use crate::support::{Scratch, case};

const FIT: &str = "fit survey.csv --model tfidf -k 2 --no-report";
const TEXTS: [&str; 2] = ["refund my order", "the app crashes"];

/// A file of some rows, each with an id, a text, and these further cells.
fn write(
    scratch: &Scratch,
    name: &str,
    header: &str,
    rows: std::ops::Range<usize>,
    cells: impl Fn(usize) -> String,
) {
    let lines = rows.map(|row| format!("R{},{} number {row},{}", 100 + row, TEXTS[row % 2], cells(row)));
    scratch
        .write(name, [format!("id,text,{header}")].into_iter().chain(lines).collect::<Vec<_>>().join("\n"));
}

/// Twenty rows. The odd ones weigh 3, and every fourth has churned.
fn survey() -> Scratch {
    let scratch = Scratch::new();
    write(&scratch, "survey.csv", "wt,status,site,nps,age", 0..20, |row| {
        let status = if row % 4 == 0 { "Churned" } else { "active" };
        let site = if row == 7 { "Hull York" } else { ["Bath", "Hull", "York"][row % 3] };
        format!("{},{status},{site},{},{}", 1 + 2 * (row % 2), row % 11, 20 + 2 * row)
    });
    scratch
}

fn rows(scratch: &Scratch) -> Rows {
    let run = Run::read(&scratch.path("run"), &Context::default()).unwrap();
    Rows::clone(run.results.analysis.tally().rows())
}

fn weights(scratch: &Scratch) -> Vec<f64> {
    rows(scratch).all().iter().map(|row| row.weight).collect()
}

fn outcomes(scratch: &Scratch) -> Vec<Option<bool>> {
    rows(scratch).all().iter().map(|row| row.outcome).collect()
}

/// The rows in each bin of a column.
fn sizes(scratch: &Scratch, name: &str) -> BTreeMap<String, usize> {
    let rows = rows(scratch);
    let column = rows.columns.iter().find(|column| column.name == name).unwrap();
    let mut sizes = BTreeMap::new();
    for &bin in &column.of_row {
        *sizes.entry(column.bins[bin].clone()).or_default() += 1;
    }
    sizes
}

#[test]
fn a_weighted_run_takes_waves_only_with_weights() {
    let scratch = survey();
    scratch.ok(&format!("{FIT} --weight wt --id id"));
    assert_eq!(weights(&scratch)[..3], [1.0, 3.0, 1.0]);

    write(&scratch, "more.csv", "factor", 20..22, |row| [16384, 49152][row % 2].to_string());
    scratch.fails("add run more.csv", "weighted by \"wt\"");
    assert!(scratch.notes("add run more.csv --weight factor").contains("scaled to that mean"));
    assert_eq!(weights(&scratch)[20..], [1.0, 3.0]);

    // The rows that the run has must not hide the scale of the new ones.
    write(&scratch, "all.csv", "wt", 0..20, |row| (1 + 2 * (row % 2)).to_string());
    scratch.write("all.csv", scratch.read("all.csv") + "\nR200,refund it,4096\nR201,it crashes,4096");
    scratch.ok("add run all.csv");
    assert_eq!(weights(&scratch)[22..], [2.0, 2.0]);

    write(&scratch, "fix.csv", "wt", 0..2, |row| ["\"0,5\"", "3"][row].into());
    scratch.ok("add run fix.csv");
    assert_eq!(weights(&scratch)[..2], [0.5, 3.0]);
    scratch.ok("edit run undo");
    scratch.ok("edit run forget 1 --yes");
    assert_eq!(weights(&scratch)[..3], [1.0, 0.0, 1.0]);

    write(&scratch, "bad.csv", "wt", 30..33, |row| ["1", "-1", "1"][row - 30].into());
    scratch.fails("add run bad.csv --dry-run", "row 3 has the weight \"-1\" in the column \"wt\"");
}

#[test]
fn an_export_that_is_weighted_afresh_updates_its_rows_without_ids() {
    let scratch = Scratch::new();
    let export = |rows: usize, weights: [f64; 2]| {
        let line =
            |row: usize| format!("{},2024-03-{:02},{}\n", TEXTS[row % 2], 1 + row / 4, weights[row % 2]);
        format!("text,day,wt\n{}", (0..rows).map(line).collect::<String>())
    };
    scratch.write("survey.csv", export(20, [0.5, 1.5]));
    scratch.ok(&format!("{FIT} --date day --weight wt"));
    scratch.write("all.csv", export(24, [1.25, 0.75]));
    scratch.ok("add run all.csv");
    assert_eq!(weights(&scratch), [1.25, 0.75].repeat(12));
    scratch.ok("edit run undo");
    assert_eq!(weights(&scratch), [0.5, 1.5].repeat(10));
}

#[test]
fn a_respondent_has_one_weight_in_all_boxes() {
    let scratch = Scratch::new();
    let table = "good,bad,wt\nquick refund,app crashes,2\n,slow refund,0.5\nnice app,,";
    scratch.write("survey.csv", table);
    let fit = format!("{FIT} --stack --text good --text bad --weight wt");
    scratch.fails(&fit, "row 4 has the weight \"\"");
    assert!(!scratch.path("run").exists());
    scratch.write("survey.csv", format!("{table}1"));
    scratch.ok(&fit);
    assert_eq!(weights(&scratch), [2.0, 2.0, 0.5, 0.5, 1.0, 1.0]);
}

#[test]
fn weights_are_never_masked() {
    let scratch = Scratch::new();
    write(&scratch, "survey.csv", "phone", 0..6, |row| (2_025_550_100 + row).to_string());
    scratch.ok(&format!("{FIT} --mask --weight phone"));
    assert_eq!(weights(&scratch)[1], 2_025_550_101.0);
}

#[test]
fn an_spss_file_is_weighted_as_it_says() {
    let scratch = Scratch::new();
    let fit = format!("fit {} --model tfidf -k 3 --rating sat --no-report", case("spss_weighted.sav"));
    let notes = scratch.notes(&fit);
    assert!(notes.contains("weighted by \"wt\"") && notes.contains("--no-weight"), "{notes}");
    assert_eq!(weights(&scratch).iter().sum::<f64>(), 300.0);
    assert_eq!(scratch.json("run/metrics.json")["rating"]["mean"], 4.6);
    scratch.ok(&format!("{fit} --no-weight"));
    assert_eq!(scratch.json("run/metrics.json")["rating"]["mean"], 3.0);
}

#[test]
fn an_outcome_holds_through_waves_that_spell_it_otherwise() {
    let scratch = survey();
    scratch.write("survey.csv", scratch.read("survey.csv").replacen("status", "status (a=b)", 1));
    scratch.fails(&format!("{FIT} --outcome 'status (a=b)=gone'"), "it has \"active\", \"Churned\"");
    scratch.fails(&format!("{FIT} --outcome state=gone"), "\"state\"");
    scratch.ok(&format!("{FIT} --outcome 'status (a=b)=churned' --id id"));
    assert_eq!(rows(&scratch).outcome.as_deref(), Some("status (a=b) is Churned"));
    assert_eq!(outcomes(&scratch)[..2], [Some(true), Some(false)]);

    write(&scratch, "more.csv", "left", 19..22, |row| ["gone", "here", "gone"][row - 19].into());
    scratch.fails("add run more.csv --outcome left", "unclear which values");
    scratch.ok("add run more.csv --outcome left=gone");
    assert_eq!(outcomes(&scratch)[19..], [Some(true), Some(false), Some(true)]);
    scratch.ok("edit run undo");
    assert_eq!(outcomes(&scratch)[19..], [Some(false)]);
}

#[test]
fn an_outcome_turns_tones_on() {
    let scratch = survey();
    scratch.ok("fit survey.csv -k 2 --unit text --outcome status=churned --no-report");
    assert!(scratch.documents().iter().all(|document| document.tone.is_some()));
}

#[test]
fn a_pool_is_a_step_that_holds_for_later_waves() {
    let scratch = survey();
    scratch.ok(&format!("{FIT} --group site"));
    let model = std::fs::read(scratch.path("run/model.whyclust")).unwrap();
    assert!(scratch.notes("edit run pool site North hull york --dry-run").contains("\"North\" (12)"));
    assert_eq!(sizes(&scratch, "site").len(), 4);
    scratch.fails("edit run pool site North Leeds", "it has \"Bath\", \"Hull\"");
    scratch.fails("edit run pool status Gone churned", "the run has \"site\"");

    scratch.ok("edit run pool site North hull york");
    assert!(scratch.read("run/topics_by_group.csv").contains("North"));
    assert_eq!(std::fs::read(scratch.path("run/model.whyclust")).unwrap(), model);
    write(&scratch, "more.csv", "site", 20..23, |_| "YORK".into());
    scratch.ok("add run more.csv");
    scratch.ok("edit run pool site North 'Hull York'");
    assert_eq!(sizes(&scratch, "site")["North"], 16);

    scratch.ok("edit run forget 7 --yes");
    let run = Run::read(&scratch.path("run"), &Context::default()).unwrap();
    assert!(!format!("{:?}", run.results.analysis.model().frame.pools).contains("Hull York"));
    assert!(!scratch.read("run/state/run.json").contains("Hull York"));
    for _ in 0..3 {
        scratch.ok("edit run undo");
    }
    assert_eq!(sizes(&scratch, "site")["York"], 6);
}

#[test]
fn pooled_ratings_are_a_group_and_change_no_mean() {
    let scratch = survey();
    scratch.ok(&format!("{FIT} --rating nps --scale 0..10"));
    let before = scratch.json("run/metrics.json")["rating"].clone();
    scratch.ok("edit run pool nps Detractors 0..6");
    assert_eq!(sizes(&scratch, "nps (pooled)")["Detractors"], 14);
    assert!(scratch.read("run/topics_by_group.csv").contains("Detractors"));
    let run = Run::read(&scratch.path("run"), &Context::default()).unwrap();
    assert!(run.files().any(|file| file.ends_with("topics_by_group.csv")));
    assert_eq!(scratch.json("run/metrics.json")["rating"], before);
    scratch.ok("edit run undo");
    assert!(!scratch.path("run/topics_by_group.csv").exists());
}

#[test]
fn the_bands_of_a_fit_hold_for_its_waves() {
    let scratch = survey();
    assert!(scratch.notes(&format!("{FIT} --group age")).contains("counted in bands"));
    write(&scratch, "more.csv", "age", 20..60, |row| (60 + row).to_string());
    scratch.ok("add run more.csv");
    let sizes = sizes(&scratch, "age");
    assert_eq!((sizes.len(), sizes["30 to 39"], sizes["50 or more"]), (4, 5, 45));
}
