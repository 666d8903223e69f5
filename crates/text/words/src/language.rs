//! The languages that can be detected.

use whatlang::Lang;

#[rustfmt::skip]
const CODES: &[(Lang, &str)] = {
    use Lang::*;
    &[
        (Afr, "af"), (Aka, "ak"), (Amh, "am"), (Ara, "ar"), (Aze, "az"), (Bel, "be"), (Ben, "bn"),
        (Bul, "bg"), (Cat, "ca"), (Ces, "cs"), (Cmn, "zh"), (Cym, "cy"), (Dan, "da"), (Deu, "de"),
        (Ell, "el"), (Eng, "en"), (Epo, "eo"), (Est, "et"), (Fin, "fi"), (Fra, "fr"), (Guj, "gu"),
        (Heb, "he"), (Hin, "hi"), (Hrv, "hr"), (Hun, "hu"), (Hye, "hy"), (Ind, "id"), (Ita, "it"),
        (Jav, "jv"), (Jpn, "ja"), (Kan, "kn"), (Kat, "ka"), (Khm, "km"), (Kor, "ko"), (Lat, "la"),
        (Lav, "lv"), (Lit, "lt"), (Mal, "ml"), (Mar, "mr"), (Mkd, "mk"), (Mya, "my"), (Nep, "ne"),
        (Nld, "nl"), (Nob, "no"), (Ori, "or"), (Pan, "pa"), (Pes, "fa"), (Pol, "pl"), (Por, "pt"),
        (Ron, "ro"), (Rus, "ru"), (Sin, "si"), (Slk, "sk"), (Slv, "sl"), (Sna, "sn"), (Spa, "es"),
        (Srp, "sr"), (Swe, "sv"), (Tam, "ta"), (Tel, "te"), (Tgl, "tl"), (Tha, "th"), (Tuk, "tk"),
        (Tur, "tr"), (Ukr, "uk"), (Urd, "ur"), (Uzb, "uz"), (Vie, "vi"), (Yid, "yi"), (Zul, "zu"),
    ]
};

/// A written language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(pub(crate) Lang);

impl Language {
    /// English.
    pub const ENGLISH: Self = Self(Lang::Eng);

    /// The language with this ISO 639-1 or 639-3 code, in any letter case.
    pub fn from_code(code: &str) -> Option<Self> {
        match CODES.iter().find(|(_, short_code)| short_code.eq_ignore_ascii_case(code)) {
            Some(&(lang, _)) => Some(Self(lang)),
            None => Lang::from_code(code).map(Self),
        }
    }

    /// Its ISO 639-1 code, such as `fr`.
    pub fn code(self) -> &'static str {
        CODES.iter().find(|&&(lang, _)| lang == self.0).map_or(self.0.code(), |&(_, code)| code)
    }

    /// Its name in English, such as `French`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Lang::Cmn => "Chinese",
            Lang::Nob => "Norwegian",
            other => other.eng_name(),
        }
    }
}
