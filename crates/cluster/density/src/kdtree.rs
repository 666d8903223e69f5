//! A k-d tree whose searches are steered by their caller. All distances are squared.

use std::ops::Range;

use ndarray::ArrayView2;

const LEAF: usize = 24;

pub(crate) struct Node {
    /// Its points, by their place in the tree.
    pub points: Range<usize>,
    /// Both come later in [`Tree::nodes`] than their parent.
    pub children: Option<[usize; 2]>,
}

pub(crate) struct Tree {
    dimensions: usize,
    /// The input row at each place.
    pub rows: Vec<usize>,
    pub nodes: Vec<Node>,
    coordinates: Vec<f64>,
    /// The least and greatest coordinate of each node on each axis.
    boxes: Vec<[f64; 2]>,
}

/// What a search looks for.
pub(crate) trait Search {
    /// Whether a node whose points are all at least `distance` away can hold anything better.
    fn enters(&self, node: usize, distance: f64) -> bool;
    fn meet(&mut self, point: usize, distance: f64);
}

impl Tree {
    pub fn new(points: ArrayView2<f32>) -> Self {
        let (n, dimensions) = points.dim();
        let mut rows: Vec<usize> = (0..n).collect();
        let (mut nodes, mut boxes) = (vec![Node { points: 0..n, children: None }], Vec::new());
        let mut next = 0;
        while let Some(Range { start, end }) = nodes.get(next).map(|node| node.points.clone()) {
            let members = &mut rows[start..end];
            boxes.extend(points.columns().into_iter().map(|axis| {
                let values = members.iter().map(|&row| f64::from(axis[row]));
                values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], v| [low.min(v), high.max(v)])
            }));
            let width = |axis: usize| boxes[next * dimensions + axis][1] - boxes[next * dimensions + axis][0];
            let widest = (0..dimensions).max_by(|&a, &b| width(a).total_cmp(&width(b)));
            if let Some(axis) = widest.filter(|_| members.len() > LEAF) {
                let half = members.len() / 2;
                members.sort_by(|&a, &b| points[[a, axis]].total_cmp(&points[[b, axis]]));
                nodes[next].children = Some([nodes.len(), nodes.len() + 1]);
                nodes.extend(
                    [start..start + half, start + half..end].map(|points| Node { points, children: None }),
                );
            }
            next += 1;
        }
        let coordinates =
            rows.iter().flat_map(|&row| points.row(row)).map(|&value| f64::from(value)).collect();
        Self { dimensions, rows, nodes, coordinates, boxes }
    }

    /// Shows `search` the points of every leaf that it enters, those nearer to `point` first.
    pub fn search(&self, point: usize, search: &mut impl Search) {
        self.descend(0, self.point(point), search);
    }

    fn point(&self, point: usize) -> &[f64] {
        &self.coordinates[point * self.dimensions..][..self.dimensions]
    }

    fn descend(&self, node: usize, from: &[f64], search: &mut impl Search) {
        let Some(children) = self.nodes[node].children else {
            for point in self.nodes[node].points.clone() {
                search.meet(point, squared_distance(from, self.point(point)));
            }
            return;
        };
        let [a, b] = children.map(|child| {
            let sides = self.boxes[child * self.dimensions..].iter().zip(from);
            (child, sides.map(|([low, high], v)| (low - v).max(v - high).max(0.0).powi(2)).sum::<f64>())
        });
        for (child, distance) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            if search.enters(child, distance) {
                self.descend(child, from, search);
            }
        }
    }
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum()
}
