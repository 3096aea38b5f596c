//! Keeps the page's types in step with the views.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use rlyeh_host::LiveView;
use rlyeh_library::LibraryView;
use rlyeh_table::view::{GameView, OddsView, ReviewView, SeatView, StudyView};
use ts_rs::{Config, TS, TypeVisitor};

use crate::advice::AdviceView;
use crate::analysis::Analysis;
use crate::companion::CompanionView;
use crate::layout::LayoutView;
use crate::pairing::PairingView;
use crate::seats::InvitationsView;

struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.visited.insert(TypeId::of::<T>()) {
            if T::output_path().is_some() {
                self.by_name.insert(T::ident(&self.config), format!("\nexport {}\n", T::decl(&self.config)));
            }
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_views() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, visited: HashSet::new(), by_name: BTreeMap::new() };
    all.visit::<(GameView, ReviewView, LiveView, LayoutView, LibraryView, OddsView, PairingView, StudyView, Analysis)>(
    );
    all.visit::<(AdviceView, CompanionView, InvitationsView, SeatView)>();
    let mend = "RLYEH_REGENERATE=1 cargo test --lib";
    let text = format!("// The views that the routes give. Written by: {mend}\n")
        + &all.by_name.into_values().collect::<String>();
    let text: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../page/files/lib/views.d.ts");
    if std::env::var_os("RLYEH_REGENERATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).is_ok_and(|committed| committed == text), "views.d.ts is stale: run {mend}");
}
