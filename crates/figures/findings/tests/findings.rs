//! What is told of planted facts: each once, the largest first, and in figures that add up.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_findings::{Figure, Finding, Insights, Kind, Study, Subject};
use whyclust_tally::{
    Column, Day, Filter, Role, Row, RowFacts, Rows, Scale, Tally, TextId, TextMentions, Tone, TopicId,
};

const NAMES: [&str; 4] = ["Delay", "Seats", "Food", "Airline"];
const DAYS: i32 = 360;

/// One row.
#[derive(Default)]
struct Review {
    day: i32,
    group: usize,
    topics: Vec<(usize, Option<Tone>)>,
}

impl Review {
    /// It mentions each topic with its chance, and a mention is as likely to be a complaint as praise.
    fn new(day: i32, chances: [f64; 4], rng: &mut ChaCha8Rng) -> Self {
        let mut topics = Vec::new();
        for (topic, chance) in chances.into_iter().enumerate() {
            let tone = if rng.gen_bool(0.5) { Tone::Negative } else { Tone::Positive };
            topics.extend(rng.gen_bool(chance).then_some((topic, Some(tone))));
        }
        Self { day, group: rng.gen_range(0..2), topics }
    }

    /// 4, and 2 less for a complaint about the first topic.
    fn rating(&self) -> f64 {
        4.0 - 2.0 * f64::from(self.topics.contains(&(0, Some(Tone::Negative))))
    }
}

fn tally(is_rated: bool, review: impl Fn(i32, &mut ChaCha8Rng) -> Vec<Review>) -> Tally {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let reviews: Vec<Review> = (0..DAYS).flat_map(|day| review(day, &mut rng)).collect();
    let months = (1..=12).map(|month| format!("2026-{month:02}")).collect();
    let months =
        Column::new("date", Role::Date, months, reviews.iter().map(|one| one.day as usize / 30).collect());
    let sites = ["North", "South", "East", "West"].map(String::from).into();
    let sites = Column::new("site", Role::Group, sites, reviews.iter().map(|one| one.group).collect());
    let plain = Tally::of_topics(4, reviews.iter().map(|review| review.topics.clone()), Vec::new());
    let mut facts = plain.rows().all().to_vec();
    for (facts, review) in facts.iter_mut().zip(&reviews) {
        facts.day = Some(Day(review.day));
        facts.rating = is_rated.then(|| review.rating() + rng.gen_range(-1.0..1.0));
    }
    let scale = is_rated.then_some(Scale { low: 1.0, high: 5.0, is_recommendation: false });
    plain.narrowed(
        Rows::new(facts, vec![Column { unit: "month", ..months }, sites], scale),
        plain.topic_ids().into(),
    )
}

fn insights(tally: &Tally) -> Insights {
    let subjects = NAMES.map(|name| Subject { name, is_general: name == "Airline" });
    Study { tally, subjects: &subjects, check: None }.insights()
}

/// The findings on dates and groups. Each must count just those whom its filter picks.
fn findings(tally: &Tally) -> Vec<Finding> {
    let mut findings = insights(tally).findings;
    for finding in &findings {
        assert_eq!(tally.total(&finding.filter(tally)).respondents, finding.count, "{}", finding.text);
    }
    findings.retain(|finding| finding.among.is_some());
    findings
}

fn ten_a_day(chances: impl Fn(i32) -> [f64; 4]) -> impl Fn(i32, &mut ChaCha8Rng) -> Vec<Review> {
    move |day, rng| (0..10).map(|_| Review::new(day, chances(day), rng)).collect()
}

#[test]
fn a_fall_in_rating_comes_first_with_parts_that_add_up() {
    let findings =
        findings(&tally(true, ten_a_day(|day| [if day < 180 { 0.1 } else { 0.7 }, 0.3, 0.3, 0.3])));
    let [overall, trend] = &findings[..] else { panic!("{findings:#?}") };
    assert!(
        overall.figure == Some(Figure::Rating) && overall.text.contains("from 2026-07 on"),
        "{}",
        overall.text
    );
    assert!(trend.kind == Kind::Trend && trend.topic == Some(TopicId(0)));

    let account = overall.account.as_ref().unwrap();
    let parts: f64 = account.parts.iter().map(|part| part.points).sum();
    assert!((parts + account.rest - account.change).abs() < 1e-5);
    assert!(account.parts[0].topic == TopicId(0) && (account.parts[0].points + 0.6).abs() < 0.06);

    let (_, of_parts) = overall.text.split_once("Of those").unwrap();
    let words = of_parts.split(' ').map(|word| word.trim_end_matches(['.', ',']));
    let written: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    assert!((written[0] - written[1..].iter().sum::<f64>()).abs() < 1e-9, "{of_parts}");
}

