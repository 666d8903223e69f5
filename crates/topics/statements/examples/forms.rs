//! Which clauses could stand as statements.

fn main() {
    let clauses =
        ["the seats were cramped", "at the gate to board", "we waited 90 minutes", "very kind crew"];
    for clause in clauses {
        let terms: Vec<&str> = clause.split(' ').collect();
        println!("{:.2}  {clause}", whyclust_statements::form(&terms, true, true));
    }
}
