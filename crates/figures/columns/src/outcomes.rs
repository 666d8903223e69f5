//! Reading once who has the outcome.

use std::collections::{BTreeSet, HashMap};

use whyclust_bins::{Answer, BLANK, Bins, by_value, value_key};
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_glossary::Row;
use whyclust_tally::{Column, Role};

use crate::cells::{Cells, Columns};
use crate::error::{Error, Result};
use crate::values::{find_all, quoted_list};

/// A column that says whether something came about, such as churn or a refund.
#[derive(Debug, Clone, Default)]
pub struct OutcomeCells {
    /// The column.
    pub cells: Cells,
    /// The values that mean yes. There need be none for a column of yes and no, true and false, or 1 and 0.
    pub values: Vec<String>,
    /// The rows that hold nothing at all. Their outcome is unknown, even where a blank means no.
    pub empty_rows: Vec<Row>,
}

/// Whether each row has the outcome, and what was assumed.
struct Read {
    outcomes: Vec<Option<bool>>,
    note: Option<Note>,
}

impl OutcomeCells {
    /// What it is to have the outcome, as in "status is churned".
    pub(crate) fn meaning(&self) -> String {
        let values = match &self.values[..] {
            [] => "yes".into(),
            [only] => only.clone(),
            [first @ .., last] => format!("{} or {last}", first.join(", ")),
        };
        format!("{} is {values}", self.cells.name)
    }

    fn bins(&self) -> Bins {
        by_value(&self.cells.trimmed())
    }

    /// Spells the values as the column does, or else as some `earlier` ones.
    fn find_values(&mut self, earlier: &[String]) -> Result<()> {
        let bins = self.bins();
        let names = &bins.names[..bins.regular];
        if names.is_empty() && earlier.is_empty() {
            return Err(Error::Empty(self.cells.name.clone(), Setting::Outcome));
        }
        let find = |typed: &str| {
            let answer = Answer::of(typed);
            let is_plain = matches!(answer, Answer::Plain(_)) && Self::are_plain(names);
            let as_plain = || names.iter().find(|name| is_plain && Answer::of(name) == answer).cloned();
            self.cells.find(names, typed).or_else(as_plain).or_else(|| self.cells.find(earlier, typed))
        };
        self.values = find_all(&self.values, find).map_err(|typed| self.cells.no_value(&typed, &bins))?;
        Ok(())
    }

    fn are_plain(names: &[String]) -> bool {
        names.iter().all(|name| Answer::of(name) != Answer::Other)
    }

    /// What a value says by the values that mean yes. In a plain column, any spelling of those will do.
    fn says(values: &[String], name: &str, is_plain: bool) -> Option<bool> {
        let answer = Answer::of(name);
        let is_named = |value: &String| {
            value_key(value) == value_key(name)
                || (is_plain && matches!(answer, Answer::Plain(_)) && Answer::of(value) == answer)
        };
        match answer {
            _ if values.iter().any(is_named) => Some(true),
            Answer::Blank | Answer::Unknown => None,
            Answer::Plain(is_yes) => Some(is_yes && values.is_empty()),
            Answer::Other => Some(false),
        }
    }

    /// Each row's outcome from that of each bin.
    fn by_row(&self, bins: &Bins, mut of_bin: Vec<Option<bool>>, blank_is_no: bool) -> Vec<Option<bool>> {
        for (name, outcome) in bins.names.iter().zip(&mut of_bin) {
            if blank_is_no && Answer::of(name) == Answer::Blank {
                outcome.get_or_insert(false);
            }
        }
        let mut outcomes: Vec<Option<bool>> = bins.of_row.iter().map(|&bin| of_bin[bin]).collect();
        for row in &self.empty_rows {
            outcomes[row.0] = None;
        }
        outcomes
    }

    fn not_plain(&self, bins: &Bins) -> Error {
        Error::NotYesOrNo {
            column: self.cells.name.clone(),
            values: quoted_list(&bins.names[..bins.regular]),
        }
    }

    fn read(&self) -> Result<Read> {
        let bins = self.bins();
        let is_plain = Self::are_plain(&bins.names);
        if self.values.is_empty() && !is_plain {
            return Err(self.not_plain(&bins));
        }
        let of_bin: Vec<Option<bool>> =
            bins.names.iter().map(|name| Self::says(&self.values, name, is_plain)).collect();
        let blank_is_no = of_bin.contains(&Some(true)) && !of_bin.contains(&Some(false));
        let outcomes = self.by_row(&bins, of_bin, blank_is_no);
        let text = format!(
            "The column {:?} has no value that means no, so a blank is taken for no.",
            self.cells.name
        );
        let note =
            (blank_is_no && outcomes.contains(&Some(false))).then(|| Note::new(NoteKind::Choice, text));
        Ok(Read { outcomes, note })
    }
}