#[test]
fn a_change_of_mix_is_said_once_and_is_no_trend() {
    let tally = tally(false, |day, rng| {
        let review = |rng: &mut ChaCha8Rng| {
            let group = usize::from(day >= 180 || rng.gen_bool(0.3));
            Review { group, ..Review::new(day, [[0.4, 0.4, 0.1, 0.1], [0.1, 0.1, 0.4, 0.4]][group], rng) }
        };
        (0..10).map(|_| review(rng)).collect()
    });
    let findings = findings(&tally);
    let over_time: Vec<&Finding> = findings.iter().filter(|finding| finding.kind != Kind::Group).collect();
    let [mix] = over_time[..] else { panic!("{over_time:#?}") };
    assert!(mix.text.starts_with("The mix of site changed from 2026-07 on: North has 0%"), "{}", mix.text);
    assert!(!findings.iter().any(|finding| finding.text.contains("Airline")));
}

#[test]
fn a_rating_that_falls_only_with_the_mix_is_said_to() {
    let tally = tally(true, |day, rng| {
        let review = |rng: &mut ChaCha8Rng| {
            let group = usize::from(rng.gen_bool(if day < 180 { 0.2 } else { 0.8 }));
            Review { group, ..Review::new(day, [[0.1, 0.8][group], 0.3, 0.3, 0.3], rng) }
        };
        (0..10).map(|_| review(rng)).collect()
    });
    let findings = findings(&tally);
    let figures: Vec<_> =
        findings.iter().filter_map(|finding| Some((finding.figure?, finding.column.as_deref()?))).collect();
    assert_eq!(figures, [(Figure::Rating, "site"), (Figure::Mix, "date")]);
    assert!(findings[0].text.contains("is lower where site is South"), "{}", findings[0].text);
    assert!(findings[1].text.contains("the apparent change in the mean rating"), "{}", findings[1].text);
}

#[test]
fn twins_are_one_finding() {
    let tally = tally(false, |day, rng| {
        let mut reviews = ten_a_day(|day| [if day < 180 { 0.1 } else { 0.3 }, 0.0, 0.5, 0.5])(day, rng);
        for review in &mut reviews {
            let has_first = review.topics.iter().any(|&(topic, _)| topic == 0);
            review.topics.extend((has_first && rng.gen_bool(0.8)).then_some((1, Some(Tone::Neutral))));
        }
        reviews
    });
    let mut findings = findings(&tally);
    findings.retain(|finding| finding.kind == Kind::Trend);
    assert_eq!(findings.iter().map(|finding| finding.topic).collect::<Vec<_>>(), [Some(TopicId(0))]);
}

#[test]
fn an_outage_is_one_spike_and_no_trend() {
    let tally = tally(false, |day, rng| {
        let mut reviews = ten_a_day(|_| [0.1, 0.3, 0.3, 0.3])(day, rng);
        let of_outage = || Review { day, topics: vec![(0, Some(Tone::Neutral))], ..Review::default() };
        reviews.extend((0..150).filter(|_| day == 300).map(|nth| Review { group: nth % 2, ..of_outage() }));
        reviews
    });
    let findings = findings(&tally);
    let [spike] = &findings[..] else { panic!("{findings:#?}") };
    assert!(
        spike.kind == Kind::Spike && spike.topic == Some(TopicId(0)) && spike.days == Some([Day(300); 2])
    );
    assert!(
        spike.text.contains("There were 160 texts on 1970-10-28, against about 10 a day"),
        "{}",
        spike.text
    );
}

#[test]
fn a_lasting_rise_in_volume_is_told() {
    let review = |day: i32, rng: &mut ChaCha8Rng| {
        (0..if day < 210 { 4 } else { 12 }).map(|_| Review::new(day, [0.3; 4], rng)).collect()
    };
    let findings = findings(&tally(false, review));
    let [volume] = &findings[..] else { panic!("{findings:#?}") };
    assert!(volume.text.contains("rose to 360 a month from 2026-08 on, from 120 before"), "{}", volume.text);
}

#[test]
fn under_a_filter_only_its_rows_are_tested() {
    let tally = tally(false, |day, rng| {
        let review = |group: usize, rng: &mut ChaCha8Rng| {
            let of_seats = if group == 1 && day >= 180 { 0.5 } else { 0.2 };
            Review { group, ..Review::new(day, [0.5, of_seats, 0.5, 0.5], rng) }
        };
        (0..10).map(|nth| review(nth % 2, rng)).collect()
    });
    let has_trend = |group: usize| {
        let filter =
            Filter { among: vec![(&tally.rows().columns[1], group..group + 1)], ..Filter::default() };
        findings(&tally.restricted(&filter)).iter().any(|finding| finding.kind == Kind::Trend)
    };
    assert_eq!([0, 1].map(has_trend), [false, true]);
}

