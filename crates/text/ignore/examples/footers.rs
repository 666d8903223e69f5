//! Learns a footer from five messages, and finds it in a sixth.

fn main() {
    let message = |subject| format!("The {subject} is broken.\nThis message is confidential.");
    let learnt = whyclust_ignore::Boilerplate::learn(&["lift", "wifi", "door", "tap", "phone"].map(message));
    let text = message("printer");
    for span in learnt.find(&text) {
        println!("{:?}: {}", span.reason, &text[span.bytes]);
    }
}
