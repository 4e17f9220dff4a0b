"""The machine, the build, and the command that repeats a run."""

from collections.abc import Iterable, Sequence

from hotloop_tools.report.figures.roofline import bandwidths_of
from hotloop_tools.report.page import Block, Code, Facts, Table, listed
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Run
from hotloop_tools.results.units import counted


def facts(name: str, caption: str, values: Iterable[tuple[str, object]]) -> Facts:
    rows = [[what, str(value)] for what, value in values if value not in (None, "")]
    return Facts(name, caption, ("What", "Value"), rows)


def processor_of(run: Run) -> str:
    return str(lookup(run.ours, "machine", "processor", "name") or "")


def origin_of(run: Run) -> str:
    date = str(run.context.get("date") or "")[:10]
    return " · ".join(
        filter(None, [str(run.context.get("host_name") or ""), processor_of(run), date])
    )


def _size(count: int) -> str:
    return f"{count / 2**20:g} MiB" if count >= 2**20 else f"{count / 2**10:g} KiB"


def machine_values(machine: Json) -> list[tuple[str, object]]:
    processor, topology = machine["processor"], machine["topology"]
    caches = (f"L{c['level']} {c['instances']} × {_size(c['bytes'])}" for c in machine["caches"])
    parts = [
        counted(topology["packages"], "package"),
        counted(topology["numa_nodes"], "NUMA node"),
        counted(topology["cores"], "core"),
        f"CPUs {topology['cpus']}",
    ]
    model = f"family {processor.get('family')}, model {processor.get('model')}"
    environment = machine.get("environment") or {}
    return [
        ("Processor", f"{processor['name']} ({model})"),
        ("Topology", ", ".join(parts)),
        ("Caches", ", ".join(caches)),
        ("System", processor.get("operating_system")),
        ("Variants that run", ", ".join(machine["variants"])),
        ("OpenMP", lookup(machine, "openmp", "runtime")),
        ("Threads bound by", lookup(machine, "openmp", "binding_by")),
        ("Flush to zero", "on" if machine.get("flush_to_zero") else "off"),
        ("Environment", " ".join(f"{name}={value}" for name, value in environment.items())),
    ]


def build_values(ours: Json) -> list[tuple[str, object]]:
    build = ours["machine"]["build"]
    variant_flags = build.get("variant_flags") or {}
    return [
        ("hotloop", f"{build['version']}, commit {build['commit']}"),
        ("Compiler", build["compiler"]),
        ("Flags", build["flags"]),
        ("GPU", ours.get("gpu") and "{name}, with {version}".format(**ours["gpu"])),
        *((f"Flags for {name}", variant_flags.get(name)) for name in ours.get("variants", [])),
        *(
            (f"Peer {peer['name']}", f"{peer['version']} ({peer['code_path'] or peer['library']})")
            for peer in ours.get("peers", [])
        ),
        *((f"Skipped {skip['what']}", skip["reason"]) for skip in ours.get("skipped", [])),
    ]


def ceilings_table(ceilings: Sequence[Json]) -> Table:
    records = [
        {
            "Threads": ceiling["threads"],
            "Placement": ceiling["placement"],
            **{
                f"{variant} {precision} (GFLOP/s)": float(rate)
                for variant, rates in ceiling["peak_gflop_per_second"].items()
                for precision, rate in rates.items()
            },
            **{f"{level} (GB/s)": float(rate) for level, rate in bandwidths_of(ceiling).items()},
        }
        for ceiling in ceilings
    ]
    return Table.of("ceilings", "Measured ceilings", records)


def describe_machine(run: Run, build_caption: str = "Build") -> list[Block]:
    values = [("Host", run.context.get("host_name")), ("Date", run.context.get("date"))]
    if not run.ours.get("machine"):
        others = [
            (name, value)
            for name, value in run.context.items()
            if name not in ("host_name", "date") and not isinstance(value, dict | list)
        ]
        return [facts("machine", "Machine", values + others)]
    return [
        facts("machine", "Machine", [*values, *machine_values(run.ours["machine"])]),
        facts("build", build_caption, build_values(run.ours)),
    ]


def repeat_with(commands: Iterable[object]) -> list[Block]:
    lines = dict.fromkeys(str(command) for command in commands if command)
    return [Code("To repeat the run", "\n".join(lines))] if lines else []


def recorded_warnings(runs: Iterable[Run]) -> list[str]:
    found = [str(text) for run in runs for text in lookup(run.ours, "machine", "warnings") or []]
    return [f"The run warned that {listed(found, most=len(found))}."] if found else []
