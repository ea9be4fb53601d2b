//! Describes how the elements and attributes of Tiled's XML appear in its JSON.

/// How a member of a JSON object stands for children of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MemberForm {
    /// An object that stands for one child, which has the member's name.
    One,
    /// An array of children with this name.
    Many(&'static str),
    /// An array that stands for one child with the first name, whose own children have the second.
    Listed(&'static str, &'static str),
    /// An array of layers of every kind.
    Layers,
    /// `true`, which stands for an empty child such as `<ellipse/>`.
    Flag,
    /// An array of points that stands for a child with a `points` attribute.
    Points,
}

/// Lists the JSON members that stand for the children of an element with this name.
pub(super) fn members(element: &str) -> &'static [(&'static str, MemberForm)] {
    use MemberForm::{Flag, Layers, Listed, Many, One, Points};
    match element {
        "map" => &[("editorsettings", One), ("tilesets", Many("tileset")), ("layers", Layers)],
        "editorsettings" => &[("chunksize", One), ("export", One)],
        "template" => &[("tileset", One), ("object", One)],
        "tileset" => &[
            ("editorsettings", One),
            ("tileoffset", One),
            ("grid", One),
            ("transformations", One),
            ("terrains", Listed("terraintypes", "terrain")),
            ("tiles", Many("tile")),
            ("wangsets", Listed("wangsets", "wangset")),
        ],
        "tile" => &[("objectgroup", One), ("animation", Listed("animation", "frame"))],
        "wangset" => &[
            ("colors", Many("wangcolor")),
            ("edgecolors", Many("wangedgecolor")),
            ("cornercolors", Many("wangcornercolor")),
            ("wangtiles", Many("wangtile")),
        ],
        "group" => &[("layers", Layers)],
        "data" => &[("chunks", Many("chunk"))],
        "objectgroup" => &[("objects", Many("object"))],
        "object" => &[
            ("ellipse", Flag),
            ("capsule", Flag),
            ("point", Flag),
            ("polygon", Points),
            ("polyline", Points),
            ("text", One),
        ],
        _ => &[],
    }
}

/// Each attribute of an `image` element, with the JSON member of its parent that holds it.
pub(super) const IMAGE: [(&str, &str); 4] = [
    ("source", "image"),
    ("width", "imagewidth"),
    ("height", "imageheight"),
    ("trans", "transparentcolor"),
];

pub(super) fn has_image(element: &str) -> bool {
    matches!(element, "tileset" | "tile" | "imagelayer")
}

/// Whether JSON can hold only one child with this name under this parent.
pub(super) fn is_single(parent: &str, child: &str) -> bool {
    let is_one = |form| matches!(form, MemberForm::One | MemberForm::Flag | MemberForm::Points);
    (child == "image" && has_image(parent))
        || members(parent).iter().any(|&(key, form)| key == child && is_one(form))
}

/// Whether an attribute that is 0 or 1 in XML is a boolean in JSON.
pub(super) fn is_flag(attribute: &str) -> bool {
    const FLAGS: &str = "bold dflip hflip infinite italic kerning locked preferuntransformed \
        repeatx repeaty rotate strikeout underline vflip visible wrap";
    FLAGS.split(' ').any(|flag| flag == attribute)
}

/// Whether an attribute is a number in JSON.
pub(super) fn is_numeric(attribute: &str) -> bool {
    const NUMBERS: &str = "x y width height id gid rotation opacity columns compressionlevel \
        duration firstgid hexsidelength imageheight imagewidth margin nextlayerid nextobjectid \
        offsetx offsety parallaxoriginx parallaxoriginy parallaxx parallaxy pixelsize probability \
        skewx skewy spacing startx starty tile tilecount tileheight tileid tilewidth";
    NUMBERS.split(' ').any(|number| number == attribute)
}
