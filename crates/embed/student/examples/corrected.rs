//! Corrects a table of three tokens on two texts.

use whyclust_student::{Correction, Student, Table};

fn main() {
    let table = Table::centred(ndarray::array![[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]);
    let (texts, teacher) = ([vec![0], vec![1, 2]], ndarray::array![[0.6, 0.8], [0.8, -0.6]]);
    let student = Student::new(Correction::learn(&table, &texts, &[0, 1], teacher.view()), table)
        .expect("it is that table's");
    println!("two words and the rest:\n{}", student.parts(&[&[1], &[2]]));
}
