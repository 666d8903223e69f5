//! Prints the date, the sender and the text of each message in the mailbox, e-mail or chat on standard input.

use std::io::Read;

use whyclust_messages::{Mailbox, Result, is_mail, is_mailbox, parse_chat, parse_mail};

fn main() -> Result<()> {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;
    let messages = match &input[..] {
        input if is_mailbox(input) => Mailbox::new(input).collect::<Result<_>>()?,
        input if is_mail(input) => vec![parse_mail(input)?],
        input => parse_chat(&String::from_utf8_lossy(input)),
    };
    for message in messages {
        println!("{} {:?} {:?}", message.date, message.sender, message.body);
    }
    Ok(())
}
