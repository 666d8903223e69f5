//! One publication.

use crate::{copyright, doi};

/// The names of a record's fields, in the order of [`Record::into_cells`].
pub const COLUMNS: [&str; 9] =
    ["title", "abstract", "year", "authors", "source", "keywords", "type", "doi", "id"];

/// One publication. A field that the export lacks is empty, and a list has `; ` between its items.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Record {
    /// Its title.
    pub title: String,
    /// Its abstract.
    pub summary: String,
    /// The year in which it was published, as four digits.
    pub year: String,
    /// Its authors.
    pub authors: String,
    /// The journal, book or conference.
    pub source: String,
    /// Its keywords.
    pub keywords: String,
    /// Its kind, in the export's own words.
    pub kind: String,
    /// Its DOI.
    pub doi: String,
    /// The database's number for it, or its citation key.
    pub id: String,
}

/// For each of [`COLUMNS`], the tags that may hold it, the best first and with spaces between them.
pub(crate) type Tags = [&'static str; 9];

/// Whether a list of tags with spaces between them has this one.
pub(crate) fn has_tag(list: &str, tag: &str) -> bool {
    list.split(' ').any(|listed| listed == tag)
}

/// A field as the export has it.
pub(crate) struct TaggedValue {
    pub tag: String,
    pub value: String,
}

impl Record {
    /// Its fields, in the order of [`COLUMNS`].
    pub fn into_cells(self) -> Vec<String> {
        let Self { title, summary, year, authors, source, keywords, kind, doi, id } = self;
        vec![title, summary, year, authors, source, keywords, kind, doi, id]
    }

    /// Fills each field from the best of its tags that has a value.
    pub(crate) fn new(fields: &[TaggedValue], tags: &Tags) -> Self {
        let [title, summary, dates, authors, source, keywords, kind, links, id] = *tags;
        Self {
            title: values_of_best_tag(fields, title).join(" "),
            summary: abstract_in(fields, summary),
            year: values_of_tags(fields, dates).find_map(year_in).unwrap_or_default().into(),
            authors: values_of_best_tag(fields, authors).join("; "),
            source: values_of_best_tag(fields, source).join(" "),
            keywords: values_of_best_tag(fields, keywords).join("; "),
            kind: values_of_best_tag(fields, kind).join("; "),
            doi: doi::best(&values_of_tags(fields, links).collect::<Vec<_>>()).unwrap_or_default(),
            id: values_of_best_tag(fields, id).join("; "),
        }
    }
}

/// The filled values of one tag.
fn values_of_tag<'a>(fields: &'a [TaggedValue], tag: &str) -> impl Iterator<Item = &'a str> {
    let tagged = fields.iter().filter(move |field| field.tag == tag);
    tagged.map(|field| field.value.as_str()).filter(|value| !value.is_empty())
}

/// The filled values of all the tags in a list, those of the best tag first.
fn values_of_tags<'a>(fields: &'a [TaggedValue], list: &str) -> impl Iterator<Item = &'a str> {
    list.split(' ').flat_map(|tag| values_of_tag(fields, tag))
}

/// The filled values of the first tag in a list that has any.
fn values_of_best_tag<'a>(fields: &'a [TaggedValue], list: &str) -> Vec<&'a str> {
    for tag in list.split(' ') {
        let values: Vec<&str> = values_of_tag(fields, tag).collect();
        if !values.is_empty() {
            return values;
        }
    }
    Vec::new()
}

/// The year of a date such as `2021/03//`, `MAR 2021` or `20210305`.
fn year_in(date: &str) -> Option<&str> {
    let digits = date.split(|c: char| !c.is_ascii_digit()).find(|digits| matches!(digits.len(), 4 | 8))?;
    Some(&digits[..4])
}

/// The paragraphs of the first tag in a list that has more than a copyright notice.
fn abstract_in(fields: &[TaggedValue], list: &str) -> String {
    for tag in list.split(' ') {
        let paragraphs = copyright::without_notices(values_of_tag(fields, tag).flat_map(str::lines));
        if !paragraphs.is_empty() {
            return paragraphs.join("\n");
        }
    }
    String::new()
}
