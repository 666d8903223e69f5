//! Fitting the noisy-or model to groups of points, by L-BFGS.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use argmin::core::{CostFunction, Error, Executor, Gradient, State};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;
use ndarray::{Array1, Array2, ArrayView1, s};

use crate::axes::Examples;
use crate::scored::Scored;
use crate::teach::Start;
use crate::texts::hazard;

/// The penalties on the squares of a change's weights, slope and offset.
const ON_WEIGHTS: f32 = 0.07;
const ON_SLOPE: f32 = 1.7;
const ON_OFFSET: f32 = 0.5;
/// The slope and the offset are searched in these units, in which they matter about as much as a weight does.
const SLOPE_UNIT: f32 = 0.1;
const OFFSET_UNIT: f32 = 0.3;
const REMEMBERED_STEPS: usize = 6;
/// The search ends when a step gains less than this.
const LEAST_GAIN: f64 = 1e-4;
/// It may try so many places for each of its steps. The solver's line search has no limit, and rounding can stall it.
const TRIALS_PER_STEP: u64 = 4;
/// It keeps a bag's likelihood above 0.
const LEAST_HAZARD: f64 = 1e-9;
/// Light bags are left out once they raise the loss on the full ones by so much: a likelihood ratio of 20.
const MOST_HARM: f64 = 3.0;

/// Examples of which someone has said whether any has a code: the clauses of a text, or one clause.
#[derive(Debug, Clone, PartialEq)]
pub struct Bag {
    /// Their places among the [`Examples`]. There is at least one.
    pub examples: Range<usize>,
    /// Whether any has the code.
    pub has_code: bool,
    /// How much that counts, up to 1.
    pub weight: f32,
}

impl Bag {
    /// One that counts in full.
    pub fn new(examples: Range<usize>, has_code: bool) -> Self {
        Self { examples, has_code, weight: 1.0 }
    }

    /// Its weighted negative log-likelihood, given the sum of its examples' hazards.
    fn loss(&self, hazard: f32) -> f64 {
        let total = f64::from(hazard) + LEAST_HAZARD;
        f64::from(self.weight) * if self.has_code { -(-(-total).exp_m1()).ln() } else { total }
    }

    /// How that changes with the sum.
    fn slope(&self, hazard: f32) -> f32 {
        let total = f64::from(hazard) + LEAST_HAZARD;
        self.weight * if self.has_code { -total.exp_m1().recip() as f32 } else { 1.0 }
    }
}

/// What a lesson adds to a point's first score: `slope` times that score's distance from the line, and a linear function.
#[derive(Debug)]
pub(crate) struct Change {
    pub weights: Array1<f32>,
    pub slope: f32,
    pub offset: f32,
}

/// Some examples, laid out for fitting.
pub(crate) struct Design {
    /// A row for each example: its coordinates, then the factors of the slope and the offset.
    features: Array2<f32>,
    first_scores: Array1<f32>,
    penalties: Array1<f32>,
}

impl Design {
    pub fn new(examples: &Examples, start: &Start) -> Self {
        let (count, width) = examples.coordinates.dim();
        let offset = start.offset;
        let start = Scored::new(start.rule.rule.clone(), &examples.vectors).scores;
        let mut features = Array2::from_elem((count, width + 2), OFFSET_UNIT);
        features.slice_mut(s![.., ..width]).assign(&examples.coordinates);
        features.column_mut(width).assign(&(&start * SLOPE_UNIT));
        let mut penalties = Array1::from_elem(width + 2, ON_WEIGHTS);
        penalties[width] = ON_SLOPE * SLOPE_UNIT.powi(2);
        penalties[width + 1] = ON_OFFSET * OFFSET_UNIT.powi(2);
        Self { features, first_scores: start + offset, penalties }
    }

    /// The scores of one bag's examples.
    pub fn scores(&self, rows: Range<usize>, parameters: ArrayView1<f32>) -> impl Iterator<Item = f32> {
        rows.map(move |row| self.first_scores[row] + self.features.row(row).dot(&parameters))
    }

