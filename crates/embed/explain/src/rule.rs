//! The rule: a tree of linear pieces. Merging and splitting topics change no decision about other topics.

use ndarray::{Array1, Array2};

use crate::{Direction, Discriminant, Error, Vector, Vectors};

/// In place of a topic's id: the vector gets no topic. No contest is held against it.
pub const NO_TOPIC: usize = u32::MAX as usize;

/// Where a piece sends the documents that it wins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// A topic, by its id.
    Topic(usize),
    /// A later level, made by a split.
    Level(usize),
}

/// Pieces that compete with each other.
#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    /// A row for each piece.
    pub weights: Array2<f32>,
    /// The constant term of each.
    pub bias: Vec<f64>,
    /// Where each leads.
    pub targets: Vec<Target>,
}

impl Level {
    pub(crate) fn scores(&self, x: &Vector) -> Vec<f64> {
        self.weights.outer_iter().zip(&self.bias).map(|(weights, bias)| x.dot(weights) + bias).collect()
    }

    /// The winning piece and its score.
    pub(crate) fn best(&self, x: &Vector) -> (usize, f64) {
        self.scores(x)
            .into_iter()
            .enumerate()
            .reduce(|a, b| if b.1 > a.1 { b } else { a })
            .unwrap_or_default()
    }
}

/// Gives a vector its topic. A topic scores as the best of its pieces.
#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    /// The first level, then those of splits. Check ones from outside with [`Self::validate`].
    pub levels: Vec<Level>,
}

/// One topic against another, for one vector.
#[derive(Debug, Clone)]
pub struct Contest {
    /// The topic that the rule gives the vector, which is `topic` unless the caller named another.
    pub winner: usize,
    /// The topic that is explained.
    pub topic: usize,
    /// The topic that it is compared with.
    pub rival: usize,
    /// The score of the topic's deciding piece less the rival's. Negative if the rule prefers the rival.
    pub margin: f64,
    /// The difference of the two pieces: the margin as a function of the vector.
    pub direction: Direction,
}

/// The scores of all pieces for one vector.
struct Scored<'a> {
    levels: &'a [Level],
    scores: Vec<Vec<f64>>,
}

impl Scored<'_> {
    /// For each level, its best piece that leads to an allowed topic, and that topic.
    fn choices(&self, allowed: impl Fn(usize) -> bool) -> Vec<Option<(usize, usize)>> {
        let mut choices = vec![None; self.levels.len()];
        for level in (0..self.levels.len()).rev() {
            choices[level] =
                self.choose(level, |target| leads(&choices, target).filter(|&topic| allowed(topic)));
        }
        choices
    }

    fn choose(&self, level: usize, topic: impl Fn(Target) -> Option<usize>) -> Option<(usize, usize)> {
        let open =
            self.levels[level].targets.iter().enumerate().filter_map(|(at, &to)| Some((at, topic(to)?)));
        open.reduce(|a, b| if self.scores[level][b.0] > self.scores[level][a.0] { b } else { a })
    }

    /// The best allowed topic, and the level and piece of each step on the way to it.
    fn path(&self, allowed: impl Fn(usize) -> bool) -> Option<(usize, Vec<(usize, usize)>)> {
        let choices = self.choices(allowed);
        let (mut target, mut steps) = (Target::Level(0), Vec::new());
        while let Target::Level(level) = target {
            let (piece, _) = choices[level]?;
            steps.push((level, piece));
            target = self.levels[level].targets[piece];
        }
        Some((choices[0]?.1, steps))
    }

    /// The best allowed topic against the allowed topic that comes closest to it at any step.
    fn contest(&self, winner: usize, allowed: impl Fn(usize) -> bool) -> Option<Contest> {
        let (topic, steps) = self.path(&allowed)?;
        let is_rival = |other: usize| other != topic && allowed(other);
        let choices = self.choices(is_rival);
        let calls = steps.into_iter().filter_map(|(level, piece)| {
            let taken = self.levels[level].targets[piece];
            let (other, rival) =
                self.choose(level, |to| leads(&choices, to).filter(|&t| to != taken && is_rival(t)))?;
            Some((
                self.scores[level][piece] - self.scores[level][other],
                &self.levels[level],
                piece,
                other,
                rival,
            ))
        });
        let (margin, level, piece, other, rival) = calls.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let weights = level.weights.row(piece).mapv(f64::from) - level.weights.row(other).mapv(f64::from);
        let direction = Direction { weights, bias: level.bias[piece] - level.bias[other] };
        Some(Contest { winner, topic, rival, margin, direction })
    }
}

fn leads(choices: &[Option<(usize, usize)>], target: Target) -> Option<usize> {
    match target {
        Target::Topic(topic) => Some(topic),
        Target::Level(level) => choices[level].map(|(_, topic)| topic),
    }
}

impl Rule {
    /// Fits a rule whose topics are the labels `0..k`.
    pub fn fit(vectors: &Vectors, labels: &[usize], discriminant: &Discriminant) -> Result<Self, Error> {
        Ok(Self { levels: vec![discriminant.fit(vectors, labels)?] })
    }

