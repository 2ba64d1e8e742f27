//! A model's bones as its engine has them, and which of them are a body's joints.

mod bind;
mod by_name;
mod by_shape;
mod error;
mod flesh;
mod joint;
pub(crate) mod names;
mod surface;

pub use error::FigureError;
use glam::{Affine3A, Quat, Vec3};
pub use joint::{BoneMap, Extremity, Joint, Side};
pub use surface::Surface;

/// The most bones in a skeleton. Recognition compares every pair.
const MOST_BONES: usize = 4096;

/// A bone's place in its parent's space: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where its origin is.
    pub translation: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is scaled. A mirror is fine, and so is a stretch along one axis.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl From<Transform> for Affine3A {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        Self::from_scale_rotation_translation(scale, rotation, translation)
    }
}

/// Any node of a model: a bone, a helper or a rigid part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// Its name, which may be empty.
    pub name: String,
    /// The index of its parent, which comes before it.
    pub parent: Option<usize>,
    /// Its transform in the bind pose.
    pub rest: Transform,
}

impl Bone {
    /// A bone at `rest` under `parent`.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest }
    }
}

/// A model's tree of bones in its bind pose, with any axes and in any units.
#[derive(Clone, Debug)]
pub struct Skeleton {
    bones: Vec<Bone>,
    /// From each bone's space to the model's.
    matrices: Vec<Affine3A>,
    flesh: Vec<Vec<Vec3>>,
}

impl Skeleton {
    /// A skeleton with no flesh yet.
    ///
    /// # Errors
    /// If it has over 4,096 bones, or one is not finite or comes before its parent.
    pub fn new(bones: Vec<Bone>) -> Result<Self, FigureError> {
        if bones.len() > MOST_BONES {
            return Err(FigureError::TooManyBones { measured: bones.len(), allowed: MOST_BONES });
        }
        let mut matrices = Vec::<Affine3A>::with_capacity(bones.len());
        for bone in &bones {
            let above =
                bone.parent.map_or(Some(&Affine3A::IDENTITY), |parent| matrices.get(parent));
            let matrix = above.map(|above| *above * Affine3A::from(bone.rest));
            let sound =
                matrix.filter(|matrix| matrix.is_finite() && bone.rest.rotation.is_normalized());
            matrices.push(sound.ok_or_else(|| FigureError::BadBone(bone.name.clone()))?);
        }
        Ok(Self { flesh: vec![Vec::new(); bones.len()], bones, matrices })
    }

    /// Tells of a vertex that mostly follows `bone`, at `point` in that bone's own space. Flesh gives
    /// the figure's height and bulk, which are otherwise guessed. A bad bone or point is ignored.
    pub fn add_flesh(&mut self, bone: usize, point: Vec3) {
        let placed = self.matrices.get(bone).map(|matrix| matrix.transform_point3(point));
        if let Some(point) = placed.filter(|point| point.is_finite()) {
            self.flesh[bone].push(point);
        }
    }

    /// The bones, as given.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// The lowest and the highest corner of the box round its flesh, in the model's space.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        bounds(self.flesh.iter().flatten().copied())
    }

    /// Finds the joints by the bones' names, and then by the shape of the tree.
    pub fn recognize(&self) -> BoneMap {
        self.complete(BoneMap::default())
    }

    /// The same, keeping the joints that are `known`.
    pub fn complete(&self, known: BoneMap) -> BoneMap {
        let named = known.within(self.bones.len()).or(by_name::limbs(self));
        let limbs = named.or(by_shape::limbs(self, &named));
        let trunk = limbs.or(by_name::trunk(self, &limbs));
        trunk.or(by_shape::trunk(self, &trunk))
    }

    pub(crate) fn matrix(&self, bone: usize) -> &Affine3A {
        &self.matrices[bone]
    }

    pub(crate) fn place(&self, bone: usize) -> Vec3 {
        self.matrices[bone].translation.into()
    }

    pub(crate) fn flesh(&self, bone: usize) -> &[Vec3] {
        &self.flesh[bone]
    }

    /// A bone, its parent, and so on up.
    pub(crate) fn ancestry(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent)
    }

    /// Whether `bone` is `ancestor`, or is under it.
    pub(crate) fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        self.ancestry(bone).any(|above| above == ancestor)
    }

    /// The lowest bone that both are at or under.
    pub(crate) fn fork(&self, a: usize, b: usize) -> Option<usize> {
        self.ancestry(a).find(|&above| self.is_under(b, above))
    }

    pub(crate) fn children(&self, bone: usize) -> impl Iterator<Item = usize> {
        (bone + 1..self.bones.len()).filter(move |&child| self.bones[child].parent == Some(bone))
    }

    /// Whether each bone moves any flesh. With no flesh at all, every one is taken to.
    pub(crate) fn bearers(&self) -> Vec<bool> {
        let is_bare = self.flesh.iter().all(Vec::is_empty);
        let mut bears: Vec<_> =
            self.flesh.iter().map(|flesh| is_bare || !flesh.is_empty()).collect();
        for (index, bone) in self.bones.iter().enumerate().rev() {
            if let Some(parent) = bone.parent {
                bears[parent] |= bears[index];
            }
        }
        bears
    }
}

pub(crate) fn bounds(points: impl Iterator<Item = Vec3>) -> Option<[Vec3; 2]> {
    points
        .map(|point| [point; 2])
        .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}
