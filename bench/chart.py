"""chart.py RATIOS CHART draws the benchmark's ratios to its peers, and prints those that are below their targets."""

import json
import pathlib
import sys
from typing import NamedTuple

from matplotlib import figure, rcParams  # type: ignore[import]


class Workload(NamedTuple):
    job: str
    peer: str
    target: float


WORKLOADS = {
    "ray": Workload("Nearest hit of a ray", "Embree", 1.1),
    "ray_any": Workload("Any hit of a ray", "Embree", 1.1),
    "ray_coherent": Workload("A camera's rays", "Embree", 0.75),
    "build": Workload("Building a BVH", "Embree", 1.2),
    "sweep": Workload("Sphere sweep", "Jolt", 1.8),
    "capsule_sweep": Workload("Capsule sweep", "Jolt", 1.8),
    "slide": Workload("Collide and slide", "Jolt", 1.8),
    "character": Workload("Character", "Jolt", 2),
    "distance": Workload("Convex distance", "Jolt", 1.2),
    "penetration": Workload("Convex penetration", "Jolt", 1.2),
    "convex_sweep": Workload("Convex sweep", "Jolt", 1.2),
    "scene": Workload("A scene's changes and rays", "Jolt", 1.3),
    "scene_fill": Workload("Filling a scene", "Jolt", 1.1),
    "pairs": Workload("Pairs of moving boxes", "FCL", 8),
    "cull": Workload("Frustum culling", "Bullet", 50),
    "astar": Workload("A* on tiles", "Boost", 4),
    "jps": Workload("Jump point search", "our A*", 1),
    "shortest_path": Workload("Shortest path (the default)", "Detour", 0.6),
    "path": Workload("Path by the funnel", "Detour", 1.5),
    "crowd": Workload("A crowd's step", "DetourCrowd", 1.5),
    "bake": Workload("Baking a navigation mesh", "Recast", 1),
    "navmesh_load": Workload("Loading a saved one", "our bake", 50),
    "load_obj": Workload("Reading OBJ", "tinyobjloader", 0.9),
}
TIE = 1.1
INK, FAINT, FASTER, TIED, SLOWER = "#22262b", "#e6e9ed", "#0072b2", "#8a929b", "#d55e00"


def color_of(ratio: float) -> str:
    if ratio > TIE:
        return FASTER
    return SLOWER if ratio < 1 / TIE else TIED


def draw(ratios: dict[str, list[float]], file: pathlib.Path) -> None:
    """A row for each workload, with a dot for each of its inputs."""
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "chart", "font.size": 10, "text.color": INK})
    chart = figure.Figure(figsize=(8.6, 1.2 + 0.27 * len(ratios)), layout="constrained")
    axes = chart.subplots()
    axes.axvspan(1 / TIE, TIE, color=FAINT, linewidth=0)
    axes.axvline(1, color=INK, linewidth=0.8)
    for row, (name, values) in enumerate(ratios.items()):
        axes.plot([min(values), max(values)], [row, row], color=TIED, linewidth=1)
        axes.scatter(WORKLOADS[name].target, row, marker="|", s=130, color=INK, linewidth=1.2, zorder=4)
        axes.scatter(values, [row] * len(values), s=34, color=[color_of(value) for value in values], zorder=3,
                     edgecolor="white", linewidth=0.5)
    for label, color in (("Faster", FASTER), ("A tie", TIED), ("Slower", SLOWER)):
        axes.scatter([], [], s=34, color=color, label=label)
    axes.scatter([], [], marker="|", s=130, color=INK, linewidth=1.2, label="Our target")
    axes.legend(loc="upper right", frameon=True, edgecolor=FAINT, title="A dot is one input")

    ticks = [0.5, 1, 2, 5, 10, 20, 50, 100]
    axes.set(xscale="log", ylim=(len(ratios) - 0.4, -0.6), xlabel="Our speed, as a multiple of the peer's")
    axes.set_xticks(ticks, [f"{tick:g}×" for tick in ticks])
    axes.set_yticks(range(len(ratios)), [WORKLOADS[name].job for name in ratios])
    peers = axes.secondary_yaxis("right")
    peers.set_yticks(range(len(ratios)), [f"beside {WORKLOADS[name].peer}" for name in ratios])
    axes.minorticks_off()
    axes.grid(color=FAINT, linewidth=0.6)
    axes.set_axisbelow(True)
    for side in (axes, peers):
        side.tick_params(length=0)
        side.spines[:].set_visible(False)
    chart.savefig(file, metadata={"Date": None, "Creator": None})


def main() -> None:
    ratios_file, chart_file = map(pathlib.Path, sys.argv[1:])
    rows = json.loads(ratios_file.read_text())
    for row in rows:
        target = WORKLOADS[row["workload"]].target
        if row["ratio"] < target:
            print(f"Below its target of {target:g}: {row['workload']}, {row['input']}, at {row['ratio']:.2f}")
    ratios = {name: [row["ratio"] for row in rows if row["workload"] == name] for name in WORKLOADS}
    if rows:
        draw({name: values for name, values in ratios.items() if values}, chart_file)


if __name__ == "__main__":
    main()
