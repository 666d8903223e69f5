//! Tables that a test reads and changes.

/// A table as a person changes it in a spreadsheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub header: Vec<String>,
    pub lines: Vec<Vec<String>>,
}

impl Grid {
    fn position(&self, name: &str) -> usize {
        let position = self.header.iter().position(|column| column == name);
        position.unwrap_or_else(|| panic!("{name} is not in {:?}", self.header))
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.lines.iter().map(|line| line[self.position(name)].clone()).collect()
    }

    pub fn set(&mut self, line: usize, name: &str, cell: impl ToString) {
        let column = self.position(name);
        self.lines[line][column] = cell.to_string();
    }

    /// With this column filled in, or added.
    pub fn with(mut self, name: &str, cell: impl Fn(usize) -> String) -> Self {
        if !self.header.iter().any(|column| column == name) {
            self.header.push(name.into());
            for line in &mut self.lines {
                line.push(String::new());
            }
        }
        for line in 0..self.lines.len() {
            self.set(line, name, cell(line));
        }
        self
    }

    pub fn only_columns(&self, names: &[&str]) -> Self {
        let cut = |line: &Vec<String>| names.iter().map(|name| line[self.position(name)].clone()).collect();
        Self { header: cut(&self.header), lines: self.lines.iter().map(cut).collect() }
    }

    pub fn only_lines(&self, lines: impl IntoIterator<Item = usize>) -> Self {
        Self {
            header: self.header.clone(),
            lines: lines.into_iter().map(|line| self.lines[line].clone()).collect(),
        }
    }
}
