//! Keeping a column, such as the brand or the language, from deciding topics.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ndarray::ArrayView2;
use whyclust_erase::Eraser;
use whyclust_texts::{ClauseId, Clauses, Row};

/// A term gives a column's value away only if so many clauses have it.
const LEAST_CLAUSES: usize = 3;
/// And only if the value's share among those clauses lies this far along the way from its usual share to all of them.
const TELLING: f64 = 0.8;

/// What some columns show in the clauses of a corpus.
#[derive(Debug, Default)]
pub struct Erased {
    /// Their directions.
    pub eraser: Eraser,
    /// The numbers of the terms that give their values away.
    pub terms: BTreeSet<u32>,
}

/// Clauses with a column's values. A clause can have several, since several rows can hold it.
type ClauseValues = BTreeSet<(ClauseId, String)>;

/// The `vectors` are those of the first distinct clauses, and each column has a value for each row. With `languages`, each
/// clause's language is a column too.
pub fn erase_columns(
    clauses: &Clauses,
    vectors: ArrayView2<f32>,
    columns: &[Vec<String>],
    languages: bool,
    seed: u64,
) -> Erased {
    let mut erased = Erased::default();
    for cells in columns {
        erased.add_column(clauses, vectors, &column_values(clauses, vectors.nrows(), cells), seed);
    }
    if languages {
        erased.add_column(clauses, vectors, &language_values(clauses, vectors.nrows()), seed);
    }
    erased
}

impl Erased {
    fn add_column(&mut self, clauses: &Clauses, vectors: ArrayView2<f32>, values: &ClauseValues, seed: u64) {
        let distinct_values: BTreeSet<&String> = values.iter().map(|(_, value)| value).collect();
        let class_of: BTreeMap<&String, usize> = distinct_values.into_iter().zip(0..).collect();
        let members: Vec<(usize, usize)> =
            values.iter().map(|(clause, value)| (clause.0, class_of[value])).collect();
        let axes = Eraser::of_classes(vectors, &members, seed).axes;
        if !axes.is_empty() {
            self.eraser.extend(axes.view(), axes.nrows(), 0.01);
            self.terms.extend(telling_terms(clauses, &members, class_of.len()));
        }
    }
}

/// The values that a column's `cells` give the first `count` distinct clauses.
fn column_values(clauses: &Clauses, count: usize, cells: &[String]) -> ClauseValues {
    let mut values = Vec::new();
    for (row, cell) in cells.iter().enumerate() {
        let Some(text) = clauses.corpus().text_of(Row(row)) else { continue };
        let value = cell.trim().to_lowercase();
        if value.is_empty() {
            continue;
        }
        for clause in clauses.of(text) {
            if clause.id().0 < count {
                values.push((clause.id(), value.clone()));
            }
        }
    }
    values.into_iter().collect()
}

/// The language codes of the first `count` distinct clauses.
fn language_values(clauses: &Clauses, count: usize) -> ClauseValues {
    let with_language = |clause: ClauseId| {
        // A short clause shows its language less than its text does.
        let (text, _) = clauses.origin(clause);
        let language = whyclust_words::foreign(clauses.corpus().text(text).terms());
        (clause, language.map_or("en", |language| language.code()).to_owned())
    };
    ClauseId::first(count).map(with_language).collect()
}

/// The terms that give a class away. Each of the `members` is a clause's id and its class.
fn telling_terms(clauses: &Clauses, members: &[(usize, usize)], class_count: usize) -> Vec<u32> {
    let mut class_shares = vec![0.0; class_count];
    let mut uses_by_term = HashMap::<u32, HashMap<usize, usize>>::new();
    for &(clause, class) in members {
        class_shares[class] += 1.0 / members.len() as f64;
        let terms: BTreeSet<u32> = clauses.get(ClauseId(clause)).words.iter().map(|word| word.term).collect();
        for term in terms {
            *uses_by_term.entry(term).or_default().entry(class).or_default() += 1;
        }
    }
    uses_by_term.retain(|_, uses_by_class| is_telling(uses_by_class, &class_shares));
    uses_by_term.into_keys().collect()
}

fn is_telling(uses_by_class: &HashMap<usize, usize>, class_shares: &[f64]) -> bool {
    let total: usize = uses_by_class.values().sum();
    let stands_out = |(&class, &uses): (&usize, &usize)| {
        let usual = class_shares[class];
        uses as f64 / total as f64 >= TELLING.max(usual + TELLING * (1.0 - usual))
    };
    total >= LEAST_CLAUSES && uses_by_class.iter().any(stands_out)
}
