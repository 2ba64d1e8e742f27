//! What the usual tools call a body's bones.

/// In each name, `%` stands for the side, `@` for the digit and `#` for a number.
#[derive(Clone, Copy, Debug)]
pub struct Scheme {
    pub prefix: &'static str,
    pub sides: [&'static str; 2],
    /// The hips, three of the spine, the neck and the head.
    pub trunk: &'static str,
    /// The collar bone, the upper arm, the forearm, the hand and a finger.
    pub arm: &'static str,
    /// The thigh, the shin, the foot and the toes.
    pub leg: &'static str,
}

pub const MIXAMO: Scheme = Scheme {
    prefix: "mixamorig:",
    sides: ["Left", "Right"],
    trunk: "Hips,Spine,Spine1,Spine2,Neck,Head",
    arm: "%Shoulder,%Arm,%ForeArm,%Hand,%Hand@#",
    leg: "%UpLeg,%Leg,%Foot,%ToeBase",
};
pub const UNREAL: Scheme = Scheme {
    prefix: "",
    sides: ["l", "r"],
    trunk: "pelvis,spine_01,spine_02,spine_03,neck_01,head",
    arm: "clavicle_%,upperarm_%,lowerarm_%,hand_%,@_0#_%",
    leg: "thigh_%,calf_%,foot_%,ball_%",
};
pub const RIGIFY: Scheme = Scheme {
    prefix: "DEF-",
    sides: ["L", "R"],
    trunk: "spine,spine.001,spine.002,spine.003,spine.004,spine.006",
    arm: "shoulder.%,upper_arm.%,forearm.%,hand.%,f_@.0#.%",
    leg: "thigh.%,shin.%,foot.%,toe.%",
};
pub const VRM: Scheme = Scheme {
    prefix: "J_Bip_",
    sides: ["L", "R"],
    trunk: "C_Hips,C_Spine,C_Chest,C_UpperChest,C_Neck,C_Head",
    arm: "%_Shoulder,%_UpperArm,%_LowerArm,%_Hand,%_@#",
    leg: "%_UpperLeg,%_LowerLeg,%_Foot,%_ToeBase",
};
pub const UNITY: Scheme = Scheme {
    prefix: "",
    sides: ["left", "right"],
    trunk: "hips,spine,chest,upperChest,neck,head",
    arm: "%Shoulder,%UpperArm,%LowerArm,%Hand,%@#",
    leg: "%UpperLeg,%LowerLeg,%Foot,%Toes",
};
pub const BIPED: Scheme = Scheme {
    prefix: "Bip001 ",
    sides: ["L", "R"],
    trunk: "Pelvis,Spine,Spine1,Spine2,Neck,Head",
    arm: "% Clavicle,% UpperArm,% Forearm,% Hand,% Finger#",
    leg: "% Thigh,% Calf,% Foot,% Toe0",
};
pub const CHARACTER_CREATOR: Scheme = Scheme {
    prefix: "CC_Base_",
    sides: ["L", "R"],
    trunk: "Hip,Waist,Spine01,Spine02,NeckTwist01,Head",
    arm: "%_Clavicle,%_Upperarm,%_Forearm,%_Hand,%_@#",
    leg: "%_Thigh,%_Calf,%_Foot,%_ToeBase",
};
pub const PLAIN: Scheme = Scheme {
    prefix: "",
    sides: ["l", "r"],
    trunk: "hips,spine,belly,chest,neck,head",
    arm: "collar.%,upperarm.%,lowerarm.%,hand.%,@#.%",
    leg: "upperleg.%,lowerleg.%,foot.%,toes.%",
};
/// Capitals, and a prefix that has parts of the body in it.
pub const SHOUTED: Scheme = Scheme {
    prefix: "ARMORED-HEADHUNTER-",
    sides: ["LEFT", "RIGHT"],
    trunk: "PELVIS,SPINE-1,SPINE-2,CHEST,NECK,HEAD",
    arm: "%-CLAVICLE,%-UPPER-ARM,%-FOREARM,%-WRIST,%-FINGER-#",
    leg: "%-THIGH,%-KNEE,%-ANKLE,%-TOE",
};
/// Only the shape of the tree tells anything.
pub const NAMELESS: Scheme =
    Scheme { prefix: "Bone", sides: ["", ""], trunk: ",,,,,", arm: ",,,,", leg: ",,," };

impl Scheme {
    pub fn names<const N: usize>(&self, list: &str, side: usize) -> [String; N] {
        let mut names = list.split(',').map(|name| name.replace('%', self.sides[side]));
        std::array::from_fn(|_| format!("{}{}", self.prefix, names.next().unwrap()))
    }
}
