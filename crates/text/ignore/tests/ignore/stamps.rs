//! Boilerplate with a slot, and the complaints that look like it.

use whyclust_ignore::Boilerplate;

use crate::{left, message};

/// A frame with the row's message, month, day and numbers filled in.
fn filled(frame: &str, row: usize) -> String {
    let choice = |choices: &[&'static str]| choices[row % choices.len()];
    frame
        .replace("TEXT", &message(row))
        .replace("UNSTOPPED", message(row).trim_end_matches('.'))
        .replace("MONTH", choice(&["March", "May", "June", "October", "December", "April", "July"]))
        .replace("MONAT", choice(&["März", "Mai", "Juni", "Oktober", "Dezember", "Januar", "Juli"]))
        .replace("MOIS", choice(&["mars", "août", "juin", "février", "décembre", "mai", "avril"]))
        .replace("WEEKDAY", choice(&["Monday", "Friday", "Sunday"]))
        .replace("LAND", choice(&["the United States", "Canada", "India"]))
        .replace("HALF", choice(&["AM", "PM"]))
        .replace("NUM", &(2 + row % 23).to_string())
        .replace("ID", &(10_000 + 37 * row).to_string())
}

/// What is learnt where one text in `every` has the frame.
fn learnt_from(frame: &str, every: usize) -> Boilerplate {
    let text = |row: usize| if row.is_multiple_of(every) { filled(frame, row) } else { message(row) };
    Boilerplate::learn(&(0..200).map(text).collect::<Vec<_>>())
}

#[test]
fn stamps_go_wherever_a_tool_puts_them() {
    for frame in [
        "TEXT Stayed in MONTH 2024",
        "TEXT Stayed in March 2024.",
        "UNSTOPPED Stayed in MONTH 2024",
        "Stayed in MONTH 2024 TEXT",
        "Reviewed in LAND on MONTH NUM, 2024\nTEXT\nNUM people found this helpful",
        "TEXT NUM people found this helpful",
        "Reviewed in LAND on MONTH NUM, 2024. TEXT NUM people found this helpful.",
        "TEXT Date of experience: WEEKDAY, Mar. NUM, 2024.",
        "TEXT\n\nBewertet am NUM. MONAT 2024",
        "TEXT (Séjour en MOIS 2023)",
        "Order #ID: TEXT",
        "Order no. ID. TEXT",
        "[NUM.04.2024] TEXT",
        "TEXT Posted NUM days ago",
        "TEXT 2024年NUM月に宿泊",
        "TEXT Visited MONTH 2023",
        "TEXT Stayed in MONTH 2024, travelled as a couple",
        "TEXT Order #ID",
        "TEXT Tilaus #ID",
        "TEXT Ticket INC-ID",
        "TEXT Submitted via kiosk at NUM:41 HALF.",
        "TEXT Submitted via touchscreen at NUM:41 p.m.",
        "TEXT Sent from the app on NUM MONTH 2024 at 10:22 UTC.",
        "TEXT Recorded at NUM:05 by phone.",
        "TEXT Verified purchase, NUM MONTH 2024.",
        "TEXT Gesendet am NUM. MONAT 2024 um 9:41 Uhr.",
        "TEXT Publié il y a NUM jours.",
        "TEXT A NUM personas les ha parecido esto útil",
    ] {
        for every in [1, 5] {
            let left = left(&learnt_from(frame, every), &filled(frame, 333));
            assert_eq!(
                left.trim_matches(['(', '[', '#', ' ', '.']),
                message(333).trim_matches('.'),
                "{frame}, {every}"
            );
        }
    }
}

#[test]
fn what_the_customer_wrote_just_before_a_stamp_stays() {
    let learnt = learnt_from("TEXT Stayed in MONTH 2024", 1);
    assert_eq!(left(&learnt, "Cold. 😞 Stayed in May 2025"), "Cold. 😞");
    assert_eq!(left(&learnt, "Warm. 10/10 Stayed in May 2025"), "Warm. 10/10");
    assert_eq!(left(&learnt, "Stayed in bed all day"), "Stayed in bed all day");
}

#[test]
fn a_sentence_with_a_date_is_a_stamp_only_if_most_texts_have_it() {
    let frame = "This was written on NUM MONTH 2024. TEXT";
    assert_eq!(left(&learnt_from(frame, 1), &filled(frame, 333)), message(333));
    assert_eq!(learnt_from(frame, 5), Boilerplate::default());
}

#[test]
fn in_a_minority_of_texts_a_phrase_needs_the_wording_of_a_stamp() {
    for frame in [
        "TEXT Room 1NUM had bed bugs",
        "TEXT\nRoom 1NUM had bed bugs",
        "TEXT Order ID never arrived",
        "TEXT Lost order ID",
        "TEXT Crashes on iOS 18.NUM",
        "TEXT Updated and it crashes on iOS 18.NUM",
        "TEXT Only NUM lifts working",
        "TEXT Still no refund for my stay on NUM MONTH",
        "Charged twice on NUM MONTH\nTEXT",
        "Cancelled NUM MONTH. TEXT",
        "TEXT No booking on NUM MONTH",
        "TEXT Order Never Arrived NUM MONTH",
        "TEXT RECEIVED IN PIECES ON NUM MONTH",
        "TEXT Submitted a claim on NUM MONTH.",
        "TEXT Sent by mistake at NUM:41 HALF.",
        "TEXT Woken by drilling at NUM:30",
        "TEXT Cons: NUM lifts broken on 3 MONTH",
        "TEXT NUM agents were not helpful",
        "TEXT Paket am NUM. MONAT gestohlen",
        "TEXT 2024年NUM月に宿泊したが汚い",
    ] {
        for every in [3, 10] {
            let text = filled(frame, 30);
            assert_eq!(learnt_from(frame, every).find(&text), [], "{frame}, {every}");
        }
    }
}

#[test]
fn a_complaint_in_capitals_does_not_pass_for_a_name_in_a_stamp() {
    let learnt = learnt_from("TEXT Received NUM MONTH", 5);
    assert_eq!(left(&learnt, "Late. Received 3 May"), "Late.");
    assert_eq!(learnt.find("Late. Received BROKEN 3 May"), []);
}

#[test]
fn complaints_with_numbers_stay() {
    for (frame, every) in [
        ("TEXT Waited NUM minutes.", 1),
        ("TEXT Waited NUM minutes for a table.", 1),
        ("TEXT\nWaited NUM minutes for a table", 3),
        ("TEXT Wir warteten NUM Minuten", 3),
        ("TEXT NUM Minuten vor der Tür", 3),
        ("TEXT Cons: only NUM towels.", 20),
        ("TEXT They charged my Visa on NUM MONTH 2024.", 3),
        ("TEXT Paid £NUM", 3),
        ("TEXT Only NUM towels.", 3),
        ("TEXT Broken since MONTH 2024", 3),
        ("TEXT Closed on WEEKDAY.", 3),
        ("Order ID never arrived. TEXT", 3),
        ("Order ID never arrived\n\nTEXT", 3),
        ("Error 5003. TEXT", 3),
        ("UNSTOPPED in Windows NUM", 3),
        ("TEXT 10/10 would return", 3),
    ] {
        assert_eq!(learnt_from(frame, every), Boilerplate::default(), "{frame}");
    }
}