    /// The best parameters for some bags, after at most so many steps. Those that count in full judge the lighter ones: if
    /// what those teach alone suits them clearly worse than the first rule does, the lighter ones are left out.
    pub fn fit(&self, bags: &[Bag], steps: u64) -> Array1<f32> {
        let (light, full): (Vec<Bag>, Vec<Bag>) = bags.iter().cloned().partition(|bag| bag.weight < 1.0);
        if light.is_empty() || full.is_empty() {
            return self.search(bags, steps);
        }
        let loss_on_full = |parameters: Array1<f32>| -> f64 {
            let hazard_of =
                |bag: &Bag| self.scores(bag.examples.clone(), parameters.view()).map(hazard).sum();
            full.iter().map(|bag| bag.loss(hazard_of(bag))).sum()
        };
        let harm =
            loss_on_full(self.search(&light, steps)) - loss_on_full(Array1::zeros(self.penalties.len()));
        self.search(if harm > MOST_HARM { &full } else { bags }, steps)
    }

    fn search(&self, bags: &[Bag], steps: u64) -> Array1<f32> {
        let unchanged = vec![0.0; self.penalties.len()];
        let trials_left = Cell::new(TRIALS_PER_STEP * steps);
        let problem = Problem { design: self, bags, last: RefCell::default(), trials_left };
        let solver = LBFGS::new(MoreThuenteLineSearch::new(), REMEMBERED_STEPS);
        let solver = solver.with_tolerance_cost(LEAST_GAIN).expect("the tolerance is positive");
        let search =
            Executor::new(problem, solver).configure(|state| state.param(unchanged.clone()).max_iters(steps));
        // The search fails only where no step helps, and the start is then as good as any.
        let best = search.run().ok().and_then(|result| result.state.get_best_param().cloned());
        best.unwrap_or(unchanged).into_iter().map(|value| value as f32).collect()
    }

    /// What some parameters stand for.
    pub fn change(parameters: &Array1<f32>) -> Change {
        let width = parameters.len() - 2;
        Change {
            weights: parameters.slice(s![..width]).to_owned(),
            slope: parameters[width] * SLOPE_UNIT,
            offset: parameters[width + 1] * OFFSET_UNIT,
        }
    }
}

#[derive(Default, Clone)]
struct Evaluation {
    parameters: Vec<f64>,
    loss: f64,
    gradient: Vec<f64>,
}

struct Problem<'a> {
    design: &'a Design,
    bags: &'a [Bag],
    /// The solver asks for the loss and the gradient of one place in turn.
    last: RefCell<Evaluation>,
    trials_left: Cell<u64>,
}

impl Problem<'_> {
    /// The negative log-likelihood with the penalties, and its gradient.
    fn evaluate(&self, place: &[f64]) -> Evaluation {
        if self.last.borrow().parameters == place {
            return self.last.borrow().clone();
        }
        let design = self.design;
        let parameters: Array1<f32> = place.iter().map(|&value| value as f32).collect();
        let mut gradient = &design.penalties * &parameters;
        let mut loss = f64::from(gradient.dot(&parameters));
        gradient *= 2.0;
        let mut hazards = Vec::new();
        for bag in self.bags {
            hazards.clear();
            hazards.extend(design.scores(bag.examples.clone(), parameters.view()).map(hazard));
            let total = hazards.iter().sum();
            loss += bag.loss(total);
            let by_hazard = bag.slope(total);
            for (row, hazard) in bag.examples.clone().zip(&hazards) {
                let probability = -(-hazard).exp_m1();
                gradient.scaled_add(by_hazard * probability, &design.features.row(row));
            }
        }
        let gradient = gradient.into_iter().map(f64::from).collect();
        let evaluation = Evaluation { parameters: place.into(), loss, gradient };
        self.last.replace(evaluation.clone());
        evaluation
    }
}

impl CostFunction for Problem<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, place: &Vec<f64>) -> Result<f64, Error> {
        // The solver takes an error for the end, and keeps its best place.
        self.trials_left
            .set(self.trials_left.get().checked_sub(1).ok_or_else(|| Error::msg("no trials are left"))?);
        Ok(self.evaluate(place).loss)
    }
}

impl Gradient for Problem<'_> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, place: &Vec<f64>) -> Result<Vec<f64>, Error> {
        Ok(self.evaluate(place).gradient)
    }
}
