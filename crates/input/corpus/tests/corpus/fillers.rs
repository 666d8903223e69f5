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
    for phrase in ["Survey closed prematurely", "Nem érkezett válasz", "No answer was captured"] {
        assert_eq!(fillers_among(&[(phrase, 60)]), 60, "{phrase}");
    }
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
        More parking spaces|Phone not answered|Quick response";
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
