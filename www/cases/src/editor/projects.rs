//! Changes to projects, and to which cases they hold.

use bondline::number::quoted;
use bondline::tables::counted;
use bondline::{Error, Result};

use super::{Deleted, Editor};
use crate::{AREA_INPUTS, MAX_CASES, Product, Project, ProjectFile, SavedCase, SiteArea, TableRow};

impl Editor {
    /// Every project, the oldest first. The open one is among them even while it is empty.
    pub fn projects(&self) -> Vec<Project> {
        let mut projects = self.library.projects();
        if !self.library.has(&self.open.project) {
            projects.push(self.project());
        }
        projects
    }

    /// Opens a project at its latest case.
    pub fn open_project(&mut self, id: &str) {
        match self.latest_case(&|case| case.project == id) {
            Some(case) => self.open_case(&case),
            None => self.open_example(self.open.draft.calculator(), &self.library.project(id)),
        }
    }

    /// Opens a new project, with what an office keeps from job to job.
    pub fn new_project(&mut self) {
        let Project { author, logo, mut settings, products, .. } = self.project();
        let id = self.library.new_id();
        let name = format!("Project {}", self.projects().len() + 1);
        // The exposure belongs to a site, so it starts from the default again.
        settings.remove("exposure");
        let project = Project {
            id: id.clone(),
            name,
            author,
            logo,
            settings,
            products,
            ..Project::default()
        };
        self.library.save_project(&*self.store, project);
        self.open_project(&id);
    }

    /// Changes the open project, and every case that inherits what changed.
    pub fn edit_project(&mut self, change: &dyn Fn(&mut Project)) {
        let (before, mut project) = (self.project(), self.project());
        change(&mut project);
        let reaches_cases = project.settings != before.settings
            || project.products != before.products
            || project.areas != before.areas;
        if reaches_cases {
            self.keep_project(project);
        } else {
            self.library.save_project(&*self.store, project);
        }
    }

    /// Adds the open case's FRP as a product.
    pub fn add_product(&mut self) {
        let name = format!("Product {}", self.project().products.len() + 1);
        let product = Product::of(&self.open.draft, self.library.new_id(), name);
        self.edit_project(&|project| project.products.push(product.clone()));
    }

    /// Adds an area of the site, with no results yet.
    pub fn add_area(&mut self) {
        let area = SiteArea {
            id: self.library.new_id(),
            name: format!("Area {}", self.project().areas.len() + 1),
            units: self.open.draft.units,
            ..SiteArea::default()
        };
        self.edit_project(&|project| project.areas.push(area.clone()));
    }

    /// Gives an area to each case of the open project that has none, as a change that can be
    /// undone. It leaves a case whose own strength or pull-off is lower, and returns their names.
    pub fn apply_area(&mut self, id: &str) -> Vec<String> {
        let project = self.project();
        let Some(area) = project.area(id) else { return Vec::new() };
        let has_none = |case: &&SavedCase| project.area(&case.inherits.area).is_none();
        let (weaker, mut cases): (Vec<_>, Vec<_>) =
            self.cases().filter(has_none).cloned().partition(|it| area.would_raise(&it.draft));
        let words = format!("{} is given to {}.", quoted(&area.name), counted(cases.len(), "case"));
        let is_any_changed = !cases.is_empty();
        if self.saved().is_none() && has_none(&&self.open) && !area.would_raise(&self.open.draft) {
            cases.push(self.open.clone());
        }
        self.edit_cases(&project.id, &|case| {
            if let Some(before) = cases.iter().find(|it| it.id == case.id) {
                case.inherits.area = id.into();
                project.settle_area(case, before);
                project.pass_on(case);
            }
        });
        if is_any_changed {
            self.post(words, Some(Deleted::Values { project: project.id, area: id.into(), cases }));
        }
        weaker.iter().map(|case| case.title().into()).collect()
    }

    /// Deletes a product or an area. The cases that followed it keep its values.
    pub fn delete_from_project(&mut self, id: &str) {
        let mut project = self.project();
        let (name, deleted) = match (project.product(id).cloned(), project.area(id).cloned()) {
            (Some(product), _) => {
                (product.name.clone(), Deleted::Product { project: project.id.clone(), product })
            }
            (_, Some(area)) => {
                (area.name.clone(), Deleted::Area { project: project.id.clone(), area })
            }
            _ => return,
        };
        project.products.retain(|product| product.id != id);
        project.areas.retain(|area| area.id != id);
        self.keep_project(project);
        self.post(format!("{} is deleted.", quoted(&name)), Some(deleted));
    }

