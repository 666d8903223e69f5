//! Weights and outcomes tell nothing of single people.

use whyclust_disclosure::{Measure, People, Protected, levelled_within, protect};
use whyclust_tally::{Column, Count, Filter, Role, Rows, Tally, TopicPosition};

fn people(count: usize) -> People {
    People((0..count).collect())
}

/// Two teams of five, in turn, with the weights 1 to 10. Only these people mention the second topic.
fn weighted(mentioning: &[usize]) -> Protected {
    let team = Column::new("team", Role::Group, vec!["a".into(), "b".into()], [0, 1].repeat(5));
    let topics = (0..10).map(|person| vec![(usize::from(mentioning.contains(&person)), None)]);
    let tally = Tally::of_topics(2, topics, vec![team]);
    let mut facts = tally.rows().all().to_vec();
    for row in &mut facts {
        row.weight = 1.0 + row.respondent as f64;
    }
    let mut rows = Rows::new(facts, tally.rows().columns.clone(), None);
    rows.weighted_by = Some("w".into());
    protect(&tally.narrowed(rows, tally.topic_ids().to_vec()), &people(10), |_| true).unwrap()
}

#[test]
fn five_people_share_each_weight_and_the_sum_stays() {
    let Protected { tally, measures } = weighted(&[0, 1, 2, 3, 4]);
    let weights: Vec<f64> = tally.rows().all().iter().map(|row| row.weight).collect();
    assert_eq!(weights, [[3.0; 5], [8.0; 5]].concat());
    assert_eq!(tally.rows().weighted_by.as_deref(), Some("w"));
    assert_eq!(measures, [Measure::WeightsLevelled]);
}

#[test]
fn the_share_of_a_small_bin_does_not_tell_whether_its_heaviest_or_its_lightest_is_in_it() {
    let share_of_first_team = |mentioning: &[usize]| {
        let tally = weighted(mentioning).tally;
        let team = &tally.rows().columns[0];
        let counts =
            &levelled_within(&tally, team, &people(10)).unwrap().count_by(team, &Filter::default())[0];
        counts[TopicPosition(1)].mentioned.share_of(&counts.all)
    };
    assert_eq!(share_of_first_team(&[0, 1, 3, 5, 7]), 0.2);
    assert_eq!(share_of_first_team(&[8, 1, 3, 5, 7]), 0.2);
}

/// So many commenters without the outcome, with it and with a blank; and then some who wrote nothing.
fn with_outcomes(commenters: [usize; 3], silent: &[bool]) -> Protected {
    let mut of_row: Vec<usize> = (0..3).flat_map(|bin| vec![bin; commenters[bin]]).collect();
    let with_text = of_row.len();
    of_row.extend(silent.iter().map(|&outcome| usize::from(outcome)));
    let names = ["no", "yes", "(blank)"].map(String::from).into();
    let column = Column { regular: 2, ..Column::new("left", Role::Outcome, names, of_row) };
    let tally = Tally::of_topics(1, vec![vec![(0, None)]; column.of_row.len()], vec![column.clone()]);
    let mut facts = tally.rows().all().to_vec();
    for (row, &bin) in facts.iter_mut().zip(&column.of_row) {
        row.outcome = (bin < 2).then_some(bin == 1);
        row.text = row.text.filter(|_| row.respondent < with_text);
    }
    let everyone = people(facts.len());
    let mut rows = Rows::new(facts, vec![column], None);
    rows.outcome = Some("left is yes".into());
    protect(&tally.narrowed(rows, tally.topic_ids().to_vec()), &everyone, |_| true).unwrap()
}

/// Those of whom the outcome is known, and those who have it.
fn known(protected: &Protected) -> (usize, f64) {
    let outcome = protected.tally.rows().everyone().collect::<Count>().outcome;
    (outcome.respondents, outcome.sum)
}

#[test]
fn an_outcome_of_a_few_is_left_out() {
    for commenters in [[20, 4, 0], [20, 4, 6], [1, 20, 6]] {
        let protected = with_outcomes(commenters, &[]);
        assert_eq!(known(&protected), (0, 0.0));
        assert!(protected.tally.rows().outcome.is_none() && protected.tally.rows().columns.is_empty());
        assert_eq!(protected.measures, [Measure::LeftOut("left".into())]);
    }
}

#[test]
fn outcomes_follow_their_table_and_those_of_a_silent_few_are_not_counted() {
    let with_blanks = with_outcomes([20, 5, 2], &[]);
    assert_eq!(known(&with_blanks), (27, 5.0));
    assert_eq!(with_blanks.tally.rows().outcome.as_deref(), Some("left is yes"));

    let one_silent_leaver = with_outcomes([20, 5, 0], &[[false; 9].as_slice(), &[true]].concat());
    assert_eq!(known(&one_silent_leaver), (25, 5.0));
    assert_eq!(one_silent_leaver.measures, [Measure::SilentOutcomesDropped]);
    assert_eq!(known(&with_outcomes([20, 5, 0], &[[false; 5], [true; 5]].concat())), (35, 10.0));
}
