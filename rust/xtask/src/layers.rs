//! Checks that each top-level module of a crate names only those that come before it.
//!
//! It reads tokens, so it sees into macros, and past comments and strings. It knows no types, and so cannot
//! see a call of a method that a later layer adds to an earlier layer's type.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::system::{self, repository};

struct Crate {
    /// Within the repository.
    source_folder: &'static str,
    /// Every top-level module. Each may name only those before it.
    layers: &'static [&'static str],
    /// Each is a layer, and a name from an earlier one that it may not use either.
    forbidden_names: &'static [(&'static str, &'static str)],
}

const CRATES: [Crate; 3] = [
    Crate {
        source_folder: "rust/sky-core/src",
        layers: &["base", "model", "world", "load", "shared", "net", "view", "gpu"],
        // Peers may have different looks. `look` is both the type's module and the field of `World` that holds it.
        forbidden_names: &[("shared", "Look"), ("shared", "look")],
    },
    Crate {
        source_folder: "rust/sky-godot/src",
        layers: &[
            "engine",
            "files",
            "loans",
            "registry",
            "network",
            "sound",
            "stage",
            "display",
            "simulation",
            "director",
            "helpers",
            "editor",
            "entry",
            "probe",
        ],
        forbidden_names: &[],
    },
    Crate {
        source_folder: "rust/xtask/src",
        layers: &[
            "system", "platform", "addon", "cross", "godot", "browser", "project", "notice", "package", "export",
            "install", "ports", "test", "bench", "gallery", "review", "web_demo", "layers", "lint",
        ],
        forbidden_names: &[],
    },
];

const ROOT_FILES: [&str; 2] = ["lib.rs", "main.rs"];
const THIS_FILE: &str = "rust/xtask/src/layers.rs";

/// The text of each file, by its path below the source folder with `/` between the parts.
type Sources = BTreeMap<String, String>;

pub fn check() -> Result<()> {
    let mut violations = Vec::new();
    for checked in &CRATES {
        violations.extend(checked.violations(&checked.read_sources()?)?);
    }
    ensure!(violations.is_empty(), "the order of layers in {THIS_FILE} is broken:\n{}", violations.join("\n"));
    Ok(())
}

impl Crate {
    fn read_sources(&self) -> Result<Sources> {
        let folder = repository().join(self.source_folder);
        let mut sources = Sources::new();
        for file in system::files_below(&folder)? {
            if file.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&file).with_context(|| format!("could not read {}", file.display()))?;
                sources.insert(file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/"), text);
            }
        }
        Ok(sources)
    }

    fn violations(&self, sources: &Sources) -> Result<Vec<String>> {
        let folder = self.source_folder;
        let mut root = Root::default();
        let mut mentions = Vec::new();
        for (file, text) in sources {
            let stream: TokenStream = text.parse().map_err(|error| anyhow!("{folder}/{file}: {error}"))?;
            let tokens: Vec<_> = stream.into_iter().collect();
            let module = module_of(file);
            match module.first() {
                Some(top_level) => _ = root.modules.insert(top_level.clone()),
                None => root.read(&tokens),
            }
            find_mentions(&tokens, &module, &mut |mention| mentions.push((file, mention)));
        }

        let mut violations = Vec::new();
        for module in root.modules.iter().filter(|module| self.position(module).is_none()) {
            violations.push(format!("{folder}: the module `{module}` is not in the list of layers; add it"));
        }
        for layer in self.layers.iter().filter(|layer| !root.modules.contains(**layer)) {
            violations.push(format!("{folder}: the layer `{layer}` is not a module; remove it from the list"));
        }
        for (file, mention) in mentions {
            if let Some(fault) = self.fault(&mention, &root) {
                violations.push(format!("{folder}/{file}:{}: {fault}", mention.line));
            }
        }
        Ok(violations)
    }

    fn position(&self, layer: &str) -> Option<usize> {
        self.layers.iter().position(|listed| *listed == layer)
    }

    fn fault(&self, mention: &Mention, root: &Root) -> Option<String> {
        let layer = mention.layer.as_str();
        match &mention.named {
            Named::Identifier(name) => {
                let is_forbidden = self.forbidden_names.contains(&(layer, name));
                is_forbidden.then(|| format!("`{layer}` may not name `{name}`"))
            }
            Named::Path(path) => {
                let written = ["crate".to_owned()].iter().chain(path).cloned().collect::<Vec<_>>().join("::");
                let Some(target) = path.first().and_then(|name| root.module_behind(name)) else {
                    return Some(format!("`{layer}` names the crate root, which comes after every layer: {written}"));
                };
                let is_later = self.position(target)? > self.position(layer)?;
                is_later.then(|| format!("`{layer}` names `{target}`, which comes after it: {written}"))
            }
        }
    }
}

