//! Serves a web export to this machine's browsers.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

/// It is served until this is dropped.
pub struct Site(Arc<Server>);

impl Site {
    pub fn serve(folder: &Path) -> Result<Self> {
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(|error| anyhow!("could not serve: {error}"))?);
        let (serving, folder) = (server.clone(), folder.to_owned());
        thread::spawn(move || serving.incoming_requests().for_each(|request| _ = answer(request, &folder)));
        Ok(Self(server))
    }

    pub fn url(&self) -> String {
        format!("http://{}/index.html", self.0.server_addr())
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, folder: &Path) -> std::io::Result<()> {
    // An export has no folders, so nothing outside it can be named.
    let path = folder.join(Path::new(request.url()).file_name().unwrap_or_default());
    let Some(file) = File::open(&path).ok().filter(|_| path.is_file()) else {
        return request.respond(Response::empty(404));
    };
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    // A browser allows threads only with the last two.
    let headers = [
        ("Content-Type", kind),
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ];
    let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
    request.respond(headers.fold(Response::from_file(file), Response::with_header))
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn it_serves_the_folders_files_and_nothing_beside_it() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("site")).unwrap();
        std::fs::write(root.path().join("site/game.wasm"), "game").unwrap();
        std::fs::write(root.path().join("private"), "private").unwrap();
        let site = Site::serve(&root.path().join("site")).unwrap();
        let get = |path: &str| {
            let mut stream = TcpStream::connect(site.0.server_addr().to_string()).unwrap();
            write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        let game = get("/game.wasm");
        assert!(game.contains("application/wasm") && game.contains("require-corp") && game.ends_with("game"), "{game}");
        assert!(get("/../private").contains(" 404 "));
    }
}
