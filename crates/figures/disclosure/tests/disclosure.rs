//! What a reader can and cannot work out from a protected tally.

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_disclosure::{LEAST, Measure, People, Protected, protect};
use whyclust_tally::{Column, Filter, Role, Row, Rows, Scale, Tally, TopicId};

/// A column with so many rows of each value in turn. Values in brackets are blanks.
fn column(role: Role, sizes: &[(&str, usize)]) -> Column {
    let names = sizes.iter().map(|&(name, _)| name.into()).collect();
    let of_row = sizes.iter().enumerate().flat_map(|(bin, &(_, size))| vec![bin; size]).collect();
    let regular = sizes.iter().filter(|(name, _)| !name.starts_with('(')).count();
    Column { regular, ..Column::new("column", role, names, of_row) }
}

fn tally_of(columns: Vec<Column>) -> Tally {
    Tally::of_topics(1, vec![vec![(0, None)]; columns[0].of_row.len()], columns)
}

/// Each row is by another person.
fn protected(tally: &Tally) -> Protected {
    protect(tally, &People((0..tally.rows().all().len()).collect()), |_| true).unwrap()
}

fn tables(tally: &Tally) -> Vec<String> {
    let table = |column: &Column| {
        let counts = tally.count_by(column, &Filter::default());
        let bins = column.bins.iter().zip(counts);
        bins.map(|(name, counts)| format!("{name}: {}", counts.all.respondents))
            .collect::<Vec<_>>()
            .join(", ")
    };
    tally.rows().columns.iter().map(table).collect()
}

fn published(role: Role, sizes: &[(&str, usize)]) -> String {
    tables(&protected(&tally_of(vec![column(role, sizes)])).tally).concat()
}

#[test]
fn thin_groups_share_a_pool_that_takes_in_the_next_smallest_if_it_must() {
    let groups = |sizes: &[(&str, usize)]| published(Role::Group, sizes);
    assert_eq!(groups(&[("a", 5), ("b", 5), ("nobody", 0)]), "a: 5, b: 5");
    assert_eq!(groups(&[("a", 9), ("b", 1), ("c", 6), ("d", 7)]), "a: 9, d: 7, (all others): 7");
    assert_eq!(groups(&[("a", 9), ("b", 3), ("c", 6), ("(blank)", 2)]), "a: 9, c: 6, (all others): 5");
    assert_eq!(groups(&[("a", 9), ("b", 4)]), "");
}

#[test]
fn thin_periods_and_ratings_join_a_neighbour_under_an_open_name() {
    let months = [("01", 1), ("02", 0), ("03", 8), ("04", 0), ("05", 9), ("06", 6), ("07", 2), ("(none)", 1)];
    assert_eq!(published(Role::Date, &months), "up to 03: 9, 04: 0, 05: 10, 06 or later: 8");
    let stars = [("1", 7), ("2", 2), ("3", 5), ("4", 9), ("5", 1), ("(blank)", 5)];
    assert_eq!(published(Role::Rating, &stars), "1: 7, 2 to 3: 7, 4 or more: 10, (blank): 5");
}

#[test]
fn a_thin_wave_waits_for_the_next() {
    assert_eq!(published(Role::Wave, &[("1", 6), ("2", 9), ("3", 4)]), "1: 6, 2: 9");
    assert_eq!(published(Role::Wave, &[("1", 6), ("2", 2), ("3", 40)]), "1: 6, 2 or later: 42");
    let safe = protected(&tally_of(vec![column(Role::Wave, &[("1", 6), ("2", 2), ("3", 2)])]));
    assert_eq!(safe.tally.rows().texts(), 6);
    assert_eq!(safe.measures, [Measure::WaveHeldBack]);
}

#[test]
fn two_columns_that_nearly_coincide_are_pooled_but_two_that_coincide_are_not() {
    let role = column(Role::Group, &[("nurse", 10), ("cook", 10), ("clerk", 20)]);
    let site = |ward| column(Role::Group, &[("ward", ward), ("kitchen", 20 - ward), ("office", 20)]);
    let with_site = |ward| tables(&protected(&tally_of(vec![role.clone(), site(ward)])).tally);
    assert_eq!(with_site(10)[1], "ward: 10, kitchen: 10, office: 20");
    assert_eq!(with_site(11), ["nurse: 10, cook: 10, clerk: 20", "office: 20, (all others): 20"]);
}

#[test]
fn many_rows_without_a_date_are_never_given_one() {
    let waves = column(Role::Wave, &[("1", 21), ("2", 30)]);
    let dates = column(Role::Date, &[("01", 10), ("02", 10), ("(none)", 31)]);
    assert_eq!(tables(&protected(&tally_of(vec![waves, dates])).tally), ["1: 21, 2: 30"]);
}

#[test]
fn people_are_counted_and_not_their_rows() {
    let sites = column(Role::Group, &[("a", 30), ("b", 6), ("c", 7)]);
    let topics = (0..43).map(|row| vec![(usize::from(row >= 30), None)]);
    let tally = Tally::of_topics(3, topics, vec![sites]);
    let safe = protect(&tally, &People((0..43).map(|row| row.max(29)).collect()), |_| true).unwrap();
    assert_eq!(tables(&safe.tally), ["c: 7, (all others): 36"]);
    assert_eq!(safe.tally.topic_ids(), [TopicId(1), TopicId(2)]);
    assert!(protect(&tally, &People((0..43).map(|row| row % 4).collect()), |_| true).is_none());
}

