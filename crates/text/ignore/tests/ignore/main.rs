//! What is ignored, and what is not.

mod stamps;

use rand::{SeedableRng, seq::SliceRandom};
use whyclust_ignore::{Boilerplate, Patterns};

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
fn wiki_marks_go_and_the_words_between_them_stay() {
    for (text, expected) in [
        ("[~accountid:5570:f5-b6] {color:#ff5630}*Charged twice*{color}", "Charged twice"),
        ("h2. Steps\n{code:java}It hangs{code}\n{noformat}twice{noformat}", "Steps It hangs twice"),
        ("{panel:title=Note|bgColor=#fff}{quote}Too slow{quote}{panel} (x)", "Too slow"),
        ("See !my shot (1).png|width=20,height=9! and !a.PNG! or [^log 2.txt]", "See and or"),
        ("The [price list|https://example.org/a|smart-link] is old", "The price list is old"),
        ("||Device||Fault||\n|Tablet|Freezes|", "Device Fault Tablet Freezes"),
        ("{color:red}Cut short by the expo", "Cut short by the expo"),
    ] {
        assert_eq!(left(&Boilerplate::default(), text), expected);
    }
}

#[test]
fn one_version_of_a_translated_review_is_left() {
    for (text, expected) in [
        ("(Translated by Google) Too dear.\n\n(Original)\nZu teuer.", "Too dear."),
        ("Zu teuer.\n\nLeider.\n\n(Translated by Google)\nToo dear.", "Too dear."),
        ("Zu teuer! (Translated by Google) Too dear", "Too dear"),
        ("太贵。(Translated by Google) Too dear", "Too dear"),
        ("Zu teuer<br><br>(Translated by Google)<br>Too dear", "Too dear"),
        ("(Original) Zu teuer. (Translated by Google) Too dear.", "Too dear."),
        ("(translated by google) too dear (original) zu teuer", "too dear"),
        ("Title\n\n(Traduit par Google) Trop cher (Avis d'origine) Too dear", "Title Trop cher"),
        ("(Von Google übersetzt) Zu teuer<br><br>(Original)<br>Too dear", "Zu teuer"),
        ("(Переведено Google) Дорого\n\n(Оригинал)\nToo dear", "Дорого"),
        ("（由 Google 翻译）太贵\n\n（原文）\nToo dear", "太贵"),
        ("(Translated by Google) The (original) cake\n\n(Original)\nDer Kuchen", "The (original) cake"),
        ("Der Kuchen\n\n(Translated by Google)\nThe (original) cake", "The (original) cake"),
        ("(Translated by Google)\n\n(Original)\nZu teuer", "Zu teuer"),
        ("Too dear. (Translated by Google)", "Too dear."),
    ] {
        assert_eq!(left(&Boilerplate::default(), text), expected);
    }
}

#[test]
fn look_alikes_of_markers_are_read() {
    for text in [
        "The mail said your code is {code} *sigh*",
        "Why does p {color: red} or a{color:red;} fail if a || b || c?",
        "Awful! I sent photo.png! Is [a|b] or [^a-z] a pattern?",
        "Room H2. Sales fell in h2. Why?",
        "The menu (translated by Google) made no sense",
        "The menu was awful (Translated by Google) Nobody understood it",
        "We had to use an app (Google Translate). Staff spoke no English",
        "Nobody spoke English. (Google Translate) Breakfast was cold",
        "Keiner sprach Deutsch. (Mit Google übersetzt), das Zimmer war kalt",
        "The menu was odd.\n(Translated by Google)! Breakfast was cold",
        "Found it (on Google Maps). The cake (Original) was dry",
        ">2 hours waiting\nNever again",
        "Never again\n> 40 min for drinks\n>£50 a head\nand cold",
        ">:( cold food\nNever again",
    ] {
        assert_eq!(Boilerplate::default().find(text), [], "{text}");
    }
}

#[test]
fn a_quoted_reply_may_start_with_a_number() {
    for text in
        ["Ada wrote:\n> 2 items are on their way\nNot here", "> 2 items\n> are on their way\nNot here"]
    {
        assert_eq!(left(&Boilerplate::default(), text), "Not here");
    }
}

#[test]
fn the_basic_patterns_do_not_grow() {
    let find = |text| Boilerplate::default().find_with(text, Patterns::Basic);
    assert_eq!(find("(Translated by Google) {quote}Dear{quote} (Original) Teuer"), []);
    assert_eq!(find(">2 hours waiting\nNever again").len(), 1);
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
        "{code}",
        "[é|http://a]",
        "(Translated by Google)",
        "(Original)",
        "3. Mai 2024",
        "年",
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
