//! The engineer's own products.

use bondline::calculators::ebr::EBR;
use bondline::inputs::Input;
use bondline_cases::{Basis, Notation, PRODUCT_INPUTS, Product};
use leptos::prelude::*;

use crate::components::{NumberBox, TextField, guarded_button, number_box};
use crate::elements::{Card, button, list, note, select, text};
use crate::page::state::PageState;

const ABOUT: &str = "Enter a data sheet once, and choose it under Your product in a case. A change \
                     here reaches every case that uses it. A new one starts from the open case.";

/// One of the inputs that all FRP calculators have alike.
pub fn shared_input(name: &str) -> Option<&'static Input> {
    EBR.input(name)
}

/// The open project's products.
#[component]
pub fn Products(state: PageState) -> impl IntoView {
    let ids = move || state.project().products.into_iter().map(|product| product.id);
    let add = move || state.change(|editor| editor.add_product());
    view! {
        <Card part="products" heading="Your products">
            {note(ABOUT)}
            <For each=ids key=String::clone let:id>
                <ProductFields state id />
            </For>
            {button("", "Add a product", add)}
        </Card>
    }
}

#[component]
fn ProductFields(state: PageState, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let product = Memo::new(move |_| state.project().product(&id.read_value()).cloned());
    let edit = move |change: &dyn Fn(&mut Product)| {
        state.edit_project(&|project| {
            project.products.iter_mut().filter(|it| it.id == *id.read_value()).for_each(change);
        });
    };
    let name = text(move || product.get().unwrap_or_default().name);
    let rename = move |name: String| edit(&|product| product.name.clone_from(&name));
    let field = move |input: &'static Input| {
        let values = move || product.get().unwrap_or_default().values;
        let kept = text(move || values().remove(input.name).unwrap_or_default());
        let keep = move |text: String| {
            edit(&|product| _ = product.values.insert(input.name.into(), text.clone()));
        };
        view! { <ProductValue state input kept on_input=keep /> }.into_any()
    };
    let fields = list(PRODUCT_INPUTS.into_iter().filter_map(shared_input).map(field));
    let delete = move || state.change(|editor| editor.delete_from_project(&id.get_value()));
    view! {
        <div class="entry product" role="group" aria-label=name>
            <div class="controls">
                <TextField name="product_name" label="Product name" value=name on_input=rename />
                {guarded_button("quiet", "Delete product", delete)}
            </div>
            <div class="entry-fields">{fields}</div>
        </div>
    }
}

#[component]
fn ProductValue(
    state: PageState,
    input: &'static Input,
    kept: Memo<String>,
    #[prop(into)] on_input: Callback<(String,)>,
) -> impl IntoView {
    let keep = move |text| on_input.run((text,));
    if !input.choices().is_empty() {
        let mut choices = vec![(String::new(), "Not given".into())];
        choices.extend(input.choices().iter().map(|it| (it.name.into(), it.label.into())));
        return select(input.name, input.label, choices, kept, keep);
    }
    let notation = Memo::new(move |_| {
        Notation::of(input, state.calculation.shown.get().units, Basis::Cylinder)
    });
    let problem = text(move || {
        let notation = notation.get();
        input.read(&notation.show(&kept.read()), notation.unit).err().unwrap_or_default()
    });
    let field = number_box(NumberBox {
        name: input.name,
        label: input.label.into_any(),
        notation,
        kept,
        blank: String::new(),
        problem,
        locked: false,
        keep: Box::new(keep),
    });
    view! { <div class="field">{field}</div> }.into_any()
}
