//! One publication.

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

impl Record {
    /// Its fields, in the order of [`COLUMNS`].
    pub fn into_cells(self) -> Vec<String> {
        let Self { title, summary, year, authors, source, keywords, kind, doi, id } = self;
        vec![title, summary, year, authors, source, keywords, kind, doi, id]
    }

    /// Fills each field from the best of its tags that has a value.
    pub(crate) fn new(fields: &[(String, String)], tags: &Tags) -> Self {
        let values = |tag| fields.iter().filter(move |(other, value)| other == tag && !value.is_empty());
        let [title, summary, dates, authors, source, keywords, kind, doi, id] = tags.map(|tags| {
            let all = tags.split(' ').map(|tag| values(tag).map(|(_, value)| &**value).collect::<Vec<_>>());
            all.collect::<Vec<_>>()
        });
        let best = |all: Vec<Vec<&str>>, between| {
            all.iter().find(|values| !values.is_empty()).map_or(String::new(), |values| values.join(between))
        };
        let mut numbers =
            dates.concat().into_iter().flat_map(|date| date.split(|c: char| !c.is_ascii_digit()));
        let year = numbers.find(|digits| matches!(digits.len(), 4 | 8)).map_or("", |digits| &digits[..4]);
        let doi = doi
            .concat()
            .into_iter()
            .find_map(|value| value[value.find("10.")?..].split(' ').next().filter(|doi| doi.contains('/')));
        Self {
            title: best(title, " "),
            summary: best(summary, "\n"),
            year: year.into(),
            authors: best(authors, "; "),
            source: best(source, " "),
            keywords: best(keywords, "; "),
            kind: best(kind, "; "),
            doi: doi.unwrap_or_default().into(),
            id: best(id, "; "),
        }
    }
}
