//! The order of buildings on a grid of diamonds. No comparison of two can give it: three buildings
//! may stand in a circle under any such rule. So it is a topological sort.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};
use tilewright_grid::Bounds;

/// A building or a walker, to be sorted by [`depth_sort`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthItem<Id> {
    /// Whatever names it.
    pub id: Id,
    /// The ground that it covers, in cells along [`tilewright_grid::Layout::to_axes`].
    pub ground: Bounds,
}

/// Sorts from back to front, with a result that does not depend on the order given.
///
/// Of two that share some columns of the screen, the one that ends before the other begins, along
/// either axis, comes first. Whenever several could be next, it is the one whose middle is highest
/// on the screen, and then the one with the lowest id. That also decides between two that overlap.
/// Two that cross can close a circle with others; then the highest of the overlapping ones goes early.
///
/// It takes time near n log n unless very many overlap.
pub fn depth_sort<Id: Ord>(items: &mut [DepthItem<Id>]) {
    items.sort_unstable_by(|a, b| {
        let edges = |Bounds { min, max }| [min.x, min.y, max.x, max.y].map(Real);
        let depth = |item: &DepthItem<Id>| Real(edges(item.ground).iter().map(|edge| edge.0).sum());
        (depth(a), &a.id)
            .cmp(&(depth(b), &b.id))
            .then_with(|| edges(a.ground).cmp(&edges(b.ground)))
    });
    let nodes: Vec<_> = items.iter().map(|item| Node::new(item.ground)).collect();
    let mut places = Graph::sweep(&nodes).places();
    for at in 0..items.len() {
        while places[at] != at {
            let place = places[at];
            items.swap(at, place);
            places.swap(at, place);
        }
    }
}

#[derive(Clone, Copy)]
struct Real(f64);

impl Ord for Real {
    fn cmp(&self, other: &Real) -> Ordering {
        // The sum makes -0 and 0 one.
        (self.0 + 0.0).total_cmp(&(other.0 + 0.0))
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Real) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

#[derive(Clone, Copy)]
struct Node {
    ground: Bounds,
    /// Its ends on the screen, in half cells.
    left: f64,
    right: f64,
}

impl Node {
    fn new(ground @ Bounds { min, max }: Bounds) -> Node {
        Node { ground, left: min.x - max.y, right: max.x - min.y }
    }

    fn is_behind(&self, other: &Node) -> bool {
        self.left < other.right
            && other.left < self.right
            && (self.ground.max.x <= other.ground.min.x || self.ground.max.y <= other.ground.min.y)
    }
}

/// Finds the nodes that may share columns of the screen with another. They are kept apart by their
/// widths, so that one long wall does not widen the search among all others.
struct ByColumn(Vec<WidthClass>);

#[derive(Default)]
struct WidthClass {
    widest: f64,
    from_left: Vec<usize>,
}

impl ByColumn {
    fn new(nodes: &[Node], some: &[usize]) -> ByColumn {
        let mut classes = BTreeMap::<_, WidthClass>::new();
        for &node in some {
            let width = nodes[node].right - nodes[node].left;
            let class = classes.entry((width as u64).checked_ilog2()).or_default();
            class.widest = class.widest.max(width);
            class.from_left.push(node);
        }
        classes
            .values_mut()
            .for_each(|class| class.from_left.sort_by_key(|&node| Real(nodes[node].left)));
        ByColumn(classes.into_values().collect())
    }

    fn near<'a>(&'a self, nodes: &'a [Node], node: Node) -> impl Iterator<Item = usize> + 'a {
        self.0.iter().flat_map(move |WidthClass { widest, from_left }| {
            let first = from_left.partition_point(|&other| nodes[other].left < node.left - widest);
            from_left[first..]
                .iter()
                .copied()
                .take_while(move |&other| nodes[other].left < node.right)
        })
    }
}

/// Who must come before whom. Nodes are numbered by their rank in ties.
struct Graph<'a> {
    nodes: &'a [Node],
    from_left: Vec<usize>,
    /// Pairs that were next to each other under the sweep line. All other constraints among
    /// nodes that are not `stacked` follow from these.
    edges: Vec<[usize; 2]>,
    /// Those that overlap another, and so have no place under the line.
    stacked: Vec<usize>,
}

