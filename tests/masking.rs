//! `fit --mask`: what is planted in an input is in no file and no request, and the run works as any other.

use std::collections::BTreeSet;
use std::fs;

use crate::support::llm::{Server, label};
use crate::support::{Scratch, column, demo, lines, table};

/// In lower case, as the search is.
const PLANTED: [&str; 14] = [
    "quillon",
    "vantreese",
    "zebulon",
    "oyelaran",
    "bimpe",
    "thistlewood",
    "900123",
    "900456",
    "4111 1111",
    "west 1234",
    "larkspur",
    "marisol",
    "ignatius",
    "fennimore",
];
const ANSWERS: [&str; 4] = [
    "Quillon Vantreese promised a refund, so ring me on 07700 900123",
    "thanks to bimpe on reception for finding my parcel",
    "You charged 4111 1111 1111 1111 twice. Pay it back to GB82 WEST 1234 5698 7654 32",
    "The parcel never came to 12 Larkspur Road. Write to zebulon@example.org",
];
const HEADER: &str = "text,email,name,seen by,ward,date,stars,ticket,phone,other\n";
const FIT: &str =
    "--text text --mask -k 4 --id email --group 'seen by' --group ward --date date --rating stars";

/// A respondent's line. The ticket could pass for a phone's number.
fn line(number: usize, text: &str) -> String {
    let seen_by = ["Marisol Oyelaran", "Ignatius Fennimore"][number % 2];
    let ward = ["Victoria", "Cardiology", "Maternity"][number % 3];
    let date = format!("2024-0{}-12", number % 6 + 1);
    let other = "I would also like to say that Zebulon Oyelaran was rude";
    format!(
        "\"{}\",thistlewood{number}@example.org,Ann Thistlewood,{seen_by},{ward},{date},{},{},7700900456,{other}\n",
        text.replace('"', "\"\""),
        number % 5 + 1,
        2_125_550_100 + number
    )
}

fn survey_lines() -> Vec<String> {
    let texts = ANSWERS.iter().map(ToString::to_string).chain(demo("message").into_iter().take(80));
    texts.enumerate().map(|(number, text)| line(number, &text)).collect()
}

fn survey() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("survey.csv", HEADER.to_owned() + &survey_lines().concat());
    scratch
}

fn planted_in(bytes: &[u8]) -> Vec<&'static str> {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    PLANTED.into_iter().filter(|word| text.contains(word)).collect()
}

fn assert_clean(scratch: &Scratch, folder: &str) {
    for file in scratch.files(folder) {
        assert_eq!(planted_in(&fs::read(&file).unwrap()), [""; 0], "{}", file.display());
    }
}

fn cells(scratch: &Scratch, file: &str, name: &str) -> Vec<String> {
    column(&table(scratch.path(file), "text"), name)
}

fn distinct(cells: &[String]) -> usize {
    cells.iter().collect::<BTreeSet<_>>().len()
}

