//! The words for what all the feedback is about, such as the airline in its own reviews.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, ArrayView2, Axis};
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_erase::Eraser;
use whyclust_glossary::joined;
use whyclust_texts::{ClauseId, Clauses, Corpus};
use whyclust_words::noun_forms;

/// So many texts are looked at.
const SAMPLE: usize = 2000;
/// A brand is in at least this share of them, and another common name in this.
const BRAND_SHARE: f32 = 0.25;
const NAME_SHARE: f32 = 0.15;
/// A place is in at least this share.
const PLACE_SHARE: f32 = 0.01;
/// The noun for the thing follows "this" in at least this share of its uses, and so many times.
const THIS_SHARE: f32 = 0.15;
const LEAST_THIS: f32 = 10.0;
/// These often follow "this", and are no thing under review.
const NOT_THINGS: &str = "time morning afternoon evening day week weekend month year summer winter whole one route \
    point way reason kind type price problem issue error situation feature update version";
/// A name that mostly follows these is that of a place.
const BEFORE_PLACES: [&str; 4] = ["from", "to", "at", "in"];
/// Where more than this share of all words have capitals, as in German, a capital does not show a name.
const MOST_CAPITALS: f32 = 0.2;

/// How the sampled texts use a term.
#[derive(Debug, Default)]
struct Usage {
    /// The texts that have it.
    texts: f32,
    /// Its uses that do not open a sentence.
    inner_uses: f32,
    /// Those of them with a capital.
    capitalized: f32,
    /// Those that have a capital further in, as "WiFi" and "TV" do.
    abbreviated: f32,
    /// Those of them that follow "this".
    after_this: f32,
    /// Those of them that stand where a place does.
    as_place: f32,
}

/// Why a term may be a word for the thing under review.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    /// It is a name that many texts have.
    Brand,
    /// It is a name that fewer have, such as that of one product or place.
    Name,
    /// It is the name of a place that many texts have.
    Place,
    /// It often follows "this", as "airline" does.
    Noun,
    /// Most texts have it. So they may have a large subject, which only its clauses' topics tell.
    Everywhere,
}

fn count_usage(corpus: &Corpus) -> BTreeMap<&str, Usage> {
    let mut usages = BTreeMap::<&str, Usage>::new();
    for text in corpus.texts().take(SAMPLE) {
        for term in text.terms().collect::<BTreeSet<_>>() {
            usages.entry(term).or_default().texts += 1.0;
        }
        let earlier_terms = std::iter::once("").chain(text.terms());
        // The second word of "from London Stansted" is a place too.
        let mut follows_place = false;
        for ((word, term), earlier) in text.words.iter().zip(text.terms()).zip(earlier_terms) {
            if word.opens_sentence {
                continue;
            }
            let usage = usages.entry(term).or_default();
            usage.inner_uses += 1.0;
            usage.after_this += f32::from(earlier == "this");
            let is_place = follows_place || BEFORE_PLACES.contains(&earlier);
            let has_capital = text.text[word.bytes()].starts_with(char::is_uppercase);
            follows_place = is_place && has_capital;
            usage.as_place += f32::from(is_place);
            usage.capitalized += f32::from(has_capital);
            usage.abbreviated += f32::from(text.text[word.bytes()].chars().skip(1).any(char::is_uppercase));
        }
    }
    usages
}

/// The terms that may be words for the thing under review, by their numbers.
pub fn things(corpus: &Corpus, stop: &[bool]) -> BTreeMap<u32, Thing> {
    let usages = count_usage(corpus);
    let inner_uses: f32 = usages.values().map(|usage| usage.inner_uses).sum();
    let capitalized: f32 = usages.values().map(|usage| usage.capitalized).sum();
    let shows_names = capitalized <= MOST_CAPITALS * inner_uses;
    let texts = corpus.distinct().min(SAMPLE) as f32;
    let mut things = BTreeMap::new();
    for (term, usage) in usages {
        let is_name = shows_names && 2.0 * usage.capitalized > usage.inner_uses;
        let thing = if is_name
            && 2.0 * usage.as_place > usage.inner_uses
            && usage.texts >= PLACE_SHARE * texts
        {
            Thing::Place
        } else if is_name && usage.texts >= BRAND_SHARE * texts {
            Thing::Brand
        } else if is_name && usage.texts >= NAME_SHARE * texts && 4.0 * usage.abbreviated < usage.capitalized
        {
            Thing::Name
        } else if usage.after_this >= LEAST_THIS.max(THIS_SHARE * usage.inner_uses)
            && !NOT_THINGS.split_whitespace().any(|other| other == term)
        {
            Thing::Noun
        } else if 2.0 * usage.texts > texts {
            Thing::Everywhere
        } else {
            continue;
        };
        let number = corpus.vocabulary().number(term).filter(|&number| !stop[number as usize]);
        let Some(number) = number else { continue };
        things.insert(number, thing);
        if thing == Thing::Noun {
            things.extend(
                noun_forms(term).iter().filter_map(|form| Some((corpus.vocabulary().number(form)?, thing))),
            );
        }
    }
    things
}

/// Keeps the brands from making a topic of every clause that names them: adds their directions to `subjects`, and their
/// terms to `stop`. The `vectors` are those of the first distinct clauses.
pub fn erase_brands(
    things: &BTreeMap<u32, Thing>,
    clauses: &Clauses,
    vectors: ArrayView2<f32>,
    subjects: &mut Eraser,
    stop: &mut [bool],
) {
    for (&brand, _) in things.iter().filter(|&(_, &thing)| thing == Thing::Brand) {
        let names_brand = |clause: ClauseId| clauses.get(clause).words.iter().any(|word| word.term == brand);
        let indicator: Array1<f32> =
            ClauseId::first(vectors.nrows()).map(names_brand).map(f32::from).collect();
        let direction = (&indicator - indicator.mean().unwrap_or(0.0)).dot(&vectors);
        subjects.extend(direction.view().insert_axis(Axis(0)), 1, 1e-6);
        stop[brand as usize] = true;
    }
}

/// Tells the user what the texts are taken to review, if any words show it.
pub fn note_on_things(things: &BTreeMap<u32, Thing>, corpus: &Corpus) -> Option<Note> {
    let vocabulary = corpus.vocabulary();
    let mut words: Vec<&str> = Vec::new();
    for kind in [Thing::Brand, Thing::Name, Thing::Noun] {
        let of_kind = things.iter().filter(|&(_, &thing)| thing == kind);
        words.extend(of_kind.map(|(&term, _)| vocabulary.term(term)).collect::<BTreeSet<_>>());
    }
    let forms: Vec<String> = words.iter().flat_map(|word| noun_forms(word).into_iter().skip(1)).collect();
    words.retain(|word| !forms.iter().any(|form| form == word));
    let message = format!(
        "The thing under review goes by {}. What only names it is listed below the subjects.",
        joined(&words.iter().map(|word| format!("“{word}”")).collect::<Vec<_>>())
    );
    let remedy = "{} keeps other words from making topics.";
    (!words.is_empty()).then(|| Note::new(NoteKind::Choice, message).remedy(Setting::IgnoreWords, remedy))
}
