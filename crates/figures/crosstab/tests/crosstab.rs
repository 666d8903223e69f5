//! Crosstabs against statsmodels' stored results, and their banners.

use serde::Deserialize;
use whyclust_check::Line;
use whyclust_crosstab::{Crosstab, Kind, Stub};
use whyclust_tally::{Column, Role, Row, RowFacts, Rows, Scale, Tally, TopicId};

#[derive(Deserialize)]
struct Reference {
    sites: Vec<usize>,
    weights: Vec<f64>,
    codes: Vec<Vec<usize>>,
    ratings: Vec<f64>,
    churned: Vec<bool>,
    unweighted: Table,
    weighted: Table,
}

#[derive(Deserialize)]
struct Table {
    weighted: Vec<f64>,
    effective: Vec<f64>,
    means: Vec<Vec<f64>>,
    /// For each line: two sites, and their p-value with the sign of the first one's lead.
    tests: Vec<Vec<(usize, usize, f64)>>,
}

fn column(name: &str, role: Role, of_row: Vec<usize>) -> Column {
    let bins = (0..=*of_row.iter().max().unwrap()).map(|bin| format!("{name} {bin}")).collect();
    Column::new(name, role, bins, of_row)
}

fn code(id: usize) -> Stub {
    Stub { line: Line::Topic(TopicId(id)), name: format!("code {id}"), topics: vec![TopicId(id)] }
}

fn not_coded() -> Stub {
    Stub { line: Line::NotCoded, name: "Not coded".into(), topics: Vec::new() }
}

/// The same tally with ratings from 0 to 10 and an outcome.
fn rated(tally: &Tally, change: impl Fn(usize, RowFacts) -> RowFacts) -> Tally {
    let facts = tally.rows().all().iter().enumerate().map(|(row, &facts)| change(row, facts)).collect();
    let scale = Scale { low: 0.0, high: 10.0, is_recommendation: true };
    let mut rows = Rows::new(facts, tally.rows().columns.clone(), Some(scale));
    rows.outcome = Some("status is churned".into());
    tally.narrowed(rows, tally.topic_ids().into())
}

fn assert_agrees(reference: &Reference, weights: &[f64], expected: &Table) {
    let rows = reference.codes.iter().map(|codes| codes.iter().map(|&code| (code, None)).collect());
    let tally = Tally::of_topics(3, rows, vec![column("site", Role::Group, reference.sites.clone())]);
    let tally = rated(&tally, |row, facts| RowFacts {
        weight: weights[row],
        rating: Some(reference.ratings[row]),
        outcome: Some(reference.churned[row]),
        ..facts
    });
    let net =
        Stub { line: Line::Theme("net".into()), name: "net".into(), topics: vec![TopicId(0), TopicId(1)] };
    let mut crosstab =
        Crosstab::new(&tally, &[net, code(0), code(1), code(2), not_coded()], &|_| false, None);
    let in_net: Vec<bool> = crosstab.lines[..5].iter().map(|line| line.is_in_net).collect();
    assert_eq!(in_net, [false, true, true, false, false]);
    for (place, heading) in crosstab.headings.iter().enumerate() {
        assert!((heading.weighted_base - expected.weighted[place]).abs() < 1e-9);
        assert!((heading.effective_base - expected.effective[place]).abs() < 1e-9);
    }

    crosstab.lines.retain(|line| line.kind != Kind::Base);
    assert_eq!(crosstab.lines.len(), expected.means.len());
    let mut letters = 0;
    for (number, line) in crosstab.lines.iter().enumerate() {
        for (figure, mean) in line.figures.iter().zip(&expected.means[number]) {
            assert!((figure.value.unwrap() - mean).abs() < 1e-9, "{line:?}");
        }
        // The two tests differ in their corrections, so they may part at the very edge.
        let clear_tests = expected.tests[number].iter().filter(|test| !(0.04..0.06).contains(&test.2));
        for &(site, other, chance) in clear_tests {
            let has_letter = line.figures[1 + site].letters.contains(&crosstab.headings[1 + other].letter);
            assert_eq!(has_letter, chance > 0.0 && chance < 0.05, "{}: {site}, {other}, {chance}", line.name);
            letters += usize::from(has_letter);
        }
    }
    assert!(letters > 20, "{letters}");
}

