//! Model-written mail and chats, as programs and phones save them.

mod chat;
mod mail;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_messages::{Mailbox, is_chat, is_mail, is_mailbox, parse_chat};

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_damage_gives_no_more_messages_than_lines() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments = [
        "",
        "\n",
        "\r",
        "é",
        "٣",
        "9",
        "0",
        ":",
        "/",
        "<",
        ">",
        "[",
        "]",
        " - ",
        ": ",
        "\u{200e}",
        "=",
        "=?",
        "--",
        "&",
        "\"",
        "(",
        "\nFrom - \n",
    ];
    for _ in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap()) {
        let mut text = [mail::MAILBOX, chat::ANDROID, chat::IOS].choose(&mut rng).unwrap().to_string();
        for _ in 0..rng.gen_range(1..12) {
            let start = text.floor_char_boundary(rng.gen_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.gen_range(0..4));
            text.replace_range(start..end, fragments.choose(&mut rng).unwrap());
        }
        let lines = text.split(['\n', '\r']).count();
        let mails = Mailbox::new(text.as_bytes()).map(Result::unwrap).count();
        let chat = parse_chat(&text);
        assert!(mails <= lines && chat.len() <= lines, "{text:?}");
        assert!(mails > 0 || !(is_mailbox(text.as_bytes()) || is_mail(text.as_bytes())), "{text:?}");
        assert!(!is_chat(&text) || chat.iter().any(|message| !message.date.is_empty()), "{text:?}");
    }
}
