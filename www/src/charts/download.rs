//! Taking a chart away as SVG, PNG or CSV. The on-demand module writes the files.

use std::pin::Pin;

use bondline::figures::{Plot, Values};
use bondline::{Error, Result};
use bondline_bridge::Worker;
use bondline_lab::chart_file::WriteFile;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::png;
use crate::browser::download;
use crate::elements::paragraph;
use crate::on_demand::from_part;

/// The most characters of a file's name.
const LONGEST_NAME: usize = 80;

/// A context that gives every chart below it these buttons. A widget has no module for them.
#[derive(Clone, Copy)]
pub struct ChartDownloads;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Csv,
}

/// A button for each kind of file, under a [`ChartDownloads`].
#[component]
pub(super) fn PlotDownloads(plot: Memo<Option<Plot>>) -> impl IntoView {
    use_context::<ChartDownloads>()?;
    let saving = Saving::default();
    let button = move |(format, label): (Format, &'static str)| {
        let save = move |_| {
            let Some(plot) = plot.get_untracked() else { return };
            let title = plot.title.clone();
            let job = match format {
                Format::Csv => WriteFile::Csv(plot.table),
                Format::Svg | Format::Png => WriteFile::Svg(Box::new(plot)),
            };
            saving.start(&title, format, job);
        };
        let name = format!("Download the chart as {label}");
        view! { <button type="button" class="quiet" aria-label=name on:click=save>{label}</button> }
    };
    let formats = [(Format::Svg, "SVG"), (Format::Png, "PNG"), (Format::Csv, "CSV")];
    Some(view! {
        <span class="chart-files">{formats.into_iter().map(button).collect_view()}</span>
        {move || saving.failure()}
    })
}

/// A button that downloads a table as CSV.
#[component]
pub fn TableDownload(title: String, values: Values) -> impl IntoView {
    let saving = Saving::default();
    let save = move |_| saving.start(&title, Format::Csv, WriteFile::Csv(values.clone()));
    let name = "Download the table as CSV";
    view! {
        <div class="chart-foot">
            <button type="button" class="quiet" aria-label=name on:click=save>"CSV"</button>
            {move || saving.failure()}
        </div>
    }
}

#[derive(Clone, Copy, Default)]
struct Saving {
    /// The file that is being made, so that a double tap gives one.
    busy: StoredValue<Option<Format>>,
    error: RwSignal<String>,
}

impl Saving {
    fn start(self, title: &str, format: Format, job: WriteFile) {
        if self.busy.get_value() == Some(format) {
            return;
        }
        self.busy.set_value(Some(format));
        let name = file_name(title, format);
        spawn_local(async move {
            let outcome = save(name, format, job).await;
            self.error.try_set(outcome.err().map(|cause| cause.to_string()).unwrap_or_default());
            self.busy.try_set_value(None);
        });
    }

    fn failure(self) -> AnyView {
        paragraph("message refusal", &self.error.read())
    }
}

/// The code that saves a chart is no part of the first download.
async fn save(name: String, format: Format, job: WriteFile) -> Result<()> {
    type Contents = fn(Format, WriteFile) -> Pin<Box<dyn Future<Output = Result<Vec<u8>>>>>;
    let make =
        from_part!(extras, |format, job| Box::pin(contents(format, job)) => Contents).await?;
    download(&name, &make(format, job).await?);
    Ok(())
}

async fn contents(format: Format, job: WriteFile) -> Result<Vec<u8>> {
    let bytes = Worker::lab().run(&job, |_| ()).await?;
    if format != Format::Png {
        return Ok(bytes);
    }
    let failed = |_| Error::refused("This browser cannot make the PNG. Take the SVG instead.");
    png::from_svg(&bytes).await.map_err(failed)
}

fn file_name(title: &str, format: Format) -> String {
    let words: Vec<&str> = title.split(|character: char| !character.is_alphanumeric()).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(LONGEST_NAME).collect();
    let ending = match format {
        Format::Svg => "svg",
        Format::Png => "png",
        Format::Csv => "csv",
    };
    format!("{}.{ending}", stem.to_ascii_lowercase())
}
