//! Which of two clusters only tells the story.

use whyclust_subjects::{is_story_word, profiles};

fn main() {
    let vocabulary = ["wife", "weekend", "breakfast", "cold", "tasty"];
    let clauses = [vec![0, 1], vec![0], vec![0, 2], vec![2, 3], vec![2, 4], vec![2]];
    let labels = [0, 0, 0, 1, 1, 1].map(Some);
    for profile in profiles(&clauses, &labels) {
        let story = profile.weight_of(|term| is_story_word(vocabulary[term as usize]));
        println!("{}: {:.0}% story", vocabulary[profile.0[0].term as usize], 100.0 * story);
    }
}
