//! Workbooks, Parquet and vectors written by other libraries, and real files.

use std::path::Path;

use whyclust_corpus::{Date, Options, Source, parse_dates, read, read_vectors};

use crate::{fixture, gzip, notes, read_with, table, texts};

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture("inputs").join(name)).unwrap()
}

#[test]
fn binary_formats_give_the_same_rows() {
    for name in ["tickets.xlsx", "tickets.ods", "tickets.parquet"] {
        for loaded in [table(name, bytes(name)), table("piped", gzip(&bytes(name)))] {
            assert_eq!(loaded.columns, ["id", "date", "stars", "message"], "{name}");
            assert_eq!(loaded.rows[0].cells, ["007", "2025-03-01", "5", "The café mug is lovely"], "{name}");
            assert_eq!(loaded.rows[1].cells, ["008", "2025-03-02", "2.5", ""], "{name}");
            assert_eq!(texts(&loaded), "The café mug is lovely|-|Late again,\nand wet|I want a refund");
            assert_eq!(loaded.is_workbook, name != "tickets.parquet");
        }
    }
}

#[test]
fn a_sheet_can_be_named() {
    let sheet = |name: &str| {
        read_with(
            "a.xlsx",
            bytes("tickets.xlsx"),
            &Options { sheet: Some(name.into()), ..Options::default() },
        )
    };
    assert!(notes(&table("a.xlsx", bytes("tickets.xlsx"))).contains("not \"About\""));
    assert_eq!(texts(&sheet("about").unwrap()), "Exported from the help desk");
    assert_eq!(sheet("2").unwrap().rows.len(), 4);
    assert!(sheet("x").unwrap_err().to_string().contains("1 \"About\", 2 \"Tickets\""));
}

#[test]
fn damaged_files_are_refused_or_read_but_never_crash() {
    for name in ["tickets.xlsx", "tickets.ods", "tickets.parquet"] {
        let whole = bytes(name);
        assert!(read_with(name, &whole[..whole.len() / 2], &Options::default()).is_err());
        for position in (0..whole.len()).step_by(13) {
            let mut damaged = whole.clone();
            damaged[position] ^= 0x55;
            let _ = read_with(name, damaged, &Options::default());
        }
    }
}

#[test]
fn vectors_of_any_float_type_and_order() {
    for name in ["vectors-f16.npy", "vectors-f32.npy", "vectors-f64-fortran.npy"] {
        let vectors = read_vectors(fixture("inputs").join(name)).unwrap();
        assert_eq!(
            (vectors.dim(), vectors.as_slice().unwrap()),
            ((2, 3), &[0.0, 0.5, 1.0, 1.5, 2.0, 2.5][..])
        );
    }
    let whole = bytes("vectors-f32.npy");
    let edited = |from: &str, to: &str| {
        let header = std::str::from_utf8(&whole[10..128]).unwrap().replace(from, to);
        [&whole[..10], &header.as_bytes()[..117], b"\n", &whole[128..]].concat()
    };
    for (content, cause) in [
        (whole[..140].to_vec(), "12 bytes follow"),
        (edited("(2, 3)", "(99999999999, 384)"), "24 bytes follow"),
        (edited("(2, 3)", "(6,)  "), "its shape is [6]"),
        (edited("<f4", "<i4"), "its type is"),
        (b"1,2,3".to_vec(), "not a .npy file"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, content).unwrap();
        let message = read_vectors(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_open_with_no_options() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data");
    let open = |name| read(&Source::Path(data.join("files").join(name)), &Options::default());
    let [alexa, comcast, sms] =
        ["amazon_alexa.tsv", "comcast_complaints.csv", "sms_spam_latin1.csv"].map(|name| open(name).unwrap());
    assert_eq!((alexa.text_columns[0].as_str(), alexa.rows.len()), ("verified_reviews", 4411));
    assert_eq!((comcast.text_columns[0].as_str(), comcast.rows.len()), ("Customer Complaint", 2224));
    assert_eq!((sms.text_columns[0].as_str(), sms.rows.len()), ("v2", 5575));

    for folder in ["files", "feedback", "sets", "more-sets", "languages"] {
        for file in data.join(folder).read_dir().unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "jsonl") {
                let loaded = read(&Source::Path(path.clone()), &Options::default()).unwrap();
                let lines = std::fs::read_to_string(&path).unwrap().lines().count();
                assert_eq!((loaded.text_columns[0].as_str(), loaded.rows.len()), ("text", lines), "{path:?}");
            }
        }
    }

    let dates = |table: &whyclust_corpus::Table, name| {
        let column = table.column(name).unwrap();
        let cells: Vec<&str> = table.rows.iter().map(|row| row.cells[column].as_str()).collect();
        parse_dates(&cells, None).unwrap()
    };
    assert_eq!(dates(&comcast, "Date"), dates(&comcast, "Date_month_year"));
    assert_eq!(dates(&comcast, "Date")[0], Date::new(2015, 4, 22).ok());
    assert_eq!(dates(&alexa, "date")[0], Date::new(2018, 7, 31).ok());
}
