//! The phrases that tools write for missing answers, and the short answers that people repeat.

use whyclust_corpus::{NoText, Options, Table};

use crate::{notes, open, read_with, table, texts};

/// The 196 answers of a survey, followed by so many copies of each phrase.
fn survey(phrases: &[(&str, usize)]) -> Vec<String> {
    let rows = open("cases/did_not_answer.csv").rows;
    let mut cells: Vec<String> = rows.into_iter().filter_map(|row| row.text.ok()).collect();
    for &(phrase, count) in phrases {
        cells.extend(vec![phrase.to_owned(); count]);
    }
    cells
}

fn placeholders(table: &Table) -> usize {
    table.rows.iter().filter(|row| row.text == Err(NoText::Placeholder)).count()
}

fn fillers_among(phrases: &[(&str, usize)]) -> usize {
    placeholders(&Table::from_columns(vec![("text".into(), survey(phrases))]).unwrap())
}

#[test]
fn one_fixed_phrase_for_many_missing_answers_is_a_placeholder() {
    let loaded = open("cases/did_not_answer.csv");
    assert_eq!(placeholders(&loaded), 104);
    assert!(notes(&loaded).contains("\"Did not answer\" stands for a missing answer in 104 cells"));

    let plain = "No response given|Keine Angabe|Sans réponse|Ei vastausta|無回答|NO_ANSWER|Question skipped|Left blank|\
        --none--|999|The customer did not leave a comment.";
    for phrase in plain.split('|') {
        assert_eq!(fillers_among(&[(phrase, 12), ("Parking", 40)]), 12, "{phrase}");
    }
}

#[test]
fn a_state_is_a_placeholder_where_it_dominates_or_fills_other_columns() {
    let states = "No response|Not applicable|Not asked|Question not shown|Not available|No data|Missing|Unknown|Not set|Rating only|\
        k.A.|Nicht zutreffend|Sans objet|NS/NC|Does not apply|The respondent was not shown this block";
    for phrase in states.split('|') {
        assert_eq!(fillers_among(&[(phrase, 70)]), 70, "{phrase}");
        assert_eq!(fillers_among(&[(phrase, 8)]), 0, "{phrase}");
        assert_eq!(fillers_among(&[(phrase, 70), ("", 80)]), 0, "{phrase}");
    }
    for (phrase, expected) in [("Not asked", 8), ("Parking", 0)] {
        let cells = survey(&[(phrase, 8)]);
        let table = Table::from_columns(vec![("text".into(), cells.clone()), ("Q2".into(), cells)]);
        assert_eq!(placeholders(&table.unwrap()), expected, "{phrase}");
    }
}

#[test]
fn a_phrase_that_people_use_in_longer_answers_stays() {
    assert_eq!(fillers_among(&[("Did not respond", 8)]), 8);
    assert_eq!(fillers_among(&[("Did not respond", 8), ("They did not respond to my letter", 1)]), 0);
    assert_eq!(fillers_among(&[("Did not respond", 80), ("They did not respond to my letter", 1)]), 80);
}

#[test]
fn a_phrase_in_doubt_stays_and_gets_a_note() {
    let read =
        |phrases: &[(&str, usize)]| Table::from_columns(vec![("text".into(), survey(phrases))]).unwrap();
    for phrases in [&[("Survey closed prematurely", 60)][..], &[("No response", 60), ("", 80)]] {
        let loaded = read(phrases);
        assert_eq!(placeholders(&loaded), 0);
        assert!(notes(&loaded).contains("fills 60 cells, and is read as a text"), "{phrases:?}");
    }
    assert!(notes(&read(&[("No response", 6)])).contains("fills 6 cells"));
    assert_eq!(notes(&read(&[("Parking", 60), ("", 5)])), "");
    assert_eq!(notes(&read(&[("Nothing", 60)])), "");
}

#[test]
fn the_answers_in_a_list_are_judged_one_by_one() {
    assert_eq!(fillers_among(&[(r#"["Parking"]"#, 60)]), 0);
    assert_eq!(fillers_among(&[(r#"["Did not answer"]"#, 30), (r#"["Did not answer", 4]"#, 2)]), 32);
}

#[test]
fn a_phrase_that_also_stands_for_missing_numbers_is_a_placeholder() {
    let cells = survey(&[("Withheld", 12)]);
    let age = |cell: &String| if cell == "Withheld" { cell.clone() } else { "40".into() };
    let ages = cells.iter().map(age).collect();
    assert_eq!(
        placeholders(&Table::from_columns(vec![("text".into(), cells), ("age".into(), ages)]).unwrap()),
        12
    );
    assert_eq!(fillers_among(&[("Withheld", 12)]), 0);
}

#[test]
fn what_many_people_type_stays() {
    let typed = "Parking|Nothing|None|Waiting times|Nothing to add|No parking|No complaints|Everything was fine|👍|\
        More parking spaces|Phone not answered|Quick response|Not responding|No reply|Empty shelves|Card declined|Blank screen|\
        No responsibility|No feedback from my manager|More vegan options please|Lower the monthly fees|No hot water|\
        Does not respond|Missing items|Not clean|Value|A/C";
    for phrase in typed.split('|') {
        assert_eq!(fillers_among(&[(phrase, 60)]), 0, "{phrase}");
    }
    assert_eq!(fillers_among(&[("No comment", 30), ("no comment", 9), ("No comment.", 6)]), 0);
    assert_eq!(fillers_among(&[("No answer", 8), ("", 50)]), 0);
    assert_eq!(fillers_among(&[("Did not answer", 3)]), 0);
    assert_eq!(fillers_among(&[("No reply to my letters", 12)]), 0);
}

#[test]
fn a_few_answers_among_fillers_are_no_closed_question() {
    let answers = survey(&[])[..15].join("\n1,");
    let loaded = table("a.csv", format!("id,Q1\n{}1,{answers}\n", "1,Did not answer\n".repeat(200)));
    assert_eq!((loaded.rows.len(), placeholders(&loaded)), (215, 200));
}

#[test]
fn the_fillers_of_a_fit_hold_for_a_small_file() {
    let content = "title,text\nToo slow,Did not answer\n,Did not answer\n,did not answer\n";
    let options = Options { fillers: open("cases/did_not_answer.csv").fillers, ..Options::default() };
    assert_eq!(texts(&read_with("a.csv", content, &options).unwrap()), "Too slow|-|did not answer");
    assert_eq!(placeholders(&table("a.csv", content)), 0);
}