    fn score(&self, x: &Vector) -> Scored<'_> {
        Scored { levels: &self.levels, scores: self.levels.iter().map(|level| level.scores(x)).collect() }
    }

    /// The best score at the first level, which is low for a vector that is like none of the classes.
    pub fn strength(&self, x: &Vector) -> f64 {
        self.levels[0].best(x).1
    }

    /// Whether some vectors get [`NO_TOPIC`].
    pub fn can_refuse(&self) -> bool {
        self.levels.iter().any(|level| level.targets.contains(&Target::Topic(NO_TOPIC)))
    }

    /// The topic of a vector, or [`NO_TOPIC`].
    pub fn decide(&self, x: &Vector) -> usize {
        self.score(x).path(|_| true).expect("a rule has a topic").0
    }

    /// The best real topic of a vector.
    pub fn nearest(&self, x: &Vector) -> usize {
        self.score(x).path(|topic| topic != NO_TOPIC).expect("a rule has a topic").0
    }

    /// Compares `topic` (by default the rule's choice) with `rival` (by default the rule's choice, or the
    /// runner-up if that is `topic`). `None` if they are the same, or the rule lacks one of them.
    pub fn contest(&self, x: &Vector, topic: Option<usize>, rival: Option<usize>) -> Option<Contest> {
        let scored = self.score(x);
        let winner = scored.path(|topic| topic != NO_TOPIC)?.0;
        let topic = topic.unwrap_or(winner);
        let Some(rival) = rival.or((topic != winner).then_some(winner)) else {
            return scored.contest(winner, |topic| topic != NO_TOPIC);
        };
        let found = scored.contest(winner, |t| t == topic || t == rival)?;
        if found.topic == topic {
            return Some(found);
        }
        let direction = Direction { weights: -found.direction.weights, bias: -found.direction.bias };
        Some(Contest { winner, topic, rival, margin: -found.margin, direction })
    }

    /// What sets a topic apart from all others: the pieces on the way from `centroid` to it, each less the mean
    /// of the pieces that it competes with. `None` if nothing competes with the topic.
    pub fn against_others(&self, topic: usize, centroid: &Vector) -> Option<Direction> {
        let mut direction = None;
        for (level, piece) in self.score(centroid).path(|t| t == topic)?.1 {
            let Level { weights, bias, targets } = &self.levels[level];
            let others: Vec<usize> = (0..targets.len()).filter(|&at| targets[at] != targets[piece]).collect();
            for &other in &others {
                let sum = direction
                    .get_or_insert_with(|| Direction { weights: Array1::zeros(weights.ncols()), bias: 0.0 });
                let share = (others.len() as f64).recip();
                ndarray::Zip::from(&mut sum.weights)
                    .and(weights.row(piece))
                    .and(weights.row(other))
                    .for_each(|sum, &own, &other| *sum += share * f64::from(own - other));
                sum.bias += share * (bias[piece] - bias[other]);
            }
        }
        direction
    }

    /// Gives every topic a new number. Topics that get the same number are merged.
    pub fn relabel(&mut self, new: impl Fn(usize) -> usize) {
        for target in self.levels.iter_mut().flat_map(|level| &mut level.targets) {
            if let Target::Topic(topic) = target {
                *topic = new(*topic);
            }
        }
    }

    /// The topics that it can give.
    pub fn topics(&self) -> std::collections::BTreeSet<usize> {
        let targets = self.levels.iter().flat_map(|level| &level.targets);
        targets
            .filter_map(|&to| if let Target::Topic(topic) = to { Some(topic) } else { None })
            .filter(|&topic| topic != NO_TOPIC)
            .collect()
    }

    /// Gives a topic's vectors [`NO_TOPIC`], unless another topic came within `reach` of winning them.
    pub fn refuse(&mut self, topic: usize, reach: f64) {
        for Level { targets, bias, .. } in &mut self.levels {
            for (to, bias) in targets.iter_mut().zip(bias).filter(|(to, _)| **to == Target::Topic(topic)) {
                (*to, *bias) = (Target::Topic(NO_TOPIC), *bias - reach);
            }
        }
    }

    /// Lets `inner` decide among the vectors that this rule gives to `topic`.
    pub fn split(&mut self, topic: usize, mut inner: Rule) {
        let first = self.levels.len();
        let targets = self.levels.iter_mut().flat_map(|level| &mut level.targets);
        targets.filter(|to| **to == Target::Topic(topic)).for_each(|to| *to = Target::Level(first));
        for target in inner.levels.iter_mut().flat_map(|level| &mut level.targets) {
            if let Target::Level(level) = target {
                *level += first;
            }
        }
        self.levels.extend(inner.levels);
    }

    /// Checks a deserialised rule: that it takes `features` features and leads to just these topics.
    pub fn validate(&self, features: usize, topics: &[usize]) -> Result<(), Error> {
        let sound = |(at, level): (usize, &Level)| {
            let pieces = level.targets.len();
            let valid = |to: &Target| match *to {
                Target::Topic(topic) => topic == NO_TOPIC || topics.contains(&topic),
                Target::Level(next) => at < next && next < self.levels.len(),
            };
            pieces > 0
                && (level.weights.dim(), level.bias.len()) == ((pieces, features), pieces)
                && level.targets.iter().all(valid)
                && level.weights.iter().all(|w| w.is_finite())
                && level.bias.iter().all(|b| b.is_finite())
        };
        if self.levels.is_empty() || topics.is_empty() || !self.levels.iter().enumerate().all(sound) {
            return Err(Error::Inconsistent);
        }
        let mut reached = vec![false; self.levels.len()];
        let mut missing: std::collections::BTreeSet<_> = topics.iter().collect();
        reached[0] = true;
        for (at, to) in
            self.levels.iter().enumerate().flat_map(|(at, l)| l.targets.iter().map(move |to| (at, to)))
        {
            match to {
                Target::Level(next) => reached[*next] |= reached[at],
                Target::Topic(topic) if reached[at] => _ = missing.remove(topic),
                Target::Topic(_) => {}
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(Error::Inconsistent) }
    }
}
