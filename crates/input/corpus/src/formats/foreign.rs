//! Files that are known and not read, so that they are refused by name.

use std::io::Cursor;

use crate::error::{Error, Result};

const EXPORT: &str = "export its table as CSV";
const SAVE: &str = "save its text as plain text, or its table as CSV";
const CONVERT: &str = "convert it to Parquet or CSV";
const MAIL: &str = "export the messages as mbox or .eml";
const CHOOSE: &str = "choose a file of texts";
pub(crate) const UNPACK: &str = "unpack it first";

/// Where a signature stands, the signature, what it marks, and what to do.
#[rustfmt::skip]
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"%PDF-", "a PDF document", SAVE),
    (0, b"{\\rtf", "an RTF document", SAVE),
    (0, b"<stata_dta>", "a Stata file", EXPORT),
    (12, b"\xc2\xea\x81\x60", "a SAS file", EXPORT),
    (0, b"HEADER RECORD*******", "a SAS transport file", EXPORT),
    (8, b"ENCRYPTEDSAV", "an encrypted SPSS file", "save it without a password"),
    (0, b"X\n\0\0\0", "an R data file", EXPORT),
    (0, b"RDX2\n", "an R data file", EXPORT),
    (0, b"RDX3\n", "an R data file", EXPORT),
    (0, b"MATLAB 5.0 MAT", "a MATLAB file", EXPORT),
    (0, b"SQLite format 3\0", "an SQLite database", EXPORT),
    (8, b"DUCK@\0", "a DuckDB database", EXPORT),
    (0, b"\0\x01\0\0Standard ", "an Access database", EXPORT),
    (0, b"ARROW1\0", "an Arrow or Feather file", CONVERT),
    (0, b"FEA1\0", "a Feather file", CONVERT),
    (0, b"Obj\x01", "an Avro file", CONVERT),
    (0, b"\x89HDF", "an HDF5 file", CONVERT),
    (0, b"\x93NUMPY", "a NumPy array", CHOOSE),
    (0, b"\x80\x04\x95", "a Python pickle", CONVERT),
    (0, b"\x80\x05\x95", "a Python pickle", CONVERT),
    (0, b"PARE\x15", "an encrypted Parquet file", "save it without encryption"),
    (0, b"!BDN", "an Outlook data file", MAIL),
    (4, b"1AY&SY", "a bzip2 file", UNPACK),
    (0, b"\xfd7zXZ\0", "an xz file", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    (0, b"\x04\x22\x4d\x18", "an LZ4 file", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"\x89PNG", "a PNG picture", CHOOSE),
    (0, b"\xff\xd8\xff", "a JPEG picture", CHOOSE),
    (0, b"GIF89a", "a GIF picture", CHOOSE),
];

/// Binary formats with no signature that is safe to trust.
#[rustfmt::skip]
const EXTENSIONS: &[(&str, &str, &str)] = &[
    ("dta", "a Stata file", EXPORT), ("sas7bdat", "a SAS file", EXPORT), ("rds", "an R data file", EXPORT),
    ("rdata", "an R data file", EXPORT), ("rda", "an R data file", EXPORT), ("dbf", "a dBase file", EXPORT),
    ("orc", "an ORC file", CONVERT), ("pkl", "a Python pickle", CONVERT), ("pickle", "a Python pickle", CONVERT),
    ("snappy", "a Snappy file", UNPACK), ("deflate", "a deflate file", UNPACK),
];

/// The parts that mark documents which are zip archives.
const PARTS: &[(&str, &str, &str)] = &[
    ("word/document.xml", "a Word document", SAVE),
    ("ppt/presentation.xml", "a PowerPoint file", SAVE),
    ("Index/Document.iwa", "a Numbers or Pages document", EXPORT),
    ("META-INF/container.xml", "an EPUB book", SAVE),
    ("outputViewer0000000000.xml", "SPSS output", "choose the .sav file"),
];

/// The streams that mark older Office documents.
const STREAMS: &[(&str, &str, &str)] = &[
    ("__substg1.0_", "an Outlook message", MAIL),
    ("WordDocument", "a Word document", SAVE),
    ("PowerPoint Document", "a PowerPoint file", SAVE),
];

pub(crate) fn refusal(kind: &'static str, advice: &'static str) -> Error {
    Error::Foreign { kind, advice }
}

fn holds(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}

/// Refuses a file that starts like one of these.
pub(crate) fn check(head: &[u8], extension: &str) -> Result<()> {
    let is_binary = head.iter().take(512).any(|&byte| byte < 8);
    for &(offset, signature, kind, advice) in SIGNATURES {
        if head.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
            return Err(refusal(kind, advice));
        }
    }
    for &(known_extension, kind, advice) in EXTENSIONS {
        if is_binary && known_extension == extension {
            return Err(refusal(kind, advice));
        }
    }
    if is_binary && head.starts_with(b"ORC") {
        return Err(refusal("an ORC file", CONVERT));
    }
    if holds(&head[..head.len().min(250)], b"SPSS PORT FILE") {
        return Err(refusal("an SPSS portable file", "save it as .sav"));
    }
    Ok(())
}

/// Refuses a page or an XML document, whose lines are no texts.
pub(crate) fn check_markup(head: &str, extension: &str) -> Result<()> {
    if matches!(extension, "txt" | "csv" | "tsv") {
        return Ok(());
    }
    let start = head.trim_start().chars().take(20).collect::<String>().to_lowercase();
    if start.starts_with("<?xml") {
        Err(refusal("an XML document", "export it as CSV, or as RIS"))
    } else if start.starts_with("<!doctype html") || start.starts_with("<html") {
        Err(refusal("a web page", SAVE))
    } else {
        Ok(())
    }
}

/// Whether a zip or an Office container is an archive of files, not a workbook. Other documents are refused.
pub(crate) fn is_archive(bytes: &[u8], extension: &str) -> Result<bool> {
    let archive = bytes.starts_with(b"PK").then(|| zip::ZipArchive::new(Cursor::new(bytes)));
    let Some(Ok(archive)) = archive else { return Ok(extension == "zip") };
    let has = |part: &str| archive.index_for_name(part).is_some();
    if let Some(&(_, kind, advice)) = PARTS.iter().find(|(part, ..)| has(part)) {
        return Err(refusal(kind, advice));
    }
    // An OpenDocument file states its type in its first bytes.
    let start = &bytes[..bytes.len().min(100)];
    if holds(start, b"opendocument.text") || holds(start, b"opendocument.presentation") {
        return Err(refusal("an OpenDocument text or presentation", SAVE));
    }
    let workbook_parts =
        ["[Content_Types].xml", "xl/workbook.xml", "xl\\workbook.xml", "xl/workbook.bin", "content.xml"];
    Ok(!workbook_parts.into_iter().any(has))
}

/// What an older Office document that did not open as a workbook is, if that is known.
pub(crate) fn office_document(bytes: &[u8]) -> Option<Error> {
    for &(stream, kind, advice) in STREAMS {
        let name_in_utf16: Vec<u8> = stream.encode_utf16().flat_map(u16::to_le_bytes).collect();
        if holds(bytes, &name_in_utf16) {
            return Some(refusal(kind, advice));
        }
    }
    None
}
