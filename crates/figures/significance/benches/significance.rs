//! One test over many strata.

use whyclust_significance::{Comparison, Moments, Test};

#[divan::bench(args = [1, 1000])]
fn test(strata: usize) -> Test {
    let mut comparison = Comparison::default();
    for stratum in 0..strata {
        comparison.add(&Moments::of_counts(stratum % 7, 20), &Moments::of_counts(9, 100));
    }
    comparison.test()
}

fn main() {
    divan::main();
}
