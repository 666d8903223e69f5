//! The words that link clauses.

use std::collections::HashSet;
use std::sync::LazyLock;

const CONTRASTS: &str = "but however although though whereas except \
    mais cependant toutefois pourtant aber jedoch allerdings obwohl pero aunque però tuttavia sebbene mas porém contudo embora \
    maar echter hoewel dock mutta vaikka ale jednak lecz chociaż avšak však azonban însă totuși ancak fakat ama tetapi tapi namun \
    nhưng но однако хотя але проте однак обаче αλλά όμως لكن ولكن אבל اما ولی लेकिन मगर แต่ 但 但是 可是 不过 不過 然而 \
    しかし でも ただし 하지만 그러나 그런데";
/// Japanese puts its "but" at the end of the first clause.
const CLOSERS: &[&str] = &["けど", "けれど", "けれども", "のに"];
const ANDS: &str = "and et und y e en och og ja oraz и";
/// After an "and", these start a statement of its own.
const SUBJECTS: &str = "the they i we it my our their he she there you it's i'm i've they're \
    le la les je j nous il elle ils der die das ich wir sie el los las yo me lo os het ik wij jag jeg vi я мы они";

/// The longer lists, as sets.
struct Sets {
    contrasts: HashSet<&'static str>,
    ands: HashSet<&'static str>,
    subjects: HashSet<&'static str>,
}

static SETS: LazyLock<Sets> = LazyLock::new(|| Sets {
    contrasts: CONTRASTS.split_whitespace().collect(),
    ands: ANDS.split_whitespace().collect(),
    subjects: SUBJECTS.split_whitespace().collect(),
});

pub fn is_contrast(term: &str) -> bool {
    SETS.contrasts.contains(term)
}

/// Whether a term joins one clause to another, as "and" and "but" do.
pub fn is_link(term: &str) -> bool {
    is_contrast(term) || SETS.ands.contains(term)
}

pub fn opens_clause(term: &str, next: &str) -> bool {
    is_contrast(term) || (SETS.ands.contains(term) && SETS.subjects.contains(next))
}

pub fn closes_clause(term: &str) -> bool {
    CLOSERS.contains(&term)
}
