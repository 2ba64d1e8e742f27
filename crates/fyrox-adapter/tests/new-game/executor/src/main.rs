//! Runs the game without a window.

use fyrox::engine::executor::Executor;

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let mut executor = Executor::new(None);
    #[cfg(feature = "dylib")]
    {
        use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
        fyrox_adapter::add_reloading_plugin(&mut executor, format!("{DLL_PREFIX}game{DLL_SUFFIX}"))
            .unwrap();
    }
    #[cfg(not(feature = "dylib"))]
    executor.add_plugin(game::Game::default());
    executor.run();
}
