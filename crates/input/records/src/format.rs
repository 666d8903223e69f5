//! The formats, their tags, and how to tell them apart.

use crate::record::{Tags, has_tag};

/// The first record starts within this many filled lines.
const PREAMBLE_LINES: usize = 20;
/// The format is told from this many filled lines.
const SAMPLE_LINES: usize = 2_000;

/// A format of literature records.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// RIS, from `TY  - ` to `ER  - `.
    Ris,
    /// PubMed's `.nbib` and its kin from ERIC and Ovid, such as `TI  - `.
    Medline,
    /// Web of Science plain text, from `PT ` to `ER`.
    WebOfScience,
    /// RefWorks tagged text, from `RT `.
    RefWorks,
    /// EndNote tagged text, from `%0 `.
    EndNote,
    /// The Cochrane Library's plain text, from `Record #1 of`.
    Cochrane,
    /// BibTeX and BibLaTeX.
    BibTex,
}

impl Format {
    /// The format of the text that starts with `head`, if it is one of these.
    pub fn of(head: &str) -> Option<Self> {
        let tagged =
            [Self::Ris, Self::Medline, Self::WebOfScience, Self::RefWorks, Self::EndNote, Self::Cochrane];
        if let Some(format) = tagged.into_iter().find(|format| format.fits(head)) {
            return Some(format);
        }
        is_bibtex(head).then_some(Self::BibTex)
    }

    /// Whether a record of this tagged format starts early in `head`, and enough of its fields follow.
    fn fits(self, head: &str) -> bool {
        let Some(start) = sample_lines(head).take(PREAMBLE_LINES).position(|line| self.starts_record(line))
        else {
            return false;
        };
        let fields = sample_lines(head).skip(start).filter_map(|line| self.split(line));
        let mut seen: Vec<&str> = fields.map(|(tag, _)| tag).collect();
        seen.sort_unstable();
        seen.dedup();
        let is_seen = |list: &str| seen.iter().any(|tag| has_tag(list, tag));
        let known_fields = self.tags().iter().filter(|list| is_seen(list)).count();
        match self {
            // Prose may start with two capitals, so these need more.
            Self::WebOfScience => known_fields >= 2 && is_seen("ER"),
            Self::RefWorks => known_fields >= 3,
            _ => known_fields >= 2,
        }
    }

    /// Its name, for a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ris => "RIS",
            Self::Medline => "MEDLINE",
            Self::WebOfScience => "Web of Science",
            Self::RefWorks => "RefWorks",
            Self::EndNote => "EndNote",
            Self::Cochrane => "Cochrane",
            Self::BibTex => "BibTeX",
        }
    }

    /// Whether this is the tag that usually holds the title.
    pub(crate) fn is_main_title_tag(self, tag: &str) -> bool {
        let [titles, ..] = self.tags();
        titles.split(' ').next() == Some(tag)
    }

    /// Whether this tag may hold the abstract.
    pub(crate) fn is_abstract_tag(self, tag: &str) -> bool {
        let [_, abstracts, ..] = self.tags();
        has_tag(abstracts, tag)
    }

    #[rustfmt::skip]
    pub(crate) fn tags(self) -> &'static Tags {
        match self {
            Self::Ris => &[
                "TI T1 CT BT", "AB N2", "PY Y1 DA Y2", "AU A1", "T2 JF JO JA J2", "KW", "TY",
                "DO DI M3 L3 UR L1 L2 LK", "AN ID",
            ],
            Self::Medline => &[
                "TI BTI TT", "AB OAB", "DP YR", "FAU FA AU CN", "JT TA SO", "OT KW MH", "PT", "AID LID DO",
                "PMID UI OID AN",
            ],
            Self::WebOfScience => &["TI", "AB", "PY EA PD", "AF AU", "SO", "DE ID", "DT PT", "DI", "UT"],
            Self::RefWorks => &["T1", "AB", "YR FD", "A1", "JF T2 JO", "K1", "RT", "DO", "AN ID"],
            Self::EndNote => &["T", "X", "D 8", "A", "J B", "K", "0", "R U", "M F"],
            Self::Cochrane => &["TI", "AB", "YR", "AU", "SO", "KY", "PT", "DOI", "ID"],
            Self::BibTex => &[
                "title", "abstract", "year date", "author editor", "journal journaltitle booktitle",
                "author_keywords keywords", "@type", "doi", "@key",
            ],
        }
    }

    /// The tag and the value of a line that starts a field.
    pub(crate) fn split(self, line: &str) -> Option<(&str, &str)> {
        let line = line.trim_start_matches('\u{feff}');
        let length =
            line.bytes().take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count();
        let (tag, rest) = line.split_at(length);
        let is_tag = |longest| (2..=longest).contains(&length) && tag.starts_with(char::is_alphabetic);
        let dashed = || rest.trim_start().strip_prefix(['-', '–', '—']);
        let (tag, rest) = match self {
            Self::Ris if is_tag(2) && rest.starts_with(char::is_whitespace) => (tag, dashed()?),
            Self::Medline if is_tag(4) && (length == 4 || rest.starts_with(char::is_whitespace)) => {
                (tag, dashed()?)
            }
            Self::WebOfScience | Self::RefWorks if is_tag(2) => (tag, rest),
            Self::EndNote => line.strip_prefix('%')?.split_at_checked(1)?,
            Self::Cochrane if is_tag(3) => (tag, rest.strip_prefix(':')?),
            _ => return None,
        };
        (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| (tag, rest.trim()))
    }

    /// Whether a line can only be the first of a record.
    pub(crate) fn starts_record(self, line: &str) -> bool {
        let field = self.split(line);
        let is_tagged = |wanted| matches!(field, Some((tag, _)) if tag == wanted);
        let line = line.trim_start_matches('\u{feff}').trim();
        match self {
            Self::Ris => is_tagged("TY"),
            Self::Medline => is_tagged("PMID") || field == Some(("OWN", "ERIC")) || is_ovid_number(line),
            // A table's header is "PT", a tab and many more tags.
            Self::WebOfScience => field.is_some_and(|(tag, value)| tag == "PT" && !value.contains('\t')),
            Self::RefWorks => is_tagged("RT"),
            Self::EndNote => is_tagged("0"),
            Self::Cochrane => line.starts_with("Record #") && line.contains(" of "),
            Self::BibTex => starts_bibtex_entry(line),
        }
    }
}

fn sample_lines(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES)
}

/// Whether an entry starts early in `head`, and a field follows.
fn is_bibtex(head: &str) -> bool {
    let uncommented = || sample_lines(head).filter(|line| !line.starts_with('%'));
    let Some(start) = uncommented().take(PREAMBLE_LINES).position(|line| Format::BibTex.starts_record(line))
    else {
        return false;
    };
    uncommented().skip(start).any(|line| line.contains('='))
}

/// Whether a line is like `<12>` or `<12. >`, with which Ovid numbers its records.
fn is_ovid_number(line: &str) -> bool {
    let number = line.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    number.is_some_and(|number| number.trim_end_matches(['.', ' ']).parse::<u32>().is_ok())
}

/// Whether a line starts like `@article{`.
fn starts_bibtex_entry(line: &str) -> bool {
    let Some((kind, _)) = line.strip_prefix('@').and_then(|rest| rest.split_once('{')) else { return false };
    kind.len() >= 3 && kind.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic())
}
