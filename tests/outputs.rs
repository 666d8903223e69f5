//! What the commands write and print.

use whyclust::Scored;

use crate::support::{Scratch, column, demo, lines, repository, table};

#[test]
fn the_demo_gets_its_subjects_with_no_flags() {
    let scratch = Scratch::new();
    let printed = scratch.ok("fit demo.csv --label label");
    assert!(scratch.metric("accuracy") > 0.85 && scratch.metric("ami") > 0.8, "{printed}");
    let topics = scratch.topics();
    for word in ["refund", "password", "app", "card", "code"] {
        assert!(topics.iter().any(|topic| topic.name.to_lowercase().contains(word)), "{word} in {printed}");
    }
    assert!(
        topics.iter().all(|topic| printed.contains(&topic.name)) && printed.contains("whyclust explain run")
    );
    assert!(
        topics.iter().enumerate().all(|(id, topic)| topic.id == id)
            && topics.is_sorted_by(|a, b| a.size >= b.size)
    );
    for Scored { word, .. } in topics.iter().flat_map(|topic| topic.words.iter().chain(&topic.keywords)) {
        assert!(!["the", "my", "and", ""].contains(&&**word));
    }
    assert!(topics.iter().any(|topic| topic.keywords.iter().any(|keyword| keyword.word.contains(' '))));
    let has = |words: &[Scored], word| words.iter().any(|scored| scored.word == word);
    assert!(topics.iter().all(|topic| !(has(&topic.words, "card") && has(&topic.words, "cards"))));
    assert!(scratch.metric("diversity") > 0.7 && scratch.metric("coherence").abs() <= 1.0);
}

#[test]
fn k_is_exact_up_to_one_topic_a_text() {
    let scratch = Scratch::fitted();
    scratch.texts("few.jsonl", &demo("message")[..30]);
    for (input, k) in
        [("demo.csv", 1), ("demo.csv", 2), ("demo.csv", 150), ("demo.csv", 380), ("few.jsonl", 29)]
    {
        for method in ["diffusion", "kmeans"] {
            let notes = scratch.notes(&format!("fit {input} -k {k} --method {method} --no-report"));
            assert!(notes.contains("from the vector store"), "{notes}");
            let topics = scratch.topics();
            assert!(topics.len() == k && topics.iter().all(|topic| topic.size > 0));
            assert!(scratch.documents().iter().all(|document| document.margin.is_none() == (k == 1)));
        }
    }
}

#[test]
fn a_second_fit_needs_no_runtime() {
    let scratch = Scratch::fitted();
    // Other topics would have names to embed.
    for arguments in ["fit demo.csv --unit text -k 8 --xlsx", "edit run move 0 1", "edit run undo"] {
        Scratch::finish(scratch.command(arguments).env("ORT_DYLIB_PATH", "missing"), 0);
    }
    Scratch::finish(scratch.command("predict run demo.csv").env("ORT_DYLIB_PATH", "missing"), 1);
}

#[test]
fn embed_writes_sentence_transformers_vectors() {
    let scratch = Scratch::new();
    scratch.texts("pair.jsonl", &["I want my money back", "", "please process a refund"]);
    scratch.ok("embed pair.jsonl -o pair.npy --precision f32");
    let vectors = whyclust_corpus::read_vectors(scratch.path("pair.npy")).unwrap();
    let cosines = vectors.dot(&vectors.t());
    assert_eq!(vectors.dim(), (3, 384));
    assert!(
        cosines.diag().iter().all(|square| (square - 1.0).abs() < 1e-5)
            && (cosines[[0, 2]] - 0.5972).abs() < 1e-4
    );
}

