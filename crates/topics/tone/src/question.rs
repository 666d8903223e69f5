//! What a question asks for.

use std::sync::LazyLock;

use regex::Regex;
use whyclust_glossary::Tone;

/// Questions that take any answer, though they have a word of praise or complaint.
const OPEN: &str = r"(?x)
    ^how\ (?:good|bad|well|much|satisfied|happy|likely|easy|helpful|did\ you|do\ you|would\ you\ rate|was|is)\b
    | \b(?:like|wish|want)\ to\ (?:add|say|tell|share|comment|make)\b
    | \bwhy\ not\b | \bbest\ (?:describes?|way\ to\ (?:reach|contact))\b";
/// Questions for complaints that have a word of praise in them.
const TURNED: &str = r"(?x)\b(?:
    (?:not|\w+n't|dont|didnt)\ (?:\w+\ ){0,2}?(?:like|enjoy|love|well|good|great|happy|satisfied)
    | (?:like|liked|enjoy|enjoyed)\ (?:\w+\ )?least | least\ (?:like|liked|enjoy\w*|favou?rite|useful|helpful)
    | (?:like|love)\ (?:us\ )?to\ (?:see|have|change|improve)
    | even\ better | nicht\ (?:\w+\ )?(?:gefallen|gut) | (?:pas|moins)\ (?:aimé|plu|apprécié) | (?:no|menos)\ (?:le|te)\ gust\w+
)\b";
const COMPLAINTS: &str = r"(?x)\b(?:
    cons? | dislik\w+ | hate | worst | bad | wrong | negatives? | complain\w* | problems? | frustrat\w+ | annoy\w+
    | disappoint\w+ | dissatisf\w+ | unhappy | weakness\w* | downsides? | drawbacks? | disadvantages? | pain\ points?
    | improv\w+ | better | differently | (?:would|could|should)\ (?:\w+\ ){1,2}change | missing | criticism\w*
    | nachteil\w* | verbesser\w+ | besser | kritik | inconvénients? | amélior\w+ | contras | desventajas | mejorar | melhorar
    | migliorare | nadelen | verbeter\w+ | minpunten
)\b";
const PRAISE: &str = r"(?x)\b(?:
    pros | liked? | likes | love[ds]? | enjoy\w* | best | good | great | well | positives? | praise | compliments?
    | favou?rite | strengths? | advantages? | highlights? | appreciate\w*
    | vorteil\w* | gefallen | avantages? | aimé | apprécié | ventajas | gust[óa]\w* | voordelen | pluspunten
)\b";

struct Patterns {
    open: Regex,
    turned: Regex,
    complaints: Regex,
    praise: Regex,
    /// Between the words of a header such as `NegativeReview`.
    hump: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let pattern = |source: &str| Regex::new(source).expect("the pattern is valid");
    Patterns {
        open: pattern(OPEN),
        turned: pattern(TURNED),
        complaints: pattern(COMPLAINTS),
        praise: pattern(PRAISE),
        hump: pattern(r"(\p{Ll})(\p{Lu})"),
    }
});

/// The tone that a question, or a column's header, asks for. It is neutral if it asks for both, or for neither.
pub fn asked_for(question: &str) -> Tone {
    let spaced = PATTERNS.hump.replace_all(question, "$1 $2").to_lowercase().replace('’', "'");
    let words = spaced.split(|letter: char| !letter.is_alphabetic() && letter != '\'');
    let plain = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if PATTERNS.open.is_match(&plain) {
        return Tone::Neutral;
    }
    let unturned = PATTERNS.turned.replace_all(&plain, "");
    let wants_complaints = unturned != plain || PATTERNS.complaints.is_match(&plain);
    match (wants_complaints, PATTERNS.praise.is_match(&unturned)) {
        (true, false) => Tone::Negative,
        (false, true) => Tone::Positive,
        _ => Tone::Neutral,
    }
}

#[test]
fn a_question_asks_for_complaints_praise_or_either() {
    let complaints = [
        "Cons",
        "What could we do better?",
        "How can we improve?",
        "What didn't you like?",
        "What did you like least?",
        "Negative_Review",
        "CustomerComplaint",
        "Change #1:What would you change?",
        "What would you like to see in future?",
        "What didn’t go so well?",
        "Was hat Ihnen nicht gefallen?",
    ];
    let praise = ["Pros", "What did you like most?", "What went well?", "Q3_positive", "What was good?"];
    let either = [
        "text",
        "Pros and cons",
        "What did you like or dislike?",
        "What did you like or not like?",
        "Why did you give that score?",
        "How good was your stay? Please explain.",
        "Is there anything else you would like to add?",
        "What do you think about climate change?",
        "Consultation",
    ];
    for (questions, tone) in
        [(&complaints[..], Tone::Negative), (&praise[..], Tone::Positive), (&either[..], Tone::Neutral)]
    {
        for question in questions {
            assert_eq!(asked_for(question), tone, "{question}");
        }
    }
}
