//! Files that ReadStat wrote; `fixtures/exports/make.py` says what is in them.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_spss::{Config, Error, Reader, Result, Value, is_spss};

const FILES: [&str; 3] = ["staff.sav", "staff-coded.sav", "staff.zsav"];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../../fixtures/exports/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn cases(file: &[u8]) -> Result<Vec<Vec<Value>>> {
    Reader::new(file, &Config::default())?.collect()
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn each_packing_gives_the_same_labelled_values() {
    for file in FILES.map(file) {
        assert!(is_spss(&file));
        let variables = Reader::new(&file[..], &Config::default()).unwrap().variables().to_vec();
        let names: Vec<&str> = variables.iter().map(|variable| &*variable.name).collect();
        assert_eq!(names, ["postcode", "satisfaction", "site", "day", "took", "what_to_change"]);
        assert_eq!((&*variables[1].label, variables[1].is_coded), ("How satisfied are you?", true));
        assert_eq!((variables[0].digits, variables[2].is_coded), (Some(5), false));

        let rows = cases(&file).unwrap();
        let first = [
            Value::Number(2134.0),
            text("Very satisfied"),
            text("Nørth site"),
            Value::Moment(1_709_251_200.0),
            Value::Duration(90.0),
            text("The café is too expensive"),
        ];
        assert_eq!((rows.len(), &rows[0][..]), (4, &first[..]));
        assert_eq!(rows[1][1..3], [Value::Number(2.0), text("south-building")]);
        assert_eq!(rows[1][5], text(&format!("{}the end", "Très long, ".repeat(90))));
        assert_eq!(rows[2][1..4], [Value::Missing, Value::Missing, Value::Missing]);
        assert_eq!((&rows[3][1], &rows[3][5]), (&Value::Missing, &text("")));
    }
}

fn ints(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|int| int.to_be_bytes()).collect()
}

/// A big-endian file with no count of cases. It has a number, for which 9 is missing, and a string of five bytes.
fn handmade(character_code: i32, label_records: &[u8], coded_data: &[u8]) -> Vec<u8> {
    [
        &b"$FL2"[..],
        &[b' '; 60],
        &ints(&[2, 2, 1, 0, -1]),
        &100_f64.to_be_bytes(),
        &[b' '; 84],
        &ints(&[2, 0, 0, 1, 0x50800, 0x50800]),
        b"Q1      ",
        &9_f64.to_be_bytes(),
        &ints(&[2, 5, 0, 0, 0x10500, 0x10500]),
        b"Q2      ",
        label_records,
        &ints(&[7, 3, 4, 8, 0, 0, 0, 0, 1, 1, 1, character_code, 999, 0]),
        coded_data,
    ]
    .concat()
}

/// The records that give a variable, counted from 1, one label of at most seven bytes.
fn label(variable: i32, value: [u8; 8], label: &[u8]) -> Vec<u8> {
    let mut padded = [&[label.len() as u8], label].concat();
    padded.resize(8, b' ');
    [&ints(&[3, 1])[..], &value, &padded, &ints(&[4, 1, variable])].concat()
}

/// One case, with "Лифт" in Windows-1251.
const CYRILLIC_CASE: &[u8] = b"\x6b\xfd\0\0\0\0\0\0\xcb\xe8\xf4\xf2    ";

#[test]
fn big_endian_files_in_a_code_page_are_read() {
    let file = handmade(1251, &[], &[CYRILLIC_CASE, &[255, 254, 252, 0, 0, 0, 0, 0]].concat());
    let expected = [[Value::Number(7.0), text("Лифт")], [Value::Missing, text("")]];
    assert_eq!(cases(&file).unwrap(), expected);
}

#[test]
fn every_label_is_kept_with_its_code() {
    let labels = [(8.0, "Other"), (1.0, "Good"), (9.0, "Good"), (2.0, "Bad"), (7.0, "other"), (3.0, " ")];
    let mut records = labels.map(|(code, name)| label(1, f64::to_be_bytes(code), name.as_bytes())).concat();
    records.extend(label(2, *b"2       ", b"No"));
    records.extend(label(2, *b"1       ", b"Yes"));
    let data = [101, 254, 102, 254, 103, 254, 107, 254, 108, 254, 109, 254, 252, 0, 0, 0];
    let file = handmade(65001, &records, &data);

    let variables = Reader::new(&file[..], &Config::default()).unwrap().variables().to_vec();
    let codes = [("Good", 1.0), ("Bad", 2.0), ("other (7)", 7.0), ("Other (8)", 8.0)];
    assert_eq!(variables[0].codes, codes.map(|(label, code)| (label.to_owned(), code)));
    assert_eq!(variables[1].codes, [("Yes".to_owned(), 1.0), ("No".to_owned(), 2.0)]);
    let values: Vec<Value> = cases(&file).unwrap().into_iter().map(|case| case[0].clone()).collect();
    let unlabelled = Value::Number(3.0);
    assert_eq!(
        values,
        [text("Good"), text("Bad"), unlabelled, text("other (7)"), text("Other (8)"), Value::Missing]
    );
}

#[test]
fn an_encoding_that_is_not_stated_is_guessed_from_several_cases() {
    let guessing = |file: &[u8]| -> Vec<Vec<Value>> {
        let guess = |sample: &[u8]| {
            assert!(sample.ends_with(b"\n\xcb\xe8\xf4\xf2\n\xcb\xe8\xf4\xf2"));
            encoding_rs::WINDOWS_1251
        };
        Reader::guessing(file, &Config::default(), guess).unwrap().map(Result::unwrap).collect()
    };
    // More cases of ASCII come first than a sample holds.
    let late = [[101, 254].repeat(400_000), CYRILLIC_CASE.repeat(2)].concat();
    let rows = guessing(&handmade(2, &[], &late));
    assert_eq!((rows.len(), &rows[400_000][1]), (400_002, &text("Лифт")));

    let labelled = handmade(3, &label(1, 7_f64.to_be_bytes(), b"\xc4\xe0"), &CYRILLIC_CASE.repeat(2));
    assert_eq!(guessing(&labelled), [[text("Да"), text("Лифт")], [text("Да"), text("Лифт")]]);
    assert_eq!(guessing(&handmade(1252, &[], CYRILLIC_CASE))[0][1], text("Ëèôò"));
}

#[test]
fn a_file_that_is_cut_short_or_past_a_limit_is_refused() {
    for file in FILES.map(file) {
        for length in (0..file.len() - 80).step_by(7) {
            assert!(matches!(cases(&file[..length]), Err(Error::Damaged(_))), "{length}");
        }
    }
    let small = Config { unpacked_bytes: 100, ..Config::default() };
    let last = Reader::new(&file("staff.zsav")[..], &small).unwrap().last();
    assert!(matches!(last, Some(Err(Error::LargeData { limit: 100 }))));
    let huge = [&file("staff.sav")[..176], &[7, 0, 0, 0, 13, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 64]].concat();
    assert!(matches!(cases(&huge), Err(Error::LargeDictionary)));
}

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_damage_gives_whole_cases_or_an_error() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let files = FILES.map(file);
    let rounds = std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(3_000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut file = files.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.gen_range(1..5) {
            let position = rng.gen_range(0..file.len());
            file[position] = *[0, 1, 2, 7, 127, 128, 252, 253, 255, rng.r#gen()].choose(&mut rng).unwrap();
        }
        if let Ok(reader) = Reader::new(&file[..], &Config::default()) {
            let width = reader.variables().len();
            assert!(reader.flatten().all(|case| case.len() == width));
        }
    }
}
