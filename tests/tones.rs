//! Tone: idioms and wishes, the question, and what corrections teach.

use whyclust::{Document, Tone};

use crate::support::{Scratch, case, lines};

fn tone_of(document: &Document) -> Tone {
    Tone::of(document.tone.unwrap() as f32)
}

fn predicted_tones(scratch: &Scratch, texts: &[&str]) -> Vec<Tone> {
    scratch.texts("new.jsonl", texts);
    lines(&scratch.ok("predict run new.jsonl")).iter().map(tone_of).collect()
}

#[test]
fn a_denied_complaint_is_praise_and_a_wish_is_not() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --text comment --no-report", case("cannot_fault_is_praise.csv")));
    let mentions = scratch.grid("run/mentions.csv");
    let clauses = mentions.column("text").into_iter().zip(mentions.column("tone_class"));
    let on_nurses: Vec<_> = clauses.filter(|(text, _)| text.contains("nurs")).collect();
    assert!(on_nurses.len() > 70 && on_nurses.iter().all(|(_, tone)| tone == "positive"), "{on_nurses:?}");

    let idioms = [
        "You can't fault the porters",
        "The midwife couldn't have been nicer",
        "I cannot praise the surgeon enough",
        "I parked with no trouble",
        "I have nothing to complain about",
    ];
    assert_eq!(predicted_tones(&scratch, &idioms), [Tone::Positive; 5]);
    let wishes = [
        "More parking",
        "Better food",
        "It would be great to have a quiet room",
        "I wish the meals were tasty",
    ];
    assert!(!predicted_tones(&scratch, &wishes).contains(&Tone::Positive));
}

#[test]
fn the_same_answer_is_praise_under_pros_and_a_complaint_under_cons() {
    let scratch = Scratch::new();
    let input = case("pros_cons_bare_nouns.csv");
    scratch.ok(&format!("fit {input} --text Pros --text Cons --stack --no-report"));
    let documents = scratch.documents();
    for (first, tone) in [(0, Tone::Positive), (1, Tone::Negative)] {
        let in_tone = documents.iter().skip(first).step_by(2).filter(|document| tone_of(document) == tone);
        assert!(in_tone.count() >= 209, "{tone}");
    }
    let salary = documents.iter().filter(|document| document.text.as_deref() == Some("Salary"));
    assert!(salary.clone().count() > 14);
    assert!(
        salary.clone().all(|document| (tone_of(document) == Tone::Negative) == (document.row.0 % 2 == 1))
    );
    scratch.assert_predicts(&input);
    let under_cons = salary.map(|document| document.row).find(|row| row.0 % 2 == 1).unwrap();
    for flags in ["", "--versus 1"] {
        let explained = scratch.ok(&format!("explain run --row {under_cons} {flags}"));
        assert!(explained.contains("the question, which asks for complaints"), "{explained}");
    }

    // A correction and a wave keep the boxes apart.
    scratch.ok(&format!("edit run tone {under_cons} neutral"));
    scratch.write("wave.csv", "id,rating,Pros,Cons\n901,3,Salary,The canteen\n902,2,The canteen,Salary\n");
    scratch.ok("add run wave.csv");
    let tones: Vec<Tone> = scratch.documents()[440..].iter().map(tone_of).collect();
    assert_eq!(tones, [Tone::Positive, Tone::Negative, Tone::Positive, Tone::Neutral]);
}

#[test]
fn joined_boxes_each_keep_their_question() {
    let scratch = Scratch::new();
    let mut grid = scratch.grid(&case("pros_cons_bare_nouns.csv"));
    grid.header = ["id", "rating", "Q1", "Q2"].map(String::from).into();
    grid.lines[0][2].clear();
    grid.lines[1][2] = "The team\n\nThe location".into();
    scratch.save("coded.csv", &grid);
    let fit = "fit coded.csv --text Q1 --text Q2 --unit clause --no-report";
    scratch.ok(&format!("{fit} --question 'What do you like?' --question 'What could we do better?'"));
    let documents = scratch.documents();
    let tones = |row: usize| -> Vec<Tone> {
        documents[row].mentions.iter().map(|mention| Tone::of(mention.tone.unwrap() as f32)).collect()
    };
    assert_eq!(tones(0), [Tone::Negative]);
    assert_eq!(tones(1), [Tone::Positive, Tone::Positive, Tone::Negative]);
    scratch.assert_predicts("coded.csv");
    scratch
        .fails(&format!("{fit} --question a --question b --question c"), "3 questions, but 2 text columns");
}

#[test]
fn a_question_makes_no_complaint_of_a_non_answer() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --text Cons --no-report", case("pros_cons_bare_nouns.csv")));
    let tones = predicted_tones(&scratch, &["Parking", "Nothing", "None", "No complaints", "All good"]);
    assert_eq!(tones[0], Tone::Negative);
    assert!(!tones[1..].contains(&Tone::Negative), "{tones:?}");
}

#[test]
fn corrected_tones_teach_their_twins_and_leave_the_rest() {
    let scratch = Scratch::new();
    let mut texts = scratch.grid("reviews.csv").column("review");
    let first_planted = texts.len();
    for room in ["The room", "Our room", "My room", "The bedroom", "Our bedroom", "The suite"] {
        texts.push(format!("{room} was very cosy and compact."));
    }
    scratch.texts("in.jsonl", &texts);
    scratch.ok("fit in.jsonl --no-report");
    let before = scratch.documents();
    assert!(before[first_planted..].iter().all(|document| tone_of(document) == Tone::Positive));

    for row in first_planted..first_planted + 3 {
        scratch.ok(&format!("edit run tone {row} negative"));
    }
    assert_eq!(tone_of(&scratch.documents()[first_planted + 3]), Tone::Positive);
    scratch.ok("edit run learn");
    let after = scratch.documents();
    let twins: Vec<Tone> = after[first_planted + 3..].iter().map(tone_of).collect();
    assert!(twins.contains(&Tone::Negative) && !twins.contains(&Tone::Positive), "{twins:?}");
    let changed = (0..first_planted).filter(|&row| tone_of(&before[row]) != tone_of(&after[row])).count();
    assert!(changed <= 20, "{changed}");
    assert!(before.iter().zip(&after).all(|(before, after)| before.topics == after.topics));
    scratch.assert_predicts("in.jsonl");

    scratch.ok("edit run undo");
    assert_eq!(tone_of(&scratch.documents()[first_planted + 3]), Tone::Positive);
}
