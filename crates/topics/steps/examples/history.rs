//! An edit in its three forms: as a run saves it, as it is typed, and as the workbench tells it.

use whyclust_model::{Frame, TopicInfo};
use whyclust_steps::{Action, Edit, Step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut before = Frame::default();
    let topic = before.open(TopicInfo { name: "Bags".into(), ..TopicInfo::default() });
    let mut after = before.clone();
    after.topic_mut(topic)?.name = "Hand luggage".into();
    let edit = Edit::Rename { topic: topic.into(), name: "Hand luggage".into() };
    let step = Step { action: Action::Edit(edit), agreement: Vec::new() };
    println!("{}", serde_json::to_string(&step)?);
    println!("{}", step.command());
    println!("{}", step.sentence(&before, &after));
    Ok(())
}
