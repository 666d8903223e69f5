//! Reading a reply.

#[divan::bench]
fn read() -> bool {
    whyclust_llm::Label::read(divan::black_box("**Name:** Bag fees\n**Description:** What bags cost."))
        .is_ok()
}

fn main() {
    divan::main();
}
