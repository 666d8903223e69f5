//! Separators, quotes, headers and the choice of the text column.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_corpus::{NoText, Options};

use crate::{check, notes, read_with, refusal, table, texts, with_text};

#[test]
fn separators_and_line_ends() {
    let expected = "late, and wet|no box";
    check(&[
        ("a.csv", "id,text\n1,\"late, and wet\"\n2,no box\n", expected),
        ("a.csv", "id;text\r\n1;late, and wet\r\n2;no box", expected),
        ("a.CSV", "\u{feff}id|text\r1|late, and wet\r2|no box\r\r", expected),
        ("a.csv", "id, text\n1, \"late, and wet\"\n2, no box\n", expected),
        ("a.csv", "No., Anything else to add?\n1, \"late, and wet\"\n2, no box\n", expected),
        ("a.csv", "sep=;\nid;text\n1;late, and wet\n2;no box\n", expected),
        ("a.csv", "sum;Q1\n1,5;late, and wet\n2,5;no box\n", expected),
        ("a.csv", "id,text,n\n1,late, and wet,5\n2,no box\n", expected),
        ("a.csv", "text\nlate, and wet\nno box\n", expected),
        ("a.csv", "late, and wet\nno box\n", expected),
        ("a.tsv", "id,text\n1,\"late, and wet\"\n2,no box\n", expected),
        ("a.txt", "id\tQ1\n1\tlate, and wet\n2\tno box\n", expected),
        ("piped", "id,text\n1,\"late, and wet\"\n2,no box\n", expected),
        ("piped", "text\n\"late, and wet\"\nno box\n", expected),
        ("a.csv", "text\nhi, it broke\nok, thanks\nwell, no\n", "hi, it broke|ok, thanks|well, no"),
        (
            "a.csv",
            "Bemerkung\nzu spät, leider\ngut, danke\nna ja, geht so\n",
            "zu spät, leider|gut, danke|na ja, geht so",
        ),
        ("a.csv", "hi, it broke\nok, thanks\nwell, no\n", "hi, it broke|ok, thanks|well, no"),
    ]);
}

#[test]
fn stray_quotes_swallow_no_rows() {
    check(&[
        (
            "a.csv",
            "id,text\n1,\"two\nlines, \"\"quoted\"\"\"\n2,5\" wide\n",
            "two\nlines, \"quoted\"|5\" wide",
        ),
        ("a.csv", "id,text\n1,\"Great\" it is not\n2,b\n", "\"Great\" it is not|b"),
        ("a.csv", "id,text\n1,\"she said \"no\", twice\"\n2,\"a \"b\"\"\n", "she said \"no\", twice|a \"b\""),
        ("a.tsv", "id\ttext\n1\t \"a song\"\n", " \"a song\""),
        ("a.tsv", "id\ttext\n1\t\"cut off\n2\tb\n", "\"cut off|b"),
        ("a.tsv", "id\ttext\n1\t\"cut off\n2\tscreen 5\"\n", "\"cut off|screen 5\""),
        ("a.tsv", "id\ttext\n1\t\"two\nlines\"\n2\tb\n", "two\nlines|b"),
    ]);
    for rest in ["3,c\n", "3,\"c\"\n"] {
        assert!(refusal("a.csv", format!("id,text\n1,a\n2,\"open\n{rest}")).contains("line 3 is not closed"));
    }
    assert!(refusal("a.csv", "id,text\n1,\"open\n2,b\n").contains("line 2 is not closed"));
}

