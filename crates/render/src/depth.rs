//! Sorts buildings on an isometric grid from back to front. No comparison function can do this,
//! since under any such function three buildings may form a cycle. So this is a topological sort.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};
use tilewright_grid::Bounds;

/// A building or a walker, to be sorted by [`depth_sort`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthItem<Id> {
    /// The caller's name for the item. It also breaks ties.
    pub id: Id,
    /// The ground that the item covers, in cells along [`tilewright_grid::Layout::to_axes`].
    pub ground: Bounds,
}

/// Sorts from back to front, with a result that does not depend on the order given.
///
/// If two items share some columns of the screen, the one that ends before the other begins, along
/// either axis, comes first. When several items could come next, the one whose middle is highest on
/// the screen does, and then the one with the lowest id. The same rule orders two items that
/// overlap. Two items that cross can form a cycle with others, and the highest of the overlapping
/// items is then put early to break it.
///
/// The time is close to n log n, unless very many items overlap.
pub fn depth_sort<Id: Ord>(items: &mut [DepthItem<Id>]) {
    items.sort_unstable_by(|a, b| {
        let edges = |Bounds { min, max }| [min.x, min.y, max.x, max.y].map(OrderedF64);
        let depth =
            |item: &DepthItem<Id>| OrderedF64(edges(item.ground).iter().map(|edge| edge.0).sum());
        (depth(a), &a.id)
            .cmp(&(depth(b), &b.id))
            .then_with(|| edges(a.ground).cmp(&edges(b.ground)))
    });
    let nodes: Vec<_> = items.iter().map(|item| Node::new(item.ground)).collect();
    let mut sorted_indices = Graph::sweep(&nodes).sorted_indices();
    for at in 0..items.len() {
        while sorted_indices[at] != at {
            let place = sorted_indices[at];
            items.swap(at, place);
            sorted_indices.swap(at, place);
        }
    }
}

#[derive(Clone, Copy)]
struct OrderedF64(f64);

impl Ord for OrderedF64 {
    fn cmp(&self, other: &OrderedF64) -> Ordering {
        // Adding zero makes -0 equal to 0.
        (self.0 + 0.0).total_cmp(&(other.0 + 0.0))
    }
}

impl PartialOrd for OrderedF64 {
    fn partial_cmp(&self, other: &OrderedF64) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OrderedF64 {
    fn eq(&self, other: &OrderedF64) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OrderedF64 {}

#[derive(Clone, Copy)]
struct Node {
    ground: Bounds,
    /// The item's left and right ends on the screen, in half cells.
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

/// Finds the nodes that may share columns of the screen with a given node. Nodes are grouped by
/// width, so that one long wall does not widen the search among all the others.
struct ByColumn(Vec<WidthClass>);

#[derive(Default)]
struct WidthClass {
    widest: f64,
    from_left: Vec<usize>,
}

impl ByColumn {
    fn new(nodes: &[Node], subset: &[usize]) -> ByColumn {
        let mut classes = BTreeMap::<_, WidthClass>::new();
        for &node in subset {
            let width = nodes[node].right - nodes[node].left;
            let class = classes.entry((width as u64).checked_ilog2()).or_default();
            class.widest = class.widest.max(width);
            class.from_left.push(node);
        }
        classes
            .values_mut()
            .for_each(|class| class.from_left.sort_by_key(|&node| OrderedF64(nodes[node].left)));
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

/// The constraints on which nodes must come before which. A node's index is its rank in a tie.
struct Graph<'a> {
    nodes: &'a [Node],
    from_left: Vec<usize>,
    /// Pairs that were next to each other on the sweep line, with the one behind first. They imply
    /// all other constraints among the nodes that are not in `overlapping`.
    edges: Vec<[usize; 2]>,
    /// The nodes that overlap another, and so cannot be ordered on the sweep line.
    overlapping: Vec<usize>,
}

impl<'a> Graph<'a> {
    /// Builds the graph by sweeping a vertical line across the screen, keeping the nodes on the
    /// line ordered from back to front.
    fn sweep(nodes: &'a [Node]) -> Graph<'a> {
        let mut from_left: Vec<_> = (0..nodes.len()).collect();
        from_left.sort_by_key(|&node| OrderedF64(nodes[node].left));
        let mut graph = Graph { nodes, from_left, edges: Vec::new(), overlapping: Vec::new() };
        let (mut line, mut ends) = (Vec::new(), BinaryHeap::new());
        for step in 0..=nodes.len() {
            let next = graph.from_left.get(step).copied();
            while let Some(&Reverse((OrderedF64(right), node))) = ends.peek()
                && next.is_none_or(|next| right <= nodes[next].left)
            {
                ends.pop();
                graph.leave(&mut line, node);
            }
            if let Some(node) = next {
                graph.enter(&mut line, node);
                ends.push(Reverse((OrderedF64(nodes[node].right), node)));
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
            self.overlapping.push(node);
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
            self.overlapping.push(line.remove(at));
        }
    }

    /// Sorts topologically, and returns each node's index in the result.
    fn sorted_indices(mut self) -> Vec<usize> {
        let nodes = self.nodes;
        self.edges.sort_unstable();
        self.overlapping.sort_unstable();
        let [all, overlapping] =
            [&self.from_left, &self.overlapping].map(|subset| ByColumn::new(nodes, subset));
        // The constraints of overlapping nodes are searched for each time and not stored, since
        // there can be n² of them.
        let successors = |node: usize| {
            let is_overlapping = self.overlapping.binary_search(&node).is_ok();
            let near = if is_overlapping { &all } else { &overlapping }.near(nodes, nodes[node]);
            let listed = self.edges[self.edges.partition_point(|edge| edge[0] < node)..].iter();
            let listed = listed.take_while(move |edge| edge[0] == node).map(|edge| edge[1]);
            listed.chain(near.filter(move |&other| nodes[node].is_behind(&nodes[other])))
        };

        let mut waiting = vec![0usize; nodes.len()];
        (0..nodes.len()).flat_map(successors).for_each(|node| waiting[node] += 1);
        let mut free: BinaryHeap<_> =
            (0..nodes.len()).filter(|&node| waiting[node] == 0).map(Reverse).collect();
        let (mut sorted_indices, mut early) =
            (vec![usize::MAX; nodes.len()], self.overlapping.iter().copied().chain(0..));
        for place in 0..nodes.len() {
            let next = free.pop().map(|Reverse(node)| node);
            let Some(node) =
                next.or_else(|| early.find(|&node| sorted_indices[node] == usize::MAX))
            else {
                break;
            };
            sorted_indices[node] = place;
            for after in successors(node) {
                waiting[after] -= 1;
                if waiting[after] == 0 && sorted_indices[after] == usize::MAX {
                    free.push(Reverse(after));
                }
            }
        }
        sorted_indices
    }
}
