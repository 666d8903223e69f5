//! Formats in which each field starts a line with its tag.

use crate::format::Format;
use crate::record::Record;

/// The fields of the record that is being read.
#[derive(Default)]
pub(crate) struct Tagged {
    fields: Vec<(String, String)>,
    /// The last line was blank.
    after_gap: bool,
}

impl Tagged {
    /// Takes a line, and gives the record that it ends.
    pub fn line(&mut self, line: &str, format: Format) -> Option<Record> {
        let after_gap = std::mem::replace(&mut self.after_gap, line.trim().is_empty());
        let field = format.split(line);
        let has_end_tag = matches!(format, Format::Ris | Format::WebOfScience);
        match field {
            Some(("ER", "")) if has_end_tag => return self.finish(format),
            // These stand around the records of a file.
            Some(("FN" | "VR" | "EF", _)) if format == Format::WebOfScience && self.fields.is_empty() => {
                return None;
            }
            _ => {}
        }
        // A record may lack its first tag, but it has only one title.
        let is_second_title = |(tag, _): (&str, &str)| {
            after_gap
                && format.tags()[0].split(' ').next() == Some(tag)
                && self.fields.iter().any(|(t, _)| t == tag)
        };
        let is_next = format.starts_record(line) || field.is_some_and(is_second_title);
        let ended = if is_next { self.finish(format) } else { None };
        match (field, self.fields.last_mut()) {
            (Some((tag, value)), _) => self.fields.push((tag.into(), value.into())),
            (None, Some((tag, value))) if !self.after_gap => {
                let is_list = match format {
                    Format::WebOfScience => matches!(&**tag, "AU" | "AF"),
                    Format::Ris | Format::EndNote => matches!(&**tag, "KW" | "K"),
                    _ => false,
                };
                // After a gap only an abstract goes on; anything else is the database's own remark.
                if !after_gap || format.tags()[1].split(' ').any(|other| other == tag) {
                    let between = if is_list {
                        "; "
                    } else if after_gap {
                        "\n"
                    } else {
                        " "
                    };
                    value.extend([if value.is_empty() { "" } else { between }, line.trim()]);
                }
            }
            (None, _) => {}
        }
        ended
    }

    pub fn finish(&mut self, format: Format) -> Option<Record> {
        let fields = std::mem::take(&mut self.fields);
        (!fields.is_empty()).then(|| Record::new(&fields, format.tags()))
    }
}
