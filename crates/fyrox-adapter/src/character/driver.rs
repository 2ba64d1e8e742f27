//! Letting something else take a character's steps, as a network does.

use std::sync::{Arc, Mutex, PoisonError};

use ledge_core::collision::QueryCache;
use player_fsm::{Controller, Input};

use super::Character;
use crate::world::FyroxScene;

pub(crate) trait Driver: Send + std::fmt::Debug {
    /// Steps the `controller`, and leaves the `input` as that had it. Returns whether it has.
    fn step(
        &mut self,
        controller: &mut Controller,
        input: &mut Input,
        scene: FyroxScene,
        cache: &QueryCache,
        dt: f32,
    ) -> bool;
}

/// A driver, and what it makes of its character.
#[derive(Clone, Debug)]
pub(crate) struct Driven {
    pub driver: Arc<Mutex<dyn Driver>>,
    /// The character only shows one that is played elsewhere, so it sets nothing off.
    pub is_puppet: bool,
}

impl Driven {
    pub(super) fn step(
        &self,
        controller: &mut Controller,
        input: &mut Input,
        scene: FyroxScene,
        cache: &QueryCache,
        dt: f32,
    ) -> bool {
        self.driver
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .step(controller, input, scene, cache, dt)
    }
}

impl Character {
    #[cfg(feature = "net")]
    pub(crate) fn driver_mut(&mut self) -> &mut Option<Driven> {
        &mut self.live.driven
    }

    /// Whether it only shows a character that another machine decides about. Such a one sets off no prop, and whatever is done to it is lost.
    pub fn is_puppet(&self) -> bool {
        self.live.driven.as_ref().is_some_and(|it| it.is_puppet)
    }

    /// Physics cannot take a step again, so it has no say in where a driven body goes.
    pub(super) fn is_kinematic(&self) -> bool {
        *self.kinematic || self.live.driven.is_some()
    }
}
