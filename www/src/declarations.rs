//! The calculators' declarations with their default models, each fetched when it is first wanted.

use bondline::calculator::Calculator;
use bondline::calculators::{self, corroded, ebr, flexure, fracture, nsm, residual, shear};
use wasm_bindgen::prelude::*;

use crate::on_demand::{NotLoaded, from_part};

type Declared = &'static Calculator;

/// Fetches the calculator called `name`. One without a part of its own comes with all the others.
pub async fn load(name: String) -> Result<(), NotLoaded> {
    let declared = match name.trim().to_ascii_lowercase().as_str() {
        "ebr" => from_part!(ebr, &*ebr::EBR => Declared).await,
        "nsm" => from_part!(nsm, &*nsm::NSM => Declared).await,
        "flexure" => {
            // The ends of its FRP are checked as joints.
            let all =
                from_part!(flexure, [&*ebr::EBR, &*nsm::NSM, &*flexure::FLEXURE] => [Declared; 3]);
            return all.await.map(|all| all.into_iter().for_each(calculators::supply));
        }
        "shear" => from_part!(shear, &*shear::SHEAR => Declared).await,
        "corroded" => from_part!(corroded, &*corroded::CORRODED => Declared).await,
        "residual" => from_part!(residual, &*residual::RESIDUAL => Declared).await,
        "fracture" => from_part!(fracture, &*fracture::FRACTURE => Declared).await,
        _ => return load_all().await,
    };
    declared.map(calculators::supply)
}

/// Fetches every calculator.
pub async fn load_all() -> Result<(), NotLoaded> {
    from_part!(calculators, calculators::supply_all => fn()).await.map(|supply| supply())
}

/// Fetches the calculator of a widget.
#[wasm_bindgen(js_name = loadCalculator)]
pub async fn load_calculator(name: String) -> Result<(), JsError> {
    Ok(load(name).await?)
}
