//! Mail and chats, a message a row.

use std::io::{BufReader, Read};

use whyclust_messages::{MAIL_BYTES, Mailbox, Message, is_mailbox, parse_chat, parse_mail};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits::CHAT_BYTES;
use crate::note::{NoteKind, Notes};
use crate::record::{Context, Opened, Record};
use crate::text::TextStream;

pub(crate) fn is_mail(input: &Input) -> bool {
    let is_named =
        input.extension == "eml" && !input.head.trim_ascii().is_empty() && !input.head.contains(&0);
    is_named
        || is_mailbox(&input.head)
        || (input.extension != "txt" && whyclust_messages::is_mail(&input.head))
}

/// A mailbox, or a single e-mail.
pub(crate) fn mail(input: Input, context: &Context) -> Result<Opened> {
    if context.options.text.is_empty() {
        let note = "The input was read as e-mail; the text is the subject and the body.";
        context.notes.add(NoteKind::Format, note);
    }
    let messages: Messages = if is_mailbox(&input.head) {
        Box::new(Mailbox::new(BufReader::new(input.bytes)))
    } else {
        let mut raw = Vec::new();
        input.bytes.take(MAIL_BYTES as u64 + 1).read_to_end(&mut raw)?;
        Box::new(std::iter::once(parse_mail(&raw)))
    };
    let name = input.name;
    let mut kept =
        KeptMail { messages, name: name.clone(), notes: context.notes.clone(), rows: 0, deleted: 0 };
    let first = kept.next()?;
    if first.is_none() && kept.deleted > 0 {
        return Err(Error::AllDeleted { name });
    }
    let records = first.map(Ok).into_iter().chain(std::iter::from_fn(move || kept.next().transpose()));
    Ok(Opened::fixed(records, &["date", "sender", "subject", "body"], &["subject", "body"]))
}

type Messages = Box<dyn Iterator<Item = whyclust_messages::Result<Message>> + Send>;

/// The e-mails of a file that are not marked as deleted. A note counts the others once the file has ended.
struct KeptMail {
    messages: Messages,
    name: String,
    notes: Notes,
    rows: usize,
    deleted: usize,
}

impl KeptMail {
    fn next(&mut self) -> Result<Option<Record>> {
        for message in &mut self.messages {
            match message {
                Ok(Message { is_deleted: true, .. }) => self.deleted += 1,
                Ok(Message { date, sender, subject, body, .. }) => {
                    self.rows += 1;
                    return Ok(Some(vec![date, sender, subject, body].into()));
                }
                Err(whyclust_messages::Error::Read(cause)) => return Err(cause.into()),
                Err(cause) => return Err(Error::Mail { row: self.rows + 1, cause }),
            }
        }
        if self.deleted > 0 {
            let note = format!(
                "E-mails that are marked as deleted were left out: {} in {}.",
                self.deleted, self.name
            );
            self.notes.add(NoteKind::RowsLeftOut, note);
        }
        Ok(None)
    }
}

/// A chat is loaded whole, because all its dates decide the order of day and month.
pub(crate) fn chat(mut text: TextStream, context: &Context) -> Result<Opened> {
    context.notes.add(NoteKind::Format, "The input was read as a WhatsApp chat.");
    let records = parse_chat(&text.take_rest(CHAT_BYTES)?).into_iter().map(|message| {
        let Message { date, sender, body, is_notice, .. } = message;
        Ok(Record { is_notice, ..vec![date, sender, body].into() })
    });
    Ok(Opened::fixed(records, &["date", "sender", "message"], &["message"]))
}
