//! Which format a file is in. Its content decides; the extension only settles what content leaves open.

use super::{
    captions, delimited, dialect, foreign, json, literature, messages, parquet, plain, spss, workbook,
};
use crate::error::{Error, Result, damaged};
use crate::footer::{self, Fenced};
use crate::input::Input;
use crate::note::NoteKind;
use crate::record::{Context, Opened};
use crate::text::TextStream;

pub(crate) enum Content {
    Table(Opened),
    /// A zip archive that is no workbook.
    Archive(bytes::Bytes),
}

impl Content {
    /// For a file that is itself in a folder or an archive.
    pub fn table(self) -> Result<Opened> {
        match self {
            Self::Table(opened) => Ok(opened),
            Self::Archive(_) => Err(foreign::refusal("a zip archive within another", foreign::UNPACK)),
        }
    }
}

pub(crate) fn open(mut input: Input, context: &Context) -> Result<Content> {
    let head = &input.head;
    let opened = if head.starts_with(b"PAR1") {
        parquet::open(input, context)
    } else if is_container(head) {
        let bytes = input.load()?;
        if foreign::is_archive(&bytes, &input.extension)? {
            return Ok(Content::Archive(bytes));
        }
        let limit = input.unpacked_limit(bytes.len());
        workbook::open(bytes, limit, context)
    } else if whyclust_spss::is_spss(head) {
        spss::open(input, context)
    } else if messages::is_mail(&input) && context.options.header_row.is_none() {
        messages::mail(input, context)
    } else {
        foreign::check(head, &input.extension)?;
        open_text(input, context)
    };
    opened.map(Content::Table)
}

/// Whether a file is a zip archive or an older Office document. Workbooks are one or the other.
fn is_container(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04")
        || head.starts_with(b"PK\x05\x06")
        || head.starts_with(b"\xd0\xcf\x11\xe0")
}

fn open_text(input: Input, context: &Context) -> Result<Opened> {
    let Context { options, notes } = context;
    let mut text = TextStream::open(input.bytes, options.encoding.as_deref(), notes)?;
    let extension = &*input.extension;
    if options.header_row.is_none()
        && let Some(Fenced { inside, has_remarks }) = footer::fenced(text.window(), text.ended())
    {
        text.narrow(inside);
        if has_remarks {
            notes.add(NoteKind::RowsLeftOut, "The lines outside the code fence were left out.");
        }
    }
    let head = text.window();
    if text.ended() && head.trim().is_empty() {
        return Err(Error::Empty { name: input.name });
    }
    if matches!(extension, "xlsx" | "xls" | "ods" | "parquet") && head.starts_with('<') {
        return Err(damaged("workbook", "it holds HTML or XML"));
    }
    foreign::check_markup(head, extension)?;
    if options.header_row.is_none() && !matches!(extension, "csv" | "tsv" | "json" | "jsonl") {
        if whyclust_captions::is_captions(head) {
            return captions::open(text, context);
        }
        if whyclust_messages::is_chat(head) {
            return messages::chat(text, context);
        }
        if let Some(format) = whyclust_records::Format::of(head) {
            return Ok(literature::open(text, format, context));
        }
    }
    if json::is_json(head, extension) {
        return json::open(text, extension);
    }
    match dialect::sniff(head, text.ended(), extension, options) {
        Some(dialect) => delimited::open(text, dialect, context),
        None => Ok(plain::open(text)),
    }
}
