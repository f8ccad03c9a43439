//! The players of an explanation: single inputs, or groups of inputs that belong together.

use super::{Calculator, Case};

/// Inputs that change together in an explanation, and share one Shapley value.
///
/// Each player doubles an explanation's work. A group also keeps its inputs consistent: a beam's
/// effective depth never meets another beam's height.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    /// The public name: that of its group, or of its only input.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// The names of its inputs, the most telling first.
    pub inputs: Vec<&'static str>,
}

impl Player {
    /// Makes one player of `inputs`.
    pub fn group(name: &'static str, label: &'static str, inputs: &[&'static str]) -> Self {
        Self { name, label, inputs: inputs.into() }
    }

    /// The places of its inputs among those of `calculator`.
    pub fn places(&self, calculator: &Calculator) -> Vec<usize> {
        self.inputs.iter().filter_map(|name| calculator.position(name)).collect()
    }

    /// Whether `case` has a value for any of its inputs.
    pub fn plays_in(&self, case: &Case) -> bool {
        self.inputs.iter().any(|name| case.get(name).is_some())
    }
}

impl Calculator {
    /// Every player, in the order of the inputs. An input that only a check reads is none.
    pub fn players(&self) -> &[Player] {
        self.compiled.players.get_or_init(|| {
            let mut players = Vec::new();
            for input in self.inputs.iter().filter(|input| !input.check_only) {
                let group = self.groups.iter().find(|group| group.inputs.contains(&input.name));
                let alone = || Player::group(input.name, input.label, &[input.name]);
                let player = group.cloned().unwrap_or_else(alone);
                if !players.contains(&player) {
                    players.push(player);
                }
            }
            players
        })
    }

    /// The player called `name`.
    pub fn player(&self, name: &str) -> Option<&Player> {
        self.players().iter().find(|player| player.name == name)
    }
}
