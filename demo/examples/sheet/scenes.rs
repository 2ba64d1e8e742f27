//! The moves that a sheet can show, each as a course.

use serde_json::{Value, json};

/// The height of the lip, on a wall whose face is at Z = 1.
const TOP: f32 = 3.0;

pub struct Scene {
    pub name: &'static str,
    /// When the first and the last frame are taken.
    pub seconds: [f64; 2],
    /// The height that the views look at, unless they follow the body, and how many metres they show.
    pub height: Option<f32>,
    pub span: f32,
    /// The size of the block and the place of its top's near edge, if there is one.
    block: Option<([f32; 3], [f32; 3])>,
    feet: [f32; 3],
    /// As a course has it.
    input: &'static str,
}

const fn on_ground(name: &'static str, seconds: [f64; 2], input: &'static str) -> Scene {
    Scene { name, seconds, height: None, span: 2.3, block: None, feet: [0.0; 3], input }
}

const fn on_wall(name: &'static str, seconds: [f64; 2], input: &'static str) -> Scene {
    let block = Some(([6.0, TOP, 3.0], [0.0, TOP, 1.0]));
    Scene { name, seconds, height: Some(TOP - 0.8), span: 2.6, block, feet: [0.0, 1.9, 0.6], input }
}

/// From high enough to see the top too.
const fn topping(scene: Scene) -> Scene {
    Scene { height: Some(TOP - 0.05), span: 3.8, ..scene }
}

const fn at_low_wall(top: f32, scene: Scene) -> Scene {
    Scene { block: Some(([6.0, top, 0.5], [0.0, top, 3.0])), height: Some(1.6), span: 3.6, ..scene }
}

const SLAB: Option<([f32; 3], [f32; 3])> = Some(([6.0, 0.2, 3.0], [0.0, TOP, 1.0]));
const CLIMB: &str = r#"[{"t": 1.5, "climb": true}]"#;
const SHIMMY: &str = r#"[{"t": 1, "shimmy": 0.7}]"#;

#[rustfmt::skip]
pub const SCENES: [Scene; 20] = [
    on_ground("start", [0.45, 1.35], r#"[{"t": 0.5, "move": [0, 1]}, {"t": 1, "move": [0, 0]}]"#),
    on_ground("walk", [2.0, 2.9], r#"[{"t": 0, "move": [0, 0.28]}]"#),
    on_ground("run", [2.0, 2.6], r#"[{"t": 0, "move": [0, 1]}]"#),
    on_ground("sprint", [2.0, 2.45], r#"[{"t": 0, "move": [0, 1], "run": true}]"#),
    on_ground("crouch", [0.8, 1.9], r#"[{"t": 0, "crouch": true}, {"t": 0.9, "move": [0, 0.6]}]"#),
    on_ground("jump", [1.0, 1.95], r#"[{"t": 1, "jump": true}]"#),
    on_ground("leap", [1.0, 1.8], r#"[{"t": 0, "move": [0, 1]}, {"t": 1, "jump": true}]"#),
    on_ground("spin", [1.3, 2.0], r#"[{"t": 1, "jump": true}, {"t": 1.3, "spin": true}]"#),
    on_ground("dash", [1.0, 1.45], r#"[{"t": 1, "dash": true}]"#),
    at_low_wall(1.0, on_ground("vault", [0.55, 1.3], r#"[{"t": 0, "move": [0, 1]}]"#)),
    Scene { span: 3.0, height: Some(TOP - 0.6), ..on_wall("catch", [0.1, 0.75], "[]") },
    Scene { block: SLAB, span: 3.0, height: Some(TOP - 0.6), ..on_wall("swing", [0.2, 1.3], "[]") },
    on_wall("shimmy", [1.6, 2.15], SHIMMY),
    Scene { feet: [-2.0, 1.9, 0.6], ..on_wall("corner", [1.55, 2.9], SHIMMY) },
    topping(on_wall("climb", [1.55, 2.6], CLIMB)),
    topping(Scene { block: SLAB, ..on_wall("slab", [1.55, 2.6], CLIMB) }),
    topping(Scene { feet: [0.0, TOP, 1.3], ..on_wall("lower", [1.0, 1.85], r#"[{"t": 1, "release": true}]"#) }),
    on_wall("drop", [1.0, 1.7], r#"[{"t": 1, "release": true}]"#),
    on_wall("hop", [1.0, 1.65], r#"[{"t": 1, "shimmy": 1, "jump": true}, {"t": 1.1, "shimmy": 0}]"#),
    Scene { block: Some(([6.0, 9.0, 3.0], [0.0, 9.0, 1.0])), feet: [0.0, 3.0, 0.5], ..on_ground("wall", [0.1, 1.0], r#"[{"t": 0, "move": [0, 1]}]"#) },
];

impl Scene {
    pub fn course(&self) -> Value {
        let solid = |size: [f32; 3], at: [f32; 3]| json!({"shape": "box", "size": size, "at": at, "mesh": true});
        let block = self.block.map(|(size, [x, top, face])| {
            solid(size, [x, top - size[1] / 2.0, face + size[2] / 2.0])
        });
        let solids: Vec<_> =
            [solid([60.0, 1.0, 60.0], [0.0, -0.5, 0.0])].into_iter().chain(block).collect();
        let moves =
            ["run", "crouch", "corners", "lower", "hops", "vault", "spin", "dash", "wall_jump"];
        let input: Value = serde_json::from_str(self.input).expect("the table holds JSON");
        json!({"format": 1, "hz": 120, "seconds": 4, "solids": solids, "input": input, "player": {"feet": self.feet, "moves": moves}})
    }
}
