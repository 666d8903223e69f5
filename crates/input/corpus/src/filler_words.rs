//! What the words of a recurring phrase say of who wrote it.

/// A phrase of fewer words could be the name of a subject.
const SENTENCE_WORDS: usize = 4;
/// Shorter words name no subject.
const SUBJECT_LETTERS: usize = 4;

const NEGATIONS: &str = "no not non didnt hasnt wasnt without none kein keine keinen nicht ohne pas sans aucun aucune sin \
    ningún ninguna sem não nenhum nenhuma nessun nessuna senza geen niet zonder brak bez nie ingen inget ikke inte ej ei \
    yok нет не без";
/// The starts of the words for an answer, and for giving one.
const ANSWERS: &str = "answer respon repl comment feedback review text entry input verbatim descri provided given \
    entered specified stated supplied filled submitted recorded antwort beantwort angabe angegeben kommentar \
    ausgefüllt répon renseign respuesta contest coment respost rispost antwoord beantwoord ingevuld opmerking \
    odpowied komentar svar besvar vasta yanıt cevap ответ коммент указан";
/// The starts of the words that say alone that there is no answer.
const SKIPS: &str = "skipped unanswered blank empty declined noanswer noresponse notanswered übersprungen unbeantwortet \
    omitid overgeslagen pominię obesvar пропущ";
/// The same in scripts that have no spaces, where they may stand anywhere in a short phrase.
const UNSPACED: &str = "無回答 未回答 回答なし 未記入 未入力 コメントなし 无回答 未填写 未填寫 未作答 没有填写 未评价 무응답 미응답";
/// The other words of "The user did not leave a comment" and its kin.
const JOINTS: &str = "a an the this that to by for of or with was is has have did does do been any only just user \
    customer respondent participant reviewer guest patient question field box rating leave left write written wrote \
    give provide enter add added chose choose prefer free additional further available intentionally de la le n à \
    frage pregunta pergunta domanda vraag hay il";
/// People write these to say that all is well or ill.
const OPINIONS: &str = "nothing everything all good great fine excellent poor too very thanks thank nichts alles gut rien tout \
    bien nada todo tudo niente tutto niets nic ничего";

/// What a phrase says.
pub(crate) enum Wording {
    /// Only that there is no answer, in words or as a mark such as `--none--` or `999`.
    Absence,
    /// That there is no answer, beside these words, which may name a subject: "No reply to my e-mails".
    AbsenceAnd(Vec<String>),
    /// What no tool writes: "Nothing to add".
    Opinion,
    /// Something else, with these words that may name a subject.
    Sentence(Vec<String>),
    /// Something else, in a few words.
    Short,
}

/// The words of a phrase, in lower case and without apostrophes.
pub(crate) fn words(phrase: &str) -> Vec<String> {
    let lower = phrase.to_lowercase().replace(['\'', '’'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

fn starts_as(word: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| word.starts_with(start))
}

/// Whether a phrase is set off as people do not set off their answers, or is made of digits and punctuation.
fn is_mark(phrase: &str) -> bool {
    let is_enclosed = phrase.starts_with(['[', '<', '(', '{', '-', '_', '#'])
        && phrase.ends_with([']', '>', ')', '}', '-', '_', '#']);
    let is_code = phrase.chars().all(|c| c.is_ascii_digit() || "-_.?*/# ".contains(c));
    is_code || (is_enclosed && phrase.contains(char::is_alphabetic))
}

pub(crate) fn wording(phrase: &str) -> Wording {
    let words = words(phrase);
    let is_unspaced_absence = words.len() == 1 && UNSPACED.split(' ').any(|part| phrase.contains(part));
    if is_mark(phrase) || is_unspaced_absence {
        return Wording::Absence;
    }
    if words.iter().any(|word| is_in(word, OPINIONS)) || words == ["none"] {
        return Wording::Opinion;
    }
    let is_negated = words.iter().any(|word| is_in(word, NEGATIONS));
    let says_absent =
        words.iter().any(|word| starts_as(word, SKIPS) || (is_negated && starts_as(word, ANSWERS)));
    let is_plain = |word: &str| is_in(word, NEGATIONS) || is_in(word, JOINTS);
    let is_sentence = words.len() >= SENTENCE_WORDS;

    let mut others = words;
    others.retain(|word| !is_plain(word));
    if says_absent {
        others.retain(|word| !starts_as(word, ANSWERS) && !starts_as(word, SKIPS));
        return if others.is_empty() { Wording::Absence } else { Wording::AbsenceAnd(others) };
    }
    others.retain(|word| word.chars().count() >= SUBJECT_LETTERS);
    if is_sentence && !others.is_empty() { Wording::Sentence(others) } else { Wording::Short }
}
