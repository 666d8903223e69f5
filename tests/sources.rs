//! Transcripts, mailboxes, SPSS files and literature exports, read as they are meant.

use std::fs;

use crate::support::{Scratch, case, column, table};

/// How often the speaker changes in the Zoom transcript, counting the first.
const TURNS: usize = 81;

/// Fits an input without a transformer, and gives the notes.
fn fit(scratch: &Scratch, input: &str) -> String {
    scratch.notes(&format!("fit {input} --model tfidf --unit text -k 2 --no-report"))
}

/// A column of the run's table of documents.
fn cells(scratch: &Scratch, name: &str) -> Vec<String> {
    let grid = scratch.grid("run/documents.csv");
    let column = grid.header.iter().position(|header| header == name).unwrap();
    grid.lines.iter().map(|line| line[column].clone()).collect()
}

/// The same transcript as SRT, with Windows' line ends.
fn as_srt(web_vtt: &str) -> String {
    web_vtt.replace("WEBVTT\n\n", "").replace(".000", ",000").replace('\n', "\r\n")
}

#[test]
fn a_transcript_has_a_row_for_each_turn() {
    let web_vtt = fs::read_to_string(case("zoom_transcript.vtt")).unwrap();
    for (name, contents) in [("talk.srt", as_srt(&web_vtt)), ("talk.vtt", web_vtt)] {
        let scratch = Scratch::new();
        scratch.write(name, contents);
        assert!(fit(&scratch, name).contains("a row for each speaker's turn"));
        let speakers = cells(&scratch, "speaker");
        assert_eq!(speakers.len(), TURNS);
        assert_eq!(speakers[..3], ["Interviewer", "Tom Adeyemi", "Mara Olsen"]);
        assert_eq!(cells(&scratch, "start")[..3], ["00:00:00", "00:00:07", "00:00:21"]);
        let texts = cells(&scratch, "text");
        assert!(texts[1].starts_with("I could not find") && texts[1].ends_with("by phone was simple."));
        assert!(!texts.concat().contains([':', '0']));
        scratch.assert_predicts(name);
    }
}

#[test]
fn a_folder_gives_each_recording_once() {
    let scratch = Scratch::new();
    let web_vtt = fs::read_to_string(case("zoom_transcript.vtt")).unwrap();
    fs::create_dir(scratch.path("talks")).unwrap();
    scratch.write("talks/a.srt", as_srt(&web_vtt));
    scratch.write("talks/a.vtt", &web_vtt);
    scratch.write("talks/b.srt", as_srt(&web_vtt));
    scratch.write("talks/chat.txt", "Can you hear me?");
    assert!(fit(&scratch, "talks").contains("left out: 2"));
    assert_eq!(cells(&scratch, "file"), [["a.vtt"; TURNS], ["b.srt"; TURNS]].concat());
}

#[test]
fn deleted_mail_is_left_out() {
    let scratch = Scratch::new();
    let mailbox = fs::read_to_string(case("thunderbird_deleted.mbox")).unwrap();
    fs::create_dir(scratch.path("mail")).unwrap();
    scratch.write("mail/inbox.mbox", &mailbox);
    scratch.write("mail/old.mbox", mailbox.replace("\nSubject:", "\nX-Mozilla-Status2: 00200000\nSubject:"));
    scratch.fails("fit mail/old.mbox", "is marked as deleted");
    for input in ["mail/inbox.mbox", "mail"] {
        _ = fs::remove_dir_all(scratch.path("run"));
        assert!(fit(&scratch, input).contains("marked as deleted were left out: 3 in"));
        let subjects = cells(&scratch, "subject");
        assert_eq!(subjects.len(), 10);
        assert_eq!(cells(&scratch, "body")[9], "the parking garage is full 駐車場が満車");
        assert!(!subjects.concat().contains("DELETED"));
    }
}

#[test]
fn an_spss_file_that_states_no_encoding_is_read_like_other_text() {
    let file = case("spss_cyrillic_code_2.sav");
    let scratch = Scratch::new();
    assert!(fit(&scratch, &file).contains("is not UTF-8 and was read as windows-1251"));
    assert_eq!(cells(&scratch, "text")[0], "Парковка всегда занята по утрам 0");

    let scratch = Scratch::new();
    assert!(!fit(&scratch, &format!("{file} --encoding windows-1252")).contains("is not UTF-8"));
    assert!(cells(&scratch, "text")[0].starts_with("Ïàðêîâêà"));
}

#[test]
fn the_labels_of_an_spss_scale_come_with_their_codes() {
    let ends = [("Very satisfied".to_owned(), 1.0), ("Very dissatisfied".to_owned(), 5.0)];
    for (name, text, scale) in
        [("spss_split_labels.sav", "text", "sat"), ("spss_ends_labelled_one_is_best.sav", "Q2", "Q1")]
    {
        let table = table(case(name), text);
        assert_eq!(table.headings[table.column(scale).unwrap()].codes, ends);
        let cells = column(&table, scale);
        assert!(ends.iter().all(|(label, _)| cells.contains(label)), "{name}");
    }
}

#[test]
fn ris_from_ovid_and_ebsco_keeps_its_doi_and_loses_its_copyright_notice() {
    let scratch = Scratch::new();
    let mut export = String::new();
    for (number, subject) in ["parking", "coffee"].repeat(6).into_iter().enumerate() {
        let link = if number % 2 == 0 { "L3  - " } else { "L1  - https://dx.doi.org/" };
        export += &format!(
            "TY  - JOUR\nT1  - On {subject} {number}\nAB  - We asked about {subject}.\nAB  - Most want more.\n\
             AB  - Copyright of Work Review is the property of Example Press.\n{link}10.1000/{number}\nER  - \n\n"
        );
    }
    scratch.write("search.ris", export);
    fit(&scratch, "search.ris");
    assert_eq!(cells(&scratch, "doi")[..2], ["10.1000/0", "10.1000/1"]);
    assert_eq!(cells(&scratch, "abstract")[0], "We asked about parking.\nMost want more.");
}
