//! Corrects a table of three tokens on two texts.

use whyclust_student::{Correction, Student, Table};

fn main() {
    let table = Table::centred(ndarray::array![[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]);
    let texts = [vec![0], vec![1, 2]];
    let teacher = ndarray::array![[0.6, 0.8], [0.8, -0.6]];
    let correction = Correction::learn(&table, &texts, &[0, 1], teacher.view());
    let student = Student::new(correction, table).expect("the correction is for this table");
    println!("two words and the rest:\n{}", student.parts(&[&[1], &[2]]));
}
