//! Drawing more respondents.

use whyclust_tally::{Row, Tally, TopicId};

use crate::population::Population;
use crate::progress::LEAST_OF_STRATUM;
use crate::sample::{Draw, Sample, Span};

/// One stratum while a draw is shared out.
struct Stratum {
    size: usize,
    counted: usize,
    /// The lots that can be drawn, in their turn.
    candidates: Vec<u64>,
    taken: usize,
}

impl Stratum {
    /// The stratum with the lowest of these gets the next respondent: one with too few, or else the smallest part.
    fn supply(&self) -> f64 {
        let sampled = self.counted + self.taken;
        let part = sampled as f64 / self.size as f64;
        if sampled < LEAST_OF_STRATUM { part - 1.0 } else { part }
    }
}

impl Sample {
    /// The lots of a stratum that no draw has had, and then those of respondents who still lack an answer on some topic.
    fn candidates(
        &self,
        population: &Population,
        stratum: usize,
        topics: &[TopicId],
        tally: &Tally,
    ) -> Vec<u64> {
        let mut spans = self.draws.iter().flat_map(|draw| &draw.spans);
        let last_drawn = spans.rfind(|span| span.stratum == stratum).map(|span| span.last);
        let members = population.members[population.of_stratum(stratum)].iter();
        let mut lots: Vec<u64> =
            members.filter(|member| !self.tells(member, topics, tally)).map(|member| member.lot).collect();
        let earlier = lots.partition_point(|&lot| Some(lot) <= last_drawn);
        lots.rotate_left(earlier);
        lots
    }

    /// Draws up to so many more respondents, to be coded with these topics, and returns how many it found. Rows that came
    /// after the last draw get their part first. Only the first draw takes its `seed`.
    pub fn draw(&mut self, tally: &Tally, topics: &[TopicId], count: usize, seed: u64) -> usize {
        if self.is_empty() {
            self.seed = seed;
        }
        let end = Row(tally.rows().all().len());
        if self.ends.last() != Some(&end) {
            self.ends.push(end);
        }
        let population = Population::new(self, tally);
        let counted = self.counted(&population, &[], tally);
        let mut strata = Vec::new();
        for stratum in 0..self.ends.len() {
            let places = population.of_stratum(stratum);
            strata.push(Stratum {
                size: places.len(),
                counted: counted.range(places).count(),
                candidates: self.candidates(&population, stratum, topics, tally),
                taken: 0,
            });
        }
        for _ in 0..count {
            let open = strata.iter_mut().filter(|stratum| stratum.taken < stratum.candidates.len());
            let Some(neediest) = open.min_by(|a, b| a.supply().total_cmp(&b.supply())) else { break };
            neediest.taken += 1;
        }
        let mut spans = Vec::new();
        for (stratum, Stratum { candidates, taken, .. }) in strata.iter().enumerate() {
            for rising in candidates[..*taken].chunk_by(|a, b| a < b) {
                spans.push(Span { stratum, first: rising[0], last: rising[rising.len() - 1] });
            }
        }
        self.draws.push(Draw { topics: topics.iter().copied().collect(), spans });
        strata.iter().map(|stratum| stratum.taken).sum()
    }
}