#[test]
fn figures_and_letters_are_those_of_statsmodels() {
    let reference: Reference = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    assert_agrees(&reference, &vec![1.0; reference.sites.len()], &reference.unweighted);
    assert_agrees(&reference, &reference.weights, &reference.weighted);
}

#[test]
fn a_wide_banner_keeps_the_largest_values_and_compares_within_a_group() {
    // Shop n has n + 20 rows, and only the last shop's mention code 1.
    let shops: Vec<usize> = (0..35).flat_map(|shop| vec![shop; shop + 20]).collect();
    let columns = vec![
        column("month", Role::Date, shops.clone()),
        column("shop", Role::Group, shops.clone()),
        column("size", Role::Group, shops.iter().map(|&shop| usize::from(shop >= 30)).collect()),
    ];
    let tally = Tally::of_topics(2, shops.iter().map(|&shop| vec![(usize::from(shop == 34), None)]), columns);
    let Crosstab { headings, lines, notes, .. } = Crosstab::new(&tally, &[code(1)], &|_| false, None);

    let named = |place: usize| (&*headings[place].value, &*headings[place].letter);
    assert_eq!(headings.len(), 33);
    assert_eq!(
        [0, 1, 30, 32].map(named),
        [("Total", ""), ("shop 5", "A"), ("shop 34", "AD"), ("size 1", "AF")]
    );
    assert_eq!([5, 6, 25, 26].map(|place| headings[place].base), [29, 30, 49, 50]);
    assert_eq!([5, 6, 25, 26].map(|place| headings[place].small_base), ["**", "*", "*", ""]);
    assert!(lines[0].figures[30].letters.ends_with("Y Z AA AB AC"));
    assert_eq!(lines[0].figures[32].letters, "AE");
    assert!(notes.contains(&"Only the 30 most common of the 35 values of shop are shown.".into()));
    assert!(notes.iter().any(|note| note.contains("periods of month are left out")));
}

#[test]
fn blank_cells_and_columns_that_share_respondents_are_not_tested() {
    let boxes = column("box", Role::Group, (0..400).map(|row| row % 2).collect());
    let site = Column { regular: 1, ..column("site", Role::Group, (0..400).map(|row| row / 200).collect()) };
    let rows = (0..400).map(|row| vec![(usize::from(row % 2 == 1 && row >= 200), None)]);
    let tally =
        Tally::of_topics(2, rows, vec![boxes, site]).with_facts(|row, facts| facts.respondent = row.0 / 2);
    let crosstab = Crosstab::new(&tally, &[code(1)], &|_| false, None);

    let figures = &crosstab.lines[0].figures;
    let values: Vec<f64> = figures.iter().filter_map(|figure| figure.value).collect();
    assert_eq!(values, [0.5, 0.0, 0.5, 0.0, 1.0]);
    assert!(figures.iter().all(|figure| figure.letters.is_empty()));
    assert_eq!((crosstab.headings[0].base, &*crosstab.headings[4].letter), (200, ""));
}

#[test]
fn outliers_are_not_uncoded_and_means_count_those_without_a_text() {
    let tally = Tally::of_topics(1, (0..5).map(|row| vec![(0, None); usize::from(row == 0)]), Vec::new());
    let tally = rated(&tally, |row, facts| RowFacts {
        text: facts.text.filter(|_| row < 4),
        rating: Some(if row < 4 { 10.0 } else { 0.0 }),
        ..facts
    });
    let crosstab = Crosstab::new(&tally, &[not_coded()], &|row| row == Row(1), None);
    let totals: Vec<Option<f64>> = crosstab.lines.iter().map(|line| line.figures[0].value).collect();
    assert_eq!(totals, [Some(0.5), Some(8.0), Some(60.0), Some(5.0), None, Some(0.0)]);
}
