//! What is ignored, and what is not.

use rand::{SeedableRng, seq::SliceRandom};
use whyclust_ignore::Boilerplate;

fn left(learnt: &Boilerplate, text: &str) -> String {
    let mut left = text.to_owned();
    for span in learnt.find(text).into_iter().rev() {
        left.replace_range(span.bytes, " ");
    }
    left.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn word(number: usize) -> String {
    [number / 26 % 26, number % 26].map(|letter| (b'a' + letter as u8) as char).iter().collect()
}

fn message(number: usize) -> String {
    format!("The {} is broken again today.", word(number))
}

#[test]
fn fixed_patterns_need_no_corpus() {
    for (text, expected) in [
        ("<html><style>p {color: red}</style><!-- x --><o:p class=\"a\">Late</o:p> again<br>", "Late again"),
        ("On XX/XX/2020 XXXX said [REDACTED] to <PERSON_1>", "On said to"),
        ("Still broken\n\nOn 3 May 2024, Support wrote:\n> Try again\n> later\n", "Still broken"),
        ("Still broken\n-----Original Message-----\nTry again", "Still broken"),
        ("Still broken\nFrom: Support\nSent: Monday\nTry again", "Still broken"),
        ("a List<String> of size XXL if a < b > c", "a List<String> of size XXL if a < b > c"),
    ] {
        assert_eq!(left(&Boilerplate::default(), text), expected);
    }
}

#[test]
fn repeated_frames_go_and_the_message_stays() {
    for frame in [
        "Dear NAME,\n\nTEXT\n\nKind regards,\nNAME\nBuyer at NAME",
        "TEXT\nAda Example\nPurchasing\nPlease think before you print this",
        "What happened?\nTEXT\nOrder number: 1234",
        "TEXT This review was collected as part of a promotion.",
        "<div>Hello,</div><div>TEXT</div><div>Sent from my phone</div>",
    ] {
        let text = |row: usize| frame.replace("NAME", &word(row + 100)).replace("TEXT", &message(row));
        let texts: Vec<String> = (0..40).map(text).collect();
        let learnt = Boilerplate::learn(&texts);
        assert_eq!(left(&learnt, &text(77)).replace(" 1234", ""), message(77), "{frame}");
    }
}

#[test]
fn common_answers_are_no_boilerplate() {
    let answers = ["Parking", "Better pay", "Nothing", "More staff"];
    let boxes =
        (0..200).map(|row| format!("{}\n{}\n{}", answers[row % 4], message(row), answers[row / 4 % 4]));
    let sentences = (0..200)
        .map(|row| format!("{} The seats were far too cramped. {}", message(row), message(row + 300)));
    let stock = (0..125).map(|row| [row % 5, 5 + row / 5 % 5, 10 + row / 25].map(message).join("\n"));
    let corpora: [Vec<String>; 3] = [boxes.collect(), sentences.collect(), stock.collect()];
    for texts in corpora {
        assert_eq!(Boilerplate::learn(&texts), Boilerplate::default(), "{}", texts[0]);
    }
}

#[test]
fn spans_are_in_order_on_any_text() {
    let fragments = [
        "<p a=",
        ">",
        "</p>",
        "\n",
        "> ",
        "é",
        "Hi,\n",
        "XXXX",
        "word ",
        ":",
        "On then wrote:\n",
        "|",
        "。",
        "\r",
    ];
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut texts: Vec<String> = Vec::new();
    for row in 0..1500 {
        texts.push((0..row % 25).map(|_| *fragments.choose(&mut rng).unwrap()).collect());
    }
    let learnt = Boilerplate::learn(&texts);
    for text in &texts {
        let spans = learnt.find(text);
        assert!(spans.is_sorted_by(|a, b| a.bytes.end <= b.bytes.start));
        assert!(spans.iter().all(|span| text.get(span.bytes.clone()).is_some()));
    }
}
