//! Columns as people fill them in, and the bins and ratings that they must give.

mod bands;
mod groups;
mod periods;
mod ratings;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_bins::{Column, Guesses, by_value, guess};

fn split(cells: &str) -> Vec<&str> {
    cells.split('|').collect()
}

#[test]
fn columns_are_proposed_for_each_part() {
    let table = [
        ("", "0|1|2|3|4|5"),
        ("ResponseId", "R_1a|R_2b|R_3c|R_4d|R_5e|R_6f"),
        ("Progress", "100|100|50|100|100|50"),
        ("day", "2024-03-01|2024-03-01|2024-03-02||2024-03-02|2024-03-02"),
        ("Q1 Which site?", "North|South|North|South|North|South"),
        ("Q2", "Agree|Strongly agree|Agree|Agree|Don't know|Strongly agree"),
        ("Overall rating", "1|5|4|4|2|3"),
        ("zip", "44260|44261|44262|44263|44264|44265"),
        (
            "end",
            "2024-03-01 9:00|2024-03-01 9:01|2024-03-01 9:02|2024-03-01 9:03|2024-03-01 9:04|2024-03-01 9:05",
        ),
        ("id", "1|2|3|4|5|6"),
    ];
    let cells = table.map(|(_, cells)| split(cells));
    let columns: Vec<Column> =
        table.iter().zip(&cells).map(|((name, _), cells)| Column { name, cells }).collect();
    let guesses = guess(&columns, |cell| cell.starts_with("2024-") || cell.starts_with("442"));
    let expected = Guesses {
        dates: vec![3, 8],
        groups: vec![4, 2, 5],
        ratings: vec![6, 5],
        ids: vec![1],
        times: vec![8],
    };
    assert_eq!(guesses, expected);
}

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_column_gives_the_same_bins_and_ratings_in_any_order() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments = split(
        "0|1|5|9|10|99|000|-|−|.|,|/| | |%|+|<|(|k|e9|★|☆|é|İ|\x1b|very |not |at all |Agree|poor|excellent|\
         stars|out of |May|mon|week|every |under |N/A",
    );
    for _ in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(3_000, |rounds| rounds.parse().unwrap()) {
        let count = rng.gen_range(0..5);
        let mut cell =
            || (0..rng.gen_range(0..4)).map(|_| *fragments.choose(&mut rng).unwrap()).collect::<String>();
        let cells: Vec<String> = (0..count).map(|_| cell()).collect();
        let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
        let backwards: Vec<&str> = cells.iter().rev().copied().collect();

        let bins = by_value(&cells);
        let other = by_value(&backwards);
        assert_eq!(bins.names, other.names, "{cells:?}");
        assert!(bins.of_row.iter().eq(other.of_row.iter().rev()), "{cells:?}");
        match (whyclust_bins::ratings(&cells), whyclust_bins::ratings(&backwards)) {
            (Ok(read), Ok(other)) => {
                assert!(read.values.iter().eq(other.values.iter().rev()), "{cells:?}");
                assert!(
                    read.values
                        .iter()
                        .flatten()
                        .all(|value| (read.scale.low..=read.scale.high).contains(value)),
                    "{cells:?}"
                );
            }
            (Err(error), Err(_)) => assert!(!error.to_string().contains('\x1b')),
            _ => panic!("{cells:?} is a rating in one order only"),
        }
    }
}
