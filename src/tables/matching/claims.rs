//! Giving each field to the column whose heading names it most surely.

use super::{Matcher, column_of};
use crate::tables::Role;
use crate::tables::field::KeyKind;
use crate::tables::heading::Stated;

/// A column's claim to a field.
struct Claim {
    column: usize,
    field: usize,
    rank: Rank,
    stated: Stated,
}

/// How strong a claim is. The strongest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_foreign_unit: bool,
    kind: KeyKind,
}

impl Matcher<'_> {
    /// Gives each field to the strongest claim. Equal claims are for a person to settle.
    pub(super) fn award_fields(&mut self) {
        let mut awarded: Vec<&Claim> = Vec::new();
        let claims = self.claims();
        for claim in &claims {
            let field = &self.fields[claim.field];
            let is_tied = awarded.iter().any(|other| {
                other.rank == claim.rank
                    && (other.column == claim.column || other.field == claim.field)
            });
            match (self.columns[claim.column].field, column_of(&self.columns, claim.field)) {
                (None, None) => {
                    self.columns[claim.column].hold(claim.field, field, claim.stated.clone());
                    awarded.push(claim);
                }
                (Some(held), None) if is_tied => {
                    let (column, held) = (&mut self.columns[claim.column], self.fields[held].name);
                    column.problem = Some(format!("{column} could be {held} or {}.", field.name));
                }
                (None, Some(holder)) if !claim.rank.has_foreign_unit => {
                    self.report_loss(claim, holder, is_tied);
                }
                _ => {}
            }
        }
    }

    /// Every claim of the columns that are still open, the strongest first.
    fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        for column in (0..self.columns.len()).filter(|&at| !self.columns[at].settled) {
            for (field, declared) in self.fields.iter().enumerate() {
                let Some(reading) = self.headings[column].read(declared) else { continue };
                let has_foreign_unit = matches!(reading.stated, Stated::Other(_));
                let rank = Rank { has_foreign_unit, kind: reading.kind };
                claims.push(Claim { column, field, rank, stated: reading.stated });
            }
        }
        // The only column for a required field is not lost to an optional one.
        let is_indispensable = |claim: &&Claim| {
            let has_rival =
                claims.iter().any(|it| it.field == claim.field && it.column != claim.column);
            let is_open = column_of(&self.columns, claim.field).is_none();
            self.fields[claim.field].required
                && is_open
                && !claim.rank.has_foreign_unit
                && !has_rival
        };
        let reserved: Vec<usize> =
            claims.iter().filter(is_indispensable).map(|it| it.column).collect();
        claims.retain(|it| self.fields[it.field].required || !reserved.contains(&it.column));
        claims.sort_by_key(|claim| claim.rank);
        claims
    }

    /// Says why a column does not get the field that the column `holder` has.
    fn report_loss(&mut self, claim: &Claim, holder: usize, is_tied: bool) {
        let (field, holder) = (&self.fields[claim.field], self.columns[holder].mention());
        let (column, name) = (&mut self.columns[claim.column], field.name);
        match (field.role, is_tied) {
            // Tables often name both the study and the programme that it belongs to.
            (Role::Programme, false) => {}
            (Role::Programme, true) | (_, false) => {
                column.note = Some(format!("{column} is not used: {name} comes from {holder}."));
            }
            (_, true) => {
                column.problem = Some(format!("{column} and {holder} could both be {name}."));
            }
        }
    }
}
