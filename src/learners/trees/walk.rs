//! Carrying sets of rows or coalitions down many trees at once.
//!
//! Which way a tree turns cannot be predicted, so the walk has no branch on it. It takes a batch of
//! visits, writes every possible next visit, and advances the end of the list only past those that
//! happen.

use super::MAX_DEPTH;
use super::ensemble::{Ensemble, Node};

/// The visits handled at once, one for each bit of a word.
const BATCH: usize = 64;
/// Room for the visits that a batch leads to.
const ROOM: usize = 2 * BATCH;

/// A node, and what arrives there.
pub type Visit<T> = (u32, T);

/// Buffers for a walk, one for each level, which later walks reuse.
#[derive(Default)]
pub struct Walk<T> {
    spare: Vec<Box<[Visit<T>; ROOM]>>,
}

impl<T: Copy + Default> Walk<T> {
    /// Sends `start` into every tree. At each split, `branch` gives the two next visits and whether
    /// each happens. `reach` gets the visits to leaves, a batch at a time.
    #[inline(always)]
    pub fn run(
        &mut self,
        ensemble: &Ensemble,
        start: T,
        branch: impl Fn(Node, T) -> [(Visit<T>, bool); 2],
        mut reach: impl FnMut(&[Visit<T>]),
    ) {
        let nodes = &ensemble.nodes[..];
        let mut leaves = self.buffer();
        let mut found = [nodes[0]; BATCH];
        let mut level = self.buffer();
        // The levels above that still hold visits, and how many.
        let mut above = Vec::with_capacity(MAX_DEPTH);
        let (mut roots, mut waiting) = (0..ensemble.trees as u32, 0usize);
        loop {
            if waiting == 0 {
                if let Some((buffer, left)) = above.pop() {
                    self.spare.push(std::mem::replace(&mut level, buffer));
                    waiting = left;
                } else if roots.is_empty() {
                    break;
                } else {
                    for root in roots.by_ref().take(BATCH) {
                        level[waiting] = (root, start);
                        waiting += 1;
                    }
                }
            }
            let left = waiting.saturating_sub(BATCH);
            let mut below = self.buffer();
            let visits = &level[left..waiting];
            // Fetching the nodes in a loop of their own lets many fetches overlap.
            let mut at_leaf = 0u64;
            for (index, (node, visit)) in found.iter_mut().zip(visits).enumerate() {
                *node = nodes[visit.0 as usize];
                at_leaf |= u64::from(node.is_leaf()) << index;
            }
            let (mut sent, mut reached) = (0, 0);
            let mut at_split = !at_leaf & u64::MAX >> (BATCH - visits.len());
            while at_split != 0 {
                let index = at_split.trailing_zeros() as usize;
                at_split &= at_split - 1;
                for (next, happens) in branch(found[index], visits[index].1) {
                    below[sent % ROOM] = next;
                    sent += usize::from(happens);
                }
            }
            while at_leaf != 0 {
                leaves[reached % ROOM] = visits[at_leaf.trailing_zeros() as usize];
                at_leaf &= at_leaf - 1;
                reached += 1;
            }
            reach(&leaves[..reached]);
            let done = std::mem::replace(&mut level, below);
            if left == 0 {
                self.spare.push(done)
            } else {
                above.push((done, left))
            }
            waiting = sent;
        }
        self.spare.extend([leaves, level]);
    }

    fn buffer(&mut self) -> Box<[Visit<T>; ROOM]> {
        self.spare.pop().unwrap_or_else(|| Box::new([Default::default(); ROOM]))
    }
}
