//! The tree over three topics, of which two are close.

use ndarray::array;
use whyclust_learn::{grow_tree, unit_length};
use whyclust_model::{Error, Frame, TopicInfo};

fn main() -> Result<(), Error> {
    let mut frame = Frame::default();
    for (name, centroid) in
        [("Fees", array![1.0, 0.1]), ("Seats", array![0.0, 1.0]), ("Prices", array![1.0, 0.3])]
    {
        frame.open(TopicInfo {
            name: name.into(),
            centroid: unit_length(centroid.view()),
            ..TopicInfo::default()
        });
    }
    grow_tree(&mut frame)?;
    for branch in &frame.tree {
        println!(
            "{} joins {} at {:.2}",
            frame.topic(branch.joined)?.name,
            frame.topic(branch.kept)?.name,
            branch.cost
        );
    }
    Ok(())
}