impl<'a> Graph<'a> {
    /// Moves an upright line across the screen, with the nodes under it from back to front.
    fn sweep(nodes: &'a [Node]) -> Graph<'a> {
        let mut from_left: Vec<_> = (0..nodes.len()).collect();
        from_left.sort_by_key(|&node| Real(nodes[node].left));
        let mut graph = Graph { nodes, from_left, edges: Vec::new(), stacked: Vec::new() };
        let (mut line, mut ends) = (Vec::new(), BinaryHeap::new());
        for step in 0..=nodes.len() {
            let next = graph.from_left.get(step).copied();
            while let Some(&Reverse((Real(right), node))) = ends.peek()
                && next.is_none_or(|next| right <= nodes[next].left)
            {
                ends.pop();
                graph.leave(&mut line, node);
            }
            if let Some(node) = next {
                graph.enter(&mut line, node);
                ends.push(Reverse((Real(nodes[node].right), node)));
            }
        }
        graph
    }

    fn enter(&mut self, line: &mut Vec<usize>, node: usize) {
        let at = line.partition_point(|&other| self.nodes[other].is_behind(&self.nodes[node]));
        let behind = line[..at].last().map(|&other| [other, node]);
        let pairs = [behind, line.get(at).map(|&other| [node, other])].into_iter().flatten();
        if pairs.clone().all(|[a, b]| self.nodes[a].is_behind(&self.nodes[b])) {
            self.edges.extend(pairs);
            line.insert(at, node);
        } else {
            self.stacked.push(node);
        }
    }

    fn leave(&mut self, line: &mut Vec<usize>, node: usize) {
        let guess = line.partition_point(|&other| self.nodes[other].is_behind(&self.nodes[node]));
        let found = Some(guess).filter(|&at| line.get(at) == Some(&node));
        let Some(at) = found.or_else(|| line.iter().position(|&other| other == node)) else {
            return;
        };
        line.remove(at);
        while at > 0 && at < line.len() {
            let (back, front) = (&self.nodes[line[at - 1]], &self.nodes[line[at]]);
            if back.is_behind(front) {
                return self.edges.push([line[at - 1], line[at]]);
            }
            self.stacked.push(line.remove(at));
        }
    }

    /// Where each node goes.
    fn places(mut self) -> Vec<usize> {
        let nodes = self.nodes;
        self.edges.sort_unstable();
        self.stacked.sort_unstable();
        let [all, stacked] =
            [&self.from_left, &self.stacked].map(|some| ByColumn::new(nodes, some));
        // The constraints of stacked nodes are looked for each time, since they can be n² many.
        let successors = |node: usize| {
            let is_stacked = self.stacked.binary_search(&node).is_ok();
            let near = if is_stacked { &all } else { &stacked }.near(nodes, nodes[node]);
            let listed = self.edges[self.edges.partition_point(|edge| edge[0] < node)..].iter();
            let listed = listed.take_while(move |edge| edge[0] == node).map(|edge| edge[1]);
            listed.chain(near.filter(move |&other| nodes[node].is_behind(&nodes[other])))
        };

        let mut waiting = vec![0usize; nodes.len()];
        (0..nodes.len()).flat_map(successors).for_each(|node| waiting[node] += 1);
        let mut free: BinaryHeap<_> =
            (0..nodes.len()).filter(|&node| waiting[node] == 0).map(Reverse).collect();
        let (mut places, mut early) =
            (vec![usize::MAX; nodes.len()], self.stacked.iter().copied().chain(0..));
        for place in 0..nodes.len() {
            let next = free.pop().map(|Reverse(node)| node);
            let Some(node) = next.or_else(|| early.find(|&node| places[node] == usize::MAX)) else {
                break;
            };
            places[node] = place;
            for after in successors(node) {
                waiting[after] -= 1;
                if waiting[after] == 0 && places[after] == usize::MAX {
                    free.push(Reverse(after));
                }
            }
        }
        places
    }
}
