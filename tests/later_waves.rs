//! A wave is read as the run was, and changes no old row unless it names it.

use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust::Date;
use whyclust_export::Sheet;

use crate::scales::{assert_mean, mean_rating};
use crate::support::{Grid, Scratch, copy_folder};
use crate::waves::{first_wave, with_new_subject};

const WORDS: [&str; 5] = ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"];

fn reviews(scratch: &Scratch, rows: Range<usize>) -> Grid {
    scratch.grid("reviews.csv").only_lines(rows)
}

fn stars(grid: &Grid) -> Vec<usize> {
    grid.column("rating").iter().map(|cell| cell.parse().unwrap()).collect()
}

fn mean_stars(grid: &Grid) -> f64 {
    stars(grid).iter().sum::<usize>() as f64 / grid.lines.len() as f64
}

fn with_ratings(grid: Grid, spell: impl Fn(usize) -> String) -> Grid {
    let stars = stars(&grid);
    grid.with("rating", |line| spell(stars[line]))
}

fn with_dates(grid: Grid, format: &str) -> Grid {
    let days: Vec<Date> = grid.column("date").iter().map(|cell| cell.parse().unwrap()).collect();
    grid.with("date", |line| days[line].strftime(format).to_string())
}

fn renamed(grid: Grid) -> Grid {
    Grid { header: ["Ref", "Submitted", "Hotel", "Stars", "Comment"].map(String::from).into(), ..grid }
}

/// Adds a table, and returns the notes.
fn add(scratch: &Scratch, wave: &Grid, flags: &str) -> String {
    scratch.save("wave.csv", wave);
    scratch.notes(&format!("add run wave.csv {flags}"))
}

fn assert_refused(scratch: &Scratch, wave: &Grid, cause: &str) {
    let before = scratch.snapshot();
    scratch.save("wave.csv", wave);
    scratch.fails("add run wave.csv", cause);
    assert!(scratch.snapshot() == before);
}

/// All that is counted of a run, however its rows came.
fn figures(scratch: &Scratch) -> [String; 4] {
    let rating = scratch.json("run/metrics.json")["rating"].to_string();
    let [periods, groups, mentions] = ["topics_over_time", "topics_by_group", "mentions"]
        .map(|name| scratch.read(&format!("run/{name}.csv")));
    // Each wave brings statements of its own. They are the last column.
    let mentions =
        mentions.lines().map(|line| line.rsplit_once(',').map_or(line, |(cells, _)| cells)).collect();
    [rating, periods, groups, mentions]
}

/// The figures after a plain wave of some reviews, which is then taken back.
fn figures_with(scratch: &Scratch, rows: Range<usize>) -> [String; 4] {
    add(scratch, &reviews(scratch, rows), "");
    let figures = figures(scratch);
    scratch.ok("edit run undo");
    figures
}

#[test]
fn a_wave_is_mapped_to_the_runs_scale_or_refused() {
    let scratch = first_wave("clause");
    let wanted = figures_with(&scratch, 300..320);
    let wave = reviews(&scratch, 300..320);
    let notes = add(
        &scratch,
        &with_ratings(wave.clone(), |stars| format!("{} = {}", 6 - stars, WORDS[stars - 1])),
        "",
    );
    assert!(notes.contains("from 5, the worst, to 1"), "{notes}");
    assert_mean(&scratch, mean_stars(&reviews(&scratch, 0..320)));
    assert_eq!(figures(&scratch), wanted);
    scratch.ok("edit run undo");

    let doubled = with_ratings(wave, |stars| (2 * stars).to_string());
    assert_refused(
        &scratch,
        &doubled,
        "to 10, but the earlier ones are on a scale from 1 to 5. Give --scale",
    );
    add(&scratch, &doubled, "--scale 2..10");
    assert_eq!(figures(&scratch), wanted);
    scratch.ok("edit run undo");

    let turned = with_ratings(reviews(&scratch, 300..420), |stars| (6 - stars).to_string());
    assert_refused(&scratch, &turned, "unclear whether 1 or 5 is the best");
    add(&scratch, &turned, "--scale 5..1");
    assert_mean(&scratch, mean_stars(&reviews(&scratch, 0..420)));
}

