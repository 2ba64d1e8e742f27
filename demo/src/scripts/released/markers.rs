//! Things that the referee answers itself.

use crate::prelude::*;

/// A centre of gravity: near it, down is toward this node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3c75a08-1f4b-4962-a5d7-80b9c6e2f424")]
#[visit(optional)]
pub struct Planet {
    /// How far its pull reaches (m).
    pub radius: f32,
}

impl ScriptTrait for Planet {}

/// Knocks back a player who comes near.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7f28b6e1-d493-40ac-b7e5-2c51a9d08625")]
#[visit(optional)]
pub struct Puncher {
    /// How near (m).
    pub radius: f32,
    /// How hard (m/s).
    pub speed: f32,
}

impl ScriptTrait for Puncher {}
