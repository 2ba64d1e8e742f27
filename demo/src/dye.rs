//! Telling one figure from another.

use fyrox::core::color::Hsv;
use fyrox::material::{MaterialProperty, MaterialResource};
use fyrox::scene::mesh::Mesh;

use crate::prelude::*;

/// The least saturation and brightness, in per cent, of a colour that is dyed.
const BRIGHT: f32 = 65.0;
/// The golden angle, which keeps any run of numbers far apart on the colour wheel.
const HUE_TURN: f32 = 137.5;

/// Turns the figure's bright colours a `number` of steps round the colour wheel, and leaves its skin and its leather.
pub fn dye(graph: &mut Graph, figure: Handle<Node>, number: u8) {
    for node in Vec::from_iter(graph.traverse_handle_iter(figure)) {
        for surface in graph[node].cast_mut::<Mesh>().into_iter().flat_map(Mesh::surfaces_mut) {
            let mut material = surface.material().data_ref().clone();
            let property = material
                .property_group_ref("properties")
                .and_then(|it| it.property_ref("diffuseColor"));
            let Some(&MaterialProperty::Color(color)) = property else { continue };
            let mut tone = Hsv::from(color);
            if tone.saturation() > BRIGHT && tone.brightness() > BRIGHT {
                tone.set_hue((tone.hue() + f32::from(number) * HUE_TURN) % 360.0);
                material.set_property("diffuseColor", Color::from(tone));
                surface.set_material(MaterialResource::new_embedded(material));
            }
        }
    }
}
