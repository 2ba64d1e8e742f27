//! Reading a model's nodes and meshes as a skeleton in its bind pose.

use super::{Bone, FigureError, Joint, Skeleton, Surface, bind};

impl Skeleton {
    /// That of a model whose nodes, as its file has saved them, are these `bones`. It is put back in its bind pose, and takes its flesh from the `surfaces`.
    ///
    /// # Errors
    /// As [`Skeleton::new`].
    pub fn of_model(mut bones: Vec<Bone>, surfaces: &[Surface]) -> Result<Self, FigureError> {
        let count = Self::new(bones.clone())?.bones().len();
        let surfaces = Vec::from_iter(surfaces.iter().filter(|it| it.mesh < count));
        bind::restore(&mut bones, &surfaces);
        let (mut skeleton, mut has_skin) = (Self::new(bones)?, vec![false; count]);
        for surface in &surfaces {
            for &(point, joint) in &surface.vertices {
                if let Some((bone, unbind)) =
                    joint.and_then(|it| *surface.skin.get(it)?).filter(|it| it.0 < count)
                {
                    skeleton.add_flesh(bone, unbind.transform_point3(point));
                    has_skin[bone] = true;
                }
            }
        }
        // A rigid mesh on a part that has a skin is worn or held. On a joint that has none, it is the part.
        let joints = skeleton.recognize();
        let joints = Vec::from_iter(Joint::ALL.iter().filter_map(|&it| joints.get(it)));
        for surface in surfaces.into_iter().filter(|it| it.skin.is_empty()) {
            let parent = |&bone: &usize| skeleton.bones()[bone].parent;
            let part = std::iter::successors(parent(&surface.mesh), parent)
                .find(|&it| has_skin[it] || joints.contains(&it));
            if part.is_none_or(|it| !has_skin[it]) {
                for it in &surface.vertices {
                    skeleton.add_flesh(surface.mesh, it.0);
                }
            }
        }
        Ok(skeleton)
    }
}
