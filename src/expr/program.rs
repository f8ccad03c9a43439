use indexmap::IndexMap;
use serde::Serialize;

use super::op::MAX_ARGUMENTS;
use super::{Expr, Op, Solver};
use crate::Result;
use crate::numerics::Columns;
use crate::numerics::vector::LANES;
use crate::shapley::{Block, Lane, Rows};

/// Rows computed at a time, so that the values in flight stay in the cache.
const CHUNK: usize = 128;

/// One value inside a [`Builder`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Slot(usize);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
enum Node {
    Input(usize),
    Constant(u64),
    Apply(Op, Vec<Slot>),
    /// A solver's first output. Computing it also fills the others, which follow it directly.
    Solve(&'static Solver, Vec<Slot>),
    /// A further output of the solver at a slot.
    Solved(Slot),
}

/// Assembles a [`Program`]. Equal parts are computed once, and constant parts beforehand.
#[derive(Debug, Default)]
pub struct Builder {
    nodes: Vec<Node>,
    known: IndexMap<Node, Slot>,
}

/// Expressions compiled together, to run on a row, on columns, or on a [`Block`] of coalitions.
#[derive(Debug, Clone, Serialize)]
pub struct Program {
    nodes: Vec<Node>,
    outputs: Vec<Slot>,
}

/// Buffers that [`Program::lanes`] reuses from one call to the next.
#[derive(Debug, Default)]
pub struct Workspace {
    nodes: Vec<Lane<Rows>>,
    spread: Vec<Vec<Rows>>,
    solved: Vec<Rows>,
    outputs: Vec<Lane<Rows>>,
}

impl Builder {
    /// The input at `index`.
    pub fn input(&mut self, index: usize) -> Slot {
        self.add(Node::Input(index))
    }

    /// A constant.
    pub fn constant(&mut self, value: f64) -> Slot {
        self.add(Node::Constant(value.to_bits()))
    }

    /// `op` applied to `arguments`.
    pub fn apply(&mut self, op: Op, arguments: Vec<Slot>) -> Slot {
        let constant = |slot: &Slot| match self.nodes[slot.0] {
            Node::Constant(bits) => Some([f64::from_bits(bits)]),
            _ => None,
        };
        let Some(constants) = arguments.iter().map(constant).collect::<Option<Vec<_>>>() else {
            return self.add(Node::Apply(op, arguments));
        };
        let mut out = [0.0];
        op.apply(&constants.iter().map(|value| &value[..]).collect::<Vec<_>>(), &mut out);
        self.constant(out[0])
    }

    /// The output at place `output` of `solver`, given its `arguments`.
    pub fn solve(&mut self, solver: &'static Solver, arguments: Vec<Slot>, output: usize) -> Slot {
        let next = Slot(self.nodes.len());
        let first = self.add(Node::Solve(solver, arguments));
        if first == next {
            self.nodes.resize(first.0 + solver.outputs.len(), Node::Solved(first));
        }
        Slot(first.0 + output)
    }

    /// Adds `expr`, asking `resolve` for each name.
    pub fn expression(
        &mut self,
        expr: &Expr,
        resolve: &mut dyn FnMut(&mut Self, &str) -> Result<Slot>,
    ) -> Result<Slot> {
        match expr {
            Expr::Number(value) => Ok(self.constant(*value)),
            Expr::Name(name) => resolve(self, name),
            Expr::Apply(op, arguments) => {
                let slots = arguments
                    .iter()
                    .map(|argument| self.expression(argument, resolve))
                    .collect::<Result<_>>()?;
                Ok(self.apply(*op, slots))
            }
        }
    }

    /// The program that gives `outputs`.
    pub fn finish(self, outputs: Vec<Slot>) -> Program {
        Program { nodes: self.nodes, outputs }
    }

    fn add(&mut self, node: Node) -> Slot {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Slot(self.nodes.len() - 1)
        })
    }
}

impl Program {
    /// The outputs for one row of inputs.
    pub fn row(&self, inputs: &[f64]) -> Vec<f64> {
        self.columns(&Columns::from_rows(&[inputs])).row(0)
    }