fn module_of(file: &str) -> Vec<String> {
    if ROOT_FILES.contains(&file) {
        return Vec::new();
    }
    file.trim_end_matches(".rs").split('/').filter(|part| *part != "mod").map(str::to_owned).collect()
}

/// What can follow `crate::`.
#[derive(Default)]
struct Root {
    modules: BTreeSet<String>,
    /// Each name that the root imports, with the first segment of its path.
    imports: BTreeMap<String, String>,
}

impl Root {
    fn read(&mut self, tokens: &[TokenTree]) {
        for index in 0..tokens.len() {
            match &tokens[index..] {
                [keyword, TokenTree::Ident(name), ..] if is_word(keyword, "mod") => {
                    self.modules.insert(name.to_string());
                }
                [keyword, tree @ ..] if is_word(keyword, "use") => {
                    for path in expand_paths(tree, &[]) {
                        let absolute = resolve(&path.segments, &[]);
                        if let (Some(first), Some(last)) = (absolute.first(), absolute.last()) {
                            self.imports.insert(path.alias.unwrap_or_else(|| last.clone()), first.clone());
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The top-level module that `name` is, or that the root re-exports it from.
    fn module_behind(&self, name: &str) -> Option<&String> {
        self.modules.get(name).or_else(|| self.modules.get(self.imports.get(name)?))
    }
}

struct Mention {
    /// The top-level module in which it is written.
    layer: String,
    line: usize,
    named: Named,
}

enum Named {
    Identifier(String),
    /// From the crate root.
    Path(Vec<String>),
}

/// Reports every identifier, and every path that starts with `crate`, `super` or `self`.
fn find_mentions(tokens: &[TokenTree], module: &[String], report: &mut dyn FnMut(Mention)) {
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        match (token, module.first()) {
            (TokenTree::Group(group), _) => {
                let mut inner_module = module.to_vec();
                if let [.., keyword, TokenTree::Ident(name)] = before
                    && is_word(keyword, "mod")
                {
                    inner_module.push(name.to_string());
                }
                find_mentions(&group.stream().into_iter().collect::<Vec<_>>(), &inner_module, report);
            }
            (TokenTree::Ident(identifier), Some(layer)) => {
                let name = identifier.to_string();
                // Without `::`, these are a visibility or a receiver, unless they are being imported.
                let starts_path = ["crate", "super", "self"].contains(&name.as_str())
                    && !matches!(before, [.., first, second] if is_separator(first, second))
                    && (matches!(after, [first, second, ..] if is_separator(first, second))
                        || before.last().is_some_and(|keyword| is_word(keyword, "use")));
                if starts_path {
                    for path in expand_paths(&tokens[index..], &[]) {
                        let named = Named::Path(resolve(&path.segments, module));
                        report(Mention { layer: layer.clone(), line: path.line, named });
                    }
                }
                report(Mention {
                    layer: layer.clone(),
                    line: token.span().start().line,
                    named: Named::Identifier(name),
                });
            }
            _ => {}
        }
    }
}

struct WrittenPath {
    segments: Vec<String>,
    alias: Option<String>,
    /// Of its last segment.
    line: usize,
}

/// The path that `tokens` start with, or each path of a `use` tree.
fn expand_paths(tokens: &[TokenTree], prefix: &[String]) -> Vec<WrittenPath> {
    let Some((token, rest)) = tokens.split_first() else {
        return Vec::new();
    };
    let mut segments = prefix.to_vec();
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let inner: Vec<_> = group.stream().into_iter().collect();
            let branches = inner.split(|token| is_punctuation(token, ','));
            return branches.flat_map(|branch| expand_paths(branch, prefix)).collect();
        }
        TokenTree::Ident(name) => segments.push(name.to_string()),
        // A glob, generic arguments or a macro's variable: the path ends before it.
        _ => {}
    }
    let alias = match rest {
        [first, second, rest @ ..] if is_separator(first, second) => return expand_paths(rest, &segments),
        [keyword, alias, ..] if is_word(keyword, "as") => Some(alias.to_string()),
        _ => None,
    };
    vec![WrittenPath { segments, alias, line: token.span().start().line }]
}

/// The path from the crate root to what `segments` name within `module`.
fn resolve(segments: &[String], module: &[String]) -> Vec<String> {
    let mut absolute = module.to_vec();
    for segment in segments {
        match segment.as_str() {
            "crate" => absolute.clear(),
            "super" => _ = absolute.pop(),
            "self" => {}
            _ => absolute.push(segment.clone()),
        }
    }
    absolute
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(identifier) if identifier == word)
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punctuation) if punctuation.as_char() == character)
}

/// Whether two tokens are `::`.
fn is_separator(first: &TokenTree, second: &TokenTree) -> bool {
    is_punctuation(first, ':') && is_punctuation(second, ':')
}

