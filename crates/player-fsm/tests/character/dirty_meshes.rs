//! A mesh, however it was exported, behaves as the boxes that it was made from.

use player_fsm::ledge_core::rapier::rapier3d::parry::shape::Cuboid;
use proptest::prelude::RngCore;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::*;

type Triangle = [Vec3; 3];
type Block = [[f32; 3]; 2];

/// A floor, two steps, and a tower of two blocks that meet at x = -1.
const YARD: [Block; 5] = [
    [[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]],
    [[-4.0, 0.0, 1.0], [4.0, 0.25, 3.0]],
    [[-4.0, 0.0, 1.6], [4.0, 0.5, 3.0]],
    [[-1.0, 0.0, 3.0], [2.0, 3.2, 6.0]],
    [[-2.5, 0.0, 3.0], [-1.0, 3.2, 6.0]],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dirt {
    Shuffled,
    Flipped,
    Doubled,
    TJunctions,
    Slivers,
    /// The faces that look down are missing.
    OpenShell,
    /// Every edge of the tower is bevelled by 2 cm, which also leaves a groove between its blocks.
    Bevels,
}

const ALL_DIRT: &[Dirt] = &[
    Dirt::OpenShell,
    Dirt::TJunctions,
    Dirt::Slivers,
    Dirt::Doubled,
    Dirt::Flipped,
    Dirt::Shuffled,
];

fn faces([min, max]: Block, bevel: f32) -> Vec<Triangle> {
    let (centre, half) =
        (Vec3::from(min).midpoint(max.into()), (Vec3::from(max) - Vec3::from(min)) / 2.0);
    let cut = |corner: Vec3| {
        Vec3::AXES.map(|axis| centre + corner - corner.signum() * (Vec3::ONE - axis) * bevel)
    };
    let points: Vec<_> = Cuboid::new(half).to_trimesh().0.into_iter().flat_map(cut).collect();
    let mesh = hull(Stuff::Meshes, &points);
    mesh.shape.as_trimesh().unwrap().triangles().map(|face| *face.vertices()).collect()
}

fn soil(triangles: Vec<Triangle>, dirt: Dirt, rng: &mut TestRng) -> Vec<Triangle> {
    let mut share = || rng.next_u32() as f32 / u32::MAX as f32;
    let mut soiled = Vec::new();
    for [a, b, c] in triangles {
        let (between, is_chosen) = (a.lerp(b, share()), share() < 0.5);
        match dirt {
            Dirt::Flipped if is_chosen => soiled.push([a, c, b]),
            Dirt::Doubled if is_chosen => soiled.extend([[a, b, c], [b, c, a], [a, c, b]]),
            Dirt::TJunctions => soiled.extend([[a, between, c], [between, b, c]]),
            Dirt::Slivers => soiled.extend([
                [a, b, c],
                [a, between, b],
                [a, between.lerp(c, 1e-6), b],
                [c, c, a],
                [b; 3],
            ]),
            Dirt::OpenShell if (b - a).cross(c - a).normalize().y < -0.9 => {}
            Dirt::Shuffled => soiled.insert((share() * soiled.len() as f32) as usize, [b, c, a]),
            _ => soiled.push([a, b, c]),
        }
    }
    soiled
}

fn mesh(triangles: &[Triangle]) -> ColliderBuilder {
    let indices =
        (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    ColliderBuilder::trimesh(triangles.concat(), indices.collect()).unwrap()
}

/// Runs up the steps, jumps at the tower, shimmies across its seam and round its corner, and
/// climbs. Returns the events, and where the soles were after each of those.
fn tour(sim: &mut Sim) -> (Vec<&'static str>, Vec<Vec3>) {
    let mut places = Vec::new();
    let mut play = |seconds, press: fn(&mut Input)| {
        sim.input = Input::default();
        press(&mut sim.input);
        sim.run(seconds);
        places.push(sim.feet());
    };
    play(1.2, |input| input.movement = Vec3::Z);
    play(1.2, |input| input.jump = true);
    play(1.0, |input| input.shimmy = 1.0);
    play(2.0, |input| input.shimmy = 1.0);
    play(1.5, |input| input.climb = true);
    (sim.events.iter().map(|event| event.name()).collect(), places)
}

#[rstest]
#[case::shuffled(&[Dirt::Shuffled], 0.005)]
#[case::flipped(&[Dirt::Flipped], 0.005)]
#[case::doubled(&[Dirt::Doubled], 0.005)]
#[case::t_junctions(&[Dirt::TJunctions, Dirt::TJunctions], 0.005)]
#[case::slivers(&[Dirt::Slivers], 0.005)]
#[case::open_shell(&[Dirt::OpenShell], 0.005)]
#[case::all_at_once(ALL_DIRT, 0.005)]
#[case::with_bevels_and_grooves_too(&[&[Dirt::Bevels], ALL_DIRT].concat(), 0.1)]
fn a_mesh_plays_as_its_boxes(
    #[case] dirt: &[Dirt],
    #[case] within: f32,
    #[values(1, 2, 3)] seed: u8,
) {
    let conditions = Conditions { hz: [30.0, 60.0, 120.0][usize::from(seed % 3)], ..USUAL };
    let mut on_boxes = Sim::empty(conditions);
    for &[min, max] in &YARD {
        on_boxes.block(min, max);
    }
    let (events, places) = tour(&mut on_boxes);
    assert_eq!(events, ["landed", "jumped", "grabbed", "cornering", "climbing", "climbed"]);

    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let bevel =
        |block: &Block| if dirt.contains(&Dirt::Bevels) && block[1][1] > 3.0 { 0.02 } else { 0.0 };
    let clean = YARD.iter().flat_map(|block| faces(*block, bevel(block))).collect();
    let mut on_mesh = Sim::empty(conditions);
    on_mesh.add(mesh(&dirt.iter().fold(clean, |triangles, &dirt| soil(triangles, dirt, &mut rng))));
    let (mesh_events, mesh_places) = tour(&mut on_mesh);
    assert_eq!(mesh_events, events);
    mesh_places.into_iter().zip(places).for_each(|(got, want)| near_point(got, want, within));
}

fn sheet([a, b, c, d]: [[f32; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]].map(|corners| corners.map(Vec3::from))
}

#[test]
fn a_sheet_of_no_thickness_is_a_wall_from_either_side() {
    for side in [1.0, -1.0] {
        everywhere(|conditions| {
            let mut sim = Sim::new(conditions);
            let z = 2.0 * side;
            sim.add(mesh(&sheet([[-9.0, 0.0, z], [9.0, 0.0, z], [9.0, 9.0, z], [-9.0, 9.0, z]])));
            sim.input.movement = Vec3::Z * side;
            sim.run(1.5);
            near_point(sim.feet(), Vec3::Z * side * (2.0 - RADIUS), 0.015);
        });
    }
}

#[test]
fn a_sheet_of_no_thickness_is_hung_from_and_climbed() {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.add(mesh(&sheet([
            [-9.0, TOP, FACE],
            [9.0, TOP, FACE],
            [9.0, TOP, 9.0],
            [-9.0, TOP, 9.0],
        ])));
        sim.hang();
        near_point(sim.feet(), HANGING, 0.01);
        sim.input.climb = true;
        sim.until(State::Idle);
        near_point(sim.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.01);
    });
}

#[test]
fn a_long_triangle_of_no_area_buries_nobody_in_its_box() {
    let mut sim = Sim::new(USUAL);
    sim.add(mesh(&[[vec3(-3.0, 0.0, -1.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, 2.0, 3.0)]]));
    sim.run(0.2);
    sim.stay(State::Idle, 1.0);
    assert_eq!((sim.feet(), sim.count(Event::Freed)), (Vec3::ZERO, 0));
}

#[test]
fn getting_free_crosses_no_wall() {
    let mut sim = Sim::new(USUAL);
    sim.allowed_overlap = f32::MAX;
    // The body is buried in a pillar. The nearest way out, toward -X, leads through a sheet.
    sim.block([-0.2, 0.0, -3.0], [1.2, 9.0, 3.0]);
    sim.add(mesh(&sheet([
        [-0.3, 0.0, -9.0],
        [-0.3, 0.0, 9.0],
        [-0.3, 9.0, 9.0],
        [-0.3, 9.0, -9.0],
    ])));
    sim.run(0.5);
    assert!(sim.feet().x >= 1.2 + RADIUS && sim.overlap() == 0.0, "{}", sim.feet());
}
