//! A static file server for one person, on loopback only.

use anyhow::{Result, anyhow};
use std::path::{Component, Path, PathBuf};
use tiny_http::{Header, Response, Server};

const USUAL_PORT: u16 = 8080;

/// Serves `root` until the process is stopped.
pub fn serve(root: &str, port: Option<u16>) -> Result<()> {
    let listen = |port| {
        Server::http(("127.0.0.1", port))
            .map_err(|cause| anyhow!("cannot use port {port}: {cause}"))
    };
    let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    println!("Bondline is at http://{}/ (Ctrl-C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let file = locate(root, request.url())
            .and_then(|path| Some((std::fs::read(&path).ok()?, media_type(&path))));
        let response = match file {
            Some((contents, media_type)) => {
                [("Content-Type", media_type), ("Cache-Control", "no-cache")]
                    .into_iter()
                    .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
                    .fold(Response::from_data(contents), Response::with_header)
            }
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has gone away is no reason to stop.
        std::thread::spawn(move || request.respond(response));
    }
    Ok(())
}

/// The file that `url` names, unless it lies outside `root`.
fn locate(root: &str, url: &str) -> Option<PathBuf> {
    let relative = Path::new(url.split('?').next()?.strip_prefix('/')?);
    let inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
    let path = inside.then(|| Path::new(root).join(relative))?;
    Some(if path.is_dir() { path.join("index.html") } else { path })
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_inside_the_root_are_found() {
        assert_eq!(locate("site", "/assets/a.js?v=1"), Some("site/assets/a.js".into()));
        assert_eq!(locate("site", "/../Cargo.toml"), None);
        assert_eq!(locate("site", "//Cargo.toml"), None);
    }
}
