//! Finding the leaves of every coalition in one walk, when each feature follows at most one player.
//!
//! The coalitions that reach a leaf are then a *cube*: some players are forced in, some out, and
//! the rest are free.

use super::ensemble::Ensemble;
use super::walk::{Visit, Walk};
use crate::shapley::{Lane, MAX_PLAYERS, Mix};

/// The players whose coalitions fill one vector of sixteen. The others pick the vector.
pub const LOW: usize = 4;

/// The players forced in, in the low half, and those forced out, in the high half.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cube(u32);
const _: () = assert!(MAX_PLAYERS <= 16);

/// For the low players forced out (high four bits) and in (low four), the lanes of a vector that
/// agree.
const LANES: [u16; 256] = {
    let (mut table, mut cell) = ([0; 256], 0);
    while cell < 256 * 16 {
        let (forced_out, forced_in, lane) = (cell / 256, cell / 16 % 16, cell % 16);
        table[cell / 16] |=
            ((lane & forced_in == forced_in && lane & forced_out == 0) as u16) << lane;
        cell += 1;
    }
    table
};

impl Cube {
    const EMPTY: Self = Self(0x1_0001);

    /// The visit to `node` by the coalitions that are in both cubes, and whether there are any.
    #[inline(always)]
    fn narrowed(self, other: Self, node: u32) -> (Visit<Self>, bool) {
        let both = self.0 | other.0;
        ((node, Self(both)), both & both >> 16 == 0)
    }

    /// The vectors' numbers have all of these bits.
    pub fn high_in(self) -> usize {
        (self.0 as usize & 0xffff) >> LOW
    }

    /// The vectors' numbers have none of these bits.
    pub fn high_out(self) -> usize {
        self.0 as usize >> (16 + LOW)
    }

    /// The lanes of each of those vectors that are in the cube, as a bit set.
    pub fn lanes(self) -> u64 {
        LANES[(self.0 >> 12 & 0xf0 | self.0 & 0xf) as usize].into()
    }
}

/// Whether cubes describe `mix`, and it is large enough for them to beat blocks of coalitions.
pub fn suit(ensemble: &Ensemble, mix: &Mix) -> bool {
    let simple = |(feature, lane): (usize, &Lane)| {
        lane.players.count_ones() <= 1 || !ensemble.cuts.uses(feature)
    };
    mix.players > 6 && mix.lanes.iter().enumerate().all(simple)
}

/// Gives `reach` every leaf that some coalitions reach, with their cube.
#[inline(always)]
pub fn leaves(ensemble: &Ensemble, mix: &Mix, reach: impl FnMut(&[Visit<Cube>])) {
    // For each test, what going left and going right ask of a coalition.
    let mut sides = vec![[Cube::EMPTY; 2]];
    for (feature, (lane, thresholds)) in mix.lanes.iter().zip(&ensemble.cuts.0).enumerate() {
        let bin = |value: f64| usize::from(ensemble.cuts.bin(feature, value));
        let (theirs, ours) = (bin(lane.values[0]), bin(lane.values[lane.values.len() - 1]));
        let (forced_in, forced_out) = (Cube(lane.players), Cube(lane.players << 16));
        let between = if ours < theirs { [forced_in, forced_out] } else { [forced_out, forced_in] };
        let first = sides.len();
        sides.resize(first + ours.min(theirs), [Cube::EMPTY, Cube::default()]);
        sides.resize(first + ours.max(theirs), between);
        sides.resize(first + thresholds.len(), [Cube::default(), Cube::EMPTY]);
    }
    Walk::default().run(
        ensemble,
        Cube::default(),
        #[inline(always)]
        |node, cube: Cube| {
            let [left, right] = sides[usize::from(node.test)];
            [cube.narrowed(left, node.next), cube.narrowed(right, node.next + 1)]
        },
        reach,
    );
}

/// Calls `visit` with every subset of the bit set `set`.
#[inline(always)]
pub fn each_subset(set: usize, mut visit: impl FnMut(usize)) {
    let mut subset = set;
    loop {
        visit(subset);
        if subset == 0 {
            return;
        }
        subset = (subset - 1) & set;
    }
}
