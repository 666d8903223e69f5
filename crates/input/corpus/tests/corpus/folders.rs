//! Folders and zip archives that hold one table.

use whyclust_corpus::{Options, Result, Source, Table, read};

use crate::{case, cells, control, gzip, notes, open, read_with, refusal, table, texts, workbook, zip};

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn folder(files: Files) -> Result<Table> {
    let root = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(root.path().join(name), content).unwrap();
    }
    read(&Source::Path(root.path().into()), &Options::default())
}

#[test]
fn what_spark_writes_is_one_table() {
    assert_eq!(open("cases/spark_output").rows.len(), 60);
    for format in ["parquet", "json", "csv", "csv-header"] {
        let loaded = open(&format!("exports/spark/{format}"));
        let expected =
            r#"The lift is slow|She said "no", twice|My 15" screen broke|Saved in C:\temp, I think"#;
        assert_eq!((texts(&loaded), loaded.columns.len()), (expected.into(), 3), "{format}");
        assert_eq!(
            (cells(&loaded, "1"), cells(&loaded, "site")),
            ("3|0|1|2".into(), "|a/b|a/b|north".into())
        );
    }
}

#[test]
fn the_parts_of_other_engines_are_one_table() {
    let packed = gzip(b"{\"text\":\"the box was wet\",\"late\":1}\n");
    let folders: [Files; 6] = [
        &[
            ("y=2024/000000_0", b"1\x01it came late\x01\\N\n"),
            ("y=2024/000001_0", b"2\x01the box was wet\x015\n"),
        ],
        &[
            ("20240301_101500_00012_abcde_1", b"{\"text\":\"it came late\"}\n"),
            ("20240301_101500_00012_abcde_2.gz", &packed),
        ],
        &[
            ("part-00000", b"it came late\n"),
            ("part-00001", b""),
            ("part-00002", b"the box was wet"),
            ("_SUCCESS", b""),
        ],
        &[
            ("part-00000.csv", b"id,text\n"),
            ("part-00001.csv", b"id,text\n1,it came late\n2,the box was wet"),
            ("_temporary/part-00009.csv", b"x"),
        ],
        &[
            ("1.csv", b"id,text\n1,it came late\n"),
            ("1.csv.metadata", b"\0"),
            ("2.csv", b"text;id\nthe box was wet;2\n"),
        ],
        &[
            ("a.eml", b"Subject: it came late\n\n"),
            ("old/b.eml", b"To: a\n\nthe box was wet"),
            ("notes.txt", b"x"),
        ],
    ];
    for files in folders {
        assert_eq!(texts(&folder(files).unwrap()), "it came late|the box was wet", "{}", files[0].0);
    }
    for files in [folders[0], folders[3], folders[5]] {
        assert_eq!(texts(&table("a.zip", zip(files))), "it came late|the box was wet", "{}", files[0].0);
    }
    let mail = folder(folders[5]).unwrap();
    assert_eq!((cells(&mail, "file"), cells(&mail, "folder")), ("a.eml|old/b.eml".into(), "|old".into()));
    assert!(notes(&mail).contains("left out: 1, such as \"notes.txt\""));
    let batch = case("wos_savedrecs.txt");
    assert_eq!(folder(&[("savedrecs.txt", &batch), ("savedrecs (1).txt", &batch)]).unwrap().rows.len(), 48);
}

#[test]
fn a_folder_that_is_no_table_is_refused() {
    let part = case("nested.parquet");
    let folders: [(Files, &str); 5] = [
        (&[("a.csv", b"id,text\n1,a\n"), ("b.csv", b"sku,price\n1,2\n")], "\"b.csv\" has other columns"),
        (
            &[("part-00000.parquet", &part), ("part-00001.parquet", &part[..100])],
            "part-00001.parquet: the input is not",
        ),
        (&[("part-00000.orc", b"ORC\0\x01")], "an ORC file"),
        (
            &[("part-00000.parquet", &part), ("_delta_log/0.json", b"{}"), ("_delta_log/1.json", b"{}")],
            "a Delta",
        ),
        (&[("a.png", b"x")], "holds no tables"),
    ];
    for (files, cause) in folders {
        let message = folder(files).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_archive_with_one_table_is_that_table() {
    let csv = case("control.csv");
    let sheet = workbook("text\nit came late");
    let one = zip(&[
        ("export/a.csv", &csv),
        ("README.txt", b"x"),
        ("__MACOSX/export/._a.csv", b"\0"),
        ("form.pdf", b"x"),
    ]);
    assert_eq!(texts(&table("a.zip", one)), control());

    let two = zip(&[("a.csv", &csv), ("old/b\x1b.xlsx", &sheet)]);
    let message = refusal("a.zip", &two);
    assert!(message.ends_with(
        "tables: 1 \"a.csv\", 2 \"old/b .xlsx\". Choose one with <Sheet>, or unpack the archive."
    ));
    let named =
        |name: &str| read_with("a.zip", &two, &Options { sheet: Some(name.into()), ..Options::default() });
    assert_eq!(texts(&named("A.csv").unwrap()), control());
    assert_eq!(texts(&named("2").unwrap()), "it came late");
    assert!(named("c").unwrap_err().to_string().contains("there is no table \"c\""));
    assert!(refusal("a.zip", &two[..100]).contains("not a readable zip archive"));
    assert!(refusal("a.zip", zip(&[])).contains("holds no tables"));
    assert!(refusal("a.zip", zip(&[("a.csv", &two)])).contains("a zip archive within another"));
}

#[test]
fn an_archive_unpacks_only_so_far() {
    let spaces = format!("{}\n", " ".repeat(1 << 20));
    let mut bomb = zip(&[("a.csv", spaces.repeat(257).as_bytes())]);
    assert!(refusal("a.zip", &bomb).contains("unpacked archive is over the limit of 256 MiB"));
    // The same archive, declaring in its directory that the file has nine bytes.
    let entry = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&9_u32.to_le_bytes());
    let message = refusal("a.zip", &bomb);
    assert!(message.contains("over the limit") || message.contains("not a readable zip"), "{message}");

    // Each part is within the limit, but together they are not.
    let part = [gzip(b"{\"text\":\"a\"}\n{\"text\":\"b\"}\n"), gzip(spaces.as_bytes()).repeat(100)].concat();
    let parts =
        ["part-00000.json.gz", "part-00001.json.gz", "part-00002.json.gz"].map(|name| (name, &part[..]));
    assert!(refusal("a.zip", zip(&parts)).contains("over the limit"));
}
