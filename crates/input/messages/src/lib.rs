//! Mail and chats, as one [`Message`] each.
//!
//! [`Mailbox`] streams an mbox file, [`parse_mail`] reads one e-mail, and [`parse_chat`] reads a WhatsApp export.
//! [`is_mailbox`], [`is_mail`] and [`is_chat`] tell them from the head of a file. Time is linear in the input.
//!
//! ```
//! let chat = "13/03/2024, 09:00 - Mira: The lift is stuck\nagain\n13/03/2024, 09:01 - Tomas: <Media omitted>\n";
//! assert!(whyclust_messages::is_chat(chat));
//! let messages = whyclust_messages::parse_chat(chat);
//! assert_eq!((&*messages[0].date, &*messages[0].sender), ("2024-03-13T09:00:00", "Mira"));
//! assert_eq!(messages[0].body, "The lift is stuck\nagain");
//! assert!(messages[1].is_notice);
//! ```

mod chat;
mod deleted;
mod flowed;
mod html;
mod mail;
mod mailbox;
mod message;
mod stamp;

pub use chat::{is_chat, parse_chat};
pub use mail::{is_mail, parse_mail};
pub use mailbox::{Mailbox, is_mailbox};
pub use message::{Error, MAIL_BYTES, MAIL_PARTS, Message, Result};
