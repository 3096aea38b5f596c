//! The two views that pages follow. Each is made into JSON once for each change, however many are watching.

use std::sync::Arc;

use crate::host::{Host, LiveView};

#[derive(Default)]
pub struct Views {
    game: Arc<String>,
    live: Arc<String>,
    made_from: (Option<u64>, Option<LiveView>),
}

/// Which of the texts are new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changed {
    pub game: bool,
    pub live: bool,
}

fn renew(text: &mut Arc<String>, view: &impl serde::Serialize) -> bool {
    let json = serde_json::to_string(view).expect("a view is plain data");
    let is_new = json != **text;
    if is_new {
        *text = Arc::new(json);
    }
    is_new
}

impl Views {
    pub fn game(&self) -> &Arc<String> {
        &self.game
    }

    pub fn live(&self) -> &Arc<String> {
        &self.live
    }

    pub fn refresh<Asker>(&mut self, host: &Host<Asker>) -> Changed {
        let now = (Some(host.table().revision()), Some(host.live_view()));
        let game = now.0 != self.made_from.0 && renew(&mut self.game, &host.game_view());
        let live = now.1 != self.made_from.1 && renew(&mut self.live, &now.1);
        self.made_from = now;
        Changed { game, live }
    }
}
