//! What the commands write and print.

use rand::{SeedableRng, seq::SliceRandom};
use whyclust::{Scored, Theme, Topic, TopicId};
use whyclust_corpus::{Options, Source};

use crate::support::{Scratch, column, demo, lines, repository, table, topics_of};

/// The words and keywords of all topics.
fn listed_words(topics: &[Topic]) -> Vec<&str> {
    let scored = topics.iter().flat_map(|topic| topic.words.iter().chain(&topic.keywords));
    scored.map(|scored| scored.word.as_str()).collect()
}

fn has_word(words: &[Scored], word: &str) -> bool {
    words.iter().any(|scored| scored.word == word)
}

/// What a command prints when it is told to use colours.
fn coloured(scratch: &Scratch, arguments: &str) -> String {
    let (printed, _) = Scratch::finish(scratch.command(arguments).env("CLICOLOR_FORCE", "1"), 0);
    printed
}

#[test]
fn the_demo_gets_its_subjects_with_no_flags() {
    let scratch = Scratch::new();
    let printed = scratch.ok("fit demo.csv --label label");
    assert!(scratch.metric("accuracy") > 0.85, "{printed}");
    assert!(scratch.metric("ami") > 0.8, "{printed}");
    assert!(printed.contains("whyclust explain run"), "{printed}");

    let topics = scratch.topics();
    for word in ["refund", "password", "app", "card", "code"] {
        assert!(topics.iter().any(|topic| topic.name.to_lowercase().contains(word)), "{word} in {printed}");
    }
    for (position, topic) in topics.iter().enumerate() {
        assert_eq!(topic.id, TopicId(position));
        assert!(printed.contains(&topic.name), "{} in {printed}", topic.name);
        assert!(!(has_word(&topic.words, "card") && has_word(&topic.words, "cards")), "{topic:?}");
    }
    assert!(topics.is_sorted_by(|first, second| first.size >= second.size));

    for word in listed_words(&topics) {
        assert!(!["the", "my", "and", ""].contains(&word), "{word:?}");
    }
    assert!(topics.iter().flat_map(|topic| &topic.keywords).any(|keyword| keyword.word.contains(' ')));
    assert!(scratch.metric("diversity") > 0.7);
    assert!(scratch.metric("coherence").abs() <= 1.0);
}

