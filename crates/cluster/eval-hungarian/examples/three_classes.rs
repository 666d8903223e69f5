//! Scores four clusters against three classes.

fn main() -> whyclust_eval_hungarian::Result<()> {
    let scores = whyclust_eval_hungarian::score(&[0, 0, 0, 1, 1, 1, 2, 2, 2], &[2, 2, 2, 0, 0, 3, 1, 1, 0])?;
    println!("accuracy {:.3}, F1 {:.3}, AMI {:.3}", scores.accuracy, scores.f1, scores.ami);
    for (class, (counts, cluster)) in scores.confusion.iter().zip(&scores.matching).enumerate() {
        println!("class {class}: {counts:?}, matched to {cluster:?}");
    }
    Ok(())
}
