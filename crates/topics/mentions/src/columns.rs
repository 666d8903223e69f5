//! Keeping a column, such as the brand or the language, from deciding topics.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ndarray::ArrayView2;
use whyclust_erase::Eraser;
use whyclust_texts::{Corpus, Passages};

/// A word gives a value away if so many units have it, and this share of them have that value, well over the usual share.
const LEAST_UNITS: usize = 3;
const TELLING: f64 = 0.8;

/// What some columns show in the units of a corpus.
#[derive(Debug, Default)]
pub struct Erased {
    /// Their directions.
    pub eraser: Eraser,
    /// The numbers of the terms that give their values away.
    pub terms: BTreeSet<u32>,
}

/// `x` has the vectors of the first units, and each column a value for each row. With `languages`, each unit's language is a
/// column too.
pub fn erase_columns(
    passages: &Passages,
    x: ArrayView2<f32>,
    columns: &[Vec<String>],
    languages: bool,
    seed: u64,
) -> Erased {
    let (units, corpus) = (passages.units(), passages.corpus());
    let of_column = |cells: &Vec<String>| {
        let filled = cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
        let texts = filled.filter_map(|(row, cell)| Some((corpus.text_of(row)?, cell.trim().to_lowercase())));
        let pairs = texts.flat_map(|(text, value)| {
            passages.of(text).iter().map(move |passage| (passage.unit(), value.clone()))
        });
        pairs.filter(|(unit, _)| *unit < x.nrows()).collect()
    };
    // A short clause shows its language less than its text does.
    let language = |unit: usize| {
        (
            unit,
            whyclust_words::foreign(corpus.text(passages.origin(unit).0).terms())
                .map_or("en", |language| language.code())
                .to_owned(),
        )
    };
    let mut found = Erased::default();
    for pairs in columns
        .iter()
        .map(of_column)
        .chain(languages.then(|| (0..x.nrows()).map(language).collect::<BTreeSet<_>>()))
    {
        let classes: BTreeMap<&String, usize> =
            BTreeSet::from_iter(pairs.iter().map(|(_, value)| value)).into_iter().zip(0..).collect();
        let members: Vec<(usize, usize)> =
            pairs.iter().map(|(unit, value)| (*unit, classes[value])).collect();
        let own = Eraser::of_classes(x, &members, seed).axes;
        if !own.is_empty() {
            found.eraser.extend(own.view(), own.nrows(), 0.01);
            found.terms.extend(telling(units, &members, classes.len()));
        }
    }
    found
}

fn telling(units: &Corpus, members: &[(usize, usize)], classes: usize) -> impl Iterator<Item = u32> {
    let (mut sizes, mut uses) = (vec![0.0; classes], HashMap::<u32, HashMap<usize, usize>>::new());
    for &(unit, class) in members {
        sizes[class] += 1.0 / members.len() as f64;
        for term in BTreeSet::from_iter(units.text(unit).words.iter().map(|word| word.term)) {
            *uses.entry(term).or_default().entry(class).or_default() += 1;
        }
    }
    let tells = move |(_, uses): &(u32, HashMap<usize, usize>)| {
        let all: usize = uses.values().sum();
        all >= LEAST_UNITS
            && uses.iter().any(|(&class, &own)| {
                own as f64 / all as f64 >= TELLING.max(sizes[class] + TELLING * (1.0 - sizes[class]))
            })
    };
    uses.into_iter().filter(tells).map(|(term, _)| term)
}
