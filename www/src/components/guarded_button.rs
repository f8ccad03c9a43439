//! A button that a double tap works only once.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::MouseEvent;

/// A tap that follows another within this time and distance is the second half of a double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(500);
const FINGER_PX: i32 = 24;

/// A [`button`](super::button) for an action that changes what lies under the finger. The second
/// half of a double tap reaches nothing, whatever has moved into the button's place.
pub fn guarded_button(class: &'static str, label: &str, action: impl Fn() + 'static) -> AnyView {
    fn erased(class: &'static str, label: String, action: Box<dyn Fn()>) -> AnyView {
        let click = move |tap: MouseEvent| {
            ignore_second_tap(&tap);
            action();
        };
        view! { <button type="button" class=class on:click=click>{label}</button> }.into_any()
    }
    erased(class, label.into(), Box::new(action))
}

fn ignore_second_tap(first: &MouseEvent) {
    let (x, y) = (first.client_x(), first.client_y());
    let listener = Closure::<dyn Fn(MouseEvent)>::new(move |second: MouseEvent| {
        let by_pointer = second.detail() > 0;
        let distance = (second.client_x() - x).abs().max((second.client_y() - y).abs());
        if by_pointer && distance <= FINGER_PX {
            second.prevent_default();
            second.stop_propagation();
        }
    });
    let function: js_sys::Function = listener.into_js_value().unchecked_into();
    let before_any_button = true;
    _ = window().add_event_listener_with_callback_and_bool("click", &function, before_any_button);
    let stop = move || {
        _ = window().remove_event_listener_with_callback_and_bool(
            "click",
            &function,
            before_any_button,
        );
    };
    set_timeout(stop, DOUBLE_TAP);
}
