//! Puffs of dust at the feet.

use std::f32::consts::TAU;

use fyrox::material::{Material, MaterialResource};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SPHERE, SurfaceBuilder};

use fyrox::scene::pivot::PivotBuilder;

use crate::prelude::*;

const PUFFS: usize = 32;
const LIFE_SECONDS: f32 = 0.45;
/// A run or a slide leaves a puff this often, in metres.
const TRAIL_SPACING: f32 = 0.9;

/// Kicks up dust on landings, jumps, dashes, runs and slides. It goes on the character's body.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7e15d93-26fa-4c08-a3d4-0f8c92b6e12c")]
pub struct Dust {
    #[reflect(hidden)]
    #[visit(skip)]
    puffs: Vec<Puff>,
    #[reflect(hidden)]
    #[visit(skip)]
    since_puff: f32,
}

#[derive(Clone, Debug)]
struct Puff {
    node: Handle<Node>,
    place: Vec3,
    velocity: Vec3,
    size: f32,
    age: f32,
}

impl Dust {
    /// Reuses the oldest puff, so the scene never grows.
    fn emit(&mut self, place: Vec3, velocity: Vec3, size: f32) {
        if let Some(puff) = self.puffs.iter_mut().max_by(|a, b| a.age.total_cmp(&b.age)) {
            *puff = Puff { place, velocity, size, age: 0.0, ..*puff };
        }
    }

    fn ring(&mut self, feet: Vec3, up: Vec3, count: u8, speed: f32) {
        for index in 0..count {
            let outward =
                Quat::from_axis_angle(up, TAU * f32::from(index) / f32::from(count) + feet.x)
                    * up.any_orthonormal_vector();
            self.emit(
                feet + outward * 0.2,
                (outward + up * 0.25) * speed,
                0.08 + 0.035 * f32::from(index % 3),
            );
        }
    }
}

impl ScriptTrait for Dust {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let mut material = Material::standard();
        material.set_property("diffuseColor", Color::opaque(255, 250, 238));
        let material = MaterialResource::new_embedded(material);
        // A saved game has its puffs already.
        let graph = &mut context.scene.graph;
        let name = format!("Dust of {}", context.handle);
        let holder = graph.find_by_name_from_root(&name).map(|it| it.0).unwrap_or_else(|| {
            let puff = |graph: &mut Graph| {
                let base = BaseBuilder::new().with_name("Dust").with_cast_shadows(false);
                let surface =
                    SurfaceBuilder::new(SPHERE.resource()).with_material(material.clone()).build();
                MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph)
            };
            let base = (0..PUFFS)
                .fold(BaseBuilder::new().with_name(&name), |base, _| base.with_child(puff(graph)));
            PivotBuilder::new(base).build(graph).transmute()
        });
        let spent = |&node| Puff {
            node,
            place: Vec3::ZERO,
            velocity: Vec3::ZERO,
            size: 0.0,
            age: LIFE_SECONDS,
        };
        self.puffs = graph[holder].children().iter().map(spent).collect();
        for puff in &self.puffs {
            graph[puff.node].set_visibility(false);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut fyrox::script::ScriptDeinitContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some(puff) = self.puffs.first().filter(|it| graph.is_valid_handle(it.node)) {
            graph.remove_node(graph[puff.node].parent());
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let (character, dt) = (
            graph.try_get_script_of::<Character>(context.handle)?,
            step_seconds(graph, context.dt),
        );
        let (feet, up) = (
            world_position(graph, context.handle),
            character.command().map_or(Vec3::Y, |it| it.up),
        );
        for event in character.latest_events() {
            match *event {
                Event::Landed { speed, .. } if speed > 3.0 => {
                    self.ring(feet, up, 9, (speed * 0.3).min(4.0))
                }
                Event::EnteredWater { speed, .. } if speed > 3.0 => {
                    self.ring(feet + up * character.water_depth(), up, 12, 3.0)
                }
                Event::Jumped(_) | Event::Spun | Event::Launched => self.ring(feet, up, 5, 1.6),
                _ => {}
            }
        }
        if matches!(
            character.state(),
            State::Run | State::Dash | State::Slide | State::WallSlide | State::Rail
        ) {
            self.since_puff += character.own_velocity().length() * dt;
            if self.since_puff > TRAIL_SPACING {
                self.since_puff = 0.0;
                self.emit(feet + up * 0.1, up * 0.7, 0.13);
            }
        }
        for puff in self.puffs.iter_mut().filter(|puff| puff.age < LIFE_SECONDS) {
            puff.age += dt;
            let left = (1.0 - puff.age / LIFE_SECONDS).max(0.0);
            puff.place += puff.velocity * left * dt;
            let node = graph.try_get_node_mut(puff.node)?;
            node.set_visibility(left > 0.0);
            node.set_position(puff.place.into());
            node.set_uniform_scale((puff.size * 2.6 * left * (1.0 - left).sqrt()).max(0.001));
        }
        Ok(())
    }
}