#[test]
fn no_file_and_no_request_holds_what_was_planted() {
    let scratch = survey();
    // The masked fit takes the place of one that kept everything.
    let notes = scratch.notes(&format!("fit survey.csv {}", FIT.replace("--mask", "")));
    let note = "The input holds 85 e-mail addresses, 1 phone number and 1 card number, which the run keeps. --mask replaces";
    assert!(notes.contains(note), "{notes}");
    assert_eq!(planted_in(scratch.read("run/documents.csv").as_bytes()), PLANTED);

    fs::rename(scratch.path("survey.csv"), scratch.path("From Quillon Vantreese.csv")).unwrap();
    let notes = scratch.notes(&format!("fit 'From Quillon Vantreese.csv' {FIT}"));
    let counts = "Masked 2 names, 1 e-mail address, 1 phone number, 1 card number, 1 account number and 1 street address in \
                  the texts, and personal data in \"email\", \"name\", \"seen by\", \"phone\", \"other\".";
    assert!(notes.contains(counts), "{notes}");
    assert_clean(&scratch, "run");

    let updated = line(0, "Quillon Vantreese has paid my refund at last");
    scratch.write("wave.csv", [HEADER, &updated, &line(200, "Marisol Oyelaran lost my parcel")].concat());
    scratch.ok("add run wave.csv --id email");
    scratch.ok("edit run add Rudeness --like 'Ignatius Fennimore was rude about my refund'");
    scratch.write("codes.csv", format!("text,topic\n\"{}\",Rudeness\n", ANSWERS[3]));
    scratch.ok("edit run learn codes.csv");
    scratch.write("codes.csv", "email,text,topic\nthistlewood1@example.org,thanks to bimpe on reception for finding my parcel,Rudeness\n");
    scratch.ok("edit run learn codes.csv");
    let server = Server::start(label);
    scratch.ok(&format!("name run --endpoint {} --llm tiny", server.endpoint));
    for task in ["draft run -o frame.csv", "ask run -n 300 -o labelled.csv"] {
        let requests = scratch.ok(&format!("{task} --endpoint {} --llm tiny --dry-run", server.endpoint));
        assert!(requests.contains("refund"));
        assert_eq!(planted_in(requests.as_bytes()), [""; 0]);
    }
    assert!(server.heard().contains("refund"));
    assert_eq!(planted_in(server.heard().as_bytes()), [""; 0]);

    fs::create_dir(scratch.path("out")).unwrap();
    scratch.ok("report run --no-texts -o out/shared.html");
    scratch.ok("predict run wave.csv -o out/predicted.csv");
    scratch.ok("predict run/model.whyclust wave.csv -o out/predicted.jsonl");
    scratch.ok("ask run -n 80 -o out/asked.csv");
    scratch.write("out/explained.txt", scratch.ok(&format!("explain run '{}'", ANSWERS[0])));
    assert!(scratch.read("out/explained.txt").contains("refund"));
    assert_clean(&scratch, "out");
    assert_clean(&scratch, "run");
    let texts = cells(&scratch, "run/documents.csv", "text");
    assert_eq!([&texts[0], &texts[84]], ["[NAME] has paid my refund at last", "[NAME] lost my parcel"]);
}

#[test]
fn ids_groups_dates_and_ratings_outlast_masking() {
    let scratch = survey();
    scratch.ok(&format!("fit survey.csv {FIT}"));
    let of_run = |name| cells(&scratch, "run/documents.csv", name);
    for name in ["ward", "date", "stars", "ticket"] {
        assert_eq!(of_run(name), cells(&scratch, "survey.csv", name));
    }
    assert_eq!(["email", "seen by", "name"].map(|name| distinct(&of_run(name))), [84, 2, 1]);
    assert!(of_run("seen by")[0].starts_with("[NAME "));
    assert_eq!(of_run("other")[0], "I would also like to say that [NAME] was rude");
    scratch.assert_predicts("survey.csv");

    // A wave that repeats the run's rows adds only its new one, to a group that the run has.
    scratch.write(
        "wave.csv",
        HEADER.to_owned() + &survey_lines()[..30].concat() + &line(200, "Where is my parcel?"),
    );
    scratch.ok("add run wave.csv");
    assert_eq!(of_run("text").len(), 85);
    assert_eq!(of_run("seen by")[84], of_run("seen by")[0]);

    // Another input has another key, so a code cannot be looked up by masking a guess.
    scratch.ok(&format!("fit wave.csv {FIT} -o other"));
    assert_ne!(cells(&scratch, "other/documents.csv", "name")[0], of_run("name")[0]);
}

#[test]
fn masking_depends_on_no_order_or_thread_count_and_twice_changes_nothing() {
    let scratch = survey();
    scratch.ok(&format!("fit survey.csv {FIT}"));
    let reversed: String = survey_lines().into_iter().rev().collect();
    scratch.write("reversed.csv", HEADER.to_owned() + &reversed);
    scratch.ok(&format!("fit reversed.csv {FIT} --threads 1 -o reversed"));
    scratch.ok(&format!("fit run/documents.csv {FIT} -o again"));
    for name in ["text", "email", "seen by", "other"] {
        let first = cells(&scratch, "run/documents.csv", name);
        assert!(cells(&scratch, "reversed/documents.csv", name).iter().rev().eq(&first), "{name}");
        assert_eq!(cells(&scratch, "again/documents.csv", name), first);
    }
}

