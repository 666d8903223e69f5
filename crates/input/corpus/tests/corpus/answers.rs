//! Which columns hold the customer's words, and how they make a text.

use whyclust_corpus::{Options, Source, preview};

use crate::{case, check, fixture, notes, open, read_with, refusal, said, table, texts, with_text};

const REVIEW: &str = "it keeps crashing";
const LONG: &str = "the next version of the app mends this and several other faults that were reported";

fn chosen(name: &str, content: &str) -> String {
    table(name, content).text_columns.join("|")
}

/// The columns that a refusal offers, joined by `|`.
fn offered(content: &str) -> String {
    let message = refusal("a.csv", content);
    let names: Vec<&str> = message.lines().skip(1).filter_map(|line| line.split('"').nth(1)).collect();
    names.join("|")
}

#[test]
fn a_reply_of_the_business_is_never_the_text() {
    let loaded = open("cases/play_console_developer_reply.csv");
    assert_eq!(loaded.text_columns, ["Review Text"]);
    assert!(notes(&loaded).contains("\"Developer Reply Text\" is taken for the replies"));
    let stacked = Options { stack: true, ..Options::default() };
    let loaded = read_with("a.csv", case("play_console_developer_reply.csv"), &stacked).unwrap();
    assert_eq!(loaded.stack.unwrap().boxes, ["Review Text"]);

    let names = "owner_response|responseFromOwnerText|replyContent|Reply|Management Response|Company public response|\
        owner_answer|Agent notes|Resolution notes|Antwort des Inhabers|Réponse du propriétaire|商家回复|HOST_REPLY|\
        Hotel response|Store Response|Employer response|Staff answer|OWNER_REPLY_TXT|ownerresponse|Hotelantwort|\
        Our comment|Action taken";
    for name in names.split('|') {
        assert_eq!(chosen("a.csv", &format!("id,Q1,{name}\n1,{REVIEW},{LONG}\n")), "Q1", "{name}");
    }
    for reply in ["reviewReply", "developerComment", "response_from_owner", "reply", "response"] {
        let json = format!(r#"[{{"comment":"{REVIEW}","{reply}":{{"comment":"{LONG}"}}}}]"#);
        assert_eq!(chosen("a.json", &json), "comment", "{reply}");
    }
    assert_eq!(chosen("a.csv", &format!("Review,Response\n{REVIEW},{LONG}\n")), "Review");
    for name in ["Response", "Acme response", "Acme Reply Message", "Reply from Acme"] {
        assert_eq!(chosen("a.csv", &format!("Comment,{name}\n{REVIEW},{LONG}\n")), "Comment", "{name}");
    }
    assert_eq!(chosen("a.csv", &format!("Summary,Agent notes\n{REVIEW},{LONG}\n")), "Summary");
    assert_eq!(chosen("a.csv", &format!("Comment,Answer\n{REVIEW},Sorry! But {LONG}\n")), "Comment");
    assert_eq!(chosen("a.csv", &format!("Q1,Reply from Acme\n{REVIEW},Sorry! But {LONG}\n")), "Q1");
    let asked_for = read_with("a.csv", format!("id,owner_reply\n1,{LONG}\n"), &with_text(&["owner_reply"]));
    assert_eq!(texts(&asked_for.unwrap()), LONG);
}

#[test]
fn a_response_of_a_respondent_is_the_text() {
    for name in ["Answer 1", "Your response", "Open-Ended Response", "How was the agent's reply?"] {
        assert_eq!(chosen("a.csv", &format!("id,Comments,{name}\n1,{REVIEW},{LONG}\n")), name);
    }
    assert_eq!(chosen("a.csv", &format!("id,Question,Reply\n1,what went wrong,{LONG}\n")), "Reply");
    assert_eq!(chosen("a.csv", &format!("id,Agent comments\n1,{LONG}\n")), "Agent comments");
}

#[test]
fn length_does_not_decide_who_wrote_a_response() {
    for header in ["content,Response", "Response,content", "Title,Reply", "Ticket subject,Response"] {
        assert_eq!(offered(&format!("{header}\n{REVIEW},{LONG}\n")), header.replace(',', "|"));
    }
    let few_comments = format!("Comments,Staff response\n{REVIEW},{LONG}\n,{LONG} too\n");
    assert_eq!(offered(&few_comments), "Comments|Staff response");
    let sent: String = (0..30).map(|row| format!("Hello guest {row} {LONG},{REVIEW} {row}\n")).collect();
    assert_eq!(offered(&format!("Outbound message,Reply\n{sent}")), "Outbound message|Reply");
    assert_eq!(chosen("a.csv", &format!("Title,Reply\nMrs,{LONG}\n")), "Reply");
}

#[test]
fn a_title_and_its_body_compete_with_other_texts() {
    let header = "Subject,Description,Satisfaction comment";
    let with_comment = |comment: &str| format!("{header}\n{REVIEW},on every start,{comment}\n");
    assert_eq!(chosen("a.csv", &with_comment(LONG)), "Satisfaction comment");
    assert_eq!(chosen("a.csv", &with_comment("it was fine")), "Subject|Description");
    assert_eq!(offered(&with_comment("it took far too long")), header.replace(',', "|"));
}

#[test]
fn a_title_and_its_body_are_joined() {
    let loaded = open("cases/jira_summary_only_tickets.csv");
    assert_eq!(loaded.text_columns, ["Summary", "Description"]);
    assert_eq!(loaded.rows[0].text.as_deref(), Ok("Cannot log in on iPhone"));
    assert!(notes(&loaded).contains("joined"));
    let start =
        preview(&Source::Path(fixture("cases/jira_summary_only_tickets.csv")), &Options::default(), 2);
    assert_eq!(start.unwrap().table.text_columns, loaded.text_columns);

    for header in [
        "short_description,description",
        "Review Title,Review Text",
        "title,text",
        "review_headline,review_body",
        "fields.summary,fields.description",
        "Subject,Message",
        "Betreff,Beschreibung",
    ] {
        assert_eq!(chosen("a.csv", &format!("id,{header}\n1,{REVIEW},{LONG}\n")), header.replace(',', "|"));
    }
    let with_comments = format!("Summary,Description,Comment\n{REVIEW},on every start,{LONG}\n");
    assert_eq!(chosen("a.csv", &with_comments), "Summary|Description");
    let repeated = format!("Subject,Body\n{}", format!("{REVIEW},\ncannot log in,{LONG}\n").repeat(20));
    assert_eq!(chosen("a.csv", &repeated), "Subject|Body");

    let fitted = Options { prefer: vec!["Description".into()], ..Options::default() };
    let loaded = read_with("a.csv", case("jira_summary_only_tickets.csv"), &fitted).unwrap();
    assert_eq!(loaded.text_columns, ["Description"]);
}

#[test]
fn a_title_that_the_writer_did_not_make_up_is_not_joined() {
    for (name, titles) in [
        ("Title", ["Mr", "Mrs"]),
        ("title", ["The Old Mill Hotel", "Corner Coffee House"]),
        ("Subject", ["Question about my order", "Problem with a payment"]),
        ("Job title", ["head of sales", "night shift nurse"]),
        ("product_title", ["kettle with a timer", "lamp for the desk"]),
    ] {
        let rows: String = (0..30).map(|row| format!("{},{LONG} {row}\n", titles[row % 2])).collect();
        assert_eq!(chosen("a.csv", &format!("{name},text\n{rows}")), "text", "{name}");
    }
    for job in ["Senior nurse", "Lead Data Analyst"] {
        assert_eq!(chosen("a.csv", &format!("Title,Comment\n{job},{LONG}\n")), "Comment", "{job}");
    }
}

#[test]
fn a_list_of_strings_is_the_answers_of_its_row() {
    let loaded = open("cases/json_list_of_answers_escaped.json");
    let first = "Die Vergütung liegt über dem Üblichen\n\nDie Stühle sind völlig durchgesessen";
    assert_eq!(loaded.rows[0].text.as_deref(), Ok(first));
    check(&[
        (
            "a.jsonl",
            "{\"q\":[\"it came late\",null,\"N/A\",\"\",\"wet box\"]}\n{\"q\":[]}\n{\"q\":[\"\"]}\n",
            "it came late\n\nwet box|-|-",
        ),
        (
            "a.csv",
            "id,q\n1,\"[\"\"caf\\u00e9 was cold\"\", \"\"no seats left\"\"]\"\n",
            "café was cold\n\nno seats left",
        ),
        ("a.jsonl", "{\"q\":[\"caf\\u00e9 was cold\",5,true]}\n{\"q\":[4,null]}\n", "café was cold|-"),
        ("a.csv", "id,text\n1,[1]\n2,[urgent] call me\n", "[1]|[urgent] call me"),
        (
            "a.jsonl",
            r#"{"q":"it came late","keywords":["late parcel","slow post","bad day","no show"]}"#,
            "it came late",
        ),
    ]);
    let earlier_model = Options { raw_lists: true, ..Options::default() };
    assert_eq!(
        texts(&read_with("a.jsonl", r#"{"text":["a","b"]}"#, &earlier_model).unwrap()),
        r#"["a","b"]"#
    );
}

#[test]
fn a_header_of_two_columns_names_neither() {
    let content = "site,Why?,site,Why?\nNorth,it came late,South,the box was wet\n";
    let read = |options: Options| read_with("a.csv", content, &options);
    let message = said(&read(with_text(&["why?"])).unwrap_err());
    assert!(
        message.ends_with("2 \"Why?\": \"it came late\"\n  4 \"Why? (4)\": \"the box was wet\""),
        "{message}"
    );
    let grouped = Options { exclude: vec!["site".into()], ..with_text(&["2"]) };
    assert!(said(&read(grouped.clone()).unwrap_err()).contains("3 \"site (3)\": \"South\""));

    assert_eq!(texts(&read(with_text(&["Why? (4)"])).unwrap()), "the box was wet");
    assert_eq!(
        texts(&read(Options { stack: true, ..with_text(&["Why?"]) }).unwrap()),
        "it came late|the box was wet"
    );
    assert_eq!(texts(&read(Options { exact_names: true, ..with_text(&["Why?"]) }).unwrap()), "it came late");
    let of_run = read(Options { text: Vec::new(), prefer: vec!["Why?".into()], ..grouped }).unwrap();
    assert_eq!((texts(&of_run), of_run.column("site").unwrap()), ("it came late".into(), 0));
}
