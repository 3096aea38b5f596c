use anyhow::{Context, ensure};

use crate::client::Client;
use crate::input::Home;
use crate::output::print_lines;

#[derive(clap::Args)]
pub struct Pair {
    /// The daemon on this computer [default: where its settings say that it listens]
    address: Option<String>,
    #[command(flatten)]
    home: Home,
}

pub fn invitation(link: &str) -> Vec<String> {
    [format!("To pair a phone or a laptop, open {link}")].into_iter().chain(rlyeh_daemon::qr_text(link)).collect()
}

impl Pair {
    pub fn run(self) -> anyhow::Result<()> {
        let address = match self.address {
            Some(address) => address,
            None => self.home.or_installed().open()?.0.local_address().to_string(),
        };
        let pairing: serde_json::Value = Client::new(&address)?.json("/api/pairing")?;
        ensure!(pairing["paired"] == true, "run this on the daemon's own computer, or give its pairing link");
        let link = pairing["link"].as_str();
        let link = link.context("that daemon listens only on its own computer; see `rlyeh serve --listen`")?;
        print_lines(invitation(&crate::output::printable(link)))
    }
}