#[test]
fn a_row_with_a_known_id_is_updated_and_undo_restores_it() {
    let scratch = first_wave("clause");
    let fitted = scratch.snapshot();
    let mut all = reviews(&scratch, 0..320);
    all.set(290, "branch", "Moved");
    all.set(291, "rating", 1 + stars(&all)[291] % 5);
    all.set(292, "review", "The wifi never worked.");

    scratch.save("wave.csv", &all.only_lines(280..320));
    let plan = scratch.ok("add run wave.csv --dry-run");
    assert!(plan.contains("20 new, 3 updated, 17 left out") && plan.contains("1..5 in the file"), "{plan}");
    assert!(plan.contains(&format!("{} to {}", all.column("date")[300], all.column("date")[319])), "{plan}");
    assert!(scratch.snapshot() == fitted);

    assert!(scratch.ok("add run wave.csv").contains("Updated 3 rows"));
    let columns: Vec<&str> = all.header.iter().map(String::as_str).collect();
    assert_eq!(scratch.grid("run/documents.csv").only_columns(&columns), all);
    assert_eq!(scratch.documents()[292].topics[0].0, scratch.topic_of("wifi"));
    assert_mean(&scratch, mean_stars(&all));
    assert!(scratch.ok("add run wave.csv").contains("Nothing was added"));
    let with_wave = scratch.snapshot();

    // A wave that only updates is no wave of the figures.
    all.set(5, "rating", 1 + stars(&all)[5] % 5);
    add(&scratch, &all.only_lines([5]), "");
    assert_mean(&scratch, mean_stars(&all));
    assert_eq!(scratch.json("run/changes.json")["first_row"], 300);

    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == with_wave);
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == fitted);
}

#[test]
fn ids_that_each_export_counts_afresh_replace_nothing() {
    let scratch = Scratch::reviewed();
    let counted = |rows| reviews(&scratch, rows).with("id", |line| (line + 1).to_string());
    scratch.save("first.csv", &counted(0..300));
    scratch.ok("fit first.csv --rating rating --no-report");
    let notes = add(&scratch, &counted(300..420), "");
    assert!(notes.contains("taken for other answers") && notes.contains("--id"), "{notes}");
    assert_eq!(
        scratch.grid("run/documents.csv").column("review"),
        scratch.grid("reviews.csv").column("review")
    );
    scratch.ok("edit run undo");

    add(&scratch, &counted(300..420), "--id id");
    assert_eq!(scratch.documents().len(), 300);
    assert_eq!(
        scratch.documents()[0].text.as_ref(),
        Some(&scratch.grid("reviews.csv").column("review")[300])
    );
}

#[test]
fn a_doubtful_order_of_day_and_month_is_questioned() {
    let scratch = Scratch::reviewed();
    scratch.save("first.csv", &with_dates(reviews(&scratch, 0..300), "%d/%m/%Y"));
    scratch.ok("fit first.csv --rating rating --date date --group branch --no-report");
    let in_december = |format: &str| {
        let dated = reviews(&scratch, 300..324).with("date", |line| format!("2025-12-{:02}", 1 + line / 2));
        with_dates(dated, format)
    };
    add(&scratch, &in_december("%d/%m/%Y"), "");
    let wanted = figures(&scratch);
    scratch.ok("edit run undo");

    assert_refused(
        &scratch,
        &in_december("%m/%d/%Y"),
        "but 2025-12-01 fits the run better. Set --date-format",
    );
    add(&scratch, &in_december("%m/%d/%Y"), "--date-format mdy");
    assert_eq!(figures(&scratch), wanted);
    scratch.ok("edit run undo");

    // Read day first, these would come after the run too, but on the second of every month.
    let in_february = reviews(&scratch, 300..324).with("date", |line| format!("02/{:02}/2026", 1 + line / 2));
    assert_refused(&scratch, &in_february, "fits the run better");
    let wanted = figures_with(&scratch, 300..420);
    add(&scratch, &with_dates(reviews(&scratch, 300..420), "%m/%d/%Y"), "");
    assert_eq!(figures(&scratch), wanted);
}

