//! The leaves of an ensemble as boxes: each holds one range of bins on every feature.

use super::cuts::Split;
use super::ensemble::Ensemble;
use crate::shapley::MAX_PLAYERS;

/// Every leaf that a row can reach. Features that no tree uses are left out, and the others are the
/// players.
#[derive(Debug, Clone)]
pub struct Boxes {
    /// The feature of each player.
    pub features: Vec<usize>,
    /// Each leaf's value, in steps.
    pub values: Vec<i16>,
    /// For each player, the distinct ranges on it.
    pub ranges: Vec<Vec<Range>>,
    /// For each player, the number of each leaf's range.
    pub range_of: Vec<Vec<u16>>,
    /// Leaf after leaf: the `low` of every player, and then the `span`. Padded, so that a vector
    /// loads anywhere.
    pub edges: Vec<u8>,
}

/// The bins from `low` to `low + span`.
#[derive(Debug, Clone, Copy)]
pub struct Range {
    pub low: u8,
    pub span: u8,
}

impl Range {
    pub fn holds(self, bin: u8) -> bool {
        bin.wrapping_sub(self.low) <= self.span
    }
}

impl Boxes {
    /// The boxes, unless the trees use more than [`MAX_PLAYERS`] features.
    pub fn new(ensemble: &Ensemble) -> Option<Self> {
        let features: Vec<usize> =
            (0..ensemble.cuts.0.len()).filter(|&feature| ensemble.cuts.uses(feature)).collect();
        let players = features.len();
        if players > MAX_PLAYERS {
            return None;
        }
        let splits: Vec<Split> = ensemble.cuts.splits().collect();
        let (mut values, mut edges) = (Vec::new(), Vec::new());
        let root = |tree: u32| (tree, [0; MAX_PLAYERS], [u8::MAX; MAX_PLAYERS]);
        let mut pending: Vec<_> = (0..ensemble.trees as u32).map(root).collect();
        while let Some((node, low, high)) = pending.pop() {
            let node = ensemble.nodes[node as usize];
            if node.is_leaf() {
                values.push(node.value);
                edges.extend(&low[..players]);
                edges.extend((0..players).map(|player| high[player] - low[player]));
                continue;
            }
            let Split { feature, cut } = splits[usize::from(node.test) - 1];
            let player = features.partition_point(|&used| used < feature.into());
            let (mut left_high, mut right_low) = (high, low);
            (left_high[player], right_low[player]) =
                (high[player].min(cut), low[player].max(cut + 1));
            let children = [(node.next, low, left_high), (node.next + 1, right_low, high)];
            pending
                .extend(children.into_iter().filter(|(_, low, high)| low[player] <= high[player]));
        }
        let (ranges, range_of) =
            (0..players).map(|player| number_ranges(&edges, player, players)).unzip();
        edges.extend([0; MAX_PLAYERS]);
        Some(Self { features, values, ranges, range_of, edges })
    }

    /// One leaf's range on one player.
    pub fn range(&self, leaf: usize, player: usize) -> Range {
        self.ranges[player][usize::from(self.range_of[player][leaf])]
    }
}

/// The distinct ranges on one player, and the number of each leaf's.
fn number_ranges(edges: &[u8], player: usize, players: usize) -> (Vec<Range>, Vec<u16>) {
    let (mut ranges, mut numbers) = (Vec::new(), vec![None; 1 << 16]);
    let number = |edges: &[u8]| {
        let (low, span) = (edges[player], edges[players + player]);
        *numbers[usize::from(u16::from_le_bytes([low, span]))].get_or_insert_with(|| {
            ranges.push(Range { low, span });
            (ranges.len() - 1) as u16
        })
    };
    let range_of = edges.chunks_exact(2 * players).map(number).collect();
    (ranges, range_of)
}
