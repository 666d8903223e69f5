//! A stand-in for a transformer on one corpus: every text is a sum of rows of a table.
//!
//! The [`Table`] has what the transformer makes of each token alone. A [`Correction`] is learnt by ridge regression from the
//! transformer's vectors of a few texts, which [`choose`] picks to cover the corpus's tokens. With `m` such texts that takes
//! O(m³ + m²d) time, and after it a text takes O(d) a token.
//!
//! ```
//! use whyclust_student::{Correction, Student, Table};
//!
//! let table = Table::centred(ndarray::array![[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]);
//! let texts = [vec![0], vec![1, 2]];
//! let teacher = ndarray::array![[0.6, 0.8], [0.8, -0.6]];
//! let correction = Correction::learn(&table, &texts, &[0, 1], teacher.view());
//! let student = Student::new(correction, table).unwrap();
//! assert!(student.vector(&[0]).dot(&teacher.row(0)) > 0.8);
//! ```

mod choose;
mod correction;
mod student;
mod table;

pub use choose::choose;
pub use correction::Correction;
pub use student::Student;
pub use table::Table;