fn write_workbook(scratch: &Scratch, name: &str, sheets: &[(&str, Grid)]) {
    let sheets = sheets.iter().map(|(name, grid)| {
        let lines =
            grid.lines.iter().map(|line| line.iter().map(|cell| cell.as_str().into()).collect::<Vec<_>>());
        Sheet::new(name, grid.header.clone(), lines)
    });
    Sheet::write_xlsx(sheets, &mut std::fs::File::create(scratch.path(name)).unwrap()).unwrap();
}

#[test]
fn a_workbook_gives_the_runs_sheet() {
    let scratch = Scratch::reviewed();
    let theirs = reviews(&scratch, 320..420);
    write_workbook(
        &scratch,
        "first.xlsx",
        &[("Theirs", theirs.clone()), ("Mine", reviews(&scratch, 0..150))],
    );
    write_workbook(&scratch, "second.xlsx", &[("Theirs", theirs), ("Mine", reviews(&scratch, 150..200))]);
    scratch.ok("fit first.xlsx --sheet Mine --no-report");
    scratch.ok("add run second.xlsx");
    assert_eq!(scratch.grid("run/documents.csv").column("id"), reviews(&scratch, 0..200).column("id"));
}

#[test]
fn renamed_columns_are_matched_by_their_cells_or_asked_for() {
    let scratch = first_wave("clause");
    let wanted = figures_with(&scratch, 300..420);
    for first_row in [280, 300] {
        let notes = add(&scratch, &renamed(reviews(&scratch, first_row..420)), "");
        assert!(notes.contains("The column \"Stars\" is taken for the run's \"rating\""), "{notes}");
        assert_eq!(figures(&scratch), wanted, "from row {first_row}");
        scratch.ok("edit run undo");
    }

    let wave = renamed(reviews(&scratch, 300..420));
    let with_two_ratings = wave.clone().with("Value score", |line| (1 + line % 5).to_string());
    assert_refused(
        &scratch,
        &with_two_ratings,
        "whether it is \"Stars\" or \"Value score\". Choose its column with --rating",
    );
    add(&scratch, &with_two_ratings, "--rating Stars");
    assert_eq!(figures(&scratch), wanted);
    scratch.ok("edit run undo");

    let mut other_groups = reviews(&scratch, 300..420).with("branch", |line| ["Web", "App"][line % 2].into());
    other_groups.header[2] = "Channel".into();
    assert_refused(&scratch, &other_groups, "whether it is \"Channel\"");
    add(&scratch, &other_groups, "--blank branch");
    assert!(scratch.read("run/topics_by_group.csv").contains("(blank)"));
}

#[test]
fn an_unrelated_table_is_refused_unless_its_text_is_named() {
    let scratch = first_wave("clause");
    let before = mean_rating(&scratch);
    let unrelated = scratch.grid("demo.csv").only_columns(&["label", "message"]).only_lines(0..30);
    assert_refused(&scratch, &unrelated, "no column in common");
    add(&scratch, &unrelated, "--text message --blank branch");
    assert_eq!(scratch.documents().len(), 330);
    assert_mean(&scratch, before);
}

#[test]
fn a_new_subject_stays_on_offer_after_the_next_wave() {
    let scratch = first_wave("clause");
    add(&scratch, &with_new_subject(&scratch, 300..360), "");
    let offered = scratch.json("run/changes.json")["new"].clone();
    let name = offered[0]["name"].as_str().unwrap();
    add(&scratch, &reviews(&scratch, 360..420), "");
    assert!(scratch.json("run/changes.json")["new"].as_array().unwrap().contains(&offered[0]));
    scratch.ok(&format!("edit run accept '{name}' --name Accepted"));
    assert!(scratch.named("Accepted").mentioned > 0);
}

