//! Mailboxes and single e-mails.

use std::io::{BufReader, Read};

use whyclust_messages::{Error, Mailbox, Message, is_mail, is_mailbox, parse_mail};

pub const MAILBOX: &str = "From abel@example.org Mon Mar  4 09:00:00 2024
From: =?ISO-8859-1?Q?Ren=E9_Abel?= <abel@example.org>
Date: Mon, 4 Mar 2024 23:30:00 -0800
Subject: =?UTF-8?B?Q2Fmw6k=?=
 prices
Content-Type: text/plain; charset=windows-1252
Content-Transfer-Encoding: quoted-printable

The caf=E9 is too exp=
ensive.

From my side
Note: it costs more.
>From now on I cook.

From - Tue Mar  5 09:00:00 2024
From: brook at example.org (Brook)
Content-Type: multipart/mixed; boundary=outer

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: base64

VGhlIHdpZmkgZHJvcHM=
--inner
Content-Type: text/html

<p>The wifi drops</p>
--inner--
--outer
Content-Type: text/plain
Content-Disposition: attachment; filename=log.txt

a log
--outer--
From 1790000000000000000@xxx Wed Mar 06 09:00:00 +0000 2024
From: castro@example.org
Content-Type: text/html; charset=utf-8

<html><head><title>Mail</title><style type=\"text/css\">p > a { color: red }</style></head>
<body><div>No&nbsp;space</div><div>to <b>park</b>
&amp; ride<br></div><!-- note --><table><tr><td>a</td><td>b</td></tr></table></body></html>

From MAILER-DAEMON Thu Mar  7 09:00:00 2024
Subject: Fwd
Content-Type: message/rfc822

Subject: Pay

My overtime was not paid
";

#[test]
fn each_e_mail_of_a_mailbox_is_decoded() {
    for text in [MAILBOX.to_owned(), MAILBOX.replace('\n', "\r\n"), MAILBOX.replace('\n', "\r")] {
        assert!(is_mailbox(text.as_bytes()));
        let mails: Vec<Message> = Mailbox::new(text.as_bytes()).map(Result::unwrap).collect();
        let bodies: Vec<&str> = mails.iter().map(|message| &*message.body).collect();
        let first = "The café is too expensive.\n\nFrom my side\nNote: it costs more.\nFrom now on I cook.";
        assert_eq!(
            bodies,
            [first, "The wifi drops", "No space\nto park & ride\na b", "My overtime was not paid"]
        );
        assert_eq!((&*mails[0].subject, &*mails[0].date), ("Café prices", "2024-03-04T23:30:00-08:00"));
        assert_eq!(mails[0].sender, "René Abel <abel@example.org>");
        assert!(mails[1].sender.contains("Brook"));
        assert_eq!((&*mails[2].sender, &*mails[2].date), ("castro@example.org", ""));
    }
}

#[test]
fn old_character_sets_are_read() {
    assert_eq!(parse_mail(b"Subject: Caf\xe9\n\nTr\xe8s cher").unwrap().body, "Très cher");
    let japanese = b"Content-Type: text/plain; charset=Shift_JIS\n\n\x92\x93\x8e\xd4\x8f\xea";
    assert_eq!(parse_mail(japanese).unwrap().body, "駐車場");
}

#[test]
fn each_program_s_mark_of_deleted_mail_is_read() {
    let is_deleted = |headers: &str| {
        let raw = format!("{headers}\r\nSubject: Lift\r\n\r\nX-Mozilla-Status: 0008\r\n");
        parse_mail(raw.as_bytes()).unwrap().is_deleted
    };
    for headers in [
        "X-Mozilla-Status: 0009",
        "x-mozilla-status: 801B",
        "X-Mozilla-Status: 0001\r\nX-Mozilla-Status2: 10200000",
        "X-Status: AD  ",
        "X-Evolution: 0000002a-0012; flags=work",
        "X-Gmail-Labels: Opened,Trash",
    ] {
        assert!(is_deleted(headers), "{headers}");
    }
    for headers in [
        "X-Mozilla-Status: 8017\r\nX-Mozilla-Status2: 00800008",
        "X-Mozilla-Status: 0001\r\nX-Mozilla-Status: 0009",
        "X-Status: AF",
        "X-Status: DELIVERED",
        "X-Evolution: 00000002-0010",
        "X-Gmail-Labels: Inbox,Trash collection",
    ] {
        assert!(!is_deleted(headers), "{headers}");
    }
}

#[test]
fn words_that_flowed_text_breaks_are_joined() {
    let text = "The gar \nage is  \nfull.\n> Is it ful \n> l? \nYes.\n-- \nMira";
    let body = |parameters: &str| {
        parse_mail(format!("Content-Type: text/plain; {parameters}\n\n{text}").as_bytes()).unwrap().body
    };
    assert_eq!(body("format=flowed; DelSp=Yes"), "The garage is full.\n> Is it full? \nYes.\n-- \nMira");
    assert_eq!(body("format=flowed"), text);
}

#[test]
fn prose_is_no_mail() {
    assert!(is_mail(b"Received: by a\n\tb\nFrom: a@example.org\n\nHello"));
    assert!(!is_mail(b"From: the desk\nTo: all\n\nHello"));
    assert!(!is_mailbox(b"From what I see\nNote: it is late\n"));
}

#[test]
fn an_e_mail_past_a_limit_is_refused() {
    let endless = BufReader::new(b"From - \nSubject: a\n\n".chain(std::io::repeat(b'a')));
    assert!(matches!(Mailbox::new(endless).next(), Some(Err(Error::TooLarge))));
    let nested =
        |depth| parse_mail(("Content-Type: message/rfc822\n\n".repeat(depth) + "Subject: a\n\nb").as_bytes());
    assert!(matches!(nested(100_000), Err(Error::TooManyParts)));
    assert!(nested(1_000).is_ok());
}
