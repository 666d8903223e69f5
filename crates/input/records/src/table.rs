//! Exports that are tables.

/// Column names in lower case, without spaces and punctuation. The best comes first.
const TITLES: &str = "title articletitle documenttitle itemtitle primarytitle ti";
const ABSTRACTS: &str = "abstract abstractnote ab";
const YEARS: &str = "year publicationyear pubyear py";
/// Columns of literature that other tables have too.
const USUAL: &str = "author authors au year publicationyear pubyear py journal volume issue publisher \
    keywords citation";
/// Columns that only literature has.
const TELLING: &str = "doi di ut eid pmid pmcid pubmedid lensid issn references citedby citedreferences timescited \
    sourcetitle publicationtitle journalbook authorkeywords authorfullnames publicationid itemtype documenttype";

/// Where a table of literature has the main fields of a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TableColumns {
    /// The title.
    pub title: usize,
    /// The abstract, unless it was not exported.
    pub summary: Option<usize>,
    /// The year.
    pub year: Option<usize>,
}

/// Finds the main fields, if these are the columns of an export from Scopus, Web of Science, PubMed, Dimensions,
/// Lens, Zotero or the like.
pub fn table_columns(names: &[String]) -> Option<TableColumns> {
    let bare = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let names: Vec<String> = names.iter().map(bare).collect();
    let position = |wanted: &str| names.iter().position(|name| name == wanted);
    let find = |list: &str| list.split(' ').find_map(position);
    let count = |list: &str| list.split(' ').filter_map(position).count();

    let title = find(TITLES)?;
    let summary = find(ABSTRACTS);
    let evidence = count(USUAL) + 2 * count(TELLING);
    let needed = if summary.is_some() { 2 } else { 4 };
    (evidence >= needed).then(|| TableColumns { title, summary, year: find(YEARS) })
}
