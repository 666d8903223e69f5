//! Ratings on any scale, in either direction.

use crate::support::{Grid, Scratch, case};

fn numbers(grid: &Grid, column: &str) -> Vec<f64> {
    grid.column(column).iter().map(|cell| cell.parse().unwrap()).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn mean_rating(scratch: &Scratch) -> f64 {
    scratch.json("run/metrics.json")["rating"]["mean"].as_f64().unwrap()
}

pub fn assert_mean(scratch: &Scratch, wanted: f64) {
    assert!((mean_rating(scratch) - wanted).abs() < 1e-3, "{} is not {wanted}", mean_rating(scratch));
}

#[test]
fn bare_numbers_that_run_against_the_tone_are_turned_round() {
    let scratch = Scratch::new();
    std::fs::copy(case("scale_one_is_best.csv"), scratch.path("grades.csv")).unwrap();
    let as_written = mean(&numbers(&scratch.grid("grades.csv"), "overall_experience"));
    let fit = "fit grades.csv --rating overall_experience --no-report";

    let notes = scratch.notes(fit);
    assert!(notes.contains("1 is taken for the best") && notes.contains("--scale to 1..6"), "{notes}");
    assert_mean(&scratch, 7.0 - as_written);
    let findings = scratch.read("run/findings.json");
    assert!(scratch.json("run/topics.json")["topics"][0]["rating"]["cost_low"].as_f64().unwrap() > 0.0);
    // The direction is saved, and not worked out again.
    scratch.ok("edit run rename 0 Mine");
    scratch.ok("edit run undo");
    assert_eq!(scratch.read("run/findings.json"), findings);

    scratch.ok(&format!("{fit} --scale 6..1"));
    assert_eq!(scratch.read("run/findings.json"), findings);
    scratch.ok(&format!("{fit} --scale 1..6"));
    assert_mean(&scratch, as_written);
    scratch.fails(&format!("{fit} --scale 1..5"), "has 6, which is not on the scale 1..5");
}

#[test]
fn numbers_that_only_seem_to_run_against_the_tone_are_questioned() {
    let scratch = Scratch::reviewed();
    let reviews = scratch.grid("reviews.csv");
    let stars = numbers(&reviews, "rating");
    // Every third rating is turned round, and the others have nothing to do with their texts.
    let muddled = |row: usize| if row.is_multiple_of(3) { 6.0 - stars[row] } else { (1 + row % 5) as f64 };
    scratch.save("muddled.csv", &reviews.with("rating", |row| muddled(row).to_string()));
    let before = scratch.snapshot();
    scratch
        .fails("fit muddled.csv --rating rating", "Set --scale to 1..5 if 5 is the best, or to 5..1 if 1 is");
    assert!(scratch.snapshot() == before);
}

#[test]
fn words_at_the_ends_keep_their_meaning_when_the_numbers_between_are_turned() {
    let scratch = Scratch::reviewed();
    let wanted = mean_rating(&scratch);
    let reviews = scratch.grid("reviews.csv");
    let stars = numbers(&reviews, "rating");
    let spelt =
        |row: usize| ["Very dissatisfied", "4", "3", "2", "Very satisfied"][stars[row] as usize - 1].into();
    scratch.save("ends.csv", &reviews.with("rating", spelt));
    scratch.ok("fit ends.csv --rating rating --no-report");
    assert_mean(&scratch, wanted);
}

#[test]
fn an_spss_scale_with_labelled_ends_is_read_by_its_codes() {
    for (file, column) in [("spss_ends_labelled_one_is_best.sav", "Q1"), ("spss_split_labels.sav", "sat")] {
        let scratch = Scratch::new();
        let notes = scratch.notes(&format!("fit {} --rating {column} --no-report", case(file)));
        assert!(notes.contains("turned round"), "{notes}");
        let code = |cell: &String| match cell.as_str() {
            "Very satisfied" => 1.0,
            "Very dissatisfied" => 5.0,
            number => number.parse().unwrap(),
        };
        let codes: Vec<f64> = scratch.grid("run/documents.csv").column(column).iter().map(code).collect();
        assert!(codes.contains(&2.0) && codes.contains(&4.0));
        assert_mean(&scratch, 6.0 - mean(&codes));
    }
}

#[test]
fn stars_that_are_spelt_out_are_read() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --rating starRating --no-report", case("google_business_star_words.json")));
    let stars = |cell: &String| {
        1.0 + ["ONE", "TWO", "THREE", "FOUR", "FIVE"].iter().position(|word| word == cell).unwrap() as f64
    };
    let stars: Vec<f64> = scratch.grid("run/documents.csv").column("starRating").iter().map(stars).collect();
    assert_mean(&scratch, mean(&stars));
}

#[test]
fn a_bad_cell_is_named_by_its_row_in_the_file() {
    let scratch = Scratch::new();
    let good =
        "Survey of May\n\na,b,day,stars\nrefund me,late,2025-05-01,1\n\nit crashes,slow,2025-05-02,5\n";
    let fit =
        "fit in.csv --header-row 3 --model tfidf --text a --text b --date day --rating stars --scale 1..5";
    for (bad_row, problem) in [("soon,2", "row 7 has \"soon\""), ("2025-05-03,7", "row 7 has 7")] {
        scratch.write("in.csv", format!("{good}no login,again,{bad_row}\n"));
        scratch.fails(fit, problem);
        scratch.fails(&format!("{fit} --stack"), problem);
    }
    scratch.write("in.csv", good);
    scratch.ok(fit);
    scratch.write("wave.csv", "a,b,day,stars\nrefund me,late,2025-05-01,1\nno login,again,soon,2\n");
    scratch.fails("add run wave.csv", "row 3 has \"soon\"");
}
