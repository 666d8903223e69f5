//! Bad input and input past the limits.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_corpus::{Note, NoteKind, Options, Setting, Source, limits, read};

use crate::{check, fixture, gzip, notes, read_with, refusal, table, with_text};

#[test]
fn each_fault_has_its_message() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let junk: Vec<u8> = (0..2_000).map(|_| rng.r#gen()).collect();
    let cut = gzip(b"id,text\n1,it came late\n2,the box was wet\n");
    for (name, content, cause) in [
        ("a.csv", &b""[..], "is empty"),
        ("a.txt", b"\xef\xbb\xbf \n", "is empty"),
        ("a.csv", b"id,text\n", "no rows"),
        ("a.csv", b"text\n", "no rows"),
        ("a.json", b"[]", "no rows"),
        ("a.csv", b"id,sum\n1,2\n", "no column looks like text"),
        ("a.csv", &junk, "binary"),
        ("a.csv", &[0; 100], "binary"),
        ("a.csv", b"t\0e\0x\0t\0\n\0a\0", "utf-16le"),
        ("a.jsonl", b"{\"text\":\"a\"}\n\n{\"text\":\"b", "line 3 is not valid JSON"),
        ("a.json", b"[\n{\"text\":\"a\"},\n{\"text\"}]", "line 3 is not valid JSON"),
        ("a.csv.gz", &cut[..cut.len() - 12], "cannot be read to its end"),
        ("a.xls", b"<html><table></table></html>", "holds HTML"),
    ] {
        let message = refusal(name, content);
        assert!(message.contains(cause), "{name}: {message}");
    }
    let missing = read(&Source::Path(fixture("absent.csv")), &Options::default()).unwrap_err();
    assert!(missing.to_string().contains("absent.csv does not exist"));
    let wrong = read_with("a.csv", "id,text\n1,a\n", &with_text(&["body"])).unwrap_err();
    assert_eq!(wrong.to_string(), "there is no column \"body\"; the columns are 1 \"id\", 2 \"text\"");
}

#[test]
fn other_files_are_refused_by_name() {
    let office =
        [&b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"[..], &[0; 600], &crate::utf16("WordDocument")].concat();
    let sas = [&[0; 12][..], b"\xc2\xea\x81\x60", b"it came late"].concat();
    let mostly_text =
        [&b"BIN\0\x02\0a\0b\0c\x03d\0\x04e\0".repeat(8)[..], &b"it came late\n".repeat(500)].concat();
    for (name, content, kind) in [
        ("a.dta", &b"<stata_dta><header><release>118</release>"[..], "a Stata file"),
        ("a.dta", b"\x72\x02\x01\0 it came late", "a Stata file"),
        ("a.csv", &sas, "a SAS file"),
        ("a.xpt", b"HEADER RECORD*******LIBRARY HEADER RECORD", "a SAS transport file"),
        ("a.rds", &gzip(b"X\n\0\0\0\x03"), "an R data file"),
        ("a.RData", &gzip(b"RDX3\nX\n"), "an R data file"),
        ("a.txt", b"%PDF-1.7\n", "a PDF document"),
        (
            "a.docx",
            &crate::zip(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]),
            "a Word document",
        ),
        ("a.doc", &office, "a Word document"),
        ("a.rtf", b"{\\rtf1 it came late}", "an RTF document"),
        ("a.db", b"SQLite format 3\0", "an SQLite database"),
        ("a.feather", b"ARROW1\0\0", "an Arrow or Feather file"),
        ("a.csv.bz2", b"BZh91AY&SY", "a bzip2 file"),
        ("a.xml", b"<?xml version=\"1.0\"?>\n<PubmedArticleSet>", "an XML document"),
        ("a.bin", &mostly_text, "binary data"),
    ] {
        let message = refusal(name, content);
        assert!(message.contains(&format!("the input is {kind}")), "{message}");
    }
    check(&[("a.txt", "ORC is slow\nit came late\n", "ORC is slow|it came late")]);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(
        refusal("a.txt", "a".repeat(limits::TEXT_BYTES + 1)).contains("row 1 is over the limit of 4 MiB")
    );
    assert!(refusal("a.gz", gzip(&vec![b'a'; limits::ROW_BYTES + 1])).contains("limit of 16 MiB"));
    assert!(refusal("a.csv", format!("id,text\n1,{}\n", ",".repeat(20_000))).contains("16384 columns"));

    // gzip members can be concatenated. Lines of spaces are not rows, so only the unpacked size grows.
    let member = gzip(format!("{}\n", " ".repeat(1 << 20)).as_bytes());
    let bomb = [gzip(b"{\"text\":\"a\"}\n{\"text\":\"b\"}\n"), member.repeat(300)].concat();
    assert!(refusal("a.jsonl.gz", bomb).contains("unpacked file is over the limit of 256 MiB"));
}

#[test]
fn notes_and_errors_leave_the_name_of_a_setting_to_the_caller() {
    let loaded = table("a.csv", b"id,message\n1,bonne qualit\xe9 du caf\xe9\n");
    let kinds: Vec<NoteKind> = loaded.notes.iter().map(Note::kind).collect();
    assert_eq!(kinds, [NoteKind::Encoding, NoteKind::TextColumn]);
    assert_eq!(loaded.notes[1].to_string(), "The text is the column \"message\".");
    let remedy = loaded.notes[1].remedy().unwrap();
    assert_eq!((remedy.setting, &*remedy.worded("The menu")), (Setting::Text, "The menu chooses another."));

    let error = read_with("a.csv", "a,b\n1,2\n", &Options::default()).unwrap_err();
    assert_eq!(error.remedy().map(|remedy| remedy.setting), Some(Setting::Text));
    assert_eq!(read_with("a.csv", "", &Options::default()).unwrap_err().remedy(), None);
}

#[test]
fn any_text_gives_aligned_rows_or_a_printable_message() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments =
        ["text", "é", "1", " ", ",", ";", "\t", "\"", "\n", "\r", "{", "}", "[", "]", ":", "\\", "\x1b", "-"];
    for name in ["a.csv", "a.tsv", "a.json", "piped"].repeat(200) {
        let content: String =
            (0..rng.gen_range(1..25)).map(|_| *fragments.choose(&mut rng).unwrap()).collect();
        let said = match read_with(name, &content, &Options::default()) {
            Ok(table) => {
                assert!(!table.rows.is_empty(), "{content:?}");
                assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len()), "{content:?}");
                notes(&table)
            }
            Err(error) => error.to_string(),
        };
        assert!(!said.contains(['\x1b', '\r']), "{content:?}");
    }
}
