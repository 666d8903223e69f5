//! Words, sentences, languages and stop lists.

use rand::{SeedableRng, seq::SliceRandom};
use whyclust_words::{Kind, Language, StopList, detect, segment, stem, term};

fn words(text: &str) -> Vec<&str> {
    segment(text).into_iter().map(|word| &text[word.bytes]).collect()
}

fn language(code: &str) -> Language {
    Language::from_code(code).unwrap()
}

#[test]
fn punctuation_separates_words() {
    for (text, expected) in [
        ("more,offers late/cancelled great.love", "more|offers|late|cancelled|great|love"),
        ("don't won’t 3.5 1,000 C# C++ mod_rewrite", "don't|won’t|3.5|1,000|C#|C++|mod_rewrite"),
        ("ASP.NET node.js U.S. _stress_ a+b 'quoted'", "ASP.NET|node.js|U.S|stress|a|b|quoted"),
        ("l'hôtel qu'il aujourd'hui O'Neil", "l|hôtel|qu|il|aujourd'hui|O'Neil"),
        ("\x1b[1;31mred\x1b[0m \x1b]0;title\x07plain", "red|plain"),
        ("List<String> a <b and c> d", "List|String|a|b|and|c|d"),
        ("qualite\u{301} हिन्दी میخواهم Acme™", "qualite\u{301}|हिन्दी|میخواهم|Acme"),
    ] {
        assert_eq!(words(text).join("|"), expected);
    }
}

#[test]
fn special_words_stay_whole() {
    for (special, kind) in [
        ("#btc", Kind::Hashtag),
        ("@help_desk", Kind::Handle),
        ("https://example.com/a?b=1&c=2", Kind::Url),
        ("www.example.de", Kind::Url),
        ("example.com/help", Kind::Url),
        ("first.last+tag@example.co.uk", Kind::Url),
        ("👩🏽‍💻", Kind::Emoji),
        ("🇵🇱", Kind::Emoji),
        ("❤️", Kind::Emoji),
        ("&#39;", Kind::Entity),
        ("&amp;quot;", Kind::Entity),
        ("<br />", Kind::Entity),
        ("<a href=\"x\">", Kind::Entity),
        ("3.5", Kind::Number),
    ] {
        let text = format!("see ({special}).");
        assert_eq!(words(&text), ["see", special]);
        assert_eq!(segment(&text)[1].kind, kind, "{special}");
    }
}

#[test]
fn unspaced_scripts_are_cut_into_words() {
    assert!(words("注文した商品がまだ届いていません").contains(&"商品"));
    assert_eq!(words("軍が台湾に"), ["軍", "が", "台湾", "に"]);
    assert_eq!(words("北京大学iPhone价格"), ["北京", "大学", "iPhone", "价格"]);
    assert_eq!(words("ภาษาไทยง่าย"), ["ภาษา", "ไทย", "ง่าย"]);
    let long = format!("我{}", "价格".repeat(500));
    assert!(words(&long)[1..].iter().all(|&word| word == "价格"));
}

#[test]
fn sentences_and_joins() {
    let words = segment("Late parcel, e.g. mine. Hard\r\nwrapped\r\n \r\nnew! last");
    let sentences: Vec<u32> = words.iter().map(|word| word.sentence).collect();
    let joined: Vec<bool> = words.iter().map(|word| word.joined).collect();
    assert_eq!(sentences, [0, 0, 0, 0, 1, 1, 2, 3]);
    assert_eq!(joined, [false, true, false, false, false, true, false, false]);
}

#[test]
fn spans_are_ordered_and_agree_on_any_text() {
    let fragments: Vec<&str> =
        "a|é|1|.|,|_|'|’|#|@|&|amp;|<|br|>|://|www|com|/|+| |\n|\x1b|[|]|字|ー|カ|ก|ั|\u{301}|\u{200d}|😀|🇵|\u{fe0f}"
            .split('|')
            .collect();
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20_000 {
        let text: String = (0..12).map(|_| *fragments.choose(&mut rng).unwrap()).collect();
        let mut end = 0;
        for word in segment(&text) {
            assert!(end <= word.bytes.start && !word.bytes.is_empty(), "{text:?}");
            assert_eq!(text[..word.bytes.start].chars().count(), word.chars.start, "{text:?}");
            assert_eq!(text[..word.bytes.end].chars().count(), word.chars.end, "{text:?}");
            assert!(!term(&text[word.bytes.clone()]).is_empty(), "{text:?}");
            end = word.bytes.end;
        }
    }
}

