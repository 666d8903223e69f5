//! Rating columns.

use whyclust_bins::{Direction, Ratings, ratings, ratings_on, with_codes};

use crate::split;

/// The values joined by `|`, with `-` for a missing one, and then the ends of the scale.
fn read(cells: &str) -> String {
    match ratings(&split(cells)) {
        Ok(read) => {
            let show = |value: &Option<f64>| value.as_ref().map_or("-".into(), f64::to_string);
            let values: Vec<String> = read.values.iter().map(show).collect();
            format!("{} of {}..{}", values.join("|"), read.scale.low, read.scale.high)
        }
        Err(error) => error.to_string(),
    }
}

fn check(cases: &[(&str, &str)]) {
    for &(cells, expected) in cases {
        assert_eq!(read(cells), expected, "{cells}");
    }
}

#[test]
fn numbers_and_stars() {
    check(&[
        ("1|4,5|3.0| 2 ", "1|4.5|3|2 of 1..5"),
        (
            "4 stars|1 star|★★★☆☆|⭐️⭐️|4.0 out of 5 stars|Rated 5 out of 5|4/5|2,0 von 5 Sternen",
            "4|1|3|2|4|5|4|2 of 1..5",
        ),
        ("5E+00|4,50E+00|1.0e+00|30E-01", "5|4.5|1|3 of 1..5"),
        ("3/10|4 / 10", "3|4 of 1..10"),
        ("0 - Not at all likely|7|10 - Extremely likely|Extremely likely (10)", "0|7|10|10 of 0..10"),
        ("Not at all likely|1|5|9|Extremely likely", "0|1|5|9|10 of 0..10"),
        ("Strongly disagree|2|Neutral|4|Strongly agree", "1|2|3|4|5 of 1..5"),
        ("1 = Very satisfied|2|5 = Very dissatisfied", "5|4|1 of 1..5"),
        ("-2|0|2|-1", "-2|0|2|-1 of -2..2"),
        ("80%|35%", "80|35 of 0..100"),
        ("12|99|54", "12|99|54 of 0..100"),
        ("0|1|1", "0|1|1 of 0..1"),
    ]);
}

#[test]
fn worded_scales_count_the_steps_that_nobody_chose() {
    check(&[
        ("Disagree|Neutral|Agree", "1|2|3 of 1..3"),
        ("Strongly disagree|Disagree|Agree|Strongly agree", "1|2|3|4 of 1..4"),
        ("Agree|Strongly agree|Neither agree nor disagree", "4|5|3 of 1..5"),
        ("Strongly disagree|Disagree|Somewhat disagree|Neutral|Somewhat agree|Agree", "1|2|3|4|5|6 of 1..7"),
        ("Extremely dissatisfied|Somewhat satisfied|Extremely satisfied", "1|4|5 of 1..5"),
        ("Very dissatisfied|Somewhat dissatisfied|Neutral|Satisfied|Very satisfied", "1|2|3|4|5 of 1..5"),
        (
            "Extremely unlikely|Unlikely|Neither likely nor unlikely|Likely|Extremely likely",
            "1|2|3|4|5 of 1..5",
        ),
        ("Not at all likely|Not very likely|Fairly likely|Very likely", "1|2|3|4 of 1..4"),
        ("Slightly satisfied|Moderately satisfied|Extremely satisfied", "2|3|5 of 1..5"),
        ("Definitely not|Probably not|Might or might not|Probably yes|Definitely yes", "1|2|3|4|5 of 1..5"),
        ("Very poor|Poor|Neither good nor poor|Good|Very good", "1|2|3|4|5 of 1..5"),
        ("Poor|Fair|Good|Excellent", "1|2|3|4 of 1..4"),
        ("Fair|Very good|Excellent", "2|4|5 of 1..5"),
        ("Terrible|Poor|Average|Very good|Excellent", "1|2|3|4|5 of 1..5"),
        ("Poor|Below average|Average|Above average|Excellent", "1|2|3|4|5 of 1..5"),
        ("Stimme gar nicht zu|Stimme eher nicht zu|Stimme eher zu|Stimme voll zu", "1|2|3|4 of 1..4"),
        ("Good|Bad|Unoffered", "2|1|- of 1..2"),
    ]);
}

#[test]
fn missing_ratings_are_never_zero() {
    check(&[
        (
            "5||N/A|Don’t know|Prefer not to say|NaN|-|#DIV/0!|6 - Not applicable|1",
            "5|-|-|-|-|-|-|-|-|1 of 1..5",
        ),
        ("1|99|5|-1|98|-99|999", "1|-|5|-|-|-|- of 1..5"),
        ("0|10|-1|88", "0|10|-|- of 0..10"),
        ("-99|-1|0|1", "-|-1|0|1 of -1..1"),
        ("12|99|999", "12|99|- of 0..100"),
    ]);
    assert!(read(&format!("{}9", "1|2|3|4|5|".repeat(10))).ends_with("5|- of 1..5"));
}

#[test]
fn another_kind_of_column_is_refused_with_a_value() {
    for (cells, cause) in [
        ("4|North", "row 1 has \"North\", which is not a rating"),
        ("3|2024", "row 1 has \"2024\""),
        ("18-24|25-34", "row 0 has \"18-24\""),
        ("2024-03-01", "row 0"),
        ("3 bedrooms", "row 0"),
        ("4/5|7/10", "row 0 has \"4/5\""),
        ("Agree|The food was good", "row 1"),
        ("1|2|3|4|5|6|7|8|9|10|11|12", "row 11"),
        ("|N/A", "no row has a rating"),
    ] {
        assert!(read(cells).contains(cause), "{cells}: {}", read(cells));
    }
}

