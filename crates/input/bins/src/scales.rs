//! Worded scales: where an answer lies between the worst and the best, and which scale a set of answers is from.

use std::collections::BTreeSet;

use crate::words::{among, any_among, plain};

/// How good an answer is. Its size is the strength of the wording; only order and symmetry count.
pub(crate) type Level = i8;

const SLIGHTLY: Level = 1;
const SOMEWHAT: Level = 2;
const FAIRLY: Level = 3;
const PLAIN: Level = 4;
const VERY: Level = 5;
const EXTREMELY: Level = 6;
const NOT_AT_ALL: Level = -7;

#[rustfmt::skip]
const STRENGTHS: [(Level, &str); 5] = [
    (SLIGHTLY, "slightly little mildly bit"),
    (SOMEWHAT, "somewhat partly partially tend rather probably eher plutôt algo"),
    (FAIRLY, "moderately fairly quite mostly mainly ziemlich assez bastante abbastanza"),
    (VERY, "very strongly highly really much definitely sehr très muy muito molto zeer"),
    (EXTREMELY, "extremely completely totally fully absolutely entirely voll völlig äußerst fait totalmente"),
];
const GOOD: &str = "agree satisfied satisfactory likely good happy pleased positive helpful useful easy important \
    effective confident clear friendly well better recommend true interested valuable comfortable fast yes up \
    zufrieden zu gut wahrscheinlich satisfait satisfaite daccord bon bien probable satisfecho acuerdo bueno \
    satisfeito concordo bom soddisfatto buono tevreden eens goed";
const BAD: &str = "disagree dissatisfied unsatisfied unsatisfactory unlikely poor bad unhappy displeased negative \
    unhelpful useless difficult hard unimportant ineffective unclear unfriendly poorly worse false untrue \
    uninterested uncomfortable slow no down unzufrieden schlecht unwahrscheinlich insatisfait insatisfaite \
    mauvais improbable insatisfecho desacuerdo malo insatisfeito discordo ruim insoddisfatto ontevreden oneens slecht";
const BEST: &str = "excellent outstanding exceptional ausgezeichnet excelente";
const WORST: &str = "terrible awful horrible unacceptable pésimo";
const MIDDLE: &str = "neutral neither undecided average fair ok okay mixed indifferent acceptable adequate same \
    maybe might teils weder mittel neutre ni moyen regular neutro nem neutraal";
const NEGATIONS: &str = "not nicht pas peu poco nada niet";
const FILLERS: &str = "i am a to at all so too that the about would will or nor thumbs stimme und ganz gar \
    überhaupt noch tout à du de en mee";

/// The commonest scale, from "very bad" to "very good".
pub(crate) const FIVE_STEPS: [Level; 5] = [-VERY, -PLAIN, 0, PLAIN, VERY];

/// The scales that are not symmetric, each from worst to best. Those with fewer steps come first.
#[rustfmt::skip]
const UNEVEN: &[&[Level]] = &[
    // Poor, fair, good, (very good,) excellent.
    &[-PLAIN, 0, PLAIN, EXTREMELY],
    &[-PLAIN, 0, PLAIN, VERY, EXTREMELY],
    // Very poor or terrible, poor, average, good or very good, excellent.
    &[-VERY, -PLAIN, 0, PLAIN, EXTREMELY],
    &[-EXTREMELY, -PLAIN, 0, PLAIN, EXTREMELY],
    &[-EXTREMELY, -PLAIN, 0, VERY, EXTREMELY],
];

/// The level of an answer such as "Somewhat agree", "Not at all likely" or "Excellent".
pub(crate) fn level(answer: &str) -> Option<Level> {
    let text = plain(answer);
    let has = |list: &str| any_among(&text, list);
    match &*text {
        "below average" => return Some(-SOMEWHAT),
        "above average" => return Some(SOMEWHAT),
        "great" => return Some(VERY),
        _ => {}
    }
    if !text.split(' ').all(is_known) {
        return None;
    }
    if has(MIDDLE) {
        return Some(0);
    }
    if has(BEST) {
        return Some(EXTREMELY);
    }
    if has(WORST) {
        return Some(-EXTREMELY);
    }
    let strength = STRENGTHS.iter().find(|(_, list)| has(list)).map(|&(strength, _)| strength);
    if has(BAD) {
        let is_unclear = has(GOOD) || has(NEGATIONS);
        return if is_unclear { None } else { Some(-strength.unwrap_or(PLAIN)) };
    }
    let unnegated = if has(GOOD) { Some(strength.unwrap_or(PLAIN)) } else { strength };
    if !has(NEGATIONS) {
        unnegated
    } else if has("all gar überhaupt du nada") {
        Some(NOT_AT_ALL)
    } else if has("very so too really peu poco sehr") {
        // "Not very likely" is mild, but "definitely not" is strong.
        Some(-SOMEWHAT)
    } else {
        unnegated.map(|level| -level)
    }
}

/// Whether a word occurs in the wording of any scale.
fn is_known(word: &str) -> bool {
    let lists = [GOOD, BAD, BEST, WORST, MIDDLE, NEGATIONS, FILLERS];
    lists.iter().any(|list| among(word, list)) || STRENGTHS.iter().any(|(_, list)| among(word, list))
}

/// The steps of the scale that these levels are from, worst first, with those that nobody chose.
pub(crate) fn steps(seen: &BTreeSet<Level>) -> Vec<Level> {
    // The strengths of the wordings on either side of the middle.
    let below: BTreeSet<Level> = seen.range(..0).map(|level| -level).collect();
    let above: BTreeSet<Level> = seen.range(1..).copied().collect();
    let holds_all = |scale: &[Level]| seen.iter().all(|level| scale.contains(level));
    if below == above && !below.is_empty() {
        return seen.iter().copied().collect();
    }
    if let Some(scale) = one_sided(seen).filter(|scale| holds_all(scale)) {
        return scale;
    }
    let uneven = UNEVEN.iter().find(|scale| seen.contains(&EXTREMELY) && holds_all(scale));
    if let Some(scale) = uneven {
        return scale.to_vec();
    }
    // Otherwise each side mirrors the other, unless their wordings differ too much for that.
    let mut strengths: BTreeSet<Level> = below.union(&above).copied().collect();
    if strengths.len() > below.len().max(above.len()).max(2) || strengths.len() > 3 {
        return seen.iter().copied().collect();
    }
    for usual in [VERY, PLAIN] {
        if strengths.len() < 2 {
            strengths.insert(usual);
        }
    }
    let mut scale: Vec<Level> = strengths.iter().rev().map(|strength| -strength).collect();
    scale.push(0);
    scale.extend(strengths);
    scale
}

/// A scale that runs up from "not at all", if the levels may be from one.
fn one_sided(seen: &BTreeSet<Level>) -> Option<Vec<Level>> {
    let first_of = |levels: &[Level]| levels.iter().copied().find(|level| seen.contains(level));
    let second = first_of(&[-SOMEWHAT, SLIGHTLY]);
    if second.is_none() && !seen.contains(&NOT_AT_ALL) {
        return None;
    }
    let third = first_of(&[SOMEWHAT, FAIRLY, PLAIN]).unwrap_or(SOMEWHAT);
    let mut scale = vec![NOT_AT_ALL, second.unwrap_or(SLIGHTLY), third, VERY, EXTREMELY];
    // With both ends chosen and three steps or more, a step that nobody chose is likelier not to exist.
    if seen.contains(&NOT_AT_ALL) && seen.contains(&VERY) != seen.contains(&EXTREMELY) && seen.len() >= 3 {
        scale.retain(|level| seen.contains(level));
    }
    Some(scale)
}