    /// The outputs for each row of `inputs`.
    pub fn columns(&self, inputs: &Columns) -> Columns {
        let mut outputs = Columns::zeros(inputs.rows(), self.outputs.len());
        let mut values = vec![0.0; self.nodes.len() * inputs.rows().min(CHUNK)];
        for start in (0..inputs.rows()).step_by(CHUNK) {
            let rows = CHUNK.min(inputs.rows() - start);
            for (index, node) in self.nodes.iter().enumerate() {
                let (done, rest) = values.split_at_mut(index * rows);
                let column = |slot: &Slot| &done[slot.0 * rows..][..rows];
                let out = &mut rest[..node.width() * rows];
                match node {
                    Node::Input(input) => {
                        out.copy_from_slice(&inputs.column(*input)[start..][..rows])
                    }
                    Node::Constant(bits) => out.fill(f64::from_bits(*bits)),
                    Node::Apply(op, slots) => apply(*op, slots.iter().map(column), out),
                    Node::Solve(solver, slots) => {
                        solver.apply(&slots.iter().map(column).collect::<Vec<_>>(), out)
                    }
                    Node::Solved(_) => {}
                }
            }
            for (index, slot) in self.outputs.iter().enumerate() {
                outputs.column_mut(index)[start..][..rows]
                    .copy_from_slice(&values[slot.0 * rows..][..rows]);
            }
        }
        outputs
    }

    /// The outputs over the coalitions of `block`. Each part is computed only for the players that
    /// it depends on.
    pub fn lanes<'a>(&self, block: &Block, workspace: &'a mut Workspace) -> &'a [Lane<Rows>] {
        let Workspace { nodes, spread, solved, outputs } = workspace;
        nodes.resize_with(self.nodes.len(), Lane::default);
        for (index, node) in self.nodes.iter().enumerate() {
            let (done, rest) = nodes.split_at_mut(index);
            let lane = &mut rest[0];
            match node {
                Node::Input(input) => {
                    lane.set(block.lanes[*input].players, &block.lanes[*input].values)
                }
                Node::Constant(bits) => lane.set(0, &[[f64::from_bits(*bits); LANES]]),
                Node::Apply(op, slots) => {
                    let (players, arguments) = aligned(done, slots, spread);
                    lane.players = players;
                    lane.values.resize(1 << players.count_ones(), [0.0; LANES]);
                    apply(*op, arguments, lane.values.as_flattened_mut());
                    lane.settle();
                }
                Node::Solve(solver, slots) => {
                    let (players, arguments) = aligned(done, slots, spread);
                    let size = 1 << players.count_ones();
                    solved.resize(size * node.width(), [0.0; LANES]);
                    solver.apply(&arguments.collect::<Vec<_>>(), solved.as_flattened_mut());
                    for (lane, values) in rest.iter_mut().zip(solved.chunks(size)) {
                        lane.set(players, values);
                        lane.settle();
                    }
                }
                Node::Solved(_) => {}
            }
        }
        outputs.resize_with(self.outputs.len(), Lane::default);
        for (output, slot) in outputs.iter_mut().zip(&self.outputs) {
            output.set(nodes[slot.0].players, &nodes[slot.0].values);
        }
        outputs
    }

    /// The inputs that any output reads, as a bit set.
    pub fn all_inputs_read(&self) -> u64 {
        self.inputs_read().iter().fold(0, |all, read| all | read)
    }

    /// For each output, the inputs that it reads, as a bit set.
    pub fn inputs_read(&self) -> Vec<u64> {
        let mut read: Vec<u64> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            read.push(match node {
                Node::Input(input) => 1 << input,
                Node::Constant(_) => 0,
                Node::Apply(_, slots) | Node::Solve(_, slots) => {
                    slots.iter().fold(0, |inputs, slot| inputs | read[slot.0])
                }
                Node::Solved(first) => read[first.0],
            });
        }
        self.outputs.iter().map(|slot| read[slot.0]).collect()
    }
}

impl Node {
    /// The number of values that computing it fills.
    fn width(&self) -> usize {
        match self {
            Self::Solve(solver, _) => solver.outputs.len(),
            _ => 1,
        }
    }
}

/// All players of the lanes at `slots`, and each lane's values over the subsets of those players.
fn aligned<'a>(
    lanes: &'a [Lane<Rows>],
    slots: &'a [Slot],
    buffers: &'a mut Vec<Vec<Rows>>,
) -> (u32, impl Iterator<Item = &'a [f64]>) {
    let players = slots.iter().fold(0, |players, slot| players | lanes[slot.0].players);
    if buffers.len() < slots.len() {
        buffers.resize(slots.len(), Vec::new());
    }
    let values = slots.iter().zip(buffers).map(move |(slot, buffer)| {
        let lane = &lanes[slot.0];
        if lane.players == players {
            return lane.values.as_flattened();
        }
        buffer.resize(1 << players.count_ones(), [0.0; LANES]);
        lane.spread(players, buffer);
        buffer.as_flattened()
    });
    (players, values)
}

fn apply<'a>(op: Op, columns: impl Iterator<Item = &'a [f64]>, out: &mut [f64]) {
    let mut arguments: [&[f64]; MAX_ARGUMENTS] = Default::default();
    let mut count = 0;
    for column in columns {
        arguments[count] = column;
        count += 1;
    }
    op.apply(&arguments[..count], out);
}
