//! The changes to the open case, which can be taken back and made again.

use crate::SavedCase;

const DEPTH: usize = 200;
/// Keystrokes in one field that follow each other within this time are one step.
const PAUSE_MS: f64 = 1000.0;

/// The history of one case.
#[derive(Debug, Clone, Default)]
pub struct Undo {
    past: Vec<SavedCase>,
    future: Vec<SavedCase>,
    /// The field that was last typed in, and when.
    typing: Option<(Field, f64)>,
}

/// What a keystroke changes.
#[derive(Debug, Clone, PartialEq)]
enum Field {
    Name,
    Note,
    Demand,
    Span,
    Tests,
    Tools,
    Input(String),
}

impl Undo {
    /// Notes that the case went from `before` to `after` at the time `now_ms`.
    pub fn record(&mut self, before: SavedCase, after: &SavedCase, now_ms: f64) {
        let field = only_change(&before, after);
        let continues = self.typing.as_ref().is_some_and(|(last, then_ms)| {
            Some(last) == field.as_ref() && now_ms - then_ms < PAUSE_MS
        });
        if !continues {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
        }
        self.future.clear();
        self.typing = field.map(|field| (field, now_ms));
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a step to take again.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The case as it was one step before `present`.
    pub fn undo(&mut self, present: &SavedCase) -> Option<SavedCase> {
        let earlier = self.past.pop()?;
        self.future.push(present.clone());
        self.typing = None;
        Some(earlier)
    }

    /// The case as it was one step after `present`.
    pub fn redo(&mut self, present: &SavedCase) -> Option<SavedCase> {
        let later = self.future.pop()?;
        self.past.push(present.clone());
        self.typing = None;
        Some(later)
    }
}

/// The field that was typed in, if no other differs.
fn only_change(before: &SavedCase, after: &SavedCase) -> Option<Field> {
    let (old, new) = (&before.draft, &after.draft);
    if old.tests.len() != new.tests.len() || old.tools.tables != new.tools.tables {
        return None;
    }
    let others = [
        (Field::Name, before.name != after.name),
        (Field::Note, before.note != after.note),
        (Field::Demand, old.demand != new.demand),
        (Field::Span, old.span != new.span),
        (Field::Tests, old.tests != new.tests),
        (Field::Tools, old.tools.texts != new.tools.texts),
    ];
    let mut changed: Vec<Field> =
        others.into_iter().filter_map(|(field, differs)| differs.then_some(field)).collect();
    for name in old.inputs.keys().chain(new.inputs.keys()) {
        let field = Field::Input(name.clone());
        if old.text(name) != new.text(name) && !changed.contains(&field) {
            changed.push(field);
        }
    }
    changed.pop().filter(|_| changed.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_keystrokes_in_one_field_is_one_step() {
        let (mut undo, mut case) = (Undo::default(), SavedCase::default());
        for (name, text, time) in
            [("a", "1", 0.0), ("a", "12", 200.0), ("b", "3", 300.0), ("b", "34", 5000.0)]
        {
            let before = case.clone();
            case.draft.set(name, text.into());
            undo.record(before, &case, time);
        }
        let mut seen = Vec::new();
        while let Some(earlier) = undo.undo(&case) {
            case = earlier;
            seen.push(format!("{}/{}", case.draft.text("a"), case.draft.text("b")));
        }
        assert_eq!(seen, ["12/3", "12/", "/"]);
        assert_eq!(undo.redo(&case).unwrap().draft.text("a"), "12");
        undo.record(case.clone(), &case, 9000.0);
        assert!(undo.can_undo() && !undo.can_redo());
    }
}
