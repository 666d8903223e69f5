//! What the words of a recurring phrase say of who wrote it.

const NEGATIONS: &str = "no not non ne didnt hasnt wasnt without none kein keine keinen nicht ohne pas sans aucun aucune sin \
    ningún ninguna sem não nenhum nenhuma nessun nessuna senza geen niet zonder brak bez nie ingen inget ikke inte ej ei \
    yok нет не без";
/// The words for an answer, and for giving one.
const ANSWERS: &str = "answer answers answered response responses respond responded comment comments feedback review \
    text input verbatim description provided given entered specified stated supplied filled submitted recorded \
    captured antwort beantwortet angabe angaben angegeben kommentar ausgefüllt réponse répondu renseigné commentaire \
    respuesta contesta contestó responde respondió comentario comentarios resposta respondeu comentário comentários \
    risposta risponde commento antwoord beantwoord ingevuld opmerking odpowiedzi komentarza svar besvarad besvart \
    besvaret vastausta yanıt cevap ответа комментария комментариев указано";
/// The words that say alone that there is no answer.
const SKIPS: &str = "skipped unanswered blank noanswer noresponse notanswered übersprungen unbeantwortet omitido \
    omitida overgeslagen pominięto obesvarad пропущено";
/// Negated, these give the state of a field, though a customer may say the same of a product.
const STATES: &str = "applicable asked shown displayed seen available data value set known zutreffend gestellt verfügbar \
    daten objet concerné disponible sait aplica aplicable sabe datos disponível aplicável dados applicabile \
    disponibile toepassing beschikbaar dotyczy danych данных применимо";
/// The same without a negation. A whole phrase is listed without its spaces.
const LACKS: &str = "missing unknown unavailable empty declined unbekannt fehlend inconnu manquant desconocido \
    desconhecido sconosciuto onbekend неизвестно systemmissing ratingonly doesnotapply trifftnichtzu";
/// What says that there is no answer in scripts that have no spaces, anywhere in a short phrase.
const UNSPACED: &str = "無回答 未回答 回答なし 未記入 未入力 コメントなし 无回答 未填写 未填寫 未作答 没有填写 未评价 무응답 미응답";
/// The other words of "The user did not leave a comment" and its kin.
const JOINTS: &str = "a an the this that to by for of or but with was is has have did been any only just user \
    customer respondent participant reviewer guest patient question field box rating leave left write written wrote \
    give provide enter add added chose choose prefer free additional further intentionally de la le n à se van \
    frage pregunta pergunta domanda vraag hay il";
/// Nobody calls themselves so.
const RESPONDENTS: &str = "respondent participant reviewer";
/// People write these to say that all is well or ill.
const OPINIONS: &str = "nothing everything all good great fine excellent poor too very thanks thank nichts alles gut rien tout \
    bien nada todo tudo niente tutto niets nic ничего";

/// What a phrase says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wording {
    /// A mark such as `--none--` or `999`.
    Mark,
    /// Only that there is no answer: "Did not answer".
    Absence,
    /// A state with no subject, which may be that of the field or a complaint: "Not available".
    State,
    /// What no tool writes: "Nothing to add".
    Opinion,
    /// Anything else. It may name a subject: "No reply to my e-mails".
    Other,
}

impl Wording {
    /// Whether the words could stand for a missing answer.
    pub fn says_missing(self) -> bool {
        matches!(self, Self::Mark | Self::Absence | Self::State)
    }
}

/// The words of a phrase, in lower case and without apostrophes.
pub(crate) fn words(phrase: &str) -> Vec<String> {
    let lower = phrase.to_lowercase().replace(['\'', '’'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether a phrase is set off as people do not set off their answers, or is made of digits and punctuation.
fn is_mark(phrase: &str) -> bool {
    let is_enclosed = phrase.starts_with(['[', '<', '(', '{', '-', '_', '#'])
        && phrase.ends_with([']', '>', ')', '}', '-', '_', '#']);
    let is_code = phrase.chars().all(|c| c.is_ascii_digit() || "-_.?*/# ".contains(c));
    is_code || (is_enclosed && phrase.contains(char::is_alphabetic))
}

/// Whether a phrase is initials that start as a negation does: "k.A.", "n.v.t." or "NS/NC", but not "A/C".
fn is_abbreviated_negation(phrase: &str, words: &[String]) -> bool {
    words.len() > 1
        && phrase.contains(['.', '/'])
        && words[0].starts_with(['n', 'k', 'н'])
        && words.iter().all(|word| word.chars().count() <= 2)
}

pub(crate) fn wording(phrase: &str) -> Wording {
    let words = words(phrase);
    let has = |list: &str| words.iter().any(|word| is_in(word, list));
    let has_only = |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| is_in(word, list)));
    if is_mark(phrase) {
        return Wording::Mark;
    }
    if has(OPINIONS) || words == ["none"] {
        return Wording::Opinion;
    }
    // Tools write these, and so does a customer who was left waiting.
    if ["no response", "no answer"].iter().any(|ambiguous| phrase.eq_ignore_ascii_case(ambiguous)) {
        return Wording::State;
    }
    let is_unspaced_absence = words.len() == 1 && UNSPACED.split(' ').any(|part| phrase.contains(part));
    let says_unanswered = has(SKIPS) || (has(NEGATIONS) && has(ANSWERS));
    if is_unspaced_absence || (says_unanswered && has_only(&[NEGATIONS, JOINTS, ANSWERS, SKIPS])) {
        return Wording::Absence;
    }
    let says_state = says_unanswered || has(LACKS) || (has(NEGATIONS) && has(STATES));
    let names_no_subject = has_only(&[NEGATIONS, JOINTS, ANSWERS, SKIPS, STATES, LACKS]);
    let is_state = (says_state && (names_no_subject || has(RESPONDENTS)))
        || is_in(&words.concat(), LACKS)
        || is_abbreviated_negation(phrase, &words);
    if is_state { Wording::State } else { Wording::Other }
}
