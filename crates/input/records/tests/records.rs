//! The same two model-written publications in each format.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_records::{Error, Format, RECORD_BYTES, Record, TableColumns, parse, table_columns};

const SAMPLES: [(Format, &str); 9] = [
    (
        Format::Ris,
        "Provider: a database\n\nTY  - JOUR\nAU  - Dunn, A.\nAU  - Lund, B.\nT1  - Café prices\nN2  - We asked staff.\n\
         It costs $5.\nY1  - 2021/03//\nDO  - 10.1/x\nER  - \n\nLink to the full text\n2.\nTY  - BOOK\nTI  - Parking\n\
         DA  - 2019\nER  -",
    ),
    (
        Format::Medline,
        "\nPMID- 1\nOWN - NLM\nDP  - 2021 Mar 5\nTI  - Café\n      prices\nLID - S01 [pii]\nLID - 10.1/x [doi]\n\
         AB  - We asked staff.\n      It costs $5.\nFAU - Dunn, A.\nAU  - Dunn A\nFAU - Lund, B.\n\nPMID- 2\n\
         DP  - 2019\nBTI - Parking\n",
    ),
    (
        Format::Medline,
        "<1>\nUI  - 1\nTI  - Café prices\nAU  - Dunn, A.\nAU  - Lund, B.\nAB  - We asked staff. It costs $5.\n\
         DO  - https://doi.example/10.1/x\nYR  - 2021\n\n<2>\nUI  - 2\nTI  - Parking\nYR  - 2019\n",
    ),
    (
        Format::WebOfScience,
        "\u{feff}FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Dunn, A.\n   Lund, B.\nTI Café\n   prices\n\
         AB We asked staff.\n   It costs $5.\nCR Gray J, 1990\n   AB Farah, 1993\nPY 2021\nDI 10.1/x\nER\n\nPT B\n\
         TI Parking\nEA MAR 2019\nER\n\nEF\n",
    ),
    (
        Format::RefWorks,
        "RT Journal Article\nA1 Dunn, A.\nA1 Lund, B.\nT1 Café prices\nAB We asked staff. It costs $5.\nYR 2021\n\
         DO 10.1/x\n\nRT Book\nT1 Parking\nYR 2019\n",
    ),
    (
        Format::EndNote,
        "%0 Journal Article\n%A Dunn, A.\n%A Lund, B.\n%T Café prices\n%X We asked staff.\nIt costs $5.\n%D 2021\n\
         %R 10.1/x\n\n%0 Book\n%T Parking\n%D 2019\n",
    ),
    (
        Format::Cochrane,
        "Record #1 of 2\nID: CN-1\nAU: Dunn, A.\nAU: Lund, B.\nTI: Café prices\nYR: 2021\n\
         AB: We asked staff. It costs $5.\nDOI: 10.1/x\n\nRecord #2 of 2\nID: CN-2\nTI: Parking\nYR: 2019\n",
    ),
    (
        Format::BibTex,
        "% Saved by a reference manager\n@String{ask = \"We asked\"}\n@Article{a,\n  Author = {Dunn, A. and\n Lund, B.},\n\
         title = {{Caf{\\'e}} \\emph{prices}},\n  abstract = ask # { staff. It costs \\$5.},\n  date = {2021-03-05},\n\
         month = mar, doi = \"10.1/x\"\n}\n@Comment{to do}\n@book{a, title = {Parking}, year = 2019}\n",
    ),
    (
        Format::BibTex,
        "Scopus\nEXPORT DATE: 5 March 2024\n\n@ARTICLE{De la Dunn2021,\nauthor={Dunn, A. and Lund, B.},\n\
         title={Café prices},\nyear={2021},\ndoi={10.1/x},\nabstract={We asked staff. It costs $5.},\n\
         funding_text\u{a0}1={None},\n}\n\n@BOOK{,\ntitle={{Parking}},\nyear={2019},\n}\n",
    ),
];

#[test]
fn each_format_gives_the_same_records() {
    for (format, text) in SAMPLES {
        assert_eq!(Format::of(text), Some(format), "{text}");
        assert_eq!(Format::of(&text.replace('\n', "\r\n")), Some(format), "{text}");
        let records = parse(text, format).unwrap();
        let fields: Vec<[&str; 5]> = records
            .iter()
            .map(|record| [&*record.title, &record.summary, &record.year, &record.authors, &record.doi])
            .collect();
        let first = ["Café prices", "We asked staff. It costs $5.", "2021", "Dunn, A.; Lund, B.", "10.1/x"];
        assert_eq!(fields, [first, ["Parking", "", "2019", "", ""]], "{text}");
    }
}

#[test]
fn a_missing_end_or_start_loses_no_record() {
    let titles = |text| -> Vec<String> {
        let records = parse(text, Format::Ris).unwrap();
        records.into_iter().map(|record| record.title).collect()
    };
    assert_eq!(
        titles("TY  - JOUR\nTI  - a\nTY  - JOUR\nTI  - b\nER  -\nTI  - c\n\nTI  - d"),
        ["a", "b", "c", "d"]
    );
    assert_eq!(titles("TY  - JOUR\nTI\u{a0}\u{a0}–\u{a0}pasted\nER  - \n"), ["pasted"]);
    assert_eq!(titles("TY  - JOUR\nER  - \n"), [""]);
}