#[test]
fn marks_make_and_name_no_topic_even_if_all_is_read() {
    let scratch = Scratch::new();
    let signed = |(row, text): (usize, String)| {
        if row % 2 == 0 { format!("{text} Quillon Vantreese, 4111 1111 1111 1111") } else { text }
    };
    scratch.texts(
        "signed.jsonl",
        &demo("message").into_iter().take(80).enumerate().map(signed).collect::<Vec<_>>(),
    );
    scratch.ok("fit signed.jsonl --mask --read-all -k 4");
    let documents = scratch.documents();
    let words = documents.iter().flat_map(|document| &document.words);
    let marks: Vec<_> = words.filter(|word| ["NAME", "CARD"].contains(&word.text.as_str())).collect();
    assert_eq!(marks.len(), 80);
    assert!(marks.iter().all(|mark| mark.ignored && mark.score == 0.0));
}

#[test]
fn names_go_in_any_letter_case_and_brands_and_places_stay() {
    let cases = [
        ("THANKS TO SARAH ON RECEPTION AND DR PATEL", "THANKS TO [NAME] ON RECEPTION AND DR [NAME]"),
        ("nurse chidi okafor was rude to my mum", "nurse [NAME] was rude to my mum"),
        (
            "Priya was brilliant, and so were Tom and Oluwaseun.",
            "[NAME] was brilliant, and so were [NAME] and [NAME].",
        ),
        ("i spoke to mark and the bill was wrong", "i spoke to [NAME] and the bill was wrong"),
        ("the triage clinician said it was sepsis", ""),
        ("Ryanair lost my bag at Stansted, and Alexa would not play", ""),
        ("We flew from Charlotte to Austin with Delta", ""),
    ];
    let scratch = survey();
    scratch.ok("fit survey.csv --text text --mask -k 4 --model tfidf");
    scratch.texts("new.jsonl", &cases.map(|(text, _)| text));
    for (document, (text, masked)) in lines(&scratch.ok("predict run new.jsonl")).into_iter().zip(cases) {
        assert_eq!(document.text.unwrap(), if masked.is_empty() { text } else { masked });
    }
}

#[test]
fn senders_lists_and_stacked_answers_are_masked() {
    let scratch = Scratch::new();
    let message = |(number, text): (usize, &String)| {
        let sender = ["Quillon Vantreese", "+44 7700 900123", "bimpe 🌸"][number % 3];
        format!("13/03/2024, 09:{number:02} - {sender}: {text}\n")
    };
    let texts = demo("message");
    scratch.write("chat.txt", texts.iter().take(30).enumerate().map(message).collect::<String>());
    scratch.ok("fit chat.txt --mask -k 3 --group sender -o chat");
    assert_clean(&scratch, "chat");
    assert_eq!(distinct(&column(&table(scratch.path("chat/documents.csv"), "message"), "sender")), 3);

    let record = |text: &String| {
        let liked = ["Thanks\nQuillon Vantreese"];
        serde_json::json!({"liked": liked, "disliked": text}).to_string() + "\n"
    };
    scratch.write("boxes.jsonl", texts.iter().take(30).map(record).collect::<String>());
    scratch.ok("fit boxes.jsonl --text liked --text disliked --stack --mask -k 3 -o boxes");
    assert_clean(&scratch, "boxes");
}

#[test]
fn a_label_that_could_be_a_name_does_not_make_a_column_of_people() {
    let scratch = Scratch::new();
    let kinds = ["ham", "spam"];
    let record = |(row, text): (usize, String)| {
        serde_json::json!({"text": text, "kind": kinds[row % 2]}).to_string() + "\n"
    };
    scratch.write(
        "kinds.jsonl",
        demo("message").into_iter().take(30).enumerate().map(record).collect::<String>(),
    );
    scratch.ok("fit kinds.jsonl --mask -k 3 --model tfidf");
    assert_eq!(cells(&scratch, "run/documents.csv", "kind")[..2], kinds);
}

#[test]
fn a_fit_without_contacts_says_nothing_of_masking() {
    let notes = Scratch::new().notes("fit reviews.csv -k 3 --model tfidf --unit text --no-report");
    assert!(!notes.contains("--mask"), "{notes}");
}