#[test]
fn backslash_escapes_are_read_where_a_file_uses_them() {
    let loaded = crate::open("cases/spark_escapes.csv");
    assert_eq!((loaded.rows.len(), &loaded.columns[..]), (64, &["id", "message", "n"].map(String::from)[..]));
    assert!(texts(&loaded).contains(r#"|he said "no", twice|my 15" screen broke|"Great" is not the word|"#));
    check(&[
        ("a.csv", "id,text\n1,\"a \\\"b\\\"\"\n2,\"c\\\\d,\"\n3,\"\"\n", "a \"b\"|c\\d,|-"),
        ("a.csv", "id,text,n\n1,\"15\\\", wide\",2\n2,b,3\n", "15\", wide|b"),
        ("a.csv", "id,text\n1,\"two\n\\\"lines\\\"\"\n2,b\n", "two\n\"lines\"|b"),
        ("a.csv", "id,text\n1,\"C:\\temp\\\"\n2,\"b, c\"\n", "C:\\temp\\|b, c"),
        ("a.csv", "id,text\n1,\"C:\\temp\\\"\n", "C:\\temp\\"),
        ("a.csv", "id,text\n1,\"say \\\"\"hi\\\"\"\"\n", "say \\\"hi\\\""),
    ]);
    let late = format!("id,text\n{}2,\"a \\\"b\\\"\"\n3,c\n", "1,\"it is late\"\n".repeat(50_000));
    assert!(texts(&table("a.csv", late)).ends_with("late|a \"b\"|c"));
}

#[test]
fn totals_and_fences_are_no_rows() {
    let expected = "it came late|the box was wet";
    let rows = "1,it came late,4\n2,the box was wet,5\n";
    for footer in [
        "Total,,9",
        "\n,TOTAL:,9\nAverage,,4.5\n,,",
        "Grand Total,2 rows,=SUM(C2:C3)",
        "Summe",
        "```",
        "(2 rows)",
    ] {
        let loaded = table("a.csv", format!("id,text,n\n{rows}{footer}\n"));
        assert_eq!(texts(&loaded), expected, "{footer}");
        assert!(notes(&loaded).contains("Rows below the data were left out"), "{footer}");
    }
    assert_eq!(
        texts(&table("a.xlsx", crate::workbook("text\tn\nit came late\t4\n\nTotal\t4"))),
        "it came late"
    );
    check(&[
        ("a.csv", &format!("```csv\nid,text,n\n{rows}```\n"), expected),
        ("piped", &format!("Here it is:\n\n```\nid,text,n\n{rows}```\nAnything else?\n"), expected),
        ("a.txt", "```text\nit came late\nthe box was wet\n```", expected),
        ("a.json", "```json\n[\"it came late\", \"the box was wet\"]\n```\n", expected),
        ("a.md", "| id | text |\n|---|:---|\n| 1 | it came late    |\n| 2 | the box was wet |\n", expected),
        ("a.csv", "text\nit came late\nthe box was wet\nTotal: 2\n", expected),
        ("a.csv", "text\nShell\nTotal\n", "Shell|Total"),
        ("a.csv", "text,stars\nit came late,1\nAverage,3\n", "it came late|Average"),
        ("a.csv", "id,text\n1,Total\n", "Total"),
        ("a.csv", "brand,text,n\nTotal,,4\nShell,the pump is slow,2\nTotal,,5\n", "-|the pump is slow|-"),
        ("a.csv", "id,text\n1,\"see:\n```\ncode\n```\n\"\n", "see:\n```\ncode\n```\n"),
    ]);
}

#[test]
fn what_a_system_writes_is_no_text() {
    let loaded = crate::open("cases/deleted_placeholders.csv");
    let placeholders = loaded.rows.iter().filter(|row| row.text == Err(NoText::Placeholder));
    assert_eq!((loaded.rows.len(), placeholders.count()), (63, 15));
    let written = "[removed]|[ Removed by Reddit on account of violating the content policy. ]|[deleted by user]|\
        Comment removed by moderator|This Tweet was deleted by the Tweet author. Learn more|This Post is unavailable.|\
        @shop's account has been withheld in Germany in response to a legal demand. Learn more.|[Private video]|\
        [message retracted]|This message was deleted.|This message has been deleted|This content can't be displayed.|\
        ▇▇▇▇ ▇▇|[REDACTED]|(No comment)|[No abstract available]|_No response_|(not set)|(blank)|<Media omitted>|\
        image omitted|Diese Nachricht wurde gelöscht.|Respondent skipped this question|Not Answered|-99|-|undefined|\
        [object Object]|<NULL>|<NA>|(null)|#SPILL!|No Negative";
    for cell in written.split('|') {
        assert_eq!(NoText::of(cell), Some(NoText::Placeholder), "{cell}");
    }
    let typed = "None|no comment|No answer|deleted|My post was deleted|The video is unavailable|Account suspended|\
        [urgent]|(not happy)|<3|*sigh*|[deleted] is all I see|This message was deleted and I want it back|-5|99|...";
    for cell in typed.split('|') {
        assert_eq!(NoText::of(cell), None, "{cell}");
    }
}

#[test]
fn written_cells_come_back_exactly() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments = ["a", "é", "字", " ", ",", ";", "\"", "\n", "\r\n", "\\", "0"];
    for separator in [",", ";", "\t"] {
        let mut cell =
            || (0..rng.gen_range(0..9)).map(|_| *fragments.choose(&mut rng).unwrap()).collect::<String>();
        // Enough rows to cross several windows of the decoder.
        let rows: Vec<Vec<String>> = (0..40_000).map(|id| vec![format!("{id:06}"), cell(), cell()]).collect();
        let line = |cells: &Vec<String>| {
            let quoted = cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
            quoted.collect::<Vec<_>>().join(separator) + "\r\n"
        };
        let content = ["id", "text", "more\r\n"].join(separator) + &rows.iter().map(line).collect::<String>();
        let read_back = table("a.csv", content).rows;
        assert_eq!(read_back.len(), rows.len());
        for (row, cells) in read_back.iter().zip(&rows) {
            assert_eq!(&row.cells, cells);
        }
    }
}

#[test]
fn headers_are_found_or_done_without() {
    let expected = "it came late|the box was wet";
    check(&[
        ("a.csv", "Survey\n\nid,Q1\n1,it came late\n2,the box was wet\n", expected),
        ("a.csv", "Feedback,\n,\nid,Q1\n1,it came late\n2,the box was wet\n", expected),
        ("a.csv", "Exported:,2025-01-01\nBy:,desk\n\nid,text\n1,it came late\n2,the box was wet\n", expected),
        ("a.csv", "Who,,What\nid,age,Q1\n1,30,it came late\n2,41,the box was wet\n", expected),
        ("a.csv", "Survey of May\n\ncomment\nit came late\nthe box was wet\n", expected),
        ("a.csv", "# Exported: 2025-01-01\ncomment\nit came late\nthe box was wet\n", expected),
        ("a.csv", ",0\n0,it came late\n1,the box was wet\n", expected),
        ("a.csv", "1,it came late\n2,the box was wet\n", expected),
        ("a.tsv", "bad\tit came late\nbad\tthe box was wet\n", expected),
        ("a.csv", "Q7\nit came late\nthe box was wet\n", expected),
        ("a.csv", "it came late\nthe box was wet\n", expected),
        ("a.csv", "thanks\nthanks\nthanks\n", "thanks|thanks|thanks"),
        ("a.csv", "text\nfeedback\ntext\nok\n", "feedback|text|ok"),
        ("a.csv", "text,\nit came late,1\nthe box was wet,2\n", expected),
        (
            "a.csv",
            "id,Q1\n1,it came late\nx,the box was wet,surplus\n3,a b c\n",
            "it came late|the box was wet|a b c",
        ),
    ]);
    let named = |row| Options { header_row: Some(row), ..Options::default() };
    assert_eq!(texts(&read_with("a.csv", "Great\nit came late\n", &named(0)).unwrap()), "Great|it came late");
    assert_eq!(texts(&read_with("a.csv", "a b c\nd e f\ng h i\n", &named(2)).unwrap()), "g h i");
}

#[test]
fn columns_are_unique_and_rows_are_padded() {
    let loaded = table("a.csv", "id,,id,text \n007,a,12345678901234567890,it came late\n008\n009,,,wet,x\n");
    assert_eq!(loaded.columns, ["id", "column 2", "id (3)", "text", "column 5"]);
    assert_eq!(loaded.rows[0].cells, ["007", "a", "12345678901234567890", "it came late", ""]);
    assert_eq!(texts(&loaded), "it came late|-|wet");
    assert!(notes(&loaded).contains("more cells than the header: 1, first row 4"));
    assert_eq!((loaded.column("TEXT").unwrap(), loaded.column("3").unwrap()), (3, 2));
    assert!(loaded.column("6").unwrap_err().to_string().contains("1 \"id\", 2 \"column 2\""));
}

#[test]
fn empty_columns_are_no_columns_and_positions_stay() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 1, ["id", "", "text"]).unwrap().write_row(1, 1, ["1", "", "it came late"]).unwrap();
    sheet.write(1, 16_383, "x").unwrap();
    let stray = format!(",id,,text\n,1, ,it came late{}x\n", ",".repeat(16_380));
    for (name, content) in [("a.xlsx", workbook.save_to_buffer().unwrap()), ("a.csv", stray.into_bytes())] {
        let loaded = table(name, &content);
        assert_eq!(loaded.columns, ["id", "text", "column 16384"]);
        assert_eq!(loaded.rows[0].cells, ["1", "it came late", "x"]);
        assert_eq!((loaded.column("4").unwrap(), loaded.column("16384").unwrap()), (1, 2));
        assert!(loaded.column("3").unwrap_err().to_string().contains("2 \"id\", 4 \"text\""));
        assert_eq!(texts(&read_with(name, &content, &with_text(&["2"])).unwrap()), "1");
    }
    assert_eq!(table("a.json", r#"[[1,null,"it came late"]]"#).columns, ["column 1", "column 3"]);

    let late = format!("id,,text\n{}2,found,b\n", "1,,a\n".repeat(6_000));
    let loaded = table("a.csv", &late);
    assert_eq!(loaded.columns, ["id", "text", "column 2"]);
    assert_eq!(loaded.rows[6_000].cells, ["2", "b", "found"]);
    assert!(texts(&read_with("a.csv", &late, &with_text(&["2"])).unwrap()).ends_with("-|found"));
}

#[test]
fn rows_without_text_keep_their_place() {
    let loaded = table("a.csv", "id,text\n1,\n2,  \n3,NaN\n,\n\n5,none\n6,null pointer\n7,42\n,\n,\n");
    let reasons: Vec<NoText> = loaded.rows.iter().filter_map(|row| row.text.clone().err()).collect();
    assert_eq!(reasons, [NoText::Empty, NoText::Blank, NoText::Placeholder, NoText::Empty]);
    assert_eq!(texts(&loaded), "-|-|-|-|none|null pointer|42");
    check(&[("a.csv", "text\na\n\nb\n\"\"\n\n", "a|-|b|-"), ("a.csv", "text\n\na\n", "-|a")]);
}

#[test]
fn the_text_column_is_chosen_only_when_it_is_clear() {
    check(&[
        ("a.csv", "customer name,Q1\nAcme Tools and Parts Ltd,it came late\n", "it came late"),
        (
            "a.csv",
            "subject,body\nmy late parcel,it was due on Monday and is still not here\n",
            "my late parcel\n\nit was due on Monday and is still not here",
        ),
        ("a.csv", "feedback,Q1\n1,yes\n0,no\n", "yes|no"),
        ("a.csv", "id,Q1\n1,yes\n2,no\n", "yes|no"),
        ("a.csv", "编号,城市,意见\n1,北京,快递太慢了包装也破了\n", "快递太慢了包装也破了"),
    ]);
    let content = "id,liked,disliked\n1,the colour is very nice \x1b[0m,the box was wet\n2,,it came late\n";
    let message = refusal("a.csv", content);
    assert!(
        message.contains("3 \"disliked\": \"the box was wet\"") && !message.contains('\x1b'),
        "{message}"
    );
    let joined = read_with("a.csv", content, &with_text(&["DISLIKED", "1"])).unwrap();
    assert_eq!(texts(&joined), "the box was wet\n\n1|it came late\n\n2");
    for options in [
        Options { exclude: vec!["Liked".into()], ..Options::default() },
        Options { prefer: vec!["disliked".into()], ..Options::default() },
        Options { prefer: vec!["absent".into()], exclude: vec!["2".into()], ..Options::default() },
    ] {
        assert_eq!(read_with("a.csv", content, &options).unwrap().text_columns, ["disliked"]);
    }
}
