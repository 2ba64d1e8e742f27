//! The trace: a line of JSON for each tick.

use std::collections::BTreeMap;
use std::io::{self, Write};

use camera_core::Picture;
use glam::Vec3;
use player_fsm::ledge_core::ColliderId;
use player_fsm::{Controller, State};
use pose_core::Joint;
use serde::Serialize;

/// The world after one tick.
#[derive(Debug, Serialize)]
pub struct Line {
    t: f64,
    state: String,
    grounded: bool,
    feet: [f32; 3],
    yaw: f32,
    hands: Option<[[f32; 3]; 2]>,
    velocity: [f32; 3],
    /// The names of what has happened. A follower's news goes here too.
    pub events: Vec<&'static str>,
    refusal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    load: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints: Option<BTreeMap<String, [f32; 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<View>,
    /// How far a server has corrected it, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<f32>,
}

/// What the camera shows of it.
#[derive(Debug, Serialize)]
struct View {
    at: [f32; 3],
    forward: [f32; 3],
    up: [f32; 3],
    fov: f32,
    cut: bool,
}

impl Line {
    /// The line for the tick that has ended at time `t`, and has left the body of the `controller` at `feet`. `place_of` tells where its load is.
    pub fn new(
        t: f64,
        feet: Vec3,
        controller: &Controller,
        place_of: impl FnOnce(ColliderId) -> Option<Vec3>,
    ) -> Self {
        let (character, command) = (controller.character(), controller.command());
        let (heading, hands) = (
            character.heading(),
            command.and_then(|it| it.hands).filter(|_| character.state() == State::Hang),
        );
        let dragged = command.filter(|it| it.pose.is_some()).and_then(|it| Some(it.load?.collider));
        Self {
            t,
            state: controller.move_name().to_owned(),
            grounded: character.is_grounded(),
            feet: feet.into(),
            yaw: heading.x.atan2(heading.z).to_degrees(),
            hands: hands.map(|hands| hands.map(|hand| hand.point.into())),
            velocity: character.velocity().into(),
            events: command.into_iter().flat_map(|it| it.events()).map(|it| it.name()).collect(),
            refusal: controller.explain_refusal(),
            load: character.load().or(dragged).and_then(place_of).map(Vec3::into),
            joints: None,
            camera: None,
            correction: None,
        }
    }

    /// Adds each joint of a model that `place_of` knows.
    pub fn add_joints(&mut self, place_of: impl Fn(Joint) -> Option<Vec3>) {
        let named =
            |&joint: &Joint| Some((joint.to_string().replace(' ', "_"), place_of(joint)?.into()));
        self.joints = Some(Joint::ALL.iter().filter_map(named).collect());
    }

    /// Adds a camera's `picture`.
    pub fn add_camera(&mut self, picture: &Picture) {
        let [forward, up] = [Vec3::Z, Vec3::Y].map(|axis| (picture.pose.rotation * axis).into());
        self.camera = Some(View {
            at: picture.pose.position.into(),
            forward,
            up,
            fov: picture.fov,
            cut: picture.is_cut,
        });
    }

    /// Writes it to a `trace`.
    ///
    /// # Errors
    /// If that cannot be written.
    pub fn write(&self, trace: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *trace, self)?;
        trace.write_all(b"\n")
    }
}
