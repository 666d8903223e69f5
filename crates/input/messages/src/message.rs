//! A message, and why one cannot be read.

/// The most bytes that one e-mail may take, with its attachments.
pub const MAIL_BYTES: usize = 128 << 20;
/// The most MIME parts that one e-mail may have.
pub const MAIL_PARTS: usize = 1_000;

/// One e-mail, or one message of a chat. What it lacks is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message {
    /// When it was sent, by the sender's clock, in ISO 8601. A chat that leaves the order of day and month
    /// open keeps its own order, with slashes.
    pub date: String,
    /// Who sent it.
    pub sender: String,
    /// The subject of an e-mail.
    pub subject: String,
    /// Its text, decoded and without markup.
    pub body: String,
    /// The app wrote the body: it tells of an event, or stands for a picture.
    pub is_notice: bool,
    /// A mail program has marked the e-mail as deleted.
    pub is_deleted: bool,
}

/// The result of reading mail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why mail could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error("an e-mail is over the limit of {} MiB; remove it or its attachments", MAIL_BYTES >> 20)]
    TooLarge,
    #[error("an e-mail is over the limit of {MAIL_PARTS} parts; remove it or its attachments")]
    TooManyParts,
}