#[test]
fn k_is_exact_up_to_one_topic_a_text() {
    let scratch = Scratch::fitted();
    scratch.texts("few.jsonl", &demo("message")[..30]);
    let cases = [("demo.csv", 1), ("demo.csv", 2), ("demo.csv", 150), ("demo.csv", 380), ("few.jsonl", 29)];
    for (input, k) in cases {
        for method in ["diffusion", "kmeans"] {
            let fit = format!("fit {input} -k {k} --method {method} --no-report");
            let notes = scratch.notes(&fit);
            assert!(notes.contains("from the vector store"), "{notes}");
            let topics = scratch.topics();
            assert_eq!(topics.len(), k, "{fit}");
            assert!(topics.iter().all(|topic| topic.size > 0), "{fit}");
            for document in scratch.documents() {
                assert_eq!(document.margin.is_none(), k == 1, "{fit}");
            }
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
    assert_eq!(vectors.dim(), (3, 384));
    let cosines = vectors.dot(&vectors.t());
    assert!(cosines.diag().iter().all(|square| (square - 1.0).abs() < 1e-5), "{cosines}");
    assert!((cosines[[0, 2]] - 0.5972).abs() < 1e-4, "{cosines}");
}

#[test]
fn own_vectors_give_like_topics_and_keywords_for_words() {
    let scratch = Scratch::fitted();
    let from_texts = topics_of(&scratch.documents());
    scratch.ok("embed demo.csv -o demo.npy");
    assert!(scratch.notes("fit demo.csv -k 8 --vectors demo.npy").contains("no word attributions"));

    let documents = scratch.documents();
    let from_vectors = topics_of(&documents);
    let agreeing = from_texts.iter().zip(&from_vectors).filter(|(first, second)| first == second).count();
    assert!(agreeing > 370, "{agreeing}");
    assert!(documents.iter().all(|document| document.words.is_empty()));
    for topic in scratch.topics() {
        assert!(topic.words.is_empty());
        assert!(!topic.keywords.is_empty());
    }

    scratch.assert_predicts("demo.csv --vectors demo.npy");
    scratch.fails("predict run demo.csv", "--vectors");
    scratch.ok(&format!("explain run --row 0 --versus {}", documents[0].runner_up.unwrap()));
    scratch.ok("edit run split 0");
    scratch.assert_predicts("demo.csv --vectors demo.npy");
    scratch.texts("two.jsonl", &["a b", "c d"]);
    scratch.fails("fit two.jsonl -o other --vectors demo.npy", "380 vectors for 2 rows");
}

#[test]
fn explain_colours_only_when_asked_and_names_both_topics() {
    let scratch = Scratch::fitted();
    let explain = "explain run 'I cannot reset my password'";
    let piped = scratch.ok(explain);
    let document = lines(&scratch.ok(&format!("{explain} --json"))).remove(0);
    assert!(document.deciding_words(2).contains(&"password"));
    for topic in [document.topic, document.runner_up] {
        assert!(piped.contains(&format!("topic {}", topic.unwrap())), "{piped}");
    }

    assert!(!piped.contains('\x1b'));
    assert!(coloured(&scratch, explain).contains('\x1b'));
    let mut command = scratch.command(explain);
    let (with_no_color, _) = Scratch::finish(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), 0);
    assert_eq!(with_no_color, piped);

    assert!(scratch.ok("explain run --topic 0").contains("Typical texts"));
    assert!(scratch.ok("explain run --topic 0 --versus 1").contains("not in topic 1"));
}

#[test]
fn a_text_with_two_subjects_has_a_topic_for_each_sentence() {
    let scratch = Scratch::fitted();
    let first = "I forgot my password and cannot log in to my account.";
    let second = "Also the discount code from your voucher is rejected as expired.";
    scratch.texts("mixed.jsonl", &[first, second, &format!("{first} {second}")]);
    let predicted = lines(&scratch.ok("predict run mixed.jsonl"));
    let sentences = &predicted[2].sentences;
    let starts: Vec<usize> = sentences.iter().map(|sentence| sentence.start).collect();
    assert_eq!(starts, [0, first.len() + 1]);
    assert_eq!(Some(sentences[0].topic), predicted[0].topic);
    assert_eq!(Some(sentences[1].topic), predicted[1].topic);
}

#[test]
fn users_text_stays_text() {
    let scratch = Scratch::new();
    let escapes = "\u{1b}]0;title\u{7} \u{1b}[31mred \u{9b}2J alarm";
    let input = format!("id,topic,text\n007,a,=SUM(A1) is my refund\n12345678901234567890,b,{escapes}\n");
    scratch.write("in.csv", input);
    scratch.ok("fit in.csv --text text -k 2 --xlsx");
    for arguments in [
        &format!("edit run rename 0 '{escapes}'"),
        "explain run --row 1",
        "explain run --topic 0",
        "explain run --topic 1",
        "predict run in.csv",
    ] {
        let printed = coloured(&scratch, arguments);
        for code in ["\u{1b}]", "\u{7}", "\u{1b}[31m", "\u{9b}"] {
            assert!(!printed.contains(code), "{code:?} in {arguments:?}");
        }
    }

    let csv = table(scratch.path("run/documents.csv"), "text");
    let (input_columns, added_columns) = csv.columns.split_at(3);
    assert_eq!(input_columns, ["id", "topic", "text"]);
    assert_eq!(
        added_columns,
        [
            "whyclust_topic",
            "topic_name",
            "confidence",
            "outlier",
            "deciding_words",
            "topics",
            "row",
            "revision"
        ]
    );
    assert_eq!(column(&csv, "id"), ["007", "12345678901234567890"]);
    assert!(scratch.read("run/documents.csv").contains("'=SUM(A1) is my refund"));
    assert_eq!(column(&csv, "text")[0], "=SUM(A1) is my refund");

    let options =
        Options { sheet: Some("Documents".into()), text: vec!["text".into()], ..Options::default() };
    let sheet = whyclust_corpus::read(&Source::Path(scratch.path("run/topics.xlsx")), &options).unwrap();
    assert_eq!(column(&sheet, "id")[0], "007");
    assert_eq!(column(&sheet, "text")[0], "=SUM(A1) is my refund");
}

#[test]
fn a_workbook_gets_a_workbook_and_the_next_fit_removes_it() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {}", repository("fixtures/inputs/tickets.xlsx")));
    assert!(scratch.path("run/topics.xlsx").exists());
    scratch.write("run/notes.txt", "mine");
    scratch.ok(&format!("fit {}", repository("fixtures/inputs/tickets.parquet")));
    assert!(!scratch.path("run/topics.xlsx").exists());
    assert_eq!(scratch.read("run/notes.txt"), "mine");
}

