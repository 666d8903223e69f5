//! Weights, outcomes, pools and bands, from cells to the tally's rows.

use whyclust_columns::{Columns, Result};
use whyclust_glossary::{Pool, TextId};
use whyclust_tally::{Role, Rows};

fn split(cells: &str) -> Vec<&str> {
    cells.split('|').collect()
}

fn texts(rows: usize) -> Vec<Option<TextId>> {
    (0..rows).map(|row| Some(TextId(row))).collect()
}

/// The columns of a fit of so many texts, and its notes in one line.
fn settled(mut columns: Columns, rows: usize) -> Result<(Columns, String)> {
    let notes = columns.settle(&texts(rows))?;
    Ok((columns, notes.into_iter().map(|note| note.text).collect()))
}

fn weighted(cells: &str) -> Result<(Columns, String)> {
    settled(Columns::default().weights(split(cells)), split(cells).len())
}

fn with_outcome(cells: &str, yes: &[&str]) -> Result<(Columns, String)> {
    settled(Columns::default().outcome("status", split(cells), yes), split(cells).len())
}

/// Each row's outcome, as `y`, `n` or `?`.
fn marks(columns: &Columns) -> String {
    let mark = |outcome: &Option<bool>| outcome.map_or('?', |has| if has { 'y' } else { 'n' });
    columns.outcomes.iter().flatten().map(mark).collect()
}

fn wave_of(earlier: &Columns, mut wave: Columns, rows: usize) -> Result<(Columns, String)> {
    let notes = earlier.settle_wave(&mut wave, &vec![true; rows], |_| true)?;
    Ok((wave, notes.into_iter().map(|note| note.text).collect()))
}

/// The rows after some pools, each of which is a name and its values.
fn pooled(columns: &Columns, rows: usize, column: &str, pools: &[(&str, &str)]) -> Result<Rows> {
    let mut made = Vec::new();
    for (name, values) in pools {
        let values = split(values).into_iter().map(String::from).collect();
        made.push(
            columns.check_pool(&Pool { column: column.into(), name: (*name).into(), values }, &made)?.0,
        );
    }
    Ok(columns.read_pooled(&texts(rows), &made)?.0)
}

/// The bins of the first column, with their sizes.
fn sizes(rows: &Rows) -> String {
    let column = &rows.columns[0];
    let size = |bin: usize| column.of_row.iter().filter(|&&other| other == bin).count();
    let bins: Vec<String> =
        column.bins.iter().enumerate().map(|(bin, name)| format!("{name}: {}", size(bin))).collect();
    bins.join(", ")
}

#[test]
fn weights_may_be_zero_large_or_have_decimal_commas() {
    for (cells, expected) in
        [("0,5|1,25|0", [0.5, 1.25, 0.0]), ("25,000|24,000|900", [25000.0, 24000.0, 900.0])]
    {
        let (rows, _) = weighted(cells).unwrap().0.read(&texts(3)).unwrap();
        assert_eq!(rows.all().iter().map(|row| row.weight).collect::<Vec<_>>(), expected);
        assert_eq!(rows.weighted_by.as_deref(), Some("weight"));
    }
}

