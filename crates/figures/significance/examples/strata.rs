//! A gap between two years that is only a change in the mix of two sites.

use whyclust_significance::{Comparison, Moments};

fn main() {
    let pooled = Comparison::of(Moments::of_counts(65, 500), Moments::of_counts(135, 500));
    let mut within_sites = Comparison::of(Moments::of_counts(23, 75), Moments::of_counts(128, 425));
    within_sites.add(&Moments::of_counts(42, 425), &Moments::of_counts(7, 75));
    println!("Pooled: {:?}", pooled.test());
    println!("Within sites: {:?}", within_sites.test());
}
