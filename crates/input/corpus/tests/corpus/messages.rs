//! Mailboxes and chats.

use whyclust_corpus::{NoText, limits, parse_dates};

use crate::{case, cells, control, gzip, open, refusal, table, texts, zip};

#[test]
fn a_mailbox_gives_a_row_for_each_message() {
    for loaded in [open("cases/mail.mbox"), table("2024-March.txt.gz", gzip(&case("mail.mbox")))] {
        assert_eq!((loaded.rows.len(), loaded.text_columns.join("|")), (24, "subject|body".into()));
        assert_eq!(loaded.columns, ["date", "sender", "subject", "body"]);
        let first = &loaded.rows[0].cells;
        assert_eq!(
            first[1..3],
            ["abel at example.org (Abel)", "[staff] There is never a free parking space after nine"]
        );
        assert!(first[3].starts_with("Hello,\n\nThere is never") && first[3].ends_with("Regards,\nAbel"));
        assert_eq!(parse_dates(&[&first[0]], None).unwrap()[0].unwrap().to_string(), "2024-03-04");
    }
}

#[test]
fn a_single_e_mail_is_one_row() {
    let mail = b"From: a@example.org\r\nSubject: =?latin1?Q?Caf=E9?=\r\nContent-Type: text/html; charset=latin1\r\n\r\n<p>Tr\xe8s cher</p>";
    for name in ["a.eml", "piped"] {
        assert_eq!(texts(&table(name, mail)), "Café\n\nTrès cher");
    }
    assert!(refusal("a.eml", "Content-Type: text/plain\n".repeat(2_000)).contains("limit of 1000 parts"));
}

#[test]
fn a_chat_gives_a_row_for_each_message() {
    let chat = case("whatsapp.txt");
    let exported =
        zip(&[("_chat.txt", &chat), ("00000012-PHOTO.jpg", b"\xff\xd8\xff"), ("00000013-rota.csv", b"a,b")]);
    for loaded in [open("cases/whatsapp.txt"), table("WhatsApp Chat - Staff.zip", exported)] {
        assert_eq!((texts(&loaded).replace("|-", ""), loaded.rows.len()), (control(), 60));
        assert_eq!(loaded.rows[1].cells, ["2024-03-13T09:00:00", "Tomas Castro", "<Media omitted>"]);
        assert!(cells(&loaded, "sender").starts_with("Mira Holm|Tomas Castro|Tomas Castro|Priya Dunn"));
    }
    let loaded = table(
        "a.txt",
        "13.03.24, 09:00 - Mira hat Tomas hinzugefügt\n13.03.24, 09:01 - Mira: <Medien ausgeschlossen>\n",
    );
    assert!(loaded.rows.len() == 2 && loaded.rows.iter().all(|row| row.text == Err(NoText::Placeholder)));

    let block = gzip("13/03/2024, 09:00 - Mira: It is late\n".repeat(30_000).as_bytes());
    assert!(
        refusal("a.txt.gz", block.repeat(limits::CHAT_BYTES >> 20)).contains("over the limit of 128 MiB")
    );
}
