//! The formats, their tags, and how to tell them apart.

use crate::record::Tags;

/// The first record starts within this many filled lines.
const PREAMBLE_LINES: usize = 20;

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
        let lines = || head.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(2_000);
        let fits = |format: &Self| {
            let Some(start) = lines().take(PREAMBLE_LINES).position(|line| format.starts_record(line)) else {
                return false;
            };
            let mut tags: Vec<&str> =
                lines().skip(start).filter_map(|line| Some(format.split(line)?.0)).collect();
            tags.sort_unstable();
            tags.dedup();
            let has = |wanted: &str| wanted.split(' ').any(|tag| tags.contains(&tag));
            let known = format.tags().iter().filter(|wanted| has(wanted)).count();
            match format {
                // Prose may start with two capitals, so these need more.
                Self::WebOfScience => known >= 2 && has("ER"),
                Self::RefWorks => known >= 3,
                _ => known >= 2,
            }
        };
        let tagged =
            [Self::Ris, Self::Medline, Self::WebOfScience, Self::RefWorks, Self::EndNote, Self::Cochrane];
        let uncommented = || lines().filter(|line| !line.starts_with('%'));
        let is_bibtex = || {
            let start = uncommented().take(PREAMBLE_LINES).position(|line| Self::BibTex.starts_record(line));
            start.is_some_and(|start| uncommented().skip(start).any(|line| line.contains('=')))
        };
        tagged.into_iter().find(fits).or_else(|| is_bibtex().then_some(Self::BibTex))
    }

    /// Its name, for a message.
    pub fn name(self) -> &'static str {
        ["RIS", "MEDLINE", "Web of Science", "RefWorks", "EndNote", "Cochrane", "BibTeX"][self as usize]
    }

    #[rustfmt::skip]
    pub(crate) fn tags(self) -> &'static Tags {
        match self {
            Self::Ris => &[
                "TI T1 CT BT", "AB N2", "PY Y1 DA Y2", "AU A1", "T2 JF JO JA J2", "KW", "TY", "DO M3 UR", "AN ID",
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
        let is_tag = |most| (2..=most).contains(&length) && tag.starts_with(char::is_alphabetic);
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
        let is = |wanted| field.is_some_and(|(tag, _)| tag == wanted);
        let line = line.trim_start_matches('\u{feff}').trim();
        match self {
            Self::Ris => is("TY"),
            Self::Medline => {
                let is_count = |count: &str| count.trim_end_matches(['.', ' ']).parse::<u32>().is_ok();
                is("PMID")
                    || field == Some(("OWN", "ERIC"))
                    || line.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).is_some_and(is_count)
            }
            // A table's header is "PT", a tab and many more tags.
            Self::WebOfScience => field.is_some_and(|(tag, value)| tag == "PT" && !value.contains('\t')),
            Self::RefWorks => is("RT"),
            Self::EndNote => is("0"),
            Self::Cochrane => line.starts_with("Record #") && line.contains(" of "),
            Self::BibTex => {
                line.strip_prefix('@').and_then(|rest| rest.split_once('{')).is_some_and(|(kind, _)| {
                    kind.len() >= 3 && kind.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic())
                })
            }
        }
    }
}
