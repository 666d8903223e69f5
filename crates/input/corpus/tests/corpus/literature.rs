//! Exports of literature databases.

use whyclust_corpus::Options;

use crate::{case, cells, check, open, read_with, refusal, table, texts, utf16};

#[test]
fn the_text_is_the_title_and_the_abstract() {
    let expected = texts(&open("cases/scopus_references.csv"));
    assert!(
        expected.starts_with("There is never a free parking space after nine\n\nWe asked staff about their")
    );
    assert!(expected.split('|').count() == 24 && !expected.contains("Journal of Examples"));
    for name in ["export.ris", "wos_savedrecs.txt"] {
        let wide = utf16(String::from_utf8(case(name)).unwrap().trim_start_matches('\u{feff}'));
        for loaded in [table(name, case(name)), table("piped", wide)] {
            assert_eq!(
                (texts(&loaded), &loaded.text_columns[..]),
                (expected.clone(), &["title", "abstract"].map(String::from)[..])
            );
            assert!(cells(&loaded, "year").starts_with("2015|") && !cells(&loaded, "year").contains("||"));
        }
    }
}

#[test]
fn each_databases_table_or_tagged_file_is_known() {
    let expected = "Parking\n\nWe asked staff.|Pay";
    check(&[
        (
            "scopus.csv",
            "Title,Year,Abstract,EID\nParking,2021,We asked staff.,2-s2\nPay,2019,[No abstract available],2-s3\n",
            expected,
        ),
        (
            "savedrecs.txt",
            "PT\tAU\tTI\tSO\tAB\tPY\r\nJ\tDunn, A\tParking\tJ EX\tWe asked staff.\t2021\t\r\nJ\tLund, B\tPay\tJ EX\t\t2019\t\r\n",
            expected,
        ),
        (
            "dimensions.csv",
            "\"About the data: Exported on Mar 05, 2024. Criteria: 'staff'.\",,,,\nRank,Publication ID,Title,Abstract,PubYear\n1,pub.1,Parking,We asked staff.,2021\n2,pub.2,Pay,,2019\n",
            expected,
        ),
        (
            "lens.csv",
            "Lens ID,Title,Publication Year,Abstract\n000-1,Parking,2021,We asked staff.\n000-2,Pay,2019,\n",
            expected,
        ),
        (
            "zotero.csv",
            "Key,Item Type,Title,Abstract Note,Notes\nA1,book,Parking,We asked staff.,to read when I have the time\nB2,book,Pay,,\n",
            expected,
        ),
        (
            "pubmed.csv",
            "PMID,Title,Authors,Citation\n1,Parking,\"Dunn A, Lund B.\",J Ex. 2021 Mar;4(2). Epub ahead of print.\n",
            "Parking",
        ),
        ("a.nbib", "PMID- 1\nTI  - Parking\nAB  - We asked\n      staff.\n\nPMID- 2\nTI  - Pay\n", expected),
        ("a.enw", "%0 Book\n%T Parking\n%X We asked staff.\n\n%0 Book\n%T Pay\n", expected),
        ("a.bib", "@book{a,\ntitle={Parking},\nabstract={We asked staff.}}\n@book{b, title={Pay}}", expected),
        (
            "a.csv",
            "id,title,abstract\n1,Parking at work,We asked all of the staff about it.\n",
            "We asked all of the staff about it.",
        ),
    ]);
    let fitted = Options { prefer: vec!["title".into(), "abstract".into()], ..Options::default() };
    let loaded =
        read_with("a.txt", "PT\tTI\tAB\tPY\tUT\nJ\tParking\tWe asked.\t2021\tWOS:1\n", &fitted).unwrap();
    assert_eq!((loaded.text_columns.join("|"), cells(&loaded, "year")), ("TI|AB".into(), "2021".into()));
    assert!(refusal("a.bib", "@book{a, title={x}}\n@book{b, title={open}\n").contains("entry on line 2"));
}