#[test]
fn own_vectors_give_like_topics_and_keywords_for_words() {
    let scratch = Scratch::fitted();
    let expected = crate::support::topics_of(&scratch.documents());
    scratch.ok("embed demo.csv -o demo.npy");
    assert!(scratch.notes("fit demo.csv -k 8 --vectors demo.npy").contains("no word attributions"));
    let documents = scratch.documents();
    assert!(
        documents.iter().zip(expected).filter(|(document, topic)| document.topic == *topic).count() > 370
    );
    assert!(documents.iter().all(|document| document.words.is_empty()));
    assert!(scratch.topics().iter().all(|topic| topic.words.is_empty() && !topic.keywords.is_empty()));
    assert_eq!(lines(&scratch.ok("predict run demo.csv --vectors demo.npy")), documents);
    scratch.fails("predict run demo.csv", "--vectors");
    scratch.ok(&format!("explain run --row 0 --versus {}", documents[0].runner_up.unwrap()));
    scratch.ok("edit run split 0");
    assert_eq!(lines(&scratch.ok("predict run demo.csv --vectors demo.npy")), scratch.documents());
    scratch.texts("two.jsonl", &["a b", "c d"]);
    scratch.fails("fit two.jsonl -o other --vectors demo.npy", "380 vectors for 2 rows");
}

#[test]
fn explain_colours_only_when_asked_and_names_both_topics() {
    let scratch = Scratch::fitted();
    let arguments = "explain run 'I cannot reset my password'";
    let piped = scratch.ok(arguments);
    let document = lines(&scratch.ok(&format!("{arguments} --json"))).remove(0);
    assert!(document.deciding_words(2).contains(&"password"));
    for topic in [document.topic, document.runner_up] {
        assert!(piped.contains(&format!("topic {}", topic.unwrap())), "{piped}");
    }
    let forced = Scratch::finish(scratch.command(arguments).env("CLICOLOR_FORCE", "1"), 0).0;
    let refused =
        Scratch::finish(scratch.command(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), 0).0;
    assert!(forced.contains('\x1b') && !piped.contains('\x1b') && refused == piped);
    assert!(scratch.ok("explain run --topic 0").contains("Typical texts"));
    assert!(scratch.ok("explain run --topic 0 --versus 1").contains("not in topic 1"));
}

#[test]
fn a_text_with_two_subjects_has_a_topic_for_each_sentence() {
    let scratch = Scratch::fitted();
    let (first, second) = (
        "I forgot my password and cannot log in to my account.",
        "Also the discount code from your voucher is rejected as expired.",
    );
    scratch.texts("mixed.jsonl", &[first, second, &format!("{first} {second}")]);
    let found = lines(&scratch.ok("predict run mixed.jsonl"));
    let sentences: Vec<_> =
        found[2].sentences.iter().map(|sentence| (sentence.start, Some(sentence.topic))).collect();
    assert_eq!(sentences, [(0, found[0].topic), (first.len() + 1, found[1].topic)]);
}

#[test]
fn users_text_stays_text() {
    let scratch = Scratch::new();
    let hostile = "\u{1b}]0;title\u{7} \u{1b}[31mred \u{9b}2J alarm";
    scratch.write(
        "in.csv",
        format!("id,topic,text\n007,a,=SUM(A1) is my refund\n12345678901234567890,b,{hostile}\n"),
    );
    let forced =
        |arguments: &str| Scratch::finish(scratch.command(arguments).env("CLICOLOR_FORCE", "1"), 0).0;
    scratch.ok("fit in.csv --text text -k 2 --xlsx");
    let renamed = format!("edit run rename 0 '{hostile}'");
    for arguments in [
        &*renamed,
        "explain run --row 1",
        "explain run --topic 0",
        "explain run --topic 1",
        "predict run in.csv",
    ] {
        let printed = forced(arguments);
        assert!(
            ["\u{1b}]", "\u{7}", "\u{1b}[31m", "\u{9b}"].iter().all(|code| !printed.contains(code)),
            "{arguments}"
        );
    }
    let csv = table(scratch.path("run/documents.csv"), "text");
    assert_eq!(
        csv.columns,
        [
            "id",
            "topic",
            "text",
            "whyclust_topic",
            "topic_name",
            "confidence",
            "outlier",
            "deciding_words",
            "topics",
            "row"
        ]
    );
    assert_eq!(column(&csv, "id"), ["007", "12345678901234567890"]);
    assert_eq!(column(&csv, "text")[0], "'=SUM(A1) is my refund");
    let options = whyclust_corpus::Options {
        sheet: Some("Documents".into()),
        text: vec!["text".into()],
        ..Default::default()
    };
    let sheet =
        whyclust_corpus::read(&whyclust_corpus::Source::Path(scratch.path("run/topics.xlsx")), &options)
            .unwrap();
    assert_eq!((&*column(&sheet, "id")[0], &*column(&sheet, "text")[0]), ("007", "=SUM(A1) is my refund"));
}