/// Checks a table of counts by bin and topic against the run's documents. A row is in the bin that its cell starts with.
fn assert_counts_documents(scratch: &Scratch, file: &str, bin_column: &str, cells: &[String]) {
    let documents = scratch.documents();
    let counts = table(scratch.path(file), bin_column);
    for line in &counts.rows {
        let [bin, topic, _, count, share, ..] = &line.cells[..] else { panic!("{file} lacks columns") };
        let topic: Option<TopicId> = topic.parse().ok();
        let in_bin: Vec<_> =
            documents.iter().filter(|document| cells[document.row.0].starts_with(bin)).collect();
        let in_topic = in_bin.iter().filter(|document| document.topic == topic).count();
        assert_eq!(*count, in_topic.to_string(), "{:?}", line.cells);
        let expected_share = in_topic as f64 / in_bin.len() as f64;
        assert!((share.parse::<f64>().unwrap() - expected_share).abs() < 1e-4, "{:?}", line.cells);
    }
    let total: usize = column(&counts, "count").iter().map(|count| count.parse::<usize>().unwrap()).sum();
    assert_eq!(total, 380, "{file}");
}

#[test]
fn topics_are_counted_over_time_and_by_group() {
    let scratch = Scratch::fitted();
    assert_counts_documents(&scratch, "run/topics_by_group.csv", "group", &demo("channel"));
    assert_counts_documents(&scratch, "run/topics_over_time.csv", "month", &demo("date"));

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
    for word in listed_words(&scratch.topics()) {
        assert!(!["password", "refund"].contains(&word), "{word}");
        assert!(!word.contains(' '), "{word}");
        assert!(texts.iter().filter(|text| text.contains(word)).count() >= 5, "{word}");
    }
}

#[test]
fn clear_topics_are_stable_and_shuffled_words_are_called_unclear() {
    let scratch = Scratch::fitted();
    assert!(!scratch.notes("fit demo.csv").contains("no clear topics"));
    assert!(scratch.topics().iter().all(|topic| topic.stability > Some(0.7)));
    let themes: Vec<Theme> =
        serde_json::from_value(scratch.json("run/topics.json")["themes"].take()).unwrap();
    assert_eq!(themes.len(), 3);
    assert_eq!(themes.iter().map(|theme| theme.size).sum::<usize>(), 380);

    let joined = demo("message").join(" ");
    let mut words: Vec<&str> = joined.split(' ').collect();
    words.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    let shuffled: Vec<String> = words.chunks(14).map(|text| text.join(" ")).collect();
    scratch.texts("shuffled.jsonl", &shuffled);
    assert!(scratch.notes("fit shuffled.jsonl").contains("no clear topics"));
    assert!(scratch.topics().iter().any(|topic| topic.stability < Some(0.5)));
}