#[test]
fn a_bad_weight_is_named_with_its_row() {
    let many = "1|".repeat(2000);
    for (cells, message) in [
        ("1|-2|1", "row 1 has the weight \"-2\" in the column \"weight\", which is negative"),
        ("1|1|", "row 2 has the weight \"\" in the column \"weight\", which is missing"),
        ("1|heavy", "\"heavy\" in the column \"weight\", which is not a number"),
        ("1|NaN", "which is not a number"),
        ("1|inf", "which is too large"),
        ("1|1e300", "which is too large"),
        ("0|0|0", "counts for nothing"),
        ("1|2|5000|1", "row 2 has the weight \"5000\" in the column \"weight\", which outweighs"),
        (&format!("{many}999"), "row 2000 has the weight \"999\""),
    ] {
        let error = weighted(cells).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_a_row_that_counts_needs_a_weight() {
    let texts = [Some(TextId(0)), Some(TextId(1)), None];
    let columns = Columns::default().weights(["1", "2", ""]);
    assert!(columns.clone().ratings(["5", "1", ""]).check(&texts).is_ok());
    assert!(columns.clone().ratings(["5", "1", "3"]).check(&texts).is_err());
    assert!(columns.outcome("left", ["yes", "no", "no"], &[]).check(&texts).is_err());
}

#[test]
fn very_uneven_weights_get_a_note() {
    assert_eq!(weighted("0.5|1|2|1.5").unwrap().1, "");
    let (_, notes) = weighted(&format!("{}20|20", "1|".repeat(40))).unwrap();
    assert!(notes.contains("42 respondents are worth a sample of 8"), "{notes}");
}

#[test]
fn a_wave_on_another_scale_is_brought_to_the_earlier_one() {
    let (earlier, _) = weighted("0.5|1|1.5").unwrap();
    let wave = |cells: &str| wave_of(&earlier, Columns::default().weights(split(cells)), split(cells).len());
    let (scaled, notes) = wave("16384|49152").unwrap();
    assert_eq!(scaled.weighed.unwrap(), [Some(0.5), Some(1.5)]);
    assert!(notes.contains("average 32768, and the earlier ones 1."), "{notes}");
    let (kept, notes) = wave("2|3").unwrap();
    assert_eq!((kept.weighed.unwrap(), &*notes), (vec![Some(2.0), Some(3.0)], ""));
    assert!(wave("1|1|9000").is_err());
    assert!(earlier.followed_by(3, &Columns::default(), 2).is_err());
}

#[test]
fn values_of_an_outcome_match_in_any_spelling() {
    for (cells, yes, expected) in [
        ("Churned|active| CHURNED ||Don't know|None", &["churned"][..], "yny??n"),
        ("1.0|0.0|2.0|1", &["1,2"], "ynyy"),
        ("Closed, refunded|Closed|Open", &["closed, refunded,open"], "yny"),
        ("Y|N|yes|", &[], "yny?"),
        ("True|False|NA", &[], "yn?"),
        ("True|False", &["0"], "ny"),
    ] {
        assert_eq!(marks(&with_outcome(cells, yes).unwrap().0), expected, "{cells}");
    }
    let mut labelled = Columns::default().outcome("status", ["Stayed", "Left"], &["2"]);
    labelled.outcome.as_mut().unwrap().cells.codes = vec![("Stayed".into(), 1.0), ("Left".into(), 2.0)];
    let (rows, _) = settled(labelled, 2).unwrap().0.read(&texts(2)).unwrap();
    assert_eq!(rows.outcome.as_deref(), Some("status is Left"));
    assert_eq!((rows.columns[0].role, &*sizes(&rows)), (Role::Outcome, "no: 1, yes: 1"));
}

#[test]
fn a_blank_means_no_only_where_nothing_else_does() {
    let (columns, notes) = with_outcome("refunded|||refunded", &["refunded"]).unwrap();
    assert_eq!(marks(&columns), "ynny");
    assert!(notes.contains("a blank is taken for no"));
    let (wave, _) = wave_of(&columns, Columns::default().outcome("status", ["", ""], &[]), 2).unwrap();
    assert_eq!(marks(&wave), "nn");
}

#[test]
fn an_unclear_outcome_is_refused_with_the_values_that_there_are() {
    for (cells, yes, message) in [
        ("left|stayed", &["gone"][..], "has no value \"gone\"; it has \"left\", \"stayed\""),
        ("1|2", &[], "unclear which values"),
        ("left|stayed", &["left", "stayed"], "everyone has the outcome that status is left or stayed"),
        ("no|no|", &[], "nobody has the outcome"),
    ] {
        let error = with_outcome(cells, yes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_wave_has_the_outcome_by_the_earlier_values_or_by_its_own() {
    let (earlier, _) = with_outcome("churned|active|", &["churned"]).unwrap();
    let wave = |cells: &str, yes: &[&str]| {
        let read =
            wave_of(&earlier, Columns::default().outcome("status", split(cells), yes), split(cells).len());
        read.map(|(wave, notes)| (marks(&wave), notes.contains("new values")))
    };
    assert_eq!(wave("Churned|", &[]).unwrap(), ("y?".into(), false));
    assert_eq!(wave("active|paused", &[]).unwrap(), ("nn".into(), true));
    assert_eq!(wave("1|0", &[]).unwrap(), ("yn".into(), false));
    assert!(wave("gone|here", &[]).is_err());
    assert_eq!(wave("gone|here", &["gone"]).unwrap(), ("yn".into(), false));
    assert_eq!(wave("paused", &["churned"]).unwrap(), ("n".into(), false));
}

#[test]
fn pools_are_extended_moved_and_pooled_again() {
    let columns = Columns::default().group("site", split("Bath|Hull|Leeds|leeds|York|"));
    let after = |pools: &[(&str, &str)]| pooled(&columns, 6, "SITE", pools).map(|rows| sizes(&rows));
    let north = ("North", "LEEDS|york");
    assert_eq!(after(&[north]).unwrap(), "Bath: 1, Hull: 1, North: 3, (blank): 1");
    assert_eq!(after(&[north, ("north", "Hull")]).unwrap(), "Bath: 1, North: 4, (blank): 1");
    assert_eq!(after(&[north, ("East", "York,Hull")]).unwrap(), "Bath: 1, East: 2, North: 2, (blank): 1");
    assert_eq!(after(&[north, ("Bath", "North|(blank)")]).unwrap(), "Bath: 5, Hull: 1");
    let error = after(&[north, ("West", "Wells")]).unwrap_err().to_string();
    assert!(error.ends_with("no value \"Wells\"; it has \"Bath\", \"Hull\", \"North\""), "{error}");
    assert_eq!(after(&[("West", "Bath")]).unwrap(), "Hull: 1, Leeds: 2, West: 1, York: 1, (blank): 1");
    assert!(after(&[(" ", "Bath")]).is_err());
    let error = pooled(&columns, 6, "town", &[north]).unwrap_err().to_string();
    assert!(error.ends_with("the run has \"site\""), "{error}");
}

#[test]
fn pooled_ratings_are_a_further_group() {
    let (columns, _) = settled(Columns::default().ratings([0, 3, 6, 7, 9, 10]), 6).unwrap();
    let rows = pooled(&columns, 6, "rating", &[("Detractors", "0-5|6|1"), ("Promoters", "9,10")]).unwrap();
    assert_eq!(sizes(&rows), "Detractors: 3, 7: 1, Promoters: 2");
    assert_eq!((&*rows.columns[0].name, rows.columns[0].role), ("rating (pooled)", Role::Group));
    let (plain, _) = columns.read(&texts(6)).unwrap();
    assert_eq!((rows.all(), &rows.columns[1]), (plain.all(), &plain.columns[0]));
    assert!(pooled(&columns, 6, "rating", &[("Top", "11")]).is_err());

    let (worded, _) = settled(Columns::default().ratings(["Poor", "Good", "Excellent"]), 3).unwrap();
    assert!(
        sizes(&pooled(&worded, 3, "rating", &[("Happy", "good|excellent")]).unwrap()).ends_with("Happy: 2")
    );
}

#[test]
fn what_a_pool_leaves_of_a_band_has_round_ends() {
    let spend = (0..100).map(|step| f64::from(step) + 0.37);
    let (columns, _) = settled(Columns::default().group("spend", spend), 100).unwrap();
    let after = sizes(&pooled(&columns, 100, "spend", &[("Low", "under 25")]).unwrap());
    assert!(after.starts_with("Low: 25, 25 to under 40: 15, 40 to under 60: 20"), "{after}");
}

#[test]
fn bands_hold_for_a_wave_and_give_way_to_pools() {
    let (columns, notes) = settled(Columns::default().group("age", 20..60), 40).unwrap();
    assert!(notes.contains("\"Under 30\", \"30 to 39\""), "{notes}");
    let joined = columns.followed_by(40, &Columns::default().group("age", ["95", "7", "n/a"]), 3).unwrap();
    let after = |pools: &[(&str, &str)]| sizes(&pooled(&joined, 43, "age", pools).unwrap());
    assert_eq!(after(&[]), "Under 30: 11, 30 to 39: 10, 40 to 49: 10, 50 or more: 11, n/a: 1");
    assert_eq!(
        after(&[("Young", "..34"), ("Older", "40 to 49|50 or more")]),
        "Young: 16, 35 to 39: 5, Older: 21, n/a: 1"
    );
}
