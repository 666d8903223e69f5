//! Headers as survey tools write them, and tables that only look like them.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_survey::{Header, header};

fn find(table: &str) -> Option<Header> {
    let cells = |line: &str| line.split(';').map(String::from).collect();
    let rows: Vec<Vec<String>> = table.lines().map(cells).collect();
    header(&rows)
}

/// The count of rows, and each name with its question.
fn read(table: &str) -> String {
    let Some(Header { rows, columns }) = find(table) else { return "none".into() };
    let shown = columns.into_iter().map(|column| match column.question {
        Some(question) => format!("{}={question}", column.name),
        None => column.name,
    });
    format!("{rows}: {}", shown.collect::<Vec<_>>().join("|"))
}

#[test]
fn codes_over_questions() {
    for (table, expected) in [
        (
            "StartDate;Q1\nStart Date;Why\n{\"ImportId\":\"startDate\"};{\"ImportId\":\"QID1_TEXT\"}\n2024-03-01;x",
            "3: StartDate=Start Date|Q1=Why",
        ),
        (
            "ResponseID;why\nResponseID;Why\n{'ImportId': 'responseId'};{'ImportId': 'QID1'}",
            "3: ResponseID|why=Why",
        ),
        (
            "Start Date;Why\n{\"ImportId\":\"startDate\"};{\"ImportId\":\"QID1\"}\n2024-03-01;x",
            "2: Start Date|Why",
        ),
        ("V1;V2;Q1;\nResponseID;Name;Say  more;\nR_1;Anonymous;x;", "2: ResponseID|Name|Q1=Say more|"),
        ("ResponseId;why\nResponse ID;Why\nR_1;x", "2: ResponseId=Response ID|why=Why"),
        (
            "StartDate;Progress;F1\nStartdatum;Fortschritt;Warum\n2024-03-01 09:00;100;x",
            "2: StartDate=Startdatum|Progress=Fortschritt|F1=Warum",
        ),
        ("Q1;Q2\nWhich site?;Why?\nNorth;x", "2: Q1=Which site?|Q2=Why?"),
    ] {
        assert_eq!(read(table), expected);
    }
    let columns =
        find("Q1;Q1_4_TEXT\nWhere? - Selected Choice;Where? - Other - Text\nNorth;").unwrap().columns;
    assert_eq!(
        (columns[0].is_closed, &columns[0].aliases[..], columns[1].is_closed),
        (true, &["Where?".into()][..], false)
    );
}

#[test]
fn questions_over_their_parts() {
    for (table, expected) in [
        ("Respondent ID;Site;Why\n;Response;Open-Ended Response\n1;North;x", "2: Respondent ID|Site|Why"),
        (
            "Id;Start Date;Rate;\n;;Light;Noise\n1;2024-03-01;1;2",
            "2: Id|Start Date|Rate - Light=Rate|Rate - Noise=Rate",
        ),
        ("Why\nOpen-Ended Response\nx", "2: Why"),
        ("RespondentID;Site;\n;Response;Other\n1;North;", "2: RespondentID|Site|Site - Other=Site"),
        ("Respondent ID;Date;Tick\n;;Desk\n1;2024-03-01;Desk", "2: Respondent ID|Date|Tick - Desk=Tick"),
        ("Nr;Datum;Ideen\n;;1;2\n1;2024-03-01;x;y", "2: Nr|Datum|Ideen - 1=Ideen|Ideen - 2=Ideen"),
    ] {
        assert_eq!(read(table), expected);
    }
    let columns = find("Site?;Why?\nResponse;Open-Ended Response\nNorth;x").unwrap().columns;
    assert_eq!((columns[0].is_closed, columns[1].is_closed), (true, false));
    assert_eq!(columns[1].aliases, ["Why? - Open-Ended Response", "Open-Ended Response"]);
}

#[test]
fn a_first_answer_is_no_header() {
    for table in [
        "id;Q1\n1;Why is it late?\n2;x",
        "Q1;Q2;Q3\nDon't know;Don't know;Why?\n1;2;x\n3;4;y",
        "Q1;Q2\nNorth;Why is it late?\nSouth;x",
        "id;;text\n;a;it came late\n2;b;x",
        "Respondent ID;text\n;it came late\n2;x",
        "Survey;Staff\nid;Response\n1;x",
        "Survey of May;\nid;Open-Ended Response\n1;x",
        "Who;;What\nid;age;Q1\n1;30;x",
    ] {
        assert_eq!(read(table), "none", "{table}");
    }
}

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_grid_gives_a_header_within_it_or_none() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments = [
        ";",
        ";",
        ";",
        "\n",
        "\n",
        " ",
        "Q1",
        "V1",
        "é?",
        "1",
        "İ",
        "Response",
        "Open-Ended Response",
        "ResponseID",
        "Respondent ID",
        "{'ImportId",
        " - Selected Choice",
    ];
    for _ in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
        let table: String = (0..rng.gen_range(0..20)).map(|_| *fragments.choose(&mut rng).unwrap()).collect();
        if let Some(header) = find(&table) {
            assert!((2..=table.lines().count()).contains(&header.rows), "{table:?}");
            assert!(header.columns.len() >= table.lines().next().unwrap().split(';').count(), "{table:?}");
        }
    }
}
