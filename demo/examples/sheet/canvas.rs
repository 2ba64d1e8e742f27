//! Drawing a scene's meshes in plain colours, with no perspective, so that frames can be compared.

use demo::prelude::*;
use fyrox::material::{MaterialProperty, MaterialResourceBinding};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait};
use fyrox::scene::mesh::surface::Surface;
use glam::{Mat4, Vec2, Vec3Swizzles};
use image::RgbImage;
use image::imageops::{self, FilterType};

/// Each pixel is the mean of this many across and down.
const SAMPLES: u32 = 2;
const SKY: [u8; 3] = [226, 234, 246];
const STONE: Vec3 = vec3(0.92, 0.9, 0.86);
/// For a surface whose colour is all in its picture.
const CLAY: Vec3 = vec3(0.85, 0.5, 0.33);

#[derive(Clone, Copy)]
pub struct View {
    /// From the world to the view, whose height is 1.
    matrix: Mat4,
}

impl View {
    /// Looks at `centre` from `yaw` degrees to the right of behind it, and shows `span` metres of height.
    pub fn new(centre: Vec3, yaw: f32, span: f32) -> Self {
        let tilt = if yaw == 90.0 { 0.0 } else { -0.2 };
        let ahead = Quat::from_rotation_y(yaw.to_radians()) * vec3(0.0, tilt, 1.0);
        Self {
            matrix: Mat4::from_scale(Vec3::splat(span.recip()))
                * Mat4::look_to_rh(centre, ahead.normalize(), Vec3::Y),
        }
    }
}

pub struct Canvas {
    view: View,
    picture: RgbImage,
    nearness: Vec<f32>,
}

impl Canvas {
    pub fn height_for(width: u32) -> u32 {
        width * 8 / 5
    }

    pub fn new(width: u32, view: View) -> Self {
        let picture =
            RgbImage::from_pixel(width * SAMPLES, Self::height_for(width) * SAMPLES, SKY.into());
        Self { view, nearness: vec![f32::MIN; picture.pixels().len()], picture }
    }

    /// What is not under `body` is drawn as stone.
    pub fn draw_meshes(&mut self, graph: &Graph, body: Handle<Node>) {
        let worn: Vec<_> = graph.traverse_handle_iter(body).collect();
        for (node, mesh) in
            graph.pair_iter().filter_map(|(it, node)| Some((it, node.component_ref::<Mesh>()?)))
        {
            for surface in mesh.surfaces() {
                let color = if worn.contains(&node) { color_of(surface) } else { STONE };
                let points = posed_points(graph, mesh, surface);
                for triangle in surface.data().data_ref().geometry_buffer.iter() {
                    self.draw_triangle(triangle.0.map(|index| points[index as usize]), color);
                }
            }
        }
    }

    fn draw_triangle(&mut self, corners: [Vec3; 3], color: Vec3) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        let light = 0.68 + 0.32 * normal.dot(vec3(-0.45, 0.8, -0.25).normalize());
        let pixel = (color * light * 255.0).as_u8vec3().to_array();
        let size = Vec2::new(self.picture.width() as f32, self.picture.height() as f32);
        let [a, b, c] = corners.map(|corner| {
            self.view.matrix.transform_point3(corner) * vec3(size.y, -size.y, 1.0)
                + (size / 2.0).extend(0.0)
        });
        let area = (b - a).xy().perp_dot((c - a).xy());
        let [low, high] = [a.min(b).min(c).floor(), a.max(b).max(c).ceil()]
            .map(|it| it.xy().clamp(Vec2::ZERO, size).as_uvec2());
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let point = Vec2::new(x as f32, y as f32) + 0.5;
            let share = |from: Vec3, to: Vec3| (to - from).xy().perp_dot(point - from.xy()) / area;
            let shares = vec3(share(b, c), share(c, a), share(a, b));
            let (near, nearest) = (
                shares.dot(vec3(a.z, b.z, c.z)),
                &mut self.nearness[(y * self.picture.width() + x) as usize],
            );
            if shares.is_finite() && shares.min_element() >= 0.0 && near > *nearest {
                *nearest = near;
                self.picture.put_pixel(x, y, pixel.into());
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        let (width, height) = self.picture.dimensions();
        imageops::resize(&self.picture, width / SAMPLES, height / SAMPLES, FilterType::Triangle)
    }
}

fn color_of(surface: &Surface) -> Vec3 {
    let material = surface.material().data_ref();
    let Some(MaterialResourceBinding::PropertyGroup(group)) = material.binding_ref("properties")
    else {
        return CLAY;
    };
    match group.property_ref("diffuseColor") {
        Some(MaterialProperty::Color(color)) if *color != Color::WHITE => color.as_frgb().into(),
        _ => CLAY,
    }
}

/// The vertices in the world, skinned as Fyrox's shaders do it.
fn posed_points(graph: &Graph, mesh: &Mesh, surface: &Surface) -> Vec<Vec3> {
    let skinning = |&bone: &Handle<Node>| {
        Mat4::from(graph[bone].global_transform() * graph[bone].inv_bind_pose_transform())
    };
    let bones: Vec<_> = surface.bones().iter().map(skinning).collect();
    let (data, rigid) = (surface.data(), Mat4::from(mesh.global_transform()));
    let data = data.data_ref();
    let points = data.vertex_buffer.iter().map(|vertex| {
        let point = Vec3::from(vertex.read_3_f32(Usage::Position).unwrap_or_default());
        match (vertex.read_4_u8(Usage::BoneIndices), vertex.read_4_f32(Usage::BoneWeight)) {
            (Ok(slots), Ok(weights)) if !bones.is_empty() => (0..4)
                .map(|it| bones[usize::from(slots[it])].transform_point3(point) * weights[it])
                .sum(),
            _ => rigid.transform_point3(point),
        }
    });
    points.collect()
}
