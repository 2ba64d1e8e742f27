//! Fading a model that the camera is close to.
//!
//! Fyrox's lit shaders have no opacity, so each is given a twin that leaves out more of its pixels the nearer they are. That
//! keeps the shadow, and leaves the model whole for a camera that is further off. The twins are put on for one frame at a time,
//! so neither the game nor a saved scene ever sees them.

use std::collections::HashMap;

use fyrox::material::shader::{Shader, ShaderResource};
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::surface::Surface;

use crate::prelude::*;

/// The depths between which a body of 1.8 m fades in, and the same from its own eyes, where none of it should show.
const NEAR: [f32; 2] = [0.4, 0.9];
const FROM_INSIDE: [f32; 2] = [2.0, 2.1];
/// The passes that draw the picture. The others draw shadows.
const PASSES: [&str; 2] = ["GBuffer", "Forward"];

#[derive(Debug, Default)]
pub(super) struct Fade {
    /// The root of what is faded, and the depths in centimetres.
    wanted: Option<(Handle<Node>, [u32; 2])>,
    /// The twins of shaders by their keys and depths, and those of materials for as long as this fade lasts.
    shaders: HashMap<(u64, [u32; 2]), Option<ShaderResource>>,
    materials: HashMap<u64, Option<MaterialResource>>,
    /// The surfaces that have been taken off for this frame.
    taken: Vec<(Handle<Node>, usize, Surface)>,
}

impl Clone for Fade {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Fade {
    /// Notes how much of the model under `root` should show, for a body of this `scale`.
    pub(super) fn set(
        &mut self,
        root: Handle<Node>,
        opacity: f32,
        is_first_person: bool,
        scale: f32,
    ) {
        let depths = if is_first_person && opacity == 0.0 { FROM_INSIDE } else { NEAR };
        let wanted =
            (opacity < 1.0).then_some((root, depths.map(|it| (100.0 * it * scale).ceil() as u32)));
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            self.materials.clear();
        }
    }

    pub(super) fn show(&mut self, graph: &mut Graph) {
        let Some((root, depths)) = self.wanted.filter(|it| graph.is_valid_handle(it.0)) else {
            return;
        };
        for node in Vec::from_iter(graph.traverse_handle_iter(root)) {
            let Some(mesh) = graph[node].cast_mut::<Mesh>() else { continue };
            for (index, surface) in mesh.surfaces_mut().iter_mut().enumerate() {
                let own = surface.material();
                let twin = self
                    .materials
                    .entry(own.key())
                    .or_insert_with(|| twin_of(own, depths, &mut self.shaders));
                let Some(twin) = twin.clone() else { continue };
                // Setting the material of the surface itself would mark that as changed from its prefab.
                let mut faded = surface.clone();
                faded.set_material(twin);
                self.taken.push((node, index, std::mem::replace(surface, faded)));
            }
        }
    }

    pub(super) fn put_back(&mut self, graph: &mut Graph) {
        for (node, index, own) in self.taken.drain(..) {
            let mesh = graph.try_get_mut_of_type::<Mesh>(node).ok();
            if let Some(surface) = mesh.and_then(|it| it.surfaces_mut().get_mut(index)) {
                *surface = own;
            }
        }
    }
}

fn twin_of(
    material: &MaterialResource,
    depths: [u32; 2],
    shaders: &mut HashMap<(u64, [u32; 2]), Option<ShaderResource>>,
) -> Option<MaterialResource> {
    let state = material.state();
    let material = state.data_ref()?;
    let shader = shaders
        .entry((material.shader().key(), depths))
        .or_insert_with(|| dithered(material.shader(), depths));
    let mut twin = Material::from_shader(shader.clone()?);
    for (name, binding) in material.bindings() {
        twin.bind(name.clone(), binding.clone());
    }
    Some(MaterialResource::new_embedded(twin))
}

/// The noise is an ordered dither, and a fragment's `w` is one over its depth.
fn dithered(shader: &ShaderResource, [from, to]: [u32; 2]) -> Option<ShaderResource> {
    const RENAMING: &str = "#define main unfaded";
    let mut definition = shader.state().data_ref()?.definition.clone();
    // Another camera has put this one on, and will take it off.
    if definition.passes.iter().any(|it| it.fragment_shader.0.starts_with(RENAMING)) {
        return None;
    }
    for pass in definition.passes.iter_mut().filter(|it| PASSES.contains(&it.name.as_str())) {
        pass.fragment_shader.0 = format!(
            "{RENAMING}\n{}\n#undef main\nvoid main() {{
                unfaded();
                float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
                if (smoothstep({from}.0, {to}.5, 100.0 / gl_FragCoord.w) <= noise) discard;
            }}",
            pass.fragment_shader.0
        );
    }
    Some(ShaderResource::new_embedded(Shader { definition, cache_index: Default::default() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayerBuilder;

    #[rstest::rstest]
    fn a_model_wears_the_twins_for_one_frame_and_only_while_the_camera_is_close(
        #[values(0.5, 1.0)] opacity: f32,
    ) {
        let (graph, mut fade) = (&mut Graph::new(), Fade::default());
        let skin = PlayerBuilder::new().build(graph).skin;
        let materials = |graph: &Graph| {
            let meshes = graph.traverse_iter(skin).filter_map(|it| it.1.cast::<Mesh>());
            Vec::from_iter(meshes.flat_map(Mesh::surfaces).map(|it| it.material().clone()))
        };
        let own = materials(graph);
        fade.set(skin, opacity, false, 1.0);
        fade.show(graph);
        let mut other = Fade::default();
        other.set(skin, opacity, false, 1.0);
        other.show(graph);
        assert!(!own.is_empty());
        for (own, worn) in own.iter().zip(materials(graph)) {
            assert_eq!(*own == worn, opacity == 1.0);
            let colour =
                |it: &MaterialResource| format!("{:?}", it.data_ref().binding_ref("properties"));
            assert_eq!(colour(own), colour(&worn));
        }
        fade.put_back(graph);
        other.put_back(graph);
        assert_eq!(materials(graph), own);
    }
}
