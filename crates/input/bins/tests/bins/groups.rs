//! The order of groups.

use whyclust_bins::by_value;

use crate::split;

#[test]
fn values_come_in_their_natural_order() {
    for ordered in [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree|Don't know|(blank)",
        "Strongly Disagree|Disagree|Somewhat Disagree|Neutral|Somewhat Agree|Agree|Strongly Agree|N/A",
        "Very dissatisfied|Somewhat dissatisfied|Somewhat satisfied|Very satisfied",
        "Not at all likely|Not so likely|Somewhat likely|Very likely|Extremely likely",
        "Very poor|Poor|Fair|Good|Very good|Excellent",
        "Sehr unzufrieden|Eher unzufrieden|Teils/teils|Eher zufrieden|Sehr zufrieden",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|Less than once a month|Monthly|Every 2 weeks|Once a week|2-3 times a week|Most days|Daily",
        "Low|Medium|High|Urgent",
        "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
        "Mon|Tues|Thu|Sat",
        "lundi|mercredi|jeudi|dimanche",
        "January|February|March|April|May|June|July|August|September|October|November|December",
        "Nov 2023|Dec 2023|Jan 2024|Feb 2024",
        "Q3 2023|Q4 2023|Q1 2024",
        "Ward 1|Ward 2|Ward 2b|Ward 10|Ward 100",
        "-10|-2|0.5|9|10|a|B|c",
        "1,5|2|10,25|1,000",
        "Under 18|18-24|25-34|65+|Prefer not to say",
        "Less than $25,000|$25,000 - $99,999|$100,000 - $149,999|$150k or more",
        "Less than 6 months|6-12 months|1-2 years|3 to 10 years|More than 10 years",
        "1 - Poor|2|3|4|8|9|10 - Excellent",
        "2023-12|2024-01|2024-02",
        "East|north|South|Unknown",
    ] {
        let mut cells = split(ordered);
        cells.reverse();
        assert_eq!(by_value(&cells).names.join("|"), ordered);
    }
}

#[test]
fn a_last_full_stop_and_wide_letters_make_no_new_group() {
    let bins = by_value(&split("Airport|Airport.|Ａｉｒｐｏｒｔ|Airport|."));
    assert_eq!(bins.names, ["Airport", "."]);
}

#[test]
fn case_and_spaces_make_no_new_group() {
    let bins = by_value(&split("ward 2|Ward 2 |Ward  2|Ward 2|WARD2| |south|South||1 1/2|11/2"));
    assert_eq!(bins.names, ["1 1/2", "11/2", "South", "Ward 2", "(blank)"]);
    assert_eq!(bins.of_row, [3, 3, 3, 3, 3, 4, 2, 2, 4, 0, 1]);
    assert_eq!((bins.unit(), bins.regular, bins.filled(5), bins.filled(6)), ("group", 4, None, Some(2)));
}