#[test]
fn a_workbook_gets_a_workbook_and_the_next_fit_removes_it() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {}", repository("fixtures/inputs/tickets.xlsx")));
    assert!(scratch.path("run/topics.xlsx").exists());
    scratch.write("run/notes.txt", "mine");
    scratch.ok(&format!("fit {}", repository("fixtures/inputs/tickets.parquet")));
    assert!(!scratch.path("run/topics.xlsx").exists() && scratch.read("run/notes.txt") == "mine");
}

#[test]
fn topics_are_counted_over_time_and_by_group() {
    let scratch = Scratch::fitted();
    let documents = scratch.documents();
    for (file, key, cells) in
        [("topics_by_group", "group", demo("channel")), ("topics_over_time", "month", demo("date"))]
    {
        let counts = table(scratch.path(&format!("run/{file}.csv")), key);
        for row in counts.rows.iter().map(|row| &row.cells) {
            let in_bin = || documents.iter().zip(&cells).filter(|(_, cell)| cell.starts_with(&row[0]));
            let count = in_bin().filter(|(document, _)| document.topic == row[1].parse().ok()).count();
            assert_eq!(row[3], count.to_string());
            assert!((row[4].parse::<f64>().unwrap() - count as f64 / in_bin().count() as f64).abs() < 1e-4);
        }
        assert_eq!(
            column(&counts, "count").iter().map(|count| count.parse::<usize>().unwrap()).sum::<usize>(),
            380
        );
    }
    scratch.write("dates.csv", "day,text\n01/02/2024,my parcel is late\n03/04/2024,the app crashes\n");
    scratch.fails("fit dates.csv --date day", "--date-format");
    scratch.ok("fit dates.csv --date day --date-format dmy");
    assert!(scratch.read("run/topics_over_time.csv").contains("2024-01-29"));
}

#[test]
fn a_stop_list_and_a_least_count_shape_the_words() {
    let scratch = Scratch::fitted();
    scratch.write("stop.txt", "Password\r\nrefund\r\n");
    scratch.ok("fit demo.csv -k 8 --stop-words stop.txt --min-documents 5 --phrases 1");
    let texts: Vec<String> =
        demo("message").iter().map(|text| text.to_lowercase().replace('’', "'")).collect();
    for Scored { word, .. } in
        scratch.topics().iter().flat_map(|topic| topic.words.iter().chain(&topic.keywords))
    {
        assert!(word != "password" && word != "refund" && !word.contains(' '));
        assert!(texts.iter().filter(|text| text.contains(word)).count() >= 5, "{word}");
    }
}

#[test]
fn clear_topics_are_stable_and_shuffled_words_are_called_unclear() {
    use rand::{SeedableRng, seq::SliceRandom};
    let scratch = Scratch::fitted();
    assert!(!scratch.notes("fit demo.csv").contains("no clear topics"));
    assert!(scratch.topics().iter().all(|topic| topic.stability > Some(0.7)));
    let themes: Vec<whyclust::Theme> =
        serde_json::from_value(scratch.json("run/topics.json")["themes"].take()).unwrap();
    assert!(themes.len() == 3 && themes.iter().map(|theme| theme.size).sum::<usize>() == 380);

    let all = demo("message").join(" ");
    let mut words: Vec<&str> = all.split(' ').collect();
    words.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    scratch.texts("shuffled.jsonl", &words.chunks(14).map(|text| text.join(" ")).collect::<Vec<_>>());
    assert!(scratch.notes("fit shuffled.jsonl").contains("no clear topics"));
    assert!(scratch.topics().iter().any(|topic| topic.stability < Some(0.5)));
}
