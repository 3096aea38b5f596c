//! No files of a crate import each other in a circle. A re-export only passes a name on, and tests do not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// The segments of a Rust path.
type Name = Vec<String>;
/// What each file imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    uses: Vec<Name>,
    reexports: Vec<Name>,
}

fn leaves(tree: &UseTree, mut path: Name) -> Vec<Name> {
    match tree {
        UseTree::Group(group) => return group.items.iter().flat_map(|tree| leaves(tree, path.clone())).collect(),
        UseTree::Path(step) => return leaves(&step.tree, [path, vec![step.ident.to_string()]].concat()),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string())
        }
        UseTree::Glob(_) => path.push("*".into()),
    }
    vec![path]
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let list = if matches!(item.vis, Visibility::Inherited) { &mut self.uses } else { &mut self.reexports };
        list.extend(leaves(&item.tree, Name::new()));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.uses
            .extend((path.segments.len() > 1).then(|| path.segments.iter().map(|it| it.ident.to_string()).collect()));
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !item.attrs.iter().any(|it| it.parse_args::<syn::Ident>().is_ok_and(|word| word == "test")) {
            visit::visit_item_mod(self, item);
        }
    }
}

/// The module that defines what a path names, if the path is one within the crate.
fn home_of(path: &[String], from: &[String], modules: &BTreeMap<Name, Module>) -> Option<Name> {
    let mut here = from.to_vec();
    for (index, word) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(word)].concat();
        match word.as_str() {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => here = child,
            _ if index == 0 => return None,
            _ => {
                let passed_on = modules[&here].reexports.iter().find(|name| name.last() == Some(word));
                return passed_on.map_or(Some(here.clone()), |name| home_of(name, &here, modules));
            }
        }
    }
    Some(here)
}

/// From each file's path under `src`, and its text.
fn rust_graph(files: impl IntoIterator<Item = (String, String)>) -> Graph {
    let read = |(path, text): (String, String)| {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&text).unwrap());
        let words = path.trim_end_matches(".rs").split('/').filter(|word| !["lib", "main", "mod"].contains(word));
        (words.map(String::from).collect(), module)
    };
    let modules: BTreeMap<Name, Module> = files.into_iter().map(read).collect();
    let imports = |(name, module): (&Name, &Module)| {
        let homes = module.uses.iter().filter_map(|path| home_of(path, name, &modules)).filter(|home| home != name);
        (format!("/{}", name.join("/")), homes.map(|home| format!("/{}", home.join("/"))).collect())
    };
    modules.iter().map(imports).collect()
}

fn script_graph(files: Vec<(String, String)>) -> Graph {
    let imports = |(path, text): (String, String)| {
        let resolve = |relative: &str| {
            let mut parts: Vec<&str> = path.split('/').collect();
            parts.pop();
            relative
                .split('/')
                .filter(|&it| it != ".")
                .for_each(|it| if it == ".." { _ = parts.pop() } else { parts.push(it) });
            parts.join("/")
        };
        let named = text.lines().filter_map(|line| line.strip_suffix("\";")?.rsplit_once(" from \""));
        (path.clone(), named.map(|(_, relative)| resolve(relative)).collect())
    };
    files.into_iter().map(imports).collect()
}

/// The files that lie on a circle or between two, with their imports among each other.
fn tangle(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.values_mut().for_each(|imports| imports.retain(|file| before.contains_key(file)));
        graph.retain(|file, imports| !imports.is_empty() && before.values().any(|others| others.contains(file)));
        if graph == before {
            return graph;
        }
    }
}

fn read_files(root: &Path, extension: &str) -> Vec<(String, String)> {
    let (mut waiting, mut files): (Vec<PathBuf>, _) = (vec![root.to_owned()], Vec::new());
    while let Some(path) = waiting.pop() {
        waiting.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.extension().is_some_and(|it| it == extension) {
            let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    files
}

#[test]
fn no_crate_has_an_import_circle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path()).chain([crates.join("../firmware")]);
    let rust = folders.map(|folder| (rust_graph(read_files(&folder.join("src"), "rs")), folder));
    let scripts =
        ["page/files", "web/page"].map(|folder| (script_graph(read_files(&crates.join(folder), "js")), folder.into()));
    let tangles =
        rust.chain(scripts).map(|(graph, folder)| (tangle(graph), folder)).filter(|(left, _)| !left.is_empty());
    let report: Vec<String> = tangles.map(|(left, folder)| format!("{}: {left:?}", folder.display())).collect();
    assert!(report.is_empty(), "these files import each other in a circle:\n{}", report.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_reexport_and_not_through_a_test() {
    let circle = |second: &str| {
        let files = [("lib.rs", "mod a; mod b; pub use a::A;"), ("a.rs", "use crate::b::{c, B};"), ("b.rs", second)];
        tangle(rust_graph(files.map(|(path, text)| (path.into(), text.into())))).into_keys().collect::<Vec<_>>()
    };
    assert_eq!(circle("fn c(a: crate::A) {}"), ["/a", "/b"]);
    assert!(circle("#[cfg(test)] mod tests { use crate::A; }").is_empty());
    let scripts = [("a.js", "import { b } from \"./x/b.js\";"), ("x/b.js", "} from \"../a.js\";")];
    assert_eq!(tangle(script_graph(scripts.map(|(path, text)| (path.into(), text.into())).into())).len(), 2);
}
