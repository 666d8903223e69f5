//! Plain text, JSON, folders and encodings.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use whyclust_corpus::{Options, Source, read, read_lines};

use crate::{check, gzip, notes, read_with, refusal, table, texts};

#[test]
fn every_line_of_plain_text_is_a_row() {
    check(&[
        ("a.txt", "one\r\n\n \nfour\rfive", "one|-|-|four|five"),
        ("a.txt", "text\n\"open\n", "text|\"open"),
        ("a.txt", "hi, it broke\nok, thanks\n", "hi, it broke|ok, thanks"),
        ("a.txt", "more,offers\nlate,again\n", "more,offers|late,again"),
        ("a.txt", "Question, why so late\nok, thanks\n", "Question, why so late|ok, thanks"),
        ("piped", "[urgent] call\n{name} is wrong\n", "[urgent] call|{name} is wrong"),
        ("piped", "{name} is wrong\n", "{name} is wrong"),
        ("piped", "feedback\n", "feedback"),
    ]);
}

#[test]
fn json_in_its_usual_shapes() {
    let expected = "a|-|c";
    check(&[
        ("a.jsonl", "{\"text\":\"a\"}\n\n{\"text\":NaN}\r\n{\"n\":1,\"text\":\"c\"}", expected),
        ("piped", "{\"text\":\"a\"}\n{}\n{\"text\":\"c\"}\n", expected),
        ("a.jsonl", "\"a\"\nnull\n\"c\"\n", expected),
        ("a.jsonl", "[{\"text\":\"a\"},{\"text\":null},{\"text\":\"c\"}]\n", expected),
        ("a.json", "[\n\"a\",\nnull,\n\"c\"\n]", expected),
        ("a.json", "{\n\"text\":\"a\"}\n{\n}\n{\"text\":\n\"c\"}", expected),
        ("a.json", r#"{"count":3,"data":[{"text":"a"},{},{"text":"c"}]}"#, expected),
        ("a.json", r#"{"result":{"n":3,"items":[{"text":"a"},{},{"text":"c"}]}}"#, expected),
        ("a.json", r#"{"id":[1,2,3],"text":["a",null,"c"]}"#, expected),
        ("a.json", r#"{"text":{"0":"a","1":null,"2":"c"}}"#, expected),
        ("a.json", r#"{"0":{"text":"a"},"1":{"text":null},"2":{"text":"c"}}"#, expected),
        ("a.json", r#"{"columns":["id","text"],"data":[[1,"a"],[2,null],[3,"c"]]}"#, expected),
        ("a.json", r#"{"7":"a","8":null,"9":"c"}"#, expected),
        ("piped", r#"{"text":"a","tags":["long tag","other tag"]}"#, "a"),
        ("a.jsonl", r#"{"text":"NaN \" NaN \ud83d\ude00"}"#, "NaN \" NaN 😀"),
    ]);
    assert!(texts(&table("a.jsonl", r#"{"text":"cut \ud83d"}"#)).starts_with("cut \u{fffd}"));
}

#[test]
fn json_cells_keep_their_spelling_and_late_keys_add_columns() {
    let first = "{\"id\":123456789012345678901234,\"n\":1.50,\"user\":{\"tags\":[1]},\"text\":\"a\"}\n";
    let loaded = table("a.jsonl", first.repeat(6_000) + "{\"late\":true}\n");
    assert_eq!(loaded.columns, ["id", "n", "user.tags", "text", "late"]);
    assert_eq!(loaded.rows[0].cells, ["123456789012345678901234", "1.50", "[1]", "a", ""]);
    assert_eq!(loaded.rows[6_000].cells, ["", "", "", "", "true"]);
}

#[test]
fn encodings_are_recognised() {
    for (encoding, text) in [
        (WINDOWS_1252, "Très bonne qualité, livré à temps pour 5 €"),
        (WINDOWS_1250, "Przesyłka dotarła późno, ale jakość jest świetna"),
        (WINDOWS_1251, "Посылка до сих пор не пришла"),
        (SHIFT_JIS, "注文した商品がまだ届いていません"),
        (GBK, "快递太慢了，包装也破了"),
    ] {
        let content = format!("id\ttext\n1\t{text}\n");
        assert_eq!(texts(&table("a.csv", encoding.encode(&content).0)), text);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide: Vec<u8> = format!("\u{feff}{content}").encode_utf16().flat_map(to_bytes).collect();
            assert_eq!(texts(&table("a.txt", wide)), text);
        }
        assert_eq!(texts(&table("a.tsv.gz", gzip(content.as_bytes()))), text);
    }
}

#[test]
fn a_late_byte_is_never_silently_misread() {
    let filler = "plain ASCII line\n".repeat(100_000);
    let loaded = table("a.txt", [filler.as_bytes(), b"bonne qualit\xe9 du caf\xe9\n"].concat());
    assert_eq!(loaded.rows[100_000].text.as_deref(), Ok("bonne qualité du café"));
    assert!(notes(&loaded).contains("windows-1252"));

    let mixed = ["café\n".as_bytes(), filler.as_bytes(), b"qualit\xe9\n"].concat();
    assert!(refusal("a.txt", &mixed).contains("line 100002"));
    assert!(refusal("a.txt", ["été, thé, café\n".as_bytes(), b"x\xff\n"].concat()).contains("line 2"));
    let options = Options { encoding: Some("utf-8".into()), ..Options::default() };
    assert_eq!(
        read_with("a.txt", &mixed, &options).unwrap().rows[100_001].text.as_deref(),
        Ok("qualit\u{fffd}")
    );
}

#[test]
fn a_folder_gives_one_row_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    for (name, text) in
        [("b.txt", "two\nlines"), ("a.TXT", ""), ("sub/c.md", "c"), ("d.png", "x"), (".e", "x")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let loaded = read(&Source::Path(folder.path().into()), &Options::default()).unwrap();
    assert_eq!(texts(&loaded), "-|two\nlines|c");
    assert_eq!(loaded.rows[2].cells, ["sub/c.md", "sub", "c"]);
    assert!(notes(&loaded).contains("d.png"));
    assert_eq!(read_lines(folder.path().join("b.txt")).unwrap(), ["two", "lines"]);
}
