//! Rating columns.

use whyclust_bins::ratings;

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
