//! A k-d tree whose searches are steered by their caller. All distances are squared.

use std::ops::Range;

use ndarray::{ArrayView1, ArrayView2};

/// The most points of a leaf.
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
    /// The bounding box of each node, as one extent for each axis.
    boxes: Vec<Extent>,
}

/// The least and the greatest coordinate of some points on one axis.
#[derive(Clone, Copy)]
struct Extent {
    low: f64,
    high: f64,
}

impl Extent {
    fn of(coordinates: ArrayView1<f32>, rows: &[usize]) -> Self {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for &row in rows {
            let coordinate = f64::from(coordinates[row]);
            low = low.min(coordinate);
            high = high.max(coordinate);
        }
        Self { low, high }
    }

    fn width(&self) -> f64 {
        self.high - self.low
    }

    /// How far a coordinate lies outside, or 0.
    fn gap(&self, coordinate: f64) -> f64 {
        (self.low - coordinate).max(coordinate - self.high).max(0.0)
    }
}

/// What a search looks for.
pub(crate) trait Search {
    /// Whether a node whose points are all at least `distance` away can hold anything better.
    fn enters(&self, node: usize, distance: f64) -> bool;
    /// Is shown one point of a leaf that was entered.
    fn meet(&mut self, point: usize, distance: f64);
}

impl Tree {
    pub fn new(points: ArrayView2<f32>) -> Self {
        let (n, dimensions) = points.dim();
        let mut rows: Vec<usize> = (0..n).collect();
        let mut nodes = vec![Node { points: 0..n, children: None }];
        let mut boxes = Vec::new();
        // Each node that is too large for a leaf is halved along its widest axis, and its halves join the queue.
        let mut next = 0;
        while next < nodes.len() {
            let Range { start, end } = nodes[next].points;
            let members = &mut rows[start..end];
            boxes.extend(points.columns().into_iter().map(|coordinates| Extent::of(coordinates, members)));
            let extents = &boxes[next * dimensions..];
            let widest = (0..dimensions).max_by(|&a, &b| extents[a].width().total_cmp(&extents[b].width()));
            if let Some(axis) = widest
                && members.len() > LEAF
            {
                members.sort_by(|&a, &b| points[[a, axis]].total_cmp(&points[[b, axis]]));
                let middle = start + members.len() / 2;
                nodes[next].children = Some([nodes.len(), nodes.len() + 1]);
                nodes.push(Node { points: start..middle, children: None });
                nodes.push(Node { points: middle..end, children: None });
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

    /// No point of `node` is nearer to `from` than this.
    fn distance_to_box(&self, node: usize, from: &[f64]) -> f64 {
        let extents = &self.boxes[node * self.dimensions..];
        extents.iter().zip(from).map(|(extent, &coordinate)| extent.gap(coordinate).powi(2)).sum()
    }

    fn descend(&self, node: usize, from: &[f64], search: &mut impl Search) {
        let Some([left, right]) = self.nodes[node].children else {
            for point in self.nodes[node].points.clone() {
                search.meet(point, squared_distance(from, self.point(point)));
            }
            return;
        };
        let left_distance = self.distance_to_box(left, from);
        let right_distance = self.distance_to_box(right, from);
        let nearer_first = if left_distance <= right_distance {
            [(left, left_distance), (right, right_distance)]
        } else {
            [(right, right_distance), (left, left_distance)]
        };
        for (child, distance) in nearer_first {
            if search.enters(child, distance) {
                self.descend(child, from, search);
            }
        }
    }
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum()
}
