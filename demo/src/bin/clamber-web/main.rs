//! The demo in a browser. `demo/web` has the page round it.

mod browser;
mod page;

use clap::ValueEnum;
use demo::game::{self, Launch, Timing};
use demo::level::Level;
use demo::options::OptionsFile;
use demo::pilot::{Pilot, Session};
use demo::{Failure, assets};
use fyrox::window::WindowAttributes;
use page::Page;

fn main() {
    browser::log_to_console();
    wasm_bindgen_futures::spawn_local(async {
        if let Err(failure) = start().await {
            browser::fail(&failure.to_string());
        }
    });
}

async fn start() -> Result<(), Failure> {
    let level = browser::parameter("level").filter(|it| !it.is_empty()).map_or(
        Ok(Level::default()),
        |name| {
            let reason = format!(
                "there is no level \"{name}\". Try summit, harbour, rooftops or playground"
            );
            Level::from_str(&name, true).map_err(|_| Failure::Usage(reason))
        },
    )?;
    let launch = Launch {
        has_companion: browser::parameter("companion")
            .is_some_and(|it| !["false", "0", "no", "off"].contains(&&*it.to_lowercase())),

        options: || OptionsFile::in_store(browser::STORAGE),
        on_level: |level| {
            let name = level.to_possible_value();
            if let Some((body, it)) = browser::element("body").zip(name) {
                browser::set(&body, "data-level", it.get_name());
            }
        },
        ..Launch::new(
            Session::new(Pilot::Person, None),
            level,
            Default::default(),
            Timing::PerFrame,
        )
    };
    let (mut executor, outcome) =
        game::prepare(launch, WindowAttributes::default().with_title("Clamber"))?;
    let resources = assets::load_ahead(&executor.resource_manager, Level::is_at).await?;
    executor.add_plugin(Page::new(outcome, resources));
    executor.run();
    Ok(())
}
