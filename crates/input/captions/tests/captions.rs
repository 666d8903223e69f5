//! Model-written transcripts, as meeting and captioning tools save them.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use whyclust_captions::{is_captions, parse};

const TEAMS: &str = "\u{feff}WEBVTT - a meeting

STYLE
::cue { color: red }

NOTE duration:\"00:00:09\"

3f2a/12-0
00:00:01.500 --> 00:00:03.000 align:start
<v Holm, Mira>Note: Fish &amp; chips
take <5 minutes.</v>

NOTE Confidence: 0.9
on two lines

3f2a/12-1
00:00:03.000 --> 00:00:04.000
<v Holm, Mira>Note: <i>Mostly</i>.</v>

3f2a/13-0
1:0:4.0 --> 1:0:5.0
<v.loud Ren&#233;>NOTE that.</v> <v Holm, Mira>Yes.</v>
";

const YOUTUBE: &str = "WEBVTT\nKind: captions\nLanguage: en\n
00:00:00.000 --> 00:00:02.000 align:start position:0%\n \n[Music]\n
00:00:02.000 --> 00:00:04.000 align:start position:0%\n \nthe<00:00:02.500><c> lift</c><00:00:03.000><c> is</c>\n
00:00:04.000 --> 00:00:04.010 align:start position:0%\nthe lift is\n \n
00:00:04.010 --> 00:00:06.000 align:start position:0%\nthe lift is\nstuck<00:00:05.000><c> again</c>\n
00:00:06.000 --> 00:00:06.010 align:start position:0%\nstuck again\n \n
00:00:06.010 --> 00:00:08.000 align:start position:0%\nstuck again\n&gt;&gt; is<00:00:07.000><c> it</c>\n";

/// An SRT file with a cue each second.
fn srt(cues: &[&str]) -> String {
    let mut text = String::new();
    for (second, cue) in cues.iter().enumerate() {
        let next = second + 1;
        text += &format!("{next}\n00:00:{second:02},000 --> 00:00:{next:02},000\n{cue}\n\n");
    }
    text
}

/// Each turn as `start|speaker|text`.
fn turns(text: &str) -> Vec<String> {
    assert!(is_captions(text), "{text}");
    parse(text).iter().map(|turn| format!("{}|{}|{}", turn.start, turn.speaker, turn.text)).collect()
}

#[test]
fn voice_tags_name_the_speakers_with_any_line_ends() {
    let first = "1.5|Holm, Mira|Note: Fish & chips take <5 minutes. Note: Mostly.";
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let expected = [first, "3604|René|NOTE that.", "3604|Holm, Mira|Yes."];
        assert_eq!(turns(&TEAMS.replace('\n', line_end)), expected);
    }
}

#[test]
fn a_name_on_every_cue_may_be_anything() {
    let text = srt(&[
        "tom's phone: Two things: parking and food.",
        "tom's phone: and the lift.",
        "The worst is this: It is shut at 10:30.",
        "Ana de la Cruz (she/her): yes.",
        "田中：はい。",
        "tom's phone: Yes.",
        "tom's phone: Yes.",
    ]);
    let expected = [
        "0|tom's phone|Two things: parking and food. and the lift. The worst is this: It is shut at 10:30.",
        "3|Ana de la Cruz (she/her)|yes.",
        "4|田中|はい。",
        "5|tom's phone|Yes. Yes.",
    ];
    assert_eq!(turns(&text), expected);
}

#[test]
fn a_name_holds_until_the_next() {
    let cues = [
        "Speaker 1: How was",
        "the stay?",
        "Priya:\n{\\an8}Fine.",
        "Honestly: too loud.",
        "42",
        "Speaker 1: Oh.",
    ];
    let expected =
        ["0|Speaker 1|How was the stay?", "2|Priya|Fine. Honestly: too loud. 42", "5|Speaker 1|Oh."];
    let text = srt(&cues);
    for spaced in [text.replace("\n\n", "\n"), text.replace('\n', "\n\n"), text] {
        assert_eq!(turns(&spaced), expected);
    }
}

#[test]
fn a_common_word_is_no_name() {
    let text = srt(&["Tom: I remember.", "Remember: I left.", "Priya: I stayed.", "Tom: Oh."]);
    assert_eq!(turns(&text), ["0|Tom|I remember. Remember: I left.", "2|Priya|I stayed.", "3|Tom|Oh."]);
}