/// The protected rows of a survey with so many of each rating, of which the last `silent` have no text.
fn rated(sizes: &[(&str, usize)], silent: usize) -> Rows {
    let stars = column(Role::Rating, sizes);
    let tally = tally_of(vec![stars.clone()]);
    let mut facts = tally.rows().all().to_vec();
    for (row, &bin) in facts.iter_mut().zip(&stars.of_row) {
        row.rating = stars.bins[bin].parse().ok();
    }
    for row in facts.iter_mut().rev().take(silent) {
        row.text = None;
    }
    let scale = Scale { low: 0.0, high: 10.0, is_recommendation: true };
    let tally = tally.narrowed(Rows::new(facts, vec![stars], Some(scale)), vec![TopicId(0)]);
    Rows::clone(protected(&tally).tally.rows())
}

fn ratings(rows: &Rows) -> Vec<f64> {
    let mut ratings: Vec<f64> = rows.everyone().filter_map(|facts| facts.rating).collect();
    ratings.sort_by(f64::total_cmp);
    ratings
}

#[test]
fn means_tell_no_more_than_the_table_of_ratings() {
    let with_one = rated(&[("1", 1), ("2", 6), ("9", 10)], 0);
    assert_eq!(ratings(&with_one), ratings(&rated(&[("1", 2), ("2", 5), ("9", 10)], 0)));
    assert!(with_one.scale.unwrap().is_recommendation);
    assert!(!rated(&[("6", 1), ("7", 6), ("9", 10)], 0).scale.unwrap().is_recommendation);
    assert_eq!(ratings(&rated(&[("2", 6), ("9", 10), ("(blank)", 1)], 0)).len(), 17);
    assert_eq!(ratings(&rated(&[("2", 6), ("9", 10)], 4)).len(), 12);
    assert_eq!(ratings(&rated(&[("2", 6), ("9", 10)], 5)).len(), 16);
}

/// Three or four skewed columns, of which the later ones often follow the earlier but for a few rows.
fn random_survey(random: &mut ChaCha8Rng) -> (Tally, People) {
    let rows = random.gen_range(12..70);
    let mut columns: Vec<Column> = Vec::new();
    for role in [Role::Group, Role::Date, Role::Rating, Role::Group].into_iter().skip(random.gen_range(0..2))
    {
        let bins = random.gen_range(2..5);
        let noise = if columns.is_empty() { 1.0 } else { [0.03, 0.1, 1.0][random.gen_range(0..3)] };
        let mut of_row = Vec::new();
        for row in 0..rows {
            let following =
                columns.iter().rev().take(2).map(|column| column.of_row[row]).sum::<usize>() % bins;
            let drawn = random.gen_range(0..bins).min(random.gen_range(0..=bins));
            of_row.push(if random.gen_bool(noise) { drawn } else { following });
        }
        let names = (0..bins).map(|bin| bin.to_string()).collect();
        let regular = bins - random.gen_range(0..2);
        columns.push(Column { regular, ..Column::new("column", role, names, of_row) });
    }
    let people = (0..rows).map(|row| if random.gen_bool(0.1) { 0 } else { row }).collect();
    (tally_of(columns), People(people))
}

/// Tries every way to add, subtract or skip each bin, and says whether any leaves a few people.
fn can_single_out(tally: &Tally, people: &People) -> bool {
    let mut bins: Vec<Vec<i8>> = vec![vec![1; people.0.len()]];
    for column in &tally.rows().columns {
        // The first bin is the total less the others.
        for bin in 1..column.bins.len() {
            bins.push(Row::first(people.0.len()).map(|row| i8::from(column.bin(row) == bin)).collect());
        }
    }
    leaves_few(&vec![0; people.0.len()], &bins, people)
}

fn leaves_few(sum: &[i8], bins: &[Vec<i8>], people: &People) -> bool {
    let Some((bin, later)) = bins.split_first() else {
        let mut left = BTreeSet::new();
        let mut counted = people.0.iter().zip(sum).filter(|&(_, &weight)| weight != 0);
        let are_enough = counted.any(|(person, _)| left.insert(person) && left.len() >= LEAST);
        return !are_enough && !left.is_empty();
    };
    [0, 1, -1].into_iter().any(|sign| {
        let sum: Vec<i8> = sum.iter().zip(bin).map(|(sum, member)| sum + sign * member).collect();
        leaves_few(&sum, later, people)
    })
}

#[test]
fn no_sum_or_difference_of_the_published_tables_leaves_a_few_people() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let mut unsafe_before = 0;
    let mut columns_kept = 0;
    for survey in 0..1000 {
        let (tally, people) = random_survey(&mut random);
        let safe = protect(&tally, &people, |_| true).unwrap().tally;
        assert!(!can_single_out(&safe, &people), "survey {survey}: {:?}", tables(&safe));
        unsafe_before += usize::from(can_single_out(&tally, &people));
        columns_kept += safe.rows().columns.len();
    }
    assert!(unsafe_before > 700, "{unsafe_before}");
    assert!(columns_kept > 2000, "{columns_kept}");
}