#[test]
fn a_recommendation_question_needs_its_name_and_its_scale() {
    let is_recommendation = |name, cells| ratings(&split(cells)).unwrap().is_recommendation(name);
    assert!(is_recommendation("How likely are you to recommend us?", "0|7|10"));
    assert!(is_recommendation("NPS_score", "3|9"));
    assert!(is_recommendation("Q7", "0|9"));
    assert!(!is_recommendation("How likely are you to recommend us?", "1|5"));
    assert!(!is_recommendation("Overall rating", "0|7|10"));
}

fn shown(read: whyclust_bins::Result<Ratings>) -> String {
    let show = |value: &Option<f64>| value.as_ref().map_or("-".into(), f64::to_string);
    read.map_or_else(
        |error| error.to_string(),
        |read| read.values.iter().map(show).collect::<Vec<String>>().join("|"),
    )
}

#[test]
fn spelt_numbers_and_labelled_non_answers() {
    check(&[
        ("FIVE|ONE|STAR_RATING_UNSPECIFIED|three stars|TWO_STARS", "5|1|-|3|2 of 1..5"),
        ("1 = Poor|4 = Excellent|6 = N/A|5 - Refused", "1|4|-|- of 1..5"),
        ("1 = Very satisfied|2|4", "5|4|2 of 1..5"),
    ]);
    assert!(read("one night|two nights").contains("not a rating"));
}

#[test]
fn a_stated_scale_has_its_ends_and_direction() {
    let on = |cells, scale: &str| shown(ratings_on(&split(cells), Some(scale.parse().unwrap())));
    assert_eq!(on("1|2|4|99|9", "6..1"), "row 4 has 9, which is not on the scale 6..1");
    assert_eq!(on("1|2|4|99", "6..1"), "6|5|3|-");
    assert_eq!(on("1|2|9|-1", "1..5"), "1|2|-|-");
    assert_eq!(on("Very poor|2|Very good", "5..1"), "1|4|5");
    assert_eq!(on("Disagree|Neutral|Strongly agree", "-2..2"), "-1|0|2");
    assert!(
        ["5", "1..1", "a..b", "1..inf"]
            .iter()
            .all(|text| text.parse::<whyclust_bins::StatedScale>().is_err())
    );
}

#[test]
fn codes_order_the_labels_that_words_do_not() {
    let read = |cells, codes: &[(&str, f64)]| {
        let codes: Vec<(String, f64)> = codes.iter().map(|&(label, code)| (label.into(), code)).collect();
        let coded = with_codes(&split(cells), &codes);
        shown(ratings(&coded.iter().map(|cell| &**cell).collect::<Vec<_>>()))
    };
    let ends = [("Very satisfied", 1.0), ("Very dissatisfied", 5.0), ("Don't know", 6.0)];
    assert_eq!(read("Very satisfied|2|4|Very dissatisfied|Don't know", &ends), "5|4|2|1|-");
    assert_eq!(read("Плохо|Отлично", &[("Плохо", 2.0), ("Отлично", 5.0)]), "2|5");
    assert_eq!(read("Poor|Good|Fair", &[("Good", 4.0), ("Poor", 7.0), ("Fair", 11.0)]), "1|3|2");
    assert_eq!(read("0|10 - Very likely", &[("0", 1.0), ("10 - Very likely", 11.0)]), "0|10");
}

#[test]
fn a_wave_is_read_on_the_earlier_scale() {
    let five = "1|2|3|4|5";
    let labelled = "1 = Very satisfied|3|5 = Very dissatisfied";
    let ten = "1|2|3|4|5|6|7|8|9|10";
    let other = "but the earlier ones are on a scale";
    let many_of_five = [five; 8].join("|");
    let cases = [
        (five, "1 = Very satisfied|2 = Satisfied", "5|4"),
        (five, "Satisfied|Dissatisfied||99", "4|2|-|-"),
        (five, "4|99|-1", "4|-|-"),
        (five, "|N/A", "-|-"),
        (five, "2|10", other),
        (five, "4/10", other),
        (five, "1 = Very satisfied|4 = Very dissatisfied", other),
        (labelled, "1|2", "5|4"),
        (labelled, "1 star|★★", "1|2"),
        ("Poor|Fair|Good|Excellent", "Good|Good", "3|3"),
        (ten, "0|10", "0|10"),
        (ten, "1|3|5", "1|3|5"),
        (ten, &many_of_five, other),
        (ten, "Satisfied", other),
    ];
    for (earlier, wave, wanted) in cases {
        let read = shown(ratings(&split(earlier)).unwrap().of_wave(&split(wave), None));
        assert!(
            read == wanted || (wanted == other && read.contains(other)),
            "{wave} after {earlier}: {read}"
        );
    }
    let carried = ratings(&split(five)).unwrap().of_wave(&split("0|5|10"), Some("10..0".parse().unwrap()));
    assert_eq!(shown(carried), "5|3|1");
}

#[test]
fn the_direction_follows_the_correlation_with_the_tone() {
    let direction = |cells: &str, slope: f64| {
        let read = ratings(&split(&[cells; 40].join("|"))).unwrap();
        let noise = |row: usize| (row / 5 % 2) as f64 * 2.0 - 1.0;
        read.direction(|row| Some(slope * (row % 5) as f64 + noise(row)))
    };
    // The correlations are 0.58, 0, -0.21 and -0.58.
    let slopes = [0.5, 0.0, -0.15, -0.5];
    let wanted = [Direction::Along, Direction::Along, Direction::Unclear, Direction::Against];
    assert_eq!(slopes.map(|slope| direction("1|2|3|4|5", slope)), wanted);
    assert_eq!(direction("1 star|2 stars|3 stars|4 stars|5 stars", -0.5), Direction::Along);
}