#[cfg(test)]
mod tests {
    use super::*;

    const MADE_UP: Crate =
        Crate { source_folder: "src", layers: &["early", "middle", "late"], forbidden_names: &[("middle", "Look")] };
    const ROOT: &str = "mod early; mod middle; mod late;
        pub use early::First;
        pub use self::late::{inner::Last, Other as Renamed};
        fn start() { crate::late::run() }";

    fn violations_with(file: &str, text: &str) -> Vec<String> {
        let sources = [("lib.rs", ROOT), (file, text)].map(|(file, text)| (file.to_owned(), text.to_owned()));
        MADE_UP.violations(&sources.into()).unwrap()
    }

    #[test]
    fn a_wrong_import_is_reported_with_its_file_its_line_and_both_layers() {
        assert_eq!(
            violations_with("middle/part.rs", "use crate::{\n    early::A,\n    late::{deep::{B}},\n};"),
            ["src/middle/part.rs:3: `middle` names `late`, which comes after it: crate::late::deep::B"]
        );
    }

    #[test]
    fn every_way_of_naming_a_later_layer_is_seen() {
        for (file, text) in [
            ("middle.rs", "use crate::late;"),
            ("middle.rs", "use crate::late::*;"),
            ("middle.rs", "use {std::fmt, crate::late::{self as other}};"),
            ("middle.rs", "struct A { field: crate::late::B }"),
            ("middle.rs", "fn f() { crate::late::run::<u8>(); }"),
            ("middle.rs", "fn f() { println!(\"{}\", crate::late::VALUE); }"),
            ("middle.rs", "macro_rules! m { () => { $crate::late::run() } }"),
            ("middle.rs", "use super::late::B;"),
            ("middle.rs", "use self::super::late::B;"),
            ("middle.rs", "mod tests { use super::super::late::B; }"),
            ("middle/mod.rs", "use super::late::B;"),
            ("middle/part.rs", "fn f() { super::super::late::run() }"),
            ("middle.rs", "use crate::Last;"),
            ("middle.rs", "fn f(_: super::Renamed) {}"),
        ] {
            let violations = violations_with(file, text);
            assert!(
                matches!(&violations[..], [only] if only.contains("`middle` names `late`")),
                "{text}: {violations:?}"
            );
        }
    }

    #[test]
    fn earlier_layers_a_layers_own_modules_comments_and_strings_pass() {
        for (file, text) in [
            ("middle.rs", "use crate::{First, early::late, middle::A};"),
            ("middle/part.rs", "use super::late::B; use other::late::C;"),
            ("middle.rs", "mod tests { use super::*; use super::late; }"),
            ("middle.rs", "pub(crate) struct A; impl A { pub(super) fn f(&self) {} }"),
            ("middle.rs", "// crate::late::A\n/* Look */\n/// [`crate::late`]\nconst A: &str = r\"crate::late Look\";"),
            ("late.rs", "use crate::early::Look;"),
        ] {
            assert_eq!(violations_with(file, text), [""; 0], "{text}");
        }
    }

    #[test]
    fn the_crate_root_comes_after_every_layer() {
        for text in ["use crate::*;", "use super::*;", "use crate as root;", "fn f() { crate::start() }"] {
            let violations = violations_with("late.rs", text);
            assert!(matches!(&violations[..], [only] if only.contains("the crate root")), "{text}: {violations:?}");
        }
    }

    #[test]
    fn a_forbidden_name_is_reported() {
        assert_eq!(
            violations_with("middle.rs", "\nfn f(_: &Look) {}"),
            ["src/middle.rs:2: `middle` may not name `Look`"]
        );
    }

    #[test]
    fn the_list_must_match_the_modules() {
        assert_eq!(
            violations_with("lib.rs", "mod early; mod middle; mod new {}"),
            [
                "src: the module `new` is not in the list of layers; add it",
                "src: the layer `late` is not a module; remove it from the list"
            ]
        );
    }

    #[test]
    fn the_repository_keeps_its_layers() {
        check().unwrap();
    }

    #[test]
    fn imports_added_to_the_real_core_on_purpose_are_caught() {
        let core = &CRATES[0];
        let mut sources = core.read_sources().unwrap();
        sources.insert("shared/wrong.rs".into(), "use crate::view::presenter::View;\nfn f(_: &Look) {}".into());
        sources.insert("world/wrong.rs".into(), "use crate::Authority;".into());
        assert_eq!(
            core.violations(&sources).unwrap(),
            [
                "rust/sky-core/src/shared/wrong.rs:1: `shared` names `view`, which comes after it: crate::view::presenter::View",
                "rust/sky-core/src/shared/wrong.rs:2: `shared` may not name `Look`",
                "rust/sky-core/src/world/wrong.rs:1: `world` names `shared`, which comes after it: crate::Authority",
            ]
        );
    }
}