#[test]
fn two_outages_are_two_spikes_of_their_topic_and_no_change_of_rating() {
    let tally = tally(true, |day, rng| {
        let mut reviews = ten_a_day(|_| [0.1, 0.3, 0.3, 0.3])(day, rng);
        let of_outage = |nth: usize| Review { day, group: nth % 2, topics: vec![(0, Some(Tone::Negative))] };
        reviews.extend((0..250).filter(|_| day == 60 || day == 140).map(of_outage));
        reviews
    });
    let findings = findings(&tally);
    assert_eq!(findings.len(), 2, "{findings:#?}");
    for spike in findings {
        assert!(spike.text.starts_with("“Delay” spiked on"), "{}", spike.text);
        assert!(spike.text.contains("The mean rating then is 2."), "{}", spike.text);
    }
    assert!(!insights(&tally).notes.iter().any(|note| note.contains("are not reported")));
}

#[test]
fn groups_that_differ_alike_are_one_finding_and_the_surest_leads() {
    let tally = tally(false, |day, rng| {
        let review = |group: usize, rng: &mut ChaCha8Rng| Review {
            group,
            ..Review::new(day, [0.3, [0.05, 0.4, 0.9, 0.05][group], 0.3, 0.3], rng)
        };
        (0..10)
            .map(|nth| review(if day % 20 == nth { 2 } else { [0, 1, 3][nth as usize % 3] }, rng))
            .collect()
    });
    let mut findings = findings(&tally);
    findings.retain(|finding| finding.topic == Some(TopicId(1)));
    let [gap] = &findings[..] else { panic!("{findings:#?}") };
    assert!(gap.bins == ["South"] && gap.text.ends_with("The same holds for East."), "{}", gap.text);
}

#[test]
fn groups_that_only_name_stretches_of_time_are_no_change_of_mix() {
    let tally = tally(false, |day, rng| {
        let group = usize::from(day >= 180);
        (0..10)
            .map(|_| Review { group, ..Review::new(day, [0.3, [0.1, 0.3][group], 0.3, 0.3], rng) })
            .collect()
    });
    let findings = findings(&tally);
    assert!(findings.iter().any(|finding| finding.kind == Kind::Group), "{findings:#?}");
    assert!(findings.iter().all(|finding| finding.figure != Some(Figure::Mix)), "{findings:#?}");
    assert!(insights(&tally).notes.iter().any(|note| note.starts_with("Each site has its own stretch")));
}

#[test]
fn the_days_next_to_a_spike_are_no_other_one() {
    let review = |day: i32, rng: &mut ChaCha8Rng| {
        let count =
            [(200, 900), (203, 80)].into_iter().find(|&(busy, _)| busy == day).map_or(10, |(_, count)| count);
        (0..count).map(|_| Review::new(day, [0.3; 4], rng)).collect()
    };
    let findings = findings(&tally(false, review));
    assert_eq!(findings.iter().map(|finding| finding.days).collect::<Vec<_>>(), [Some([Day(200); 2])]);
}

#[test]
fn no_subject_is_blamed_for_a_sliver_of_a_fall() {
    let plain = tally(true, ten_a_day(|day| [if day < 180 { 0.2 } else { 0.28 }, 0.3, 0.3, 0.3]));
    let tally = plain.with_facts(|_, facts| {
        facts.rating = facts.rating.map(|rating| rating - f64::from(facts.day >= Some(Day(180))));
    });
    let overall = &findings(&tally)[0];
    assert!(overall.text.ends_with("No one subject accounts for much of that."), "{}", overall.text);
}

#[test]
fn many_copies_get_a_note() {
    let sites =
        Column::new("site", Role::Group, vec![String::new(); 2], (0..100).map(|row| row % 2).collect());
    let texts = (0..70).map(|hash| TextMentions { words: 20, ..TextMentions::of_topics(hash, &[(0, None)]) });
    let facts = Row::first(100).map(|row| RowFacts::new(row, Some(TextId(row.0 % 70)))).collect();
    let tally =
        Tally::new(Rows::new(facts, vec![sites], None).into(), TopicId::first(4).collect(), false, texts);
    assert!(insights(&tally).notes.iter().any(|note| note.starts_with("30 of the 100 texts repeat")));
}
