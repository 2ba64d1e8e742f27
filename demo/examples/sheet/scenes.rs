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
    /// As a course has them.
    input: &'static str,
    solids: &'static str,
}

const fn on_ground(name: &'static str, seconds: [f64; 2], input: &'static str) -> Scene {
    Scene {
        name,
        seconds,
        height: None,
        span: 2.3,
        block: None,
        feet: [0.0; 3],
        input,
        solids: "[]",
    }
}

const fn on_wall(name: &'static str, seconds: [f64; 2], input: &'static str) -> Scene {
    let block = Some(([6.0, TOP, 3.0], [0.0, TOP, 1.0]));
    Scene {
        name,
        seconds,
        height: Some(TOP - 0.8),
        span: 2.6,
        block,
        feet: [0.0, 1.9, 0.6],
        input,
        solids: "[]",
    }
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

const SEA: &str = r#"[{"shape": "box", "size": [40, 6, 40], "at": [0, 3, 0], "water": true}]"#;
const LADDER: &str = r#"[{"shape": "box", "size": [0.7, 3, 0.08], "at": [0, 1.5, 0.96], "ladder": true, "mesh": true}]"#;
const IVY: &str =
    r#"[{"shape": "box", "size": [9, 9, 2], "at": [0, 4.5, 2], "climbable": true, "mesh": true}]"#;
const POLE: &str =
    r#"[{"shape": "box", "size": [0.1, 9, 0.1], "at": [0, 4.5, 1], "pole": true, "mesh": true}]"#;
const RAIL: &str = r#"[{"shape": "rail", "at": [0, 0, 0], "vertices": [[0, 5, -1], [0, 1, 19]]}]"#;
const ZIP_LINE: &str =
    r#"[{"shape": "zip_line", "at": [0, 0, 0], "vertices": [[0, 7, -1], [0, 3, 19]]}]"#;
const CRATE: &str =
    r#"[{"shape": "box", "size": [0.5, 0.5, 0.5], "at": [0, 0.25, 0.8], "mass": 9}]"#;
const ROOF: &str = r#"[{"shape": "box", "size": [6, 0.3, 3], "at": [0, 4.45, 2.5], "mesh": true}]"#;
const STAIRS: &str = r#"[
    {"shape": "box", "size": [2, 0.36, 3], "at": [0, 0, 2.5]}, {"shape": "box", "size": [2, 0.72, 3], "at": [0, 0, 2.79]},
    {"shape": "box", "size": [2, 1.08, 3], "at": [0, 0, 3.08]}, {"shape": "box", "size": [2, 1.44, 3], "at": [0, 0, 3.37]},
    {"shape": "box", "size": [2, 1.8, 3], "at": [0, 0, 3.66]}, {"shape": "box", "size": [2, 2.16, 3], "at": [0, 0, 3.95]}
]"#;
const SIDE_WALL: &str =
    r#"[{"shape": "box", "size": [0.1, 9, 30], "at": [-0.8, 4.5, 15], "mesh": true}]"#;
const ROPE: &str = r#"[{"shape": "rope", "at": [0, 8, 0.6], "vertices": [[0, 0, 0], [0, -6, 0]]}]"#;
const BARS: &str = r#"[{"shape": "box", "size": [1, 0.06, 12], "at": [0, 2.8, 4], "monkey_bars": true, "mesh": true}]"#;
const BLOCK: &str = r#"[{"shape": "box", "size": [1.5, 1.5, 1.5], "at": [0, 0.75, 1.3], "mass": 70, "pushable": true}]"#;
const SCALE: &str = r#"[{"t": 0, "move": [0, 1], "climb": true}]"#;

const fn among(solids: &'static str, height: f32, scene: Scene) -> Scene {
    Scene { solids, feet: [0.0, height, 0.0], span: 2.7, ..scene }
}

