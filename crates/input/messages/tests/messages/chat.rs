//! WhatsApp exports.

use whyclust_messages::{is_chat, parse_chat};

pub const ANDROID: &str =
    "13/03/2024, 08:59 - Messages and calls are end-to-end encrypted. Tap to learn more.
13/03/2024, 08:59 - Mira changed the group name to \"Staff: floor 2\"
13/03/2024, 09:00 - Mira Holm: Note: the lift is stuck

since 12/03/2024, 18:00
13/03/2024, 09:01 - +44 7700 900123: <Medien ausgeschlossen>
13/03/2024, 09:02 - Tomas: IMG-20240313-WA0001.jpg (Datei angehängt)
The soup today
14/03/2024, 21:03 - Tomas: It was cold <This message was edited>
14/03/2024, 21:04 - Tomas: location: https://maps.google.com/?q=0,0
";

pub const IOS: &str =
    "[3/13/24, 8:59:00\u{202f}AM] Staff: \u{200e}Messages and calls are end-to-end encrypted.
[3/13/24, 8:59:00\u{202f}AM] Mira: \u{200e}Mira added \u{200e}Tomas
[3/13/24, 9:00:00\u{202f}AM] ~\u{202f}Mira Holm: Note: the lift is stuck

since 12/03/2024, 18:00
\u{200e}[3/13/24, 9:01:00\u{202f}AM] \u{202a}+44\u{a0}7700\u{a0}900123\u{202c}: \u{200e}Bild weggelassen
\u{200e}[3/13/24, 9:02:00\u{202f}AM] Tomas: The soup today \u{200e}<attached: 00000012-PHOTO.jpg>
[3/14/24, 9:03:00\u{202f}PM] Tomas: It was cold \u{200e}<This message was edited>
\u{200e}[3/14/24, 9:04:00\u{202f}PM] Tomas: Menu.pdf • \u{200e}2 pages \u{200e}document omitted
";

#[test]
fn android_and_ios_give_the_same_messages() {
    for text in [ANDROID.to_owned(), IOS.to_owned(), IOS.replace('\n', "\r\n")] {
        assert!(is_chat(&text));
        let messages = parse_chat(&text);
        let typed = messages
            .iter()
            .filter(|message| !message.is_notice)
            .map(|message| [&*message.date, &message.sender, &message.body]);
        let expected = [
            ["2024-03-13T09:00:00", "Mira Holm", "Note: the lift is stuck\n\nsince 12/03/2024, 18:00"],
            ["2024-03-13T09:02:00", "Tomas", "The soup today"],
            ["2024-03-14T21:03:00", "Tomas", "It was cold"],
        ];
        assert_eq!(typed.collect::<Vec<_>>(), expected);
        assert_eq!((messages.len(), &*messages[3].sender), (7, "+44 7700 900123"));
    }
}

#[test]
fn each_locale_gives_the_same_time() {
    let stamps = "13/03/2024, 21:05 -|3/13/24, 9:05 PM -|13.03.24, 21:05 -|13/3/24 9:05 p.\u{a0}m. -|13-03-2024 21:05 -|\
        2024-03-13 21:05 -|13/03/2024 à 21:05\u{a0}-|13.3.2024 klo 21.05 -|13/03/24 21.05 -|2024/3/13 下午9:05 -|\
        2024. 3. 13. 오후 9:05 -|2024年3月13日 午後9:05 -|21:05, 13/03/2024 -|13.03.2024 ÖS 9:05 -|\
        13.03.24, 9:05 nachm. -|13/03/2024 9:05 da noite -|١٣\u{200f}/٣\u{200f}/٢٠٢٤، ٩:٠٥ م -|13/3/2567 21:05 -|\
        13. 03. 2024 21:05 -|13.03.2024 г., 21:05 -|[13/03/2024, 21:05:00]|[13.03.24, 21:05:00]|[21:05, 13/03/2024]|\
        [2024-03-13, 9:05:00 p.m.]|[13.3.2024 klo 21.05.00]|[9:05 PM, 3/13/2024]|13/03/2024 21:05:00:";
    for stamp in stamps.split('|') {
        let text = format!("{stamp} Mira: It is late\n");
        assert!(is_chat(&text), "{stamp}");
        let message = parse_chat(&text).remove(0);
        assert_eq!(
            [&*message.date, &message.sender, &message.body],
            ["2024-03-13T21:05:00", "Mira", "It is late"],
            "{stamp}"
        );
    }
}

#[test]
fn the_whole_chat_decides_the_order_of_day_and_month() {
    let first = |dates: &str| {
        let chat: String = dates.split('|').map(|date| format!("{date}, 12:05 AM - A: b\n")).collect();
        parse_chat(&chat).remove(0).date
    };
    assert_eq!(first("01/02/24|01/13/24"), "2024-01-02T00:05:00");
    assert_eq!(first("11/02/24|01/03/24"), "2024-02-11T00:05:00");
    assert_eq!(first("01.02.24|02.02.24"), "2024-02-01T00:05:00");
    assert_eq!(first("24/03/01|24/03/28"), "2024-03-01T00:05:00");
    assert_eq!(first("01/02/2024|03/02/2024"), "01/02/2024 00:05:00");
}

#[test]
fn logs_and_notes_are_no_chat() {
    for text in [
        "2024-03-13 09:00:00 - disk: full\n",
        "[2024-03-13 09:00:00] local.ERROR: disk full\n",
        "13/03/2024, 09:00 - called about the lift\n13/03/2024, 09:30 - called again\n",
        "It is late\nIt broke\n13/03/2024, 09:00 - Mira: pasted\n",
    ] {
        assert!(!is_chat(text), "{text}");
    }
}
