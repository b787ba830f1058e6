//! Generates the shader includes that [`table`] describes.

use super::layout::{Block, Constant, Cursor, Literal, Place, Row, Storage};
use super::table;

/// Rewrites the includes in the addon.
pub const REWRITE_COMMAND: &str = "cargo run --package sky-core --example write_shader_includes";

/// A generated file in the addon's `shaders` folder.
#[derive(Debug)]
pub struct Include {
    /// With its extension.
    pub file_name: &'static str,
    /// All that the file should hold.
    pub text: String,
}

/// The shared constants, and an accessor for each value in the frame texture.
pub fn generate() -> [Include; 2] {
    let notice = format!("// Generated from sky-core's `gpu/table.rs`. Edit that, and run:\n// {REWRITE_COMMAND}\n");
    let constants: String = table::constants().iter().map(declaration).collect();
    let accessors: String = table::BLOCKS.iter().map(accessors).collect();
    [
        Include {
            file_name: "constants.gdshaderinc",
            text: format!("{notice}#ifndef SKY_CONSTANTS\n#define SKY_CONSTANTS\n\n{constants}#endif\n"),
        },
        Include {
            file_name: "frame_data.gdshaderinc",
            text: format!(
                "{notice}//\n\
                 // Each frame's values. Directions are in the scene's axes, and colours are linear.\n\n\
                 uniform highp sampler2D frame_data : filter_nearest, repeat_disable;\n{accessors}"
            ),
        },
    ]
}

fn comment(doc_lines: &[&str]) -> String {
    doc_lines.iter().map(|line| format!("//{line}\n")).collect()
}

fn declaration(Constant { name, doc_lines, value }: &Constant) -> String {
    let (glsl_type, literal) = match value {
        Literal::Int(number) => ("int", number.to_string()),
        Literal::Float(number) => ("float", format!("{number:?}")),
        Literal::Vector(vector) => ("vec3", format!("vec3({:?}, {:?}, {:?})", vector.x, vector.y, vector.z)),
    };
    format!("{}const {glsl_type} {name} = {literal};\n", comment(doc_lines))
}

fn accessors(block: &Block) -> String {
    let mut cursor = Cursor::START;
    block.rows.iter().map(|row| accessor(block, row, cursor.place(row.storage))).collect()
}

fn accessor(block: &Block, row: &Row, Place { texel, channel, bit }: Place) -> String {
    let texel = block.first_texel + texel;
    let (parameter, texel) = match block.copies {
        1 => ("", texel.to_string()),
        _ => ("int index", format!("{texel} + index * {}", block.texels_in_a_copy)),
    };
    let fetch = |count: usize| format!("floats_at(frame_data, ivec2({texel}, 0)).{}", &"xyzw"[channel..][..count]);
    let (glsl_type, value) = match row.storage {
        Storage::Floats(count) => (["float", "vec2", "vec3", "vec4"][count - 1], fetch(count)),
        Storage::Flag => ("bool", format!("(int({}) & {}) != 0", fetch(1), 1 << bit)),
        Storage::Count => ("int", format!("(int({}) >> {bit}) & {}", fetch(1), (1 << Storage::COUNT_BITS) - 1)),
    };
    format!("\n{}{glsl_type} frame_{}({parameter}) {{ return {value}; }}\n", comment(row.doc_lines), row.name)
}
