//! The rule: a tree of linear pieces. Merging and splitting topics change no decision about other topics.
//!
//! A piece is one linear function `w.x + b`. The pieces of a level compete, and the one with the highest score sends
//! the vector on to its target.

use std::collections::BTreeSet;

use ndarray::{Array1, Array2, Axis, Zip};

use crate::scored::Scored;
use crate::{Direction, Discriminant, Error, Vector, Vectors};

/// Where a piece sends the vectors that it wins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// A topic, by its id.
    Topic(usize),
    /// A later level, made by a split.
    Level(usize),
    /// Nowhere: the vector gets no topic. No contest is held against such a piece.
    NoTopic,
}

impl Target {
    pub(crate) fn from_topic(topic: Option<usize>) -> Self {
        topic.map_or(Self::NoTopic, Self::Topic)
    }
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

/// The piece of a level that scores highest for a vector.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Winner {
    pub piece: usize,
    pub score: f64,
}

impl Level {
    pub(crate) fn scores(&self, x: &Vector) -> Vec<f64> {
        self.weights.outer_iter().zip(&self.bias).map(|(weights, bias)| x.dot(weights) + bias).collect()
    }

    /// Of pieces that tie, the first wins.
    pub(crate) fn winner(&self, x: &Vector) -> Winner {
        self.scores(x)
            .into_iter()
            .enumerate()
            .map(|(piece, score)| Winner { piece, score })
            .reduce(|best, next| if next.score > best.score { next } else { best })
            .unwrap_or_default()
    }

    /// Whether it has pieces, each with a finite bias and a finite weight for each of `features` features.
    fn is_well_formed(&self, features: usize) -> bool {
        let pieces = self.targets.len();
        pieces > 0
            && self.weights.dim() == (pieces, features)
            && self.bias.len() == pieces
            && self.weights.iter().all(|weight| weight.is_finite())
            && self.bias.iter().all(|bias| bias.is_finite())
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

impl Rule {
    /// Fits a rule whose topics are the labels `0..k`.
    pub fn fit(vectors: &Vectors, labels: &[usize], discriminant: &Discriminant) -> Result<Self, Error> {
        Ok(Self { levels: vec![discriminant.fit(vectors, labels)?] })
    }

    fn score(&self, x: &Vector) -> Scored<'_> {
        Scored::new(&self.levels, x)
    }

    fn targets(&self) -> impl Iterator<Item = Target> {
        self.levels.iter().flat_map(|level| &level.targets).copied()
    }

    fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        self.levels.iter_mut().flat_map(|level| &mut level.targets)
    }

    /// The best score at the first level, which is low for a vector that is like none of the classes.
    pub fn strength(&self, x: &Vector) -> f64 {
        self.levels[0].winner(x).score
    }

    /// Whether some vectors get no topic.
    pub fn can_refuse(&self) -> bool {
        self.targets().any(|target| target == Target::NoTopic)
    }

    /// The topic of a vector, or `None` if the rule refuses it.
    pub fn decide(&self, x: &Vector) -> Option<usize> {
        self.score(x).decision()
    }

    /// The best topic of a vector, even of one that the rule refuses.
    pub fn nearest(&self, x: &Vector) -> usize {
        self.score(x).path(|_| true).expect("a rule has a topic").topic
    }

    /// Compares `topic` (by default the rule's choice) with `rival` (by default the rule's choice, or the
    /// runner-up if that is `topic`). `None` if they are the same, or the rule lacks one of them.
    pub fn contest(&self, x: &Vector, topic: Option<usize>, rival: Option<usize>) -> Option<Contest> {
        let scored = self.score(x);
        let winner = scored.path(|_| true)?.topic;
        let topic = topic.unwrap_or(winner);
        let rival = match rival {
            Some(rival) => rival,
            None if topic != winner => winner,
            None => return scored.contest(winner, |_| true),
        };
        let contest = scored.contest(winner, |other| other == topic || other == rival)?;
        if contest.topic == topic {
            return Some(contest);
        }
        // The rival scores higher, so the contest came out from its side.
        let direction = Direction { weights: -contest.direction.weights, bias: -contest.direction.bias };
        Some(Contest { winner, topic, rival, margin: -contest.margin, direction })
    }

    /// What sets a topic apart from all others: the pieces on the way from `centroid` to it, each less the mean
    /// of the pieces that it competes with. `None` if nothing competes with the topic.
    pub fn against_others(&self, topic: usize, centroid: &Vector) -> Option<Direction> {
        let path = self.score(centroid).path(|other| other == topic)?;
        let mut direction = None;
        for step in path.steps {
            let Level { weights, bias, targets } = &self.levels[step.level];
            let rivals: Vec<usize> =
                (0..targets.len()).filter(|&piece| targets[piece] != targets[step.piece]).collect();
            let share = (rivals.len() as f64).recip();
            for rival in rivals {
                let sum = direction
                    .get_or_insert_with(|| Direction { weights: Array1::zeros(weights.ncols()), bias: 0.0 });
                Zip::from(&mut sum.weights)
                    .and(weights.row(step.piece))
                    .and(weights.row(rival))
                    .for_each(|sum, &weight, &rival_weight| *sum += share * f64::from(weight - rival_weight));
                sum.bias += share * (bias[step.piece] - bias[rival]);
            }
        }
        direction
    }

    /// Gives every topic a new number. Topics that get the same number are merged, and the vectors of a topic that
    /// gets `None` are refused. Vectors that were refused stay so.
    pub fn relabel(&mut self, new: impl Fn(usize) -> Option<usize>) {
        for target in self.targets_mut() {
            if let Target::Topic(topic) = *target {
                *target = Target::from_topic(new(topic));
            }
        }
    }