#[test]
fn long_repetitions_finish() {
    for fragment in ["a.", "a-", "<a ", "&a", "#1", "#_", "@", "字", "#字", "ก", "_", "a_", "\x1b]", "a://."]
    {
        let text = fragment.repeat(100_000);
        assert!(segment(&text).len() <= text.len());
    }
}

#[test]
fn terms_and_stems() {
    assert_eq!(term("QUALITE\u{301}"), "qualité");
    assert_eq!(term("Don’t"), "don't");
    for (code, first, second) in [
        ("en", "card", "cards"),
        ("en", "#btc", "btc"),
        ("en", "echo's", "echo"),
        ("en", "cards declined", "card decline"),
        ("fr", "livraison", "livraisons"),
        ("pl", "samochód", "samochodami"),
    ] {
        assert_eq!(stem(first, language(code)), stem(second, language(code)));
    }
    assert_ne!(stem("card", Language::ENGLISH), stem("car", Language::ENGLISH));
}

#[test]
fn stop_lists_hold_function_words_only() {
    let mut list = StopList::new(&["en", "pl", "ja", "zh"].map(language));
    assert!(["the", "would", "dont", "quot", "się", "ます", "的"].iter().all(|word| list.contains(word)));
    assert!(!["computer", "bill", "order", "help", "商品"].iter().any(|word| list.contains(word)));
    list.extend(["Comcast "]);
    assert!(list.contains("comcast"));
}

#[test]
fn small_corpora_get_their_language() {
    for (code, texts) in [
        ("en", ""),
        ("en", "thanks"),
        ("en", "123|😀"),
        ("en", "no|not really|none"),
        ("en", "late delivery|refund please|app crashes|login problem|card declined"),
        ("en", "apple|banana|pizza|pasta|café"),
        ("en", "great service|terrible quality|excellent product|poor communication"),
        ("fr", "Très bonne qualité|Livraison rapide|Le produit est arrivé cassé|Je suis déçu de la qualité"),
        ("de", "Die Lieferung kam zu spät|Sehr gute Qualität|Ich kann mich nicht anmelden"),
        ("es", "El pedido llegó tarde|No puedo entrar en mi cuenta|Muy buena calidad"),
        ("pl", "Paczka nie dotarła na czas|Nie mogę się zalogować|Bardzo dobra jakość"),
        ("ru", "Посылка до сих пор не пришла|Я не могу войти в личный кабинет|Очень хорошее качество"),
        ("ja", "注文した商品がまだ届いていません|iPhoneが壊れた"),
        ("zh", "快递太慢了|质量很好"),
        ("th", "สินค้ายังไม่มาส่ง"),
    ] {
        let languages = detect(&texts.split('|').collect::<Vec<_>>());
        assert_eq!((languages.present[0].code(), languages.mostly_english), (code, code == "en"), "{texts}");
    }
}

#[test]
fn a_mixed_corpus_lists_its_languages_by_share() {
    let mut texts = vec!["The parcel has not arrived and I want my money back"; 7];
    texts.extend(["Le colis n'est pas arrivé et je veux être remboursé"; 3]);
    let languages = detect(&texts);
    assert!(languages.mostly_english);
    assert_eq!(languages.present, ["en", "fr"].map(language));
}

#[test]
#[ignore = "needs ../shared"]
fn public_corpora_get_their_language() {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data");
    let mut cases: Vec<_> =
        data.join("sets").read_dir().unwrap().map(|entry| (entry.unwrap().path(), "en")).collect();
    for (name, code) in [("chinese", "zh"), ("japanese", "ja"), ("polish", "pl")] {
        cases.push((data.join(format!("languages/{name}.jsonl")), code));
    }
    for (path, code) in cases {
        let file = std::fs::read_to_string(&path).unwrap();
        let rows: Vec<serde_json::Value> = file.lines().map(|line| line.parse().unwrap()).collect();
        let texts: Vec<&str> = rows.iter().map(|row| row["text"].as_str().unwrap()).collect();
        assert_eq!(detect(&texts).present, [language(code)], "{path:?}");
        for sample in texts.chunks_exact(10).take(50) {
            assert_eq!(detect(sample).mostly_english, code == "en", "{sample:?}");
        }
    }
}