/// Some reviews as some tool writes them, and the flags that say how, which `add` may ask for.
fn respelt(grid: Grid, random: &mut ChaCha8Rng) -> (Grid, String) {
    let dates = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%b %d, %Y", "%Y-%m-%dT09:30:00"];
    let format = dates.choose(random).unwrap();
    let spellings: [fn(usize) -> String; 7] = [
        |stars| stars.to_string(),
        |stars| format!("{stars}.0"),
        |stars| format!("{stars} out of 5 stars"),
        |stars| "★".repeat(stars),
        |stars| ["ONE", "TWO", "THREE", "FOUR", "FIVE"][stars - 1].into(),
        |stars| WORDS[stars - 1].into(),
        |stars| format!("{} = {}", 6 - stars, WORDS[stars - 1]),
    ];
    let grid = with_ratings(with_dates(grid, format), spellings.choose(random).unwrap());
    (if random.gen_bool(0.3) { renamed(grid) } else { grid }, format!("--date-format '{format}'"))
}

#[test]
fn however_a_table_is_cut_into_waves_and_spelt_the_figures_are_those_of_one_wave() {
    let fitted = first_wave("clause");
    let wanted = figures_with(&fitted, 300..420);
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let scratch = Scratch::new();
        copy_folder(&fitted.path("run"), &scratch.path("run"));
        let mut end = 300;
        while end < 420 {
            let start = end - [0, random.gen_range(1..60)].choose(&mut random).unwrap();
            end = 420.min(end + random.gen_range(10..70));
            let (wave, flags) = respelt(reviews(&scratch, start..end), &mut random);
            scratch.save("wave.csv", &wave);
            let unasked = scratch.command("add run wave.csv").output().unwrap();
            if !unasked.status.success() {
                let message = String::from_utf8(unasked.stderr).unwrap();
                assert!(message.contains("--date-format"), "seed {seed}: {message}");
                scratch.ok(&format!("add run wave.csv {flags}"));
            }
            let rows = scratch.json("run/metrics.json")["rows"].clone();
            assert_eq!(rows, end, "seed {seed}, from row {start}: {:?}", wave.only_lines(0..3));
        }
        for (counted, wanted) in figures(&scratch).iter().zip(&wanted) {
            assert!(counted == wanted, "seed {seed}: {}", &counted[..60]);
        }
    }
}

/// The rows that a dry run calls new, updated and left out.
fn planned(scratch: &Scratch, wave: &Grid, flags: &str) -> String {
    scratch.save("wave.csv", wave);
    let printed = scratch.ok(&format!("add run wave.csv --dry-run {flags}"));
    printed.lines().find_map(|line| line.strip_prefix("Rows")).unwrap().trim().into()
}

#[test]
fn an_overlap_is_known_whatever_has_become_of_its_ids() {
    let scratch = first_wave("clause");
    let overlapping = reviews(&scratch, 260..320);
    let ids = overlapping.column("id");
    let respelt = overlapping.clone().with("id", |line| ids[line].to_lowercase());
    let newest_first = overlapping.clone().with("id", |line| format!("R{}", 1060 - line));
    let branches = overlapping.column("branch");
    let mut without_ids = overlapping.only_columns(&["date", "branch", "rating", "review"]);
    without_ids = without_ids.with("branch", |line| branches[line].to_uppercase());
    for wave in [&respelt, &newest_first, &without_ids] {
        assert_eq!(planned(&scratch, wave, ""), "20 new, 0 updated, 40 left out");
    }
    let not_exported = overlapping.clone().with("review", |_| String::new());
    assert_eq!(planned(&scratch, &not_exported, ""), "20 new, 0 updated, 40 left out");
    let longest = (0..40).max_by_key(|&line| without_ids.column("review")[line].len()).unwrap();
    without_ids.set(longest, "branch", "Moved");
    assert_eq!(planned(&scratch, &without_ids, ""), "20 new, 1 updated, 39 left out");
}

