//! Following one vector through a rule's levels: to its topic, or to the best of some topics.

use crate::{Contest, Direction, Level, Target, Vector};

/// The scores of all of a rule's pieces for one vector.
pub(crate) struct Scored<'a> {
    levels: &'a [Level],
    /// For each level, the score of each of its pieces.
    scores: Vec<Vec<f64>>,
}

/// The way from the first level to a topic.
pub(crate) struct Path {
    pub topic: usize,
    pub steps: Vec<Step>,
}

/// The piece that is taken at one level.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub level: usize,
    pub piece: usize,
}

/// A level's best piece, and the topic that it ends at.
#[derive(Clone, Copy)]
struct Choice {
    piece: usize,
    topic: usize,
}

/// At one step of a path, the best piece that would have led to another topic.
struct RunnerUp {
    step: Step,
    choice: Choice,
    /// How far it is behind the piece that was taken.
    margin: f64,
}

impl<'a> Scored<'a> {
    pub fn new(levels: &'a [Level], x: &Vector) -> Self {
        Self { levels, scores: levels.iter().map(|level| level.scores(x)).collect() }
    }

    /// The topic that is reached by taking the best piece at each level, if one is.
    pub fn decision(&self) -> Option<usize> {
        let mut level = 0;
        loop {
            let targets = &self.levels[level].targets;
            let piece = (0..targets.len())
                .reduce(|best, next| if self.beats(level, next, best) { next } else { best })
                .expect("a level has a piece");
            match targets[piece] {
                Target::Topic(topic) => return Some(topic),
                Target::NoTopic => return None,
                Target::Level(next) => level = next,
            }
        }
    }

    /// The way to the best allowed topic. Pieces that lead to no topic are passed over.
    pub fn path(&self, is_allowed: impl Fn(usize) -> bool) -> Option<Path> {
        let choices = self.choices(is_allowed);
        let mut steps = Vec::new();
        let mut target = Target::Level(0);
        while let Target::Level(level) = target {
            let piece = choices[level]?.piece;
            steps.push(Step { level, piece });
            target = self.levels[level].targets[piece];
        }
        Some(Path { topic: choices[0]?.topic, steps })
    }

    /// The best allowed topic against the allowed topic that comes closest to it at any step.
    pub fn contest(&self, winner: usize, is_allowed: impl Fn(usize) -> bool) -> Option<Contest> {
        let Path { topic, steps } = self.path(&is_allowed)?;
        let is_rival = |other: usize| other != topic && is_allowed(other);
        let rival_choices = self.choices(is_rival);
        let closest = steps
            .into_iter()
            .filter_map(|step| self.runner_up(step, &rival_choices, is_rival))
            .min_by(|a, b| a.margin.total_cmp(&b.margin))?;

        let level = &self.levels[closest.step.level];
        let piece = closest.step.piece;
        let rival_piece = closest.choice.piece;
        let direction = Direction {
            weights: level.weights.row(piece).mapv(f64::from)
                - level.weights.row(rival_piece).mapv(f64::from),
            bias: level.bias[piece] - level.bias[rival_piece],
        };
        Some(Contest { winner, topic, rival: closest.choice.topic, margin: closest.margin, direction })
    }

    fn runner_up(
        &self,
        step: Step,
        rival_choices: &[Option<Choice>],
        is_rival: impl Fn(usize) -> bool,
    ) -> Option<RunnerUp> {
        let taken = self.levels[step.level].targets[step.piece];
        let choice = self.choose(step.level, |target| {
            let topic = topic_of(target, rival_choices)?;
            (target != taken && is_rival(topic)).then_some(topic)
        })?;
        let scores = &self.scores[step.level];
        Some(RunnerUp { step, choice, margin: scores[step.piece] - scores[choice.piece] })
    }

    /// For each level, its best piece that leads to an allowed topic.
    fn choices(&self, is_allowed: impl Fn(usize) -> bool) -> Vec<Option<Choice>> {
        let mut choices = vec![None; self.levels.len()];
        // Pieces lead only to later levels, so the last level is settled first.
        for level in (0..self.levels.len()).rev() {
            choices[level] = self.choose(level, |target| {
                let topic = topic_of(target, &choices)?;
                is_allowed(topic).then_some(topic)
            });
        }
        choices
    }

    /// The best of a level's pieces for whose target `allowed_topic` gives a topic. Of pieces that tie, the first.
    fn choose(&self, level: usize, allowed_topic: impl Fn(Target) -> Option<usize>) -> Option<Choice> {
        self.levels[level]
            .targets
            .iter()
            .enumerate()
            .filter_map(|(piece, &target)| Some(Choice { piece, topic: allowed_topic(target)? }))
            .reduce(|best, next| if self.beats(level, next.piece, best.piece) { next } else { best })
    }

    fn beats(&self, level: usize, piece: usize, other: usize) -> bool {
        self.scores[level][piece] > self.scores[level][other]
    }
}

/// The topic that a target ends at, given each level's choice.
fn topic_of(target: Target, choices: &[Option<Choice>]) -> Option<usize> {
    match target {
        Target::Topic(topic) => Some(topic),
        Target::Level(level) => choices[level].map(|choice| choice.topic),
        Target::NoTopic => None,
    }
}
