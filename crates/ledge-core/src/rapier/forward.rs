//! Making a [`World`](crate::World) of a narrow phase.

/// Writes the methods of a `World` that its [`NarrowPhase`](crate::rapier::NarrowPhase), in the
/// field named, answers. That leaves `frame` and `bulk`.
#[doc(hidden)]
#[macro_export]
macro_rules! narrow_phase_queries {
    ($field:tt) => {
        fn cast_ray(
            &self,
            origin: $crate::glam::Vec3,
            direction: $crate::glam::Vec3,
            range: f32,
            filter: &$crate::Filter,
        ) -> Option<$crate::Hit> {
            self.$field.cast_ray(origin, direction, range, filter)
        }

        fn cast_capsule(
            &self,
            capsule: $crate::Capsule,
            direction: $crate::glam::Vec3,
            range: f32,
            filter: &$crate::Filter,
        ) -> Option<$crate::Hit> {
            self.$field.cast_capsule(capsule, direction, range, filter)
        }

        fn contacts(
            &self,
            capsule: $crate::Capsule,
            margin: f32,
            filter: &$crate::Filter,
            visit: &mut dyn FnMut($crate::Hit),
        ) {
            self.$field.contacts(capsule, margin, filter, visit);
        }

        fn sensors(
            &self,
            capsule: $crate::Capsule,
            margin: f32,
            visit: &mut dyn FnMut($crate::Hit),
        ) {
            self.$field.sensors(capsule, margin, visit);
        }

        fn volume_marks(&self, point: $crate::glam::Vec3) -> $crate::Marks {
            self.$field.volume_marks(point)
        }

        fn volumes(
            &self,
            origin: $crate::glam::Vec3,
            direction: $crate::glam::Vec3,
            length: f32,
            visit: &mut dyn FnMut(&$crate::Volume, [f32; 2]),
        ) {
            self.$field.volumes(origin, direction, length, visit);
        }

        fn rails(
            &self,
            bounds: $crate::Bounds,
            visit: &mut dyn FnMut(&$crate::Rail, &$crate::Surface),
        ) {
            self.$field.rails(bounds, visit);
        }

        fn focus(&mut self, bounds: $crate::Bounds) {
            self.$field.focus(bounds);
        }

        fn open_space(&self, core: $crate::Bounds) -> Option<$crate::Bounds> {
            self.$field.open_space(core)
        }
    };
}