#[test]
fn a_second_answer_under_a_known_id_replaces_nothing() {
    let scratch = first_wave("clause");
    let ids = scratch.grid("reviews.csv").column("id");
    let returning =
        reviews(&scratch, 260..315).with("id", |line| ids[if line < 40 { 260 + line } else { line }].clone());
    assert_eq!(planned(&scratch, &returning, ""), "15 new, 0 updated, 40 left out");
    let texts = reviews(&scratch, 300..360).column("review");
    let other_site = reviews(&scratch, 100..160).with("review", |line| format!("{} Elsewhere.", texts[line]));
    assert_eq!(planned(&scratch, &other_site, ""), "60 new, 0 updated, 0 left out");
}

#[test]
fn an_export_that_counts_the_other_way_round_turns_no_old_rating() {
    let scratch = first_wave("clause");
    let turned = with_ratings(reviews(&scratch, 150..304), |stars| (6 - stars).to_string());
    assert_refused(&scratch, &turned, "come with their ratings turned round");
    assert_eq!(planned(&scratch, &turned, "--scale 5..1"), "4 new, 0 updated, 150 left out");
    let yes_or_no =
        with_ratings(reviews(&scratch, 300..330), |stars| if stars > 3 { "Yes" } else { "No" }.into());
    assert_refused(&scratch, &yes_or_no, "words on a scale of 2 steps");
    let worded = with_ratings(reviews(&scratch, 300..330), |stars| WORDS[stars - 1].into());
    assert!(add(&scratch, &worded, "").contains("\"satisfied\" as 4"));
}

#[test]
fn ratings_without_comments_count_and_a_mapped_wave_keeps_the_score() {
    let scratch = Scratch::new();
    std::fs::copy(crate::support::case("nps_blank_comments.csv"), scratch.path("nps.csv")).unwrap();
    let rating = "How likely are you to recommend us?";
    let all =
        scratch.grid("nps.csv").with("day", |_| "2025-03-01".into()).only_columns(&["day", rating, "Why?"]);
    scratch.save("first.csv", &all);
    scratch.ok("fit first.csv --rating 2 --date day --no-report");
    add(&scratch, &all.only_lines(0..12).with("Why?", |_| String::new()), "");
    assert_eq!(scratch.json("run/metrics.json")["rating"]["rated"], 412);
    scratch.ok("edit run undo");

    let before = scratch.json("run/metrics.json")["rating"]["nps"].as_f64().unwrap();
    let nines = all
        .only_lines(0..100)
        .with(rating, |_| "9".into())
        .with("Why?", |line| format!("Good coffee, number {line}"));
    add(&scratch, &nines, "--scale 1..10");
    let after = scratch.json("run/metrics.json")["rating"]["nps"].as_f64().unwrap();
    assert!((after - (4.0 * before + 100.0) / 5.0).abs() < 1e-3, "{before} became {after}");
}

#[test]
fn a_stacked_run_knows_its_respondents_under_other_names_for_the_boxes() {
    let scratch = Scratch::new();
    let texts = scratch.grid("reviews.csv").column("review");
    let survey = reviews(&scratch, 0..60).with("more", |line| texts[100 + line].clone());
    scratch.save("first.csv", &survey.only_lines(0..40));
    scratch.ok("fit first.csv --stack --text review --text more --model tfidf -k 3 --no-report");
    let mut wave = survey.only_lines(30..60);
    wave.header[4..].clone_from_slice(&["Q1".into(), "Q2".into()]);
    assert_eq!(planned(&scratch, &wave, "--text Q1 --text Q2"), "40 new, 0 updated, 20 left out");
}

#[test]
fn a_table_from_before_an_update_still_teaches_its_other_lines() {
    let scratch = first_wave("text");
    let mut older = scratch.grid("run/documents.csv");
    older.set(7, "topic_name", "Mine");
    scratch.save("older.csv", &older);
    add(&scratch, &reviews(&scratch, 3..4).with("review", |_| "The wifi never worked.".into()), "");
    assert!(scratch.notes("edit run learn older.csv").contains("Passed over 1 of the lines"));
    let coded: Vec<usize> =
        scratch.documents().iter().filter(|document| document.coded).map(|document| document.row.0).collect();
    assert_eq!(coded, [7]);
}
