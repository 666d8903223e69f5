//! Seeded damage to every kind of file. `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_corpus::{Options, Source, read};

use crate::{fixture, notes, said, zip};

#[rustfmt::skip]
const FRAGMENTS: &[&[u8]] = &[
    b"", b"\n", b"\r", b",", b"\t", b"|", b"\"", b"\\", b"\\\"", b"\x01", b"\x1b", b"\0", b"\xff", b"\xc3\xa9", b"\n```\n",
    b"\nTotal,", b"\n---\n", b"[", b"]", b"0", b"\xff\xff\xff\x7f",
];

/// Cuts a text file short, and overwrites a few places of any file.
fn damage(bytes: &mut Vec<u8>, rng: &mut impl Rng) {
    // Binary formats are found by offsets, so their length must stay.
    let is_binary = bytes.contains(&0);
    if !is_binary {
        bytes.truncate(rng.gen_range(1..1_500));
    }
    for _ in 0..rng.gen_range(1..6) {
        let start = rng.gen_range(0..=bytes.len());
        let fragment = *FRAGMENTS.choose(rng).unwrap();
        let length = if is_binary { fragment.len() } else { rng.gen_range(0..4) };
        let end = bytes.len().min(start + length);
        let letter = [rng.gen_range(b'A'..=b'z')];
        let replacement = if fragment.len() == 1 && rng.r#gen() { &letter } else { fragment };
        bytes.splice(start..end, replacement.iter().copied());
    }
}

#[test]
fn any_damage_gives_whole_rows_or_an_inert_message() {
    let files = ["cases", "exports"].into_iter().flat_map(|folder| fixture(folder).read_dir().unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).filter(|path| path.is_file()).collect();
    paths.sort();
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    for round in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(1_500, |rounds| rounds.parse().unwrap()) {
        let path = paths.choose(&mut rng).unwrap();
        let name = path.file_name().unwrap().to_str().unwrap();
        let mut bytes = std::fs::read(path).unwrap();
        damage(&mut bytes, &mut rng);
        let parts = ["a=1/part-00000.csv", "a=%ff/part-00001.csv"].map(|part| (part, &bytes[..]));
        let bytes = if rng.gen_ratio(1, 8) { zip(&parts) } else { bytes };
        let options = Options { stack: rng.gen_ratio(1, 4), ..Options::default() };
        let message = match read(&Source::Bytes { name: name.into(), bytes: bytes.into() }, &options) {
            Ok(table) => {
                assert!(
                    !table.rows.is_empty() && table.headings.len() == table.columns.len(),
                    "round {round}"
                );
                assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len()), "round {round}");
                for column in 0..table.columns.len() {
                    // Any value will do, as long as there is no panic.
                    table.value(0, column);
                }
                notes(&table)
            }
            Err(error) => said(&error),
        };
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "round {round}: {message:?}");
    }
}