/// The one record of a RIS file with these fields.
fn ris(fields: &str) -> Record {
    parse(&format!("TY  - JOUR\nTI  - Parking\n{fields}\nER  - \n"), Format::Ris).unwrap().remove(0)
}

#[test]
fn a_doi_is_found_wherever_a_database_puts_it() {
    for fields in [
        "M3  - Article\nL3  - 10.1000/a(1)\nUR  - https://search.example/login.aspx?db=a9h&AN=110.5/2",
        "L1  - https://dx.doi.org/10.1000/a%281%29",
        "L1  - doi:10.1000/a(1)",
        "UR  - https://press.example/10.1000/a(1)/tables\nL3  - 10.1000/a(1)",
        "L2  - https://resolver.example/?sid=OVID:medline&id=doi:10.1000%2Fa%281%29&issn=1",
        "L1  - https://press.example/pdf/10.1000/a(1).pdf?download=1",
        "L3  - 10.1000/other\nDO  - 10.1000/a(1)",
    ] {
        assert_eq!(ris(fields).doi, "10.1000/a(1)", "{fields}");
    }
    for fields in
        ["L1  - internal-pdf://10.2021/a.pdf", "L1  - files/10.5/a.pdf", "UR  - http://10.0.10.12/a"]
    {
        assert_eq!(ris(fields).doi, "", "{fields}");
    }
}

#[test]
fn a_copyright_notice_is_no_paragraph_of_the_abstract() {
    let from_ebsco = "Copyright of Parking Review is the property of Example Press and may not be copied.";
    for notice in [
        from_ebsco,
        "© 2021 Example Press. All rights reserved.",
        "Copyright (C) Example Press",
        "Copyright 2021, the authors.",
        "(PsycInfo Database Record (c) 2021 APA, all rights reserved)",
    ] {
        assert_eq!(ris(&format!("AB  - We asked staff.\nAB  - {notice}")).summary, "We asked staff.");
    }
    assert_eq!(ris(&format!("AB  - {from_ebsco}\nN2  - We asked staff.")).summary, "We asked staff.");
    for paragraph in ["Copyright of maps is disputed.", "(c) Most drive.", "Most drive. © 2021 Example Press"]
    {
        let record = ris(&format!("AB  - © 2021 We asked staff.\nAB  - {paragraph}"));
        assert_eq!(record.summary, format!("© 2021 We asked staff.\n{paragraph}"));
    }
}

#[test]
fn prose_and_tables_are_no_records() {
    for text in [
        "PT was great\nAB testing is slow\nTI calculators\n",
        "RT @shop it is late\nAB testing\n",
        "@shop {name} is wrong\n",
        "TY - it came today\nthanks\n",
        "PT\tAU\tTI\tAB\nJ\tDunn\tParking\tWe asked\nER\n",
    ] {
        assert_eq!(Format::of(text), None, "{text}");
    }
}

#[test]
fn broken_and_huge_records_are_refused_with_their_line() {
    let broken =
        parse("@misc{a, title={x}}\n\n@misc{b,\n title={open\n}\n@misc{c, title={y}}", Format::BibTex);
    assert!(matches!(broken, Err(Error::Entry { line: 3, .. })), "{broken:?}");
    let huge = format!("\nTY  - JOUR\nAB  - {}", "word\n".repeat(RECORD_BYTES / 5));
    assert_eq!(parse(&huge, Format::Ris), Err(Error::TooLarge { line: 2 }));
    let deep = format!("@misc{{a, title={{{}x{}}}}}", "\\a{".repeat(100_000), "}".repeat(100_000));
    assert!(parse(&deep, Format::BibTex).unwrap()[0].title.ends_with('x'));
}

#[test]
fn tables_of_literature_are_told_from_others() {
    let find = |names: &str| {
        let names: Vec<String> = names.split(',').map(String::from).collect();
        table_columns(&names).map(|TableColumns { title, summary, year }| (title, summary, year))
    };
    assert_eq!(find("Authors,Title,Year,Source title,Abstract"), Some((1, Some(4), Some(2))));
    assert_eq!(find("PT,AU,TI,AB,PY"), Some((2, Some(3), Some(4))));
    assert_eq!(find("Article Title,Source Title,Abstract,Publication Year"), Some((0, Some(2), Some(3))));
    assert_eq!(find("Key,Item Type,Title,Publication Title,Abstract Note"), Some((2, Some(4), None)));
    assert_eq!(find("PMID,Title,Authors,Journal/Book"), Some((1, None, None)));
    assert_eq!(find("id,title,abstract").or(find("title,author,year,review")), None);
}

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_damage_gives_records_or_an_error() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments =
        ["", "\n", "é", "%", "{", "}", "\\", "\"", "$", "@", "#", "=", ",", " ", "-", "\\'", "10.", "ER"];
    for _ in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap()) {
        let &(format, text) = SAMPLES.choose(&mut rng).unwrap();
        let mut text = text.to_owned();
        for _ in 0..rng.gen_range(1..8) {
            let start = text.floor_char_boundary(rng.gen_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.gen_range(0..4));
            text.replace_range(start..end, fragments.choose(&mut rng).unwrap());
        }
        for record in parse(&text, Format::of(&text).unwrap_or(format)).unwrap_or_default() {
            assert!(matches!(record.year.len(), 0 | 4), "{text:?}");
        }
    }
}
