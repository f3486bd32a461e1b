//! What each file of a crate imports and names, read from its source. Tests are left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt, fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit, visit::Visit};

type ItemPath = Vec<String>;

pub(super) struct Crate(BTreeMap<ItemPath, Module>);

#[derive(Default)]
pub(super) struct Module {
    /// From the crate's root, whose own is empty.
    pub path: ItemPath,
    /// Every identifier, each `Type::function` and `variable.method`, and `async` if it has any such code.
    pub names: BTreeSet<String>,
    file: PathBuf,
    /// The paths in its code and its private `use` items, as written.
    written: Vec<ItemPath>,
    /// The paths in all its `use` items, as written.
    uses: Vec<ItemPath>,
    children: Vec<String>,
    /// The children that are not read.
    skipped: Vec<String>,
}

impl Crate {
    pub(super) fn read(folder: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let (mut modules, mut unread) = (BTreeMap::new(), vec![ItemPath::new()]);
        while let Some(path) = unread.pop() {
            let base = folder.join(PathBuf::from_iter(&path));
            let files = [base.with_extension("rs"), base.join("mod.rs"), base.join("lib.rs"), base.join("main.rs")];
            let file = files.into_iter().find(|file| file.is_file()).unwrap_or_else(|| panic!("no file for {base:?}"));
            let syntax = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
            let mut module = Module { path: path.clone(), file, ..Module::default() };
            module.visit_file(&syntax);
            unread.extend(module.children.iter().map(|child| [&path[..], std::slice::from_ref(child)].concat()));
            modules.insert(path, module);
        }
        Self(modules)
    }

    pub(super) fn modules(&self) -> impl Iterator<Item = &Module> {
        self.0.values()
    }

    /// The other files of the crate that define what `module` uses.
    pub(super) fn imports<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = &'a Module> {
        module.written.iter().filter_map(|path| self.definer(module, path)).filter(|other| other.path != module.path)
    }

    /// Follows a path as `from` wrote it, through any re-exports. `None` if it leaves the crate.
    fn definer<'a>(&'a self, from: &'a Module, path: &[String]) -> Option<&'a Module> {
        let (mut module, mut is_ours) = (from, false);
        for name in path {
            module = match name.as_str() {
                "crate" => &self.0[&[][..]],
                "super" => &self.0[module.path.split_last()?.1],
                "self" => module,
                _ if module.children.contains(name) => {
                    &self.0[&[&module.path[..], std::slice::from_ref(name)].concat()]
                }
                _ if !is_ours || module.skipped.contains(name) => return None,
                _ => {
                    let reexport = module.uses.iter().find(|used| used.last() == Some(name));
                    return reexport.map_or(Some(module), |used| self.definer(module, used));
                }
            };
            is_ours = true;
        }
        Some(module)
    }
}

impl Module {
    /// The top-level module that it is in.
    pub(super) fn top(&self) -> &str {
        self.path.first().map_or("", String::as_str)
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().display().fmt(f)
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        // A module with a `path` attribute is borrowed from another crate.
        match item.ident == "tests" || item.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
            true => self.skipped.push(item.ident.to_string()),
            false if item.content.is_none() => self.children.push(item.ident.to_string()),
            false => visit::visit_item_mod(self, item),
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let paths = flatten(&item.tree);
        self.names.extend(paths.iter().flatten().cloned());
        // A re-export counts for the file that uses it.
        if matches!(item.vis, syn::Visibility::Inherited) {
            self.written.extend(paths.clone());
        }
        self.uses.extend(paths);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        self.names.extend(segments.iter().cloned().chain(segments.windows(2).map(|pair| pair.join("::"))));
        // A single name is a local one, or came in through a `use`.
        if segments.len() > 1 {
            self.written.push(segments);
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let receiver = match &*call.receiver {
            syn::Expr::Path(variable) => variable.path.get_ident(),
            syn::Expr::Field(syn::ExprField { member: syn::Member::Named(field), .. }) => Some(field),
            _ => None,
        };
        self.names.extend(receiver.map(|receiver| format!("{receiver}.{}", call.method)));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.names.extend(signature.asyncness.map(|_| "async".to_owned()));
        visit::visit_signature(self, signature);
    }
}

fn flatten(tree: &UseTree) -> Vec<ItemPath> {
    match tree {
        UseTree::Path(path) => {
            flatten(&path.tree).into_iter().map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Group(group) => group.items.iter().flat_map(flatten).collect(),
    }
}
