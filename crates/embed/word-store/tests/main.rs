//! Rounding, and what survives damage.

use ndarray::{Array2, Axis};
use whyclust_word_store::{Error, Packed, Record, Store};

fn record(words: usize) -> Record {
    let parts = Array2::from_shape_fn((words + 1, 5), |(i, j)| ((i * (3 + j)) as f32).sin() * i as f32);
    Record { parts, tokens: vec![1.5; words + 1], unknown_share: 0.25, residual: (words == 2).then_some(0.5) }
}

#[test]
fn rounding_is_within_half_a_step_and_keeps_the_sum() {
    for words in [0, 1, 2, 40] {
        let given = record(words);
        let stored = Packed::new(&given).unpack();
        for (exact, rounded) in given.parts.outer_iter().zip(stored.parts.outer_iter()).take(words) {
            let step = exact.fold(0.0f32, |most, value| most.max(value.abs())) / 127.0;
            assert!((&exact - &rounded).iter().all(|error| error.abs() <= 0.501 * step));
        }
        assert!((&given.parts - &stored.parts).sum_axis(Axis(0)).iter().all(|error| error.abs() < 1e-4));
        assert_eq!(Record { parts: given.parts.clone(), ..stored }, given);
    }
}

#[test]
fn a_cut_or_a_changed_byte_anywhere_keeps_what_came_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.bin");
    let records = [1, 2, 3].map(|words| ([words as u8; 16], Packed::new(&record(words))));
    let mut ends = Vec::new();
    for record in &records {
        Store::open(&path).unwrap().append(std::slice::from_ref(record)).unwrap();
        ends.push(std::fs::metadata(&path).unwrap().len() as usize);
    }
    let whole = std::fs::read(&path).unwrap();
    for offset in 0..whole.len() {
        let mut changed = whole.clone();
        changed[offset] ^= 0x80;
        for damaged in [&whole[..offset], &changed] {
            std::fs::write(&path, damaged).unwrap();
            let has_changed_version = (8..12).contains(&offset) && damaged.len() > offset;
            if has_changed_version {
                assert!(matches!(Store::open(&path), Err(Error::Newer(_))));
                continue;
            }
            let mut store = Store::open(&path).unwrap();
            for ((key, packed), &end) in records.iter().zip(&ends) {
                assert_eq!(store.get(key).unwrap().as_ref(), (end <= offset).then_some(packed));
            }
            store.append(&records[2..]).unwrap();
            drop(store);
            let (appended_key, _) = &records[2];
            assert!(Store::open(&path).unwrap().contains(appended_key));
        }
    }
}

#[test]
fn a_second_opener_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.bin");
    let _first = Store::open(&path).unwrap();
    assert!(matches!(Store::open(&path), Err(Error::Busy(_))));
}

#[test]
fn dropped_records_leave_the_file_and_a_reader_needs_no_lock() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.bin");
    let records: Vec<_> =
        (0..600u128).map(|text| (text.to_le_bytes(), Packed::new(&record(text as usize % 7)))).collect();
    let mut store = Store::open(&path).unwrap();
    store.append(&records).unwrap();
    assert_eq!(store.retain(|key| key[0] % 2 == 1).unwrap(), 300);
    for store in [&store, &Store::read(&path).unwrap()] {
        for (key, packed) in &records {
            assert_eq!(store.get(key).unwrap().as_ref(), (key[0] % 2 == 1).then_some(packed));
        }
        assert_eq!(store.dropped_bytes(), 0);
    }
}