impl Columns {
    /// The outcomes as they have been read, or else as their cells read now.
    pub(crate) fn outcomes_now(&self) -> Result<Option<Vec<Option<bool>>>> {
        let (None, Some(mut column)) = (&self.outcomes, self.outcome.clone()) else {
            return Ok(self.outcomes.clone());
        };
        column.find_values(&[])?;
        Ok(Some(column.read()?.outcomes))
    }

    /// For a fit: reads the outcomes for good, and refuses them if they are all alike.
    pub(crate) fn settle_outcomes(&mut self) -> Result<Option<Note>> {
        let (None, Some(column)) = (&self.outcomes, &mut self.outcome) else { return Ok(None) };
        column.find_values(&[])?;
        let Read { outcomes, note } = column.read()?;
        for (missing, who) in [(true, "nobody"), (false, "everyone")] {
            if !outcomes.contains(&Some(missing)) {
                let bins = column.bins();
                let values = quoted_list(&bins.names[..bins.regular]);
                return Err(Error::OneOutcome { who, meaning: column.meaning(), values });
            }
        }
        self.outcomes = Some(outcomes);
        Ok(note)
    }

    /// Reads the outcomes of a wave: by its own values if it names others, and else as the earlier rows were read.
    pub(crate) fn read_wave_outcomes(&self, wave: &mut Self) -> Result<Option<Note>> {
        let (Some(earlier), Some(column), None) = (&self.outcome, &mut wave.outcome, &wave.outcomes) else {
            return Ok(None);
        };
        column.find_values(&earlier.values)?;
        let keys = |values: &[String]| values.iter().map(|value| value_key(value)).collect::<BTreeSet<_>>();
        let has_other_values = !column.values.is_empty() && keys(&column.values) != keys(&earlier.values);
        let Read { outcomes, note } =
            if has_other_values { column.read()? } else { self.read_as_before(earlier, column)? };
        wave.outcomes = Some(outcomes);
        Ok(note)
    }

    fn read_as_before(&self, earlier: &OutcomeCells, wave: &OutcomeCells) -> Result<Read> {
        let mut known = HashMap::new();
        let mut blank_is_no = false;
        for (row, (cell, outcome)) in
            earlier.cells.values.iter().zip(self.outcomes.iter().flatten()).enumerate()
        {
            match outcome {
                Some(false) if Answer::of(cell) == Answer::Blank => blank_is_no |= row < self.first_wave(),
                Some(outcome) => {
                    known.insert(value_key(cell), *outcome);
                }
                None => {}
            }
        }
        known.extend(earlier.values.iter().map(|value| (value_key(value), true)));

        let bins = wave.bins();
        let is_plain = OutcomeCells::are_plain(&bins.names);
        // Yes and no speak for themselves, unless the run counts a no as having the outcome.
        let is_run_plain = earlier.values.iter().all(|value| matches!(Answer::of(value), Answer::Plain(_)));
        let has_known = bins.names.iter().any(|name| known.contains_key(&value_key(name)));
        let values = if is_plain && !is_run_plain && !has_known { &[] } else { &earlier.values[..] };
        let mut of_bin = Vec::new();
        let mut unseen = Vec::new();
        for name in &bins.names {
            let outcome = known.get(&value_key(name)).copied();
            if outcome.is_none() && Answer::of(name) == Answer::Other {
                unseen.push(name);
            }
            of_bin.push(outcome.or_else(|| OutcomeCells::says(values, name, is_plain)));
        }
        let is_vouched_for = !wave.values.is_empty();
        if !unseen.is_empty() && !is_vouched_for && (!has_known || earlier.values.is_empty()) {
            return Err(wave.not_plain(&bins));
        }
        let text = format!(
            "The column {:?} has new values, which are taken for no: {}.",
            wave.cells.name,
            quoted_list(&unseen)
        );
        let note = Note::new(NoteKind::Doubt, text).remedy(Setting::Outcome, "{} names those that mean yes.");
        let note = (!unseen.is_empty() && !is_vouched_for).then_some(note);
        Ok(Read { outcomes: wave.by_row(&bins, of_bin, blank_is_no), note })
    }
}

/// The bins "no" and "yes", and one for the rows whose outcome is unknown if there are any.
pub(crate) fn outcome_column(name: &str, outcomes: &[Option<bool>]) -> Column {
    let of_row = outcomes.iter().map(|outcome| outcome.map_or(2, usize::from)).collect();
    let mut column = Column::new(name, Role::Outcome, vec!["no".into(), "yes".into()], of_row);
    if outcomes.contains(&None) {
        column.bins.push(BLANK.into());
    }
    column
}