#[test]
fn other_ways_to_name_a_speaker_are_read() {
    let webex = "WEBVTT\n\n1 \"Mira\" (17)\n00:00.000 --> 00:01.000\nWhy?\n\n2 \"Tom\" (18)\n00:01.000 --> 00:02.000\nNoise.";
    for text in [
        webex.to_owned(),
        srt(&["[Mira]: Why?", "[Tom]: Noise."]),
        srt(&["- [Mira] Why?", "- [Tom] Noise."]),
        srt(&[">> Mira: Why?", ">> Tom: Noise."]),
    ] {
        assert_eq!(turns(&text), ["0|Mira|Why?", "1|Tom|Noise."]);
    }
    let meet = srt(&["(Mira)\nWhy", "(Mira)\nnot?", "(Tom)\nNoise.", "(Tom)\nDust."]);
    assert_eq!(turns(&meet), ["0|Mira|Why not?", "2|Tom|Noise. Dust."]);
}

#[test]
fn colons_in_speech_and_sounds_are_no_speakers() {
    for cues in [
        ["Note: This is late.", "We wait.", "It is cold.", "We leave.", "So it goes."],
        ["We wait.", "Tip: Bring a coat.", "It is cold.", "Tip: Leave early.", "Step 2: Go."],
        ["The thing is: It is late.", "We wait.", "The thing is: It is cold.", "At 10:30 we go.", "So."],
        ["[Laughter] We wait.", "It is cold.", "[Laughter] We leave.", "It is late\n- too late.", "So."],
    ] {
        assert_eq!(turns(&srt(&cues)), [format!("0||{}", cues.join(" ").replace('\n', " "))]);
    }
}

#[test]
fn rolling_lines_are_read_once() {
    assert_eq!(turns(YOUTUBE), ["2||the lift is stuck again", "6.01||is it"]);
    assert_eq!(turns(&srt(&["No.", "No.", "No."])), ["0||No. No. No."]);
}

#[test]
fn speech_with_no_change_of_speaker_is_cut_into_paragraphs() {
    let lengths = |cues: &[&str]| -> Vec<usize> {
        parse(&srt(cues)).iter().map(|turn| turn.text.split(' ').count()).collect()
    };
    let sentence = ["we waited for the lift for an hour", "and then we took the stairs up."];
    assert_eq!(lengths(&sentence.repeat(9)), [45, 45, 45]);
    assert_eq!(lengths(&[sentence[0]; 25]), [96, 96, 8]);
    let monologue = ["Tom: We waited for the lift for an hour."; 12];
    assert_eq!(lengths(&monologue), [48, 48]);
    assert_eq!(lengths(&[&monologue[..], &["Mira: Oh."]].concat()), [96, 1]);
    let paused = "00:01.000 --> 00:02.000\nWhy?\n\n00:09.000 --> 00:10.000\nNoise.";
    assert_eq!(turns(paused), ["1||Why?", "9||Noise."]);
}

#[test]
fn prose_and_tables_are_no_captions() {
    for text in
        ["", "1\n2\n", "9:00 --> 17:00 is too short\n", "WEBVTT,count\nyes,1\n", "1\nLeeds --> York\n"]
    {
        assert!(!is_captions(text), "{text}");
    }
}

/// `WHYCLUST_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn any_damage_gives_turns_with_words() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let fragments =
        ["", "\n", "\r", "é", "：", ":", "<", ">", "<v ", "{\\", "}", "[", "]", "(", "&", "-->", "- ", "\""];
    let named = srt(&["Tom: Why?", "- [Mira] Noise.\n- Dust.", "Tom: Oh."]);
    for _ in 0..std::env::var("WHYCLUST_FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap()) {
        let mut text = [TEAMS, YOUTUBE, &named].choose(&mut rng).unwrap().to_string();
        for _ in 0..rng.gen_range(1..12) {
            let start = text.floor_char_boundary(rng.gen_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.gen_range(0..4));
            text.replace_range(start..end, fragments.choose(&mut rng).unwrap());
        }
        for turn in parse(&text) {
            assert!(!turn.text.is_empty() && turn.text.trim() == turn.text, "{text:?}");
        }
    }
}

#[test]
fn a_name_alone_on_the_first_line_is_the_speaker() {
    let named = ["Ann Lee\nIt is slow.", "Ann Lee\nVery.", "Bob\nWhy?", "Ann Lee\nNo idea."];
    assert_eq!(turns(&srt(&named)), ["0|Ann Lee|It is slow. Very.", "2|Bob|Why?", "3|Ann Lee|No idea."]);
    let wrapped = ["In New York\nit is slow.", "Yes.\nIt is.", "Yes.\nVery."];
    assert_eq!(turns(&srt(&wrapped)), ["0||In New York it is slow. Yes. It is. Yes. Very."]);
}
