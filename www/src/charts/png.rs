//! A PNG of an SVG file, drawn by the browser.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlCanvasElement, Url};

/// The PNG's pixels along one of the SVG's. A chart then prints at 300 dpi across a page.
const SCALE: u32 = 3;

#[wasm_bindgen]
extern "C" {
    type Image;
    #[wasm_bindgen(constructor)]
    fn new() -> Image;
    #[wasm_bindgen(method, setter)]
    fn set_src(this: &Image, address: &str);
    #[wasm_bindgen(method)]
    fn decode(this: &Image) -> Promise;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Image) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Image) -> u32;

    type Context;
    #[wasm_bindgen(method, js_name = drawImage)]
    fn draw_image(this: &Context, image: &Image, x: u32, y: u32, width: u32, height: u32);
}

pub async fn from_svg(svg: &[u8]) -> Result<Vec<u8>, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("image/svg+xml");
    let parts = Array::of1(&Uint8Array::from(svg));
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
    let (image, address) = (Image::new(), Url::create_object_url_with_blob(&blob)?);
    image.set_src(&address);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&address)?;
    decoded?;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(SCALE * image.width());
    canvas.set_height(SCALE * image.height());
    let context: Context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image(&image, 0, 0, canvas.width(), canvas.height());
    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(cause) = canvas.to_blob(&resolve) {
            _ = reject.call1(&JsValue::NULL, &cause);
        }
    });
    let png: Blob = JsFuture::from(encoded).await?.dyn_into()?;
    Ok(Uint8Array::new(&JsFuture::from(png.array_buffer()).await?).to_vec())
}