    /// The topics that it can give.
    pub fn topics(&self) -> BTreeSet<usize> {
        self.targets()
            .filter_map(|target| match target {
                Target::Topic(topic) => Some(topic),
                Target::Level(_) | Target::NoTopic => None,
            })
            .collect()
    }

    /// The topics that merges and splits have given other pieces, here or in the `other` rule. A contest between two of
    /// the remaining topics is the same in both. `None` if the rules differ in more than that.
    pub fn rerouted(&self, other: &Self) -> Option<BTreeSet<usize>> {
        let mut topics = BTreeSet::new();
        for (level, other_level) in self.levels.iter().zip(&other.levels) {
            if level.weights != other_level.weights || level.bias != other_level.bias {
                return None;
            }
            for (&target, &other_target) in level.targets.iter().zip(&other_level.targets) {
                if target != other_target {
                    topics.extend(self.topics_under(target)?);
                    topics.extend(other.topics_under(other_target)?);
                }
            }
        }
        Some(topics)
    }

    /// The topics that a target leads to; `None` if it can refuse a vector.
    fn topics_under(&self, target: Target) -> Option<Vec<usize>> {
        match target {
            Target::Topic(topic) => Some(vec![topic]),
            Target::Level(level) => {
                let by_piece = self.levels[level].targets.iter().map(|&target| self.topics_under(target));
                Some(by_piece.collect::<Option<Vec<_>>>()?.concat())
            }
            Target::NoTopic => None,
        }
    }

    /// Gives a topic's vectors no topic, unless another topic came within `reach` of winning them.
    pub fn refuse(&mut self, topic: usize, reach: f64) {
        for level in &mut self.levels {
            for (target, bias) in level.targets.iter_mut().zip(&mut level.bias) {
                if *target == Target::Topic(topic) {
                    *target = Target::NoTopic;
                    *bias -= reach;
                }
            }
        }
    }

    /// Takes out a topic's pieces, and any level that this leaves empty. A rule's only topic stays.
    pub fn remove(&mut self, topic: usize) {
        if self.topics().into_iter().all(|other| other == topic) {
            return;
        }
        let mut gone = vec![Target::Topic(topic)];
        // A piece leads only to later levels.
        for (index, level) in self.levels.iter_mut().enumerate().rev() {
            let left: Vec<usize> =
                (0..level.targets.len()).filter(|&piece| !gone.contains(&level.targets[piece])).collect();
            level.weights = level.weights.select(Axis(0), &left);
            level.bias = left.iter().map(|&piece| level.bias[piece]).collect();
            level.targets = left.iter().map(|&piece| level.targets[piece]).collect();
            if left.is_empty() {
                gone.push(Target::Level(index));
            }
        }
        self.levels.retain(|level| !level.targets.is_empty());
        for target in self.targets_mut() {
            if let Target::Level(next) = target {
                *next = (0..*next).filter(|&earlier| !gone.contains(&Target::Level(earlier))).count();
            }
        }
    }

    /// Makes it a rule on only some of its features.
    pub fn keep_features(&mut self, features: &[usize]) {
        for level in &mut self.levels {
            level.weights = level.weights.select(Axis(1), features).as_standard_layout().into_owned();
        }
    }

    /// Lets `inner` decide among the vectors that this rule gives to `topic`.
    pub fn split(&mut self, topic: usize, mut inner: Rule) {
        let first_new_level = self.levels.len();
        for target in self.targets_mut() {
            if *target == Target::Topic(topic) {
                *target = Target::Level(first_new_level);
            }
        }
        for target in inner.targets_mut() {
            if let Target::Level(level) = target {
                *level += first_new_level;
            }
        }
        self.levels.extend(inner.levels);
    }

    /// Checks a deserialised rule: that it takes `features` features and leads to just these topics.
    pub fn validate(&self, features: usize, topics: &[usize]) -> Result<(), Error> {
        let is_consistent = !self.levels.is_empty()
            && !topics.is_empty()
            && self.levels.iter().all(|level| level.is_well_formed(features))
            && self.has_valid_targets(topics)
            && self.reaches_all(topics);
        if is_consistent { Ok(()) } else { Err(Error::Inconsistent) }
    }

    /// Whether no piece leads to an unknown topic or level, or back up the tree.
    fn has_valid_targets(&self, topics: &[usize]) -> bool {
        let is_valid = |from_level: usize, target: Target| match target {
            Target::Topic(topic) => topics.contains(&topic),
            Target::Level(next) => from_level < next && next < self.levels.len(),
            Target::NoTopic => true,
        };
        self.levels
            .iter()
            .enumerate()
            .all(|(index, level)| level.targets.iter().all(|&target| is_valid(index, target)))
    }

    /// Whether there is a way from the first level to each of `topics`. The targets must be valid.
    fn reaches_all(&self, topics: &[usize]) -> bool {
        let mut missing: BTreeSet<usize> = topics.iter().copied().collect();
        let mut is_reached = vec![false; self.levels.len()];
        is_reached[0] = true;
        for (index, level) in self.levels.iter().enumerate() {
            if !is_reached[index] {
                continue;
            }
            for &target in &level.targets {
                match target {
                    Target::Level(next) => is_reached[next] = true,
                    Target::Topic(topic) => {
                        missing.remove(&topic);
                    }
                    Target::NoTopic => {}
                }
            }
        }
        missing.is_empty()
    }
}