#[rustfmt::skip]
pub const SCENES: [Scene; 45] = [
    on_ground("start", [0.45, 1.35], r#"[{"t": 0.5, "move": [0, 1]}, {"t": 1, "move": [0, 0]}]"#),
    on_ground("walk", [2.0, 2.9], r#"[{"t": 0, "move": [0, 0.28]}]"#),
    on_ground("run", [2.0, 2.6], r#"[{"t": 0, "move": [0, 1]}]"#),
    on_ground("sprint", [2.0, 2.45], r#"[{"t": 0, "move": [0, 1], "run": true}]"#),
    among(STAIRS, 0.0, on_ground("stairs", [3.0, 4.1], r#"[{"t": 0, "move": [0, 0.11]}]"#)),
    on_ground("act", [0.5, 2.1], "[]"),
    Scene { span: 3.4, ..on_ground("limp", [0.5, 3.7], "[]") },
    on_ground("idle", [0.5, 9.5], "[]"),
    among("[]", 30.0, on_ground("fall", [0.2, 1.55], "[]")),
    on_ground("crouch", [0.8, 1.9], r#"[{"t": 0, "crouch": true}, {"t": 0.9, "move": [0, 0.6]}]"#),
    on_ground("jump", [1.0, 1.95], r#"[{"t": 1, "jump": true}]"#),
    on_ground("leap", [1.0, 1.8], r#"[{"t": 0, "move": [0, 1]}, {"t": 1, "jump": true}]"#),
    on_ground("spin", [1.3, 2.0], r#"[{"t": 1, "jump": true}, {"t": 1.3, "spin": true}]"#),
    on_ground("dash", [1.0, 1.45], r#"[{"t": 1, "dash": true}]"#),
    Scene { block: Some(([6.0, 1.0, 0.12], [0.0, 1.0, 3.0])), span: 3.0, ..at_low_wall(1.0, on_ground("fence", [0.55, 1.3], r#"[{"t": 0, "move": [0, 1]}]"#)) },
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
    among(SEA, 4.6, on_ground("tread", [2.0, 3.5], "[]")),
    among(SEA, 4.6, on_ground("swim", [2.0, 2.9], r#"[{"t": 0, "move": [0, 1]}]"#)),
    among(SEA, 4.6, on_ground("dive", [1.0, 2.6], r#"[{"t": 0, "move": [0, 1]}, {"t": 1, "crouch": true}, {"t": 1.8, "crouch": false}]"#)),
    Scene { solids: LADDER, feet: [0.0; 3], span: 3.4, height: None, ..on_wall("ladder", [0.3, 1.6], SCALE) },
    among(IVY, 0.0, on_ground("ivy", [1.5, 2.2], r#"[{"t": 0, "move": [0, 1], "climb": true}, {"t": 1, "climb": false, "shimmy": 1}]"#)),
    among(POLE, 0.0, on_ground("pole", [1.0, 1.45], SCALE)),
    among(RAIL, 5.1, on_ground("rail", [0.1, 1.9], "[]")),
    among(ZIP_LINE, 5.1, on_ground("zip", [0.1, 1.9], "[]")),
    among("[]", 9.0, on_ground("glide", [0.2, 2.0], r#"[{"t": 0.3, "move": [0, 1], "glide": true}]"#)),
    on_ground("stomp", [1.3, 1.85], r#"[{"t": 1, "jump": true}, {"t": 1.3, "stomp": true}]"#),
    among(CRATE, 0.0, on_ground("lift", [0.5, 1.4], r#"[{"t": 0.5, "carry": true}, {"t": 1, "move": [0, 0.5]}]"#)),
    among(CRATE, 0.0, on_ground("throw", [1.4, 2.0], r#"[{"t": 0.5, "carry": true}, {"t": 1.5, "throw": true}]"#)),
    topping(Scene { solids: ROOF, ..on_wall("crawl", [1.55, 2.6], CLIMB) }),
    among(SIDE_WALL, 0.0, on_ground("wall_run", [0.9, 1.8], r#"[{"t": 0, "move": [0, 1], "run": true}, {"t": 0.5, "move": [-0.2, 0.97], "jump": true}]"#)),
    on_ground("power_slide", [1.0, 2.2], r#"[{"t": 0, "move": [0, 1], "run": true}, {"t": 1, "crouch": true}, {"t": 1.8, "crouch": false}]"#),
    on_ground("roll", [1.0, 1.75], r#"[{"t": 0, "move": [0, 1]}, {"t": 1, "roll": true}]"#),
    among(ROPE, 2.0, on_ground("rope", [0.2, 3.8], r#"[{"t": 0, "move": [0, 1]}, {"t": 1, "move": [0, -1]}, {"t": 2.4, "move": [0, 0], "ascend": 1}]"#)),
    among(BARS, 0.0, on_ground("bars", [1.6, 2.5], r#"[{"t": 0.3, "jump": true}, {"t": 1, "move": [0, 1]}]"#)),
    among(BLOCK, 0.0, on_ground("push", [0.6, 3.3], r#"[{"t": 0.3, "carry": true}, {"t": 1, "move": [0, 1]}, {"t": 2.2, "move": [0, -1]}]"#)),
];

impl Scene {
    pub fn course(&self) -> Value {
        let solid = |size: [f32; 3], at: [f32; 3]| json!({"shape": "box", "size": size, "at": at, "mesh": true});
        let block = self.block.map(|(size, [x, top, face])| {
            solid(size, [x, top - size[1] / 2.0, face + size[2] / 2.0])
        });
        let solids: Vec<_> = [solid([60.0, 1.0, 60.0], [0.0, -0.5, 0.0])]
            .into_iter()
            .chain(block)
            .chain(serde_json::from_str::<Vec<_>>(self.solids).expect("the table holds JSON"))
            .collect();
        let moves = [
            "run",
            "crouch",
            "corners",
            "lower",
            "hops",
            "vault",
            "spin",
            "dash",
            "wall_jump",
            "swim",
            "ladder",
            "pole",
            "rail",
            "glide",
            "stomp",
            "carry",
            "crawl",
            "wall_run",
            "power_slide",
            "roll",
            "swing",
            "ceiling",
            "push",
        ];
        let input: Value = serde_json::from_str(self.input).expect("the table holds JSON");
        json!({"format": 1, "hz": 120, "seconds": 10, "solids": solids, "input": input, "player": {"feet": self.feet, "moves": moves}})
    }
}
