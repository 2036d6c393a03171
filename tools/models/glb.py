"""Writes an animal as binary glTF 2.0, and compares two such files."""

import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any

import rig
import texture
from anatomy import Animal
from curves import Vec, add
from surfaces import Body, surfaces_of

Json = dict[str, Any]

_COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
_SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _snap(value: float) -> float:
    """Drops the last bits, in which math libraries differ."""
    return round(value * 65536) / 65536


class _Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def view(self, data: bytes, target: int | None = None) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        if target:
            self.views[-1]["target"] = target
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def accessor(self, code: str, rows: Sequence[Sequence[float]], target: int | None = None) -> int:
        if code == "f":
            rows = [[_snap(value) for value in row] for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.accessors.append(
            {
                "bufferView": self.view(data, target),
                "componentType": _COMPONENT_TYPES[code],
                "count": len(rows),
                "type": _SHAPES[len(rows[0])],
                "min": [min(column) for column in zip(*rows)],
                "max": [max(column) for column in zip(*rows)],
            }
        )
        return len(self.accessors) - 1


def _png(rows: list[bytearray]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    above = [bytearray(len(rows[0])), *rows]
    filtered = b"".join(b"\x02" + bytes((a - b) & 255 for a, b in zip(*pair)) for pair in zip(rows, above))
    header = struct.pack(">IIBBBBB", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0)
    return _PNG_SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(filtered, 9)) + chunk(b"IEND", b"")


def _meters(animal: Animal, point: Vec) -> list[float]:
    return [_snap(animal.meters * value) for value in point]


def _primitive(animal: Animal, body: Body, buffer: _Buffer) -> Json:
    columns: dict[str, list[Sequence[float]]] = {
        name: [] for name in ("POSITION", "NORMAL", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0")
    }
    indices: list[list[int]] = []
    for surface in surfaces_of(animal, body):
        indices += [[len(columns["POSITION"]) + corner] for triangle in surface.triangles for corner in triangle]
        columns["POSITION"] += [_meters(animal, point) for point in surface.positions]
        columns["NORMAL"] += surface.normals
        columns["TEXCOORD_0"] += [texture.place(surface.cell, u, v) for u, v in surface.coordinates]
        for point in surface.positions:
            pulls = [(_snap(weight), bone) for bone, weight in rig.influences(animal, surface, point).items()]
            pulls = (sorted((pull for pull in pulls if pull[0] > 0), reverse=True) + [(0.0, 0)] * 3)[:4]
            lesser = [weight for weight, _ in pulls[1:]]
            columns["JOINTS_0"].append([bone for _, bone in pulls])
            columns["WEIGHTS_0"].append([1 - sum(lesser), *lesser])
    return {
        "attributes": {
            name: buffer.accessor("B" if name == "JOINTS_0" else "f", rows, _VERTICES)
            for name, rows in columns.items()
        },
        "indices": buffer.accessor("H", indices, _INDICES),
        "material": 0,
    }


def _skeleton(animal: Animal, buffer: _Buffer) -> Json:
    bones = rig.skeleton(animal)
    times = buffer.accessor("f", [[animal.stroke.seconds * key / rig.KEYS] for key in range(rig.KEYS + 1)])
    nodes: list[Json] = []
    clip: Json = {"name": "Swim", "channels": [], "samplers": []}

    def animate(path: str, values: Sequence[Sequence[float]]) -> None:
        clip["channels"].append({"sampler": len(clip["samplers"]), "target": {"node": len(nodes), "path": path}})
        clip["samplers"].append({"input": times, "output": buffer.accessor("f", values)})

    for bone in bones:
        offset = bone.pivot
        if bone.parent is not None:
            offset = add(offset, bones[bone.parent].pivot, -1)
            nodes[bone.parent].setdefault("children", []).append(len(nodes))
        animate("rotation", bone.rotations)
        if bone.shifts:
            animate("translation", [_meters(animal, add(offset, shift)) for shift in bone.shifts])
        nodes.append({"name": bone.name, "translation": _meters(animal, offset)})

    identity: list[float] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    binds = [[*identity, *(-value for value in _meters(animal, bone.pivot)), 1] for bone in bones]
    return {
        "scene": 0,
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"name": animal.name, "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(bones))), "inverseBindMatrices": buffer.accessor("f", binds)}],
        "animations": [clip],
    }


def encode(animal: Animal) -> bytes:
    body, buffer = Body(animal), _Buffer()
    finish = {"baseColorTexture": {"index": 0}, "metallicFactor": animal.metallic, "roughnessFactor": animal.roughness}
    document: Json = {
        "asset": {"version": "2.0", "generator": "Shoal tools/models"},
        "meshes": [{"name": animal.name, "primitives": [_primitive(animal, body, buffer)]}],
        **_skeleton(animal, buffer),
        "materials": [{"name": "skin", "pbrMetallicRoughness": finish}],
        "textures": [{"source": 0}],
        "images": [{"mimeType": "image/png", "bufferView": buffer.view(_png(texture.paint(animal, body)))}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(buffer.data)) + chunks + buffer.data


def _content(file: bytes) -> tuple[Json, list[bytes]]:
    (size,) = struct.unpack_from("<I", file, 12)
    document: Json = json.loads(file[20 : 20 + size])
    data = file[28 + size :]
    views = [data[view["byteOffset"] :][: view["byteLength"]] for view in document.pop("bufferViews")]
    del document["buffers"]
    pixels_at = len(_PNG_SIGNATURE) + 25 + 8
    return document, [zlib.decompress(view[pixels_at:]) if view.startswith(_PNG_SIGNATURE) else view for view in views]


def same_content(a: bytes, b: bytes) -> bool:
    """Whether two files from encode() hold the same model. Their bytes may differ with the version of zlib."""
    try:
        return _content(a) == _content(b)
    except (KeyError, ValueError, struct.error, zlib.error):
        return False
