//! Which cells of an export are the customer's answers.

use crate::support::{Scratch, case, lines};

const QUICK: &str = "--model tfidf -k 3 --no-report";

/// A run of one of the cases, and what the fit said.
fn fit(name: &str, flags: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    let notes = scratch.notes(&format!("fit {} {QUICK} {flags}", case(name)));
    (scratch, notes)
}

fn rows_without_topic(scratch: &Scratch) -> usize {
    scratch.documents().iter().filter(|document| document.topic.is_none()).count()
}

#[test]
fn the_replies_of_a_developer_are_not_analysed() {
    let (scratch, notes) = fit("play_console_developer_reply.csv", "");
    assert!(notes.contains("The text is the column \"Review Text\""), "{notes}");
    assert!(!scratch.read("run/documents.jsonl").contains("sorry"));
}

#[test]
fn a_ticket_with_only_a_summary_gets_a_topic() {
    let (scratch, notes) = fit("jira_summary_only_tickets.csv", "");
    assert!(notes.contains("\"Summary\", \"Description\", joined"), "{notes}");
    assert_eq!(rows_without_topic(&scratch), 0);
    scratch.assert_predicts(&case("jira_summary_only_tickets.csv"));
}

#[test]
fn a_filler_gets_no_topic_in_a_fit_or_after_it() {
    let (scratch, notes) = fit("did_not_answer.csv", "");
    assert!(notes.contains("\"Did not answer\" stands for a missing answer in 104 cells"), "{notes}");
    assert_eq!(rows_without_topic(&scratch), 104);

    scratch.write("few.csv", "site,comment\nEast,Did not answer\nEast,The phone was answered late.\n");
    let predicted = lines(&scratch.ok("predict run few.csv"));
    assert!(predicted[0].topic.is_none() && predicted[1].topic.is_some());
    scratch.ok("add run few.csv");
    assert_eq!(rows_without_topic(&scratch), 105);
}

#[test]
fn predict_reads_a_filler_that_the_fit_did_not_have_and_says_so() {
    let (scratch, _) = fit("control.csv", "");
    let notes = scratch.notes(&format!("predict run {} -o new.csv", case("did_not_answer.csv")));
    assert!(notes.contains("in 104 cells. It did not in the fit, so it is read as a text."), "{notes}");
}

#[test]
fn a_filler_is_read_on_request() {
    let (scratch, _) = fit("did_not_answer.csv", "--read-all");
    assert_eq!(rows_without_topic(&scratch), 0);
    scratch.assert_predicts(&case("did_not_answer.csv"));
}

#[test]
fn a_list_of_answers_is_found_and_decoded() {
    let (scratch, _) = fit("json_list_of_answers_escaped.json", "");
    let documents = scratch.read("run/documents.jsonl");
    assert!(documents.contains("völlig") && !documents.contains("u00f6"));
    scratch.assert_predicts(&case("json_list_of_answers_escaped.json"));
}

#[test]
fn a_header_of_two_columns_is_refused_and_a_position_serves_for_good() {
    let scratch = Scratch::new();
    let mut grid = scratch.grid("demo.csv");
    let message = grid.header.iter().position(|name| name == "message").unwrap();
    grid.header.push("message".into());
    for line in &mut grid.lines {
        line.push("see above".into());
    }
    scratch.save("twice.csv", &grid);
    scratch.fails(
        "fit twice.csv --text message",
        &format!("\"message ({})\": \"see above\"", grid.header.len()),
    );
    scratch.ok(&format!("fit twice.csv --text {} {QUICK}", message + 1));
    scratch.assert_predicts("twice.csv");
}
