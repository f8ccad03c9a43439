use crate::Draft;

const DEPTH: usize = 200;
/// Keystrokes in one field that follow each other within this time are one step.
const PAUSE_MS: f64 = 1000.0;

/// The history of one case.
#[derive(Debug, Clone, Default)]
pub struct Undo {
    past: Vec<Draft>,
    present: Draft,
    future: Vec<Draft>,
    /// The field that was last typed in, and when.
    typing: Option<(String, f64)>,
}

impl Undo {
    /// A history that begins at `present`.
    pub fn new(present: Draft) -> Self {
        Self { present, ..Self::default() }
    }

    /// The draft that it has come to.
    pub fn present(&self) -> &Draft {
        &self.present
    }

    /// Moves on to `draft` at the time `now_ms`.
    pub fn record(&mut self, draft: Draft, now_ms: f64) {
        if draft == self.present {
            return;
        }
        let field = only_change(&self.present, &draft);
        let continues =
            |(last, then): &(String, f64)| Some(last) == field.as_ref() && now_ms - then < PAUSE_MS;
        let previous = std::mem::replace(&mut self.present, draft);
        if !self.typing.as_ref().is_some_and(continues) {
            self.past.push(previous);
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
        }
        self.future.clear();
        self.typing = field.map(|field| (field, now_ms));
    }

    /// Whether there is a step to take back, or else one to take again.
    pub fn can_step(&self, back: bool) -> bool {
        !if back { &self.past } else { &self.future }.is_empty()
    }

    /// Takes a step back, or else takes one again.
    pub fn step(&mut self, back: bool) {
        let (from, to) = if back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        if let Some(draft) = from.pop() {
            to.push(std::mem::replace(&mut self.present, draft));
        }
        self.typing = None;
    }
}

/// The one field in which two drafts differ.
fn only_change(before: &Draft, after: &Draft) -> Option<String> {
    let mut mended = before.clone();
    let field = match before
        .inputs
        .keys()
        .chain(after.inputs.keys())
        .find(|&key| before.text(key) != after.text(key))
    {
        Some(name) => {
            mended.set(name, after.text(name).into());
            name
        }
        None if before.demand != after.demand => {
            mended.demand.clone_from(&after.demand);
            "demand"
        }
        None if before.span != after.span => {
            mended.span.clone_from(&after.span);
            "span"
        }
        None if before.tests.len() == after.tests.len() => {
            mended.tests.clone_from(&after.tests);
            "tests"
        }
        None => return None,
    };
    (mended == *after).then(|| field.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_keystrokes_in_one_field_is_one_step() {
        let mut undo = Undo::default();
        for (name, text, time) in
            [("a", "1", 0.0), ("a", "12", 200.0), ("b", "3", 300.0), ("b", "34", 5000.0)]
        {
            let mut draft = undo.present().clone();
            draft.set(name, text.into());
            undo.record(draft, time);
        }
        let mut step = |back| {
            undo.step(back);
            format!("{}/{}", undo.present().text("a"), undo.present().text("b"))
        };
        assert_eq!(
            [true, true, true, true, false].map(&mut step),
            ["12/3", "12/", "/", "/", "12/"]
        );
        undo.record(Draft { demand: "5".into(), ..Draft::default() }, 9000.0);
        assert!(undo.can_step(true) && !undo.can_step(false));
    }
}
