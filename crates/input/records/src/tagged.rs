//! Formats in which each field starts a line with its tag.

use crate::format::Format;
use crate::record::{Record, TaggedValue};

/// The fields of the record that is being read.
#[derive(Default)]
pub(crate) struct Tagged {
    fields: Vec<TaggedValue>,
    /// The last line was blank.
    after_gap: bool,
}

impl Tagged {
    /// Takes a line, and gives the record that it ends.
    pub fn line(&mut self, line: &str, format: Format) -> Option<Record> {
        let is_blank = line.trim().is_empty();
        let after_gap = std::mem::replace(&mut self.after_gap, is_blank);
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
        let is_second_title = after_gap && field.is_some_and(|(tag, _)| self.repeats_title(tag, format));
        let ended = if format.starts_record(line) || is_second_title { self.finish(format) } else { None };
        if let Some((tag, value)) = field {
            self.fields.push(TaggedValue { tag: tag.into(), value: value.into() });
        } else if !is_blank {
            self.continue_field(line, format, after_gap);
        }
        ended
    }

    fn repeats_title(&self, tag: &str, format: Format) -> bool {
        format.is_main_title_tag(tag) && self.fields.iter().any(|field| field.tag == tag)
    }

    /// Adds a line without a tag to the last field.
    fn continue_field(&mut self, line: &str, format: Format, after_gap: bool) {
        let Some(TaggedValue { tag, value }) = self.fields.last_mut() else { return };
        // After a gap only an abstract goes on; anything else is a remark by the database.
        if after_gap && !format.is_abstract_tag(tag) {
            return;
        }
        let is_list = match format {
            Format::WebOfScience => matches!(tag.as_str(), "AU" | "AF"),
            Format::Ris | Format::EndNote => matches!(tag.as_str(), "KW" | "K"),
            _ => false,
        };
        let separator = if value.is_empty() {
            ""
        } else if is_list {
            "; "
        } else if after_gap {
            "\n"
        } else {
            " "
        };
        value.push_str(separator);
        value.push_str(line.trim());
    }

    /// Gives the record that is being read, if it has any field.
    pub fn finish(&mut self, format: Format) -> Option<Record> {
        let fields = std::mem::take(&mut self.fields);
        (!fields.is_empty()).then(|| Record::new(&fields, format.tags()))
    }
}