    /// Opens a saved copy of a case.
    pub fn duplicate(&mut self, id: &str) {
        let Some(original) = self.library.case(id).cloned() else { return };
        let name = format!("{} (copy)", original.title());
        let id = self.library.new_id();
        self.show(SavedCase { id, name, ..original });
        self.save();
    }

    /// Moves a case to another project, with all of its values as they are.
    pub fn move_case(&mut self, id: &str, project: &str) {
        let Some(mut case) = self.library.case(id).cloned() else { return };
        let (home, target) = (self.project(), self.library.project(project));
        target.adopt(&mut case);
        let words = format!("{} is moved to {}.", quoted(case.title()), quoted(&target.name));
        self.library.save_project(&*self.store, home.clone());
        self.keep(case);
        if id == self.open.id {
            self.open_project(&home.id);
        }
        self.tell(&words);
    }

    /// Adds the rows of a table to the open project: all of them or, if one is refused, none.
    pub fn add_cases(&mut self, rows: Vec<TableRow>) -> Result<()> {
        if self.cases().count() + rows.len() > MAX_CASES {
            return Err(Error::refused(format!(
                "A project holds at most {MAX_CASES} cases. Batch computes longer tables."
            )));
        }
        let project = self.project();
        let cases: Result<Vec<_>> = rows.into_iter().map(|row| row.into_case(&project)).collect();
        for mut case in cases? {
            case.id = self.library.new_id();
            case.changed_ms = (self.clock)();
            self.keep(self.with_outcome(case));
        }
        Ok(())
    }

    /// Deletes a case, or a project with its cases.
    pub fn delete(&mut self, id: &str) {
        let home = self.project();
        let is_project = id == home.id;
        let name = match self.library.case(id) {
            Some(case) => case.title().to_owned(),
            None if is_project => home.name.clone(),
            None => return,
        };
        let records = self.library.delete(&*self.store, id);
        if is_project {
            let next = self.latest_project();
            self.open_project(&next);
        } else if id == self.open.id {
            self.open_project(&home.id);
        }
        self.post(format!("{} is deleted.", quoted(&name)), Some(Deleted::Records(records.into())));
    }

    /// Brings back what the notice with this id tells of, and opens its project.
    pub fn undo_deletion(&mut self, notice: &str) {
        let found = self.notices.iter().find(|it| it.id == notice);
        let Some(deleted) = found.and_then(|it| it.deleted.clone()) else { return };
        self.dismiss(notice);
        let project = match deleted {
            Deleted::Records(records) => {
                let id = records.project.id.clone();
                self.library.restore(&*self.store, *records);
                if id != self.open.project || self.saved().is_none() {
                    self.open_project(&id);
                }
                self.library.project(&id)
            }
            Deleted::Product { project, product } => {
                let mut project = self.library.project(&project);
                project.products.push(product);
                project
            }
            Deleted::Area { project, area } => {
                let mut project = self.library.project(&project);
                project.areas.push(area);
                project
            }
            Deleted::Values { project, area, cases } => {
                return self.take_area_back(&project, &area, &cases);
            }
        };
        self.keep_project(project);
    }

    /// The open project with its cases, and the own models that they name.
    pub fn export(&self) -> ProjectFile {
        self.library.export(&self.open.project).with_models(&self.own_models)
    }

    /// Adds a file as a new project, and opens it.
    pub fn import(&mut self, file: ProjectFile) {
        let id = self.library.import(&*self.store, file);
        self.open_project(&id);
    }

    /// Gives the cases that still follow `area` the strength and pull-off that they had `before`.
    fn take_area_back(&mut self, project: &str, area: &str, before: &[SavedCase]) {
        self.edit_cases(project, &|case| {
            let before = before.iter().find(|it| it.id == case.id && case.inherits.area == area);
            let Some(before) = before else { return };
            for name in AREA_INPUTS {
                let own = case.inherits.own_values.remove(name);
                case.draft.set(name, own.unwrap_or_else(|| before.draft.text(name).into()));
            }
            case.inherits.area.clear();
        });
    }

    fn keep_project(&mut self, project: Project) {
        self.library.save_project(&*self.store, project.clone());
        self.edit_cases(&project.id, &|case| project.pass_on(case));
    }

    /// Changes every case of a project, and saves those that differ for it.
    fn edit_cases(&mut self, project: &str, change: &dyn Fn(&mut SavedCase)) {
        if self.open.project == project {
            change(&mut self.open);
        }
        for before in self.library.export(project).cases {
            let mut case = before.clone();
            change(&mut case);
            if case != before {
                self.keep(self.with_outcome(case));
            }
        }
    }
}
