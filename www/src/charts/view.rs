use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MediaQueryList, ResizeObserver};

use super::download::PlotDownloads;
use super::paint::Painter;
use super::{Ink, Plot, Side};
use crate::elements::{Table, list, live, text};

thread_local! {
    static COLOURS: ArcTrigger = ArcTrigger::new();
}

/// Paints every chart again, after a change of theme.
pub fn repaint() {
    COLOURS.with(Notify::notify);
}

/// A chart that follows `plot`. While that is `None`, the last one fades and waits.
pub fn chart(plot: impl Fn() -> Option<Plot> + Send + Sync + 'static) -> AnyView {
    erased(Box::new(plot))
}

fn erased(plot: Box<dyn Fn() -> Option<Plot> + Send + Sync>) -> AnyView {
    let plot = Memo::new(move |_| plot());
    let canvas = NodeRef::<Canvas>::new();
    let (width, chosen, as_table) =
        (RwSignal::new(0.0), RwSignal::new(None::<usize>), RwSignal::new(false));
    let (painter, watch) = (RwSignal::new_local(None::<Painter>), StoredValue::new_local(None));
    Effect::new(move || {
        watch.set_value(canvas.get().and_then(|canvas| Watch::new(&canvas, width)))
    });
    Effect::new(move || {
        COLOURS.with(Track::track);
        let width = width.get();
        painter.set(
            canvas.get().filter(|_| width > 0.0).and_then(|canvas| Painter::new(canvas, width)),
        );
    });
    let paint = move || {
        let (plot, mut painter) = (plot.try_read_untracked()?, painter.try_write_untracked()?);
        painter.as_mut()?.paint(plot.as_ref()?, chosen.get_untracked());
        Some(())
    };
    Effect::new(move || {
        painter.track();
        chosen.track();
        if plot.read().is_some() {
            // Text on a canvas makes the browser lay out the page, so all other changes come first.
            queue_microtask(move || _ = paint());
        }
    });
    let point = move |event: PointerEvent| {
        let (at, painter) =
            ([event.offset_x(), event.offset_y()].map(f64::from), painter.read_untracked());
        let nearest =
            plot.read_untracked().as_ref().and_then(|plot| nearest(plot, painter.as_ref()?, at));
        if nearest != chosen.get_untracked() {
            chosen.set(nearest);
        }
    };
    let step = move |event: KeyboardEvent| {
        let count = plot.read_untracked().as_ref().map_or(0, |plot| plot.tips.len()).max(1);
        let next = match (event.key().as_str(), chosen.get_untracked()) {
            ("ArrowRight" | "ArrowDown", now) => now.map_or(0, |now| now + 1),
            ("ArrowLeft" | "ArrowUp", now) => now.unwrap_or(0) + count - 1,
            _ => return,
        };
        event.prevent_default();
        chosen.set(Some(next % count));
    };
    let readout = text(move || {
        let tip = plot
            .read()
            .as_ref()
            .and_then(|plot| plot.tips.get(chosen.get()?).map(|tip| tip.1.clone()));
        tip.unwrap_or_else(|| "Tap the chart for its values.".into())
    });
    let legend = live(move || {
        let entries = plot.read().as_ref().map(|plot| plot.legend.clone()).unwrap_or_default();
        let entry = |(ink, label): (Ink, String)| {
            view! { <li class=format!("ink-{}", ink.name())>{label}</li> }.into_any()
        };
        view! { <ul class="legend">{list(entries.into_iter().map(entry))}</ul> }.into_any()
    });
    let is_busy = text(move || plot.read().is_none().to_string());
    let title = text(move || plot.read().as_ref().map_or("Chart".into(), |it| it.title.clone()));
    let leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            chosen.set(None);
        }
    };
    let table = live(move || match plot.read().as_ref().filter(|_| as_table.get()) {
        Some(plot) => Table::from(&plot.table).view(&plot.title),
        None => ().into_any(),
    });
    view! {
        <figure class="chart" part="chart" aria-busy=is_busy>
            <canvas
                node_ref=canvas
                role="img"
                tabindex="0"
                aria-label=title
                on:pointerdown=point
                on:pointermove=point
                on:pointerleave=leave
                on:blur=move |_| chosen.set(None)
                on:keydown=step
            ></canvas>
            {legend}
            <div class="chart-foot">
                <p class="readout" aria-live="polite">{readout}</p>
                <button
                    type="button"
                    class="quiet"
                    aria-expanded=text(move || as_table.get().to_string())
                    on:click=move |_| as_table.set(!as_table.get_untracked())
                >
                    "Table"
                </button>
                <PlotDownloads plot />
            </div>
            {table}
        </figure>
    }
    .into_any()
}

/// The tip nearest to a place in CSS pixels. In a chart of rows, the row counts for most.
fn nearest(plot: &Plot, painter: &Painter, [x, y]: [f64; 2]) -> Option<usize> {
    let upright = if matches!(plot.y, Side::Rows(_) | Side::Matrix { .. }) { 30.0 } else { 0.3 };
    let gap = |index: usize| {
        let at = painter.place(plot.tips[index].0);
        (at[0] - x).abs() + upright * (at[1] - y).abs()
    };
    (0..plot.tips.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
}

/// Follows a canvas's width and the device's colour scheme, until it is dropped.
struct Watch {
    observer: ResizeObserver,
    scheme: MediaQueryList,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Watch {
    fn new(canvas: &HtmlCanvasElement, width: RwSignal<f64>) -> Option<Self> {
        let watched = canvas.clone();
        let measure = move |always: bool| {
            let now = f64::from(watched.client_width());
            if width.try_get_untracked().is_some_and(|known| always || known != now) {
                width.set(now);
            }
        };
        measure(false);
        // A media query passes an event, and an observer a list of entries.
        let listener = Closure::<dyn Fn(JsValue)>::new(move |cause: JsValue| {
            measure(!js_sys::Array::is_array(&cause))
        });
        let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).ok()?;
        let scheme = window().match_media("(prefers-color-scheme: dark)").ok()??;
        observer.observe(canvas);
        scheme.set_onchange(Some(listener.as_ref().unchecked_ref()));
        Some(Self { observer, scheme, _listener: listener })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
        self.scheme.set_onchange(None);
    }
}
