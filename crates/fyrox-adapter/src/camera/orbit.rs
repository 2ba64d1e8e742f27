//! The third-person camera.

use camera_core::{Lens, Orbit, OrbitSettings, Picture, Shot};
use fyrox::event::{Event, WindowEvent};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::script::ScriptDeinitContext;

use super::fade::Fade;
use super::look::{Look, Pointer};
use super::{CameraZone, Target};
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;
use crate::settings::{Mask, Mirror};

use crate::{Character, PresetResource, engine, scenery_of};

macro_rules! declare {
    ($(#[doc = $doc:literal] $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;)*) => {
        /// A camera that keeps its target in sight by itself, and does what the player asks at once. Put it on a Camera node.
        ///
        /// Its lengths are in metres for a body 1.8 m tall, and grow with a character's size. Its angles are in degrees.
        #[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = "e62b9c40-1d87-4f5e-b3a9-07c5f8d14e05")]
        #[visit(optional)]
        pub struct OrbitCamera {
            /// The node to follow. If unset, it is this node's parent.
            pub target: InheritableVariable<Handle<Node>>,
            /// A node to keep in the picture together with the target.
            pub lock_on: InheritableVariable<Handle<Node>>,
            /// A preset whose `[camera]` table takes the place of the settings below.
            pub preset: InheritableVariable<Option<PresetResource>>,
            $(
                #[doc = $doc]
                $(#[reflect(min_value = $least, max_value = $most, step = 0.05)])?
                pub $name: InheritableVariable<$Type>,
            )*
            /// How it answers the mouse, the right stick and a finger.
            pub look: Look,
            #[reflect(hidden)]
            live: Saved<Orbit>,
            /// The game's own shot.
            #[reflect(hidden)]
            shot: Saved<Shot>,
            /// The node's field of view as the game set it, and as a zoom has left it, in radians.
            #[reflect(hidden)]
            zoomed: Saved<Option<[f32; 2]>>,
            #[reflect(hidden)]
            #[visit(skip)]
            shown: Shown,
        }

        impl Default for OrbitCamera {
            fn default() -> Self {
                let settings = OrbitSettings::default();
                Self {
                    target: Handle::NONE.into(),
                    lock_on: Handle::NONE.into(),
                    preset: None.into(),
                    $($name: <$Type>::from_core(settings.$name).into(),)*
                    look: Look::default(),
                    live: Saved::default(),
                    shot: Saved::default(),
                    zoomed: Saved::default(),
                    shown: Shown::default(),
                }
            }
        }

        impl OrbitCamera {
            fn own_settings(&self) -> OrbitSettings {
                let mut settings = OrbitSettings::default();
                $(settings.$name = <$Type>::to_core(&self.$name);)*
                settings
            }
        }
    };
}

camera_core::with_camera_table!(declare);

/// What is not saved.
#[derive(Clone, Debug, Default)]
struct Shown {
    pointer: Pointer,
    fade: Fade,
    fault: Once,
}

impl OrbitCamera {
    /// A Camera node with this script, and with the [lens](Lens::default) that it is tuned for.
    pub fn into_node(self, base: BaseBuilder) -> Node {
        let Lens { fov, near, .. } = Lens::default();
        let lens =
            PerspectiveProjection { fov: fov.to_radians(), z_near: near, ..Default::default() };
        // The builder's `with_fov` and `with_z_near` do nothing.
        CameraBuilder::new(base.with_script(self))
            .with_projection(Projection::Perspective(lens))
            .build_node()
    }

    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.live.view.aim(forward, pitch);
    }

    /// Blends to a `shot`. With [`Shot::Follow`] it goes back to its `lock_on`, to any Camera Zone, or to its own way.
    pub fn set_shot(&mut self, shot: Shot) {
        *self.shot = shot;
    }

    /// Shakes it by an `amount` from 0 to 1, on top of any shake that has yet to die away.
    pub fn shake(&mut self, amount: f32) {
        self.live.shake(amount);
    }

    /// What its latest update showed.
    pub fn picture(&self) -> Option<&Picture> {
        self.live.picture()
    }

    /// The core's camera, which tells its shot, its reason and its probes.
    pub fn core(&self) -> &Orbit {
        &self.live
    }

    /// The settings in force: the preset's if it has any, or else its own. Either can reduce motion.
    pub fn effective_settings(&self) -> OrbitSettings {
        let preset = self.preset.as_ref().and_then(|it| it.state().data_ref()?.camera().copied());
        let mut settings = preset.unwrap_or_else(|| self.own_settings());
        settings.reduce_motion |= *self.reduce_motion;
        settings
    }

    fn wanted_shot(&self, graph: &Graph, target: Handle<Node>) -> Shot {
        let locked = graph.try_get_node(*self.lock_on).ok().filter(|it| it.is_globally_enabled());
        let locked = locked.map(|node| {
            let character = node.try_get_script::<Character>().map(Character::controller);
            Shot::lock_on(engine::world_position(graph, node.handle()), character)
        });
        let own = Some(*self.shot).filter(|&it| it != Shot::Follow);
        Shot::choose(own, locked, CameraZone::around(graph, target))
    }

    /// The projection of `camera`, less any zoom that it has been given.
    fn lens(&self, camera: &Camera) -> Lens {
        let (Projection::Perspective(projection), matrix) =
            (camera.projection(), camera.projection_matrix())
        else {
            return Lens::default();
        };
        let fov = self.own_fov(projection.fov);
        // Without a window, its picture is a square of one pixel.
        let aspect = Some(matrix.m22 / matrix.m11).filter(|it| it.is_finite() && *it != 1.0);
        Lens {
            fov: fov.to_degrees(),
            aspect: aspect.unwrap_or(Lens::default().aspect),
            near: projection.z_near,
        }
    }

    /// The field of view that the game has set, for a camera that is `shown` with this one.
    fn own_fov(&self, shown: f32) -> f32 {
        self.zoomed.filter(|it| it[1] == shown).map_or(shown, |it| it[0])
    }

    /// Makes the view of `camera` so many `degrees` wider than the game has set it.
    fn zoom(&mut self, camera: &mut Camera, degrees: f32) {
        const UNSEEN: f32 = 1e-3;
        if (degrees.abs() > UNSEEN || self.zoomed.is_some())
            && let Projection::Perspective(projection) = camera.projection_mut()
        {
            let own = self.own_fov(projection.fov);
            *self.zoomed = (degrees.abs() > UNSEEN).then_some([own, own + degrees.to_radians()]);
            projection.fov = self.zoomed.map_or(own, |it| it[1]);
        }
    }
}

impl ScriptTrait for OrbitCamera {
    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        self.shown.pointer.take_event(event);
        self.shown.fade.put_back(&mut context.scene.graph);
        if matches!(event, Event::WindowEvent { event: WindowEvent::RedrawRequested, .. }) {
            self.shown.fade.show(&mut context.scene.graph);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.shown.pointer.hold_cursor(false, context.graphics_context);
        self.shown.fade.put_back(&mut context.scene.graph);
        if let Ok(it) = context.scene.graph.try_get_mut_of_type(context.node_handle) {
            self.zoom(it, 0.0);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let found = self.shown.fault.check(Target::find(context, *self.target));
        let Some(target) = found.filter(|it| !(it.is_blind && self.live.is_placed())) else {
            return Ok(());
        };
        self.live.view.turn(self.shown.pointer.take_turn(&self.look, &target, context));
        let (graph, own, settings) =
            (&mut context.scene.graph, context.handle, self.effective_settings());
        let lens = graph.try_get_of_type(own).map_or(Lens::default(), |it| self.lens(it));
        self.live.shot = self.wanted_shot(graph, target.node);
        // Until physics knows the walls it could settle behind one, so nothing that it does is kept.
        let mut sketch = target.is_blind.then(|| self.live.clone());
        let picture = sketch.as_deref_mut().unwrap_or(&mut self.live).update(
            &settings,
            &lens,
            &target.subject,
            &scenery_of(graph, target.node),
            context.dt,
        );
        let Some(picture) = picture else { return Ok(()) };
        engine::set_world_pose(graph, own, &picture.pose);
        if let Ok(it) = graph.try_get_mut_of_type(own) {
            self.zoom(it, picture.fov - lens.fov);
        }
        let skin = graph
            .try_get_script_of::<Character>(target.node)
            .ok()
            .and_then(|it| it.find_skin(graph, target.node).ok());
        self.shown.fade.set(
            skin.unwrap_or_default(),
            picture.opacity,
            self.live.shot == Shot::FirstPerson,
            target.subject.scale,
        );
        Ok(())
    }
}
