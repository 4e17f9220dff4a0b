"""Puts the counts, the model, the measurements and the remarks together as one document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from hotloop_tools.loops import caveats
from hotloop_tools.loops.binary import Binary, Function, demangle, short_name
from hotloop_tools.loops.bounds import Model
from hotloop_tools.loops.counts import count_work
from hotloop_tools.loops.flow import Loop, inner_loops
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.lines import Sources, find_sources
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.profile import Profile
from hotloop_tools.loops.remarks import contradictions, home_of, parse_remarks, remarks_on
from hotloop_tools.loops.streams import Traffic
from hotloop_tools.loops.verdict import METHOD, measure_loop
from hotloop_tools.results.documents import FORMAT_VERSION
from hotloop_tools.support.errors import Refusal

_LOW_COVERAGE = 0.7


@dataclass
class Findings:
    """What was found out about the code before it is modelled."""

    subject: dict[str, Any]
    loops: list[Loop]  # hottest first
    binary: Binary
    recompiled: Binary | None = None  # the same code, with line tables
    remarks: str | None = None
    profile: Profile | None = None
    notes: list[str] = field(default_factory=list)
    has_failed: bool = False  # the kernel gave a wrong answer
    has_users_remarks: bool = False
    not_shown: list[str] = field(default_factory=list)  # what was asked for, and why not

    def text(self, one: Instruction, function: Function) -> str:
        text = one.text
        if not one.is_call and not one.is_jump:
            return text
        mnemonic = text.rpartition(" ")[0]
        if one.symbol:
            return f"{mnemonic} {short_name(demangle(one.symbol))}"
        if one.target is None:
            return text
        callee = self.binary.name_at(function.section, one.target) if one.is_call else None
        return f"{mnemonic} {short_name(callee) if callee else function.printed(one.target)}"


def estimated_heat(loop: Loop) -> tuple[int, int, int]:
    """Without a run: the deepest first, and a main loop before the one for its remainder."""
    return loop.depth, sum(one.flops for one in loop.body), len(loop.body)


def _listing(
    loop: Loop, model: Model, traffic: Traffic, findings: Findings, sources: Sources
) -> list[dict[str, Any]]:
    positions = {one: index for index, one in enumerate(loop.body)}
    lines = []
    for one in loop.instructions:
        index = positions.get(one)
        cost = None if index is None else model.simulation.costs[index]
        ports = {} if index is None else model.ports[index]
        notes = [f"{one.bits}-bit" if one.is_packed else "scalar"] if one.is_simd else []
        notes += [one.arithmetic_class] if one.arithmetic_class else []
        notes += ["load"] * bool(one.loads) + ["store"] * bool(one.stores)
        notes += traffic.notes_on(one) + ["chain"] * (index in model.chain)
        lines.append(
            {
                "address": loop.function.printed(one.address),
                "text": findings.text(one, loop.function),
                "source": str(sources[one][0]) if one in sources else None,
                "notes": notes,
                "on_path": cost is not None,
                "latency": cost.latency if cost else None,
                "ports": {p: round(c, 2) for p, c in ports.items() if c >= 0.05},
                "samples": findings.profile.by_address[one.address] if findings.profile else None,
            }
        )
    return lines


def _describe_loop(
    loop: Loop, model: Model, simulator: Simulator, findings: Findings, sources: Sources
) -> dict[str, Any]:
    traffic = Traffic(loop)
    facts = {
        "function": short_name(loop.function.name),
        "symbol": loop.function.symbol,
        "address": loop.function.printed(loop.header),
        "depth": loop.depth,
        "paths": loop.path_count,
        **count_work(loop.body),
        **traffic.to_json(),
        **model.to_json(),
        "notes": list(caveats.on_loop(model, simulator.cpu)),
        "measured": None,
        "listing": _listing(loop, model, traffic, findings, sources),
    }
    if findings.profile:
        is_here = simulator.cpu == simulator.host_cpu
        facts["measured"] = measure_loop(facts, loop, findings.profile, models_this_machine=is_here)
    return facts


def _measurement(profile: Profile) -> dict[str, Any]:
    return {
        "method": METHOD,
        "seconds_per_call": profile.timing.seconds,
        "clock_ghz": round(profile.timing.clock / 1e9, 3),
        "samples": profile.samples,
        "share_in_inner_loops": round(profile.by_loop.total() / max(profile.samples, 1), 3),
    }


def _on_coverage(profile: Profile | None) -> Iterator[str]:
    if profile and (share := _measurement(profile)["share_in_inner_loops"]) < _LOW_COVERAGE:
        yield (
            f"Inner loops take only {share:.0%} of the time. The rest is in the code around"
            " them, which includes loops that were unrolled completely."
        )


def _why_no_remarks(findings: Findings, sources: Sources) -> str | None:
    if findings.remarks is None or not findings.loops:
        return None
    files = {one.source.file for one in parse_remarks(findings.remarks)}
    if not files:
        return "the compiler made none on vectorization"
    if not sources:
        return "no line table fits these loops; compile them with -g1"
    if not files & {place.file for places in sources.values() for place in places}:
        return f"they are of {min(files)}, which is not the source of these loops"
    return None


def _simulator_for(findings: Findings, loops: Sequence[Loop], simulator: Simulator) -> Simulator:
    """One whose processor has every instruction. llvm-mca would model some that it has not."""
    core, usual = simulator.core, simulator.usual_cpu
    if simulator.is_stand_in:
        findings.notes.append(
            f"{usual} is modelled in place of this machine; --cpu chooses another."
        )
    lacking = next((one for loop in loops for one in loop.body if not core.has(one)), None)
    if lacking is None:
        return simulator
    reason = f"{simulator.cpu} cannot run '{lacking.text}'"
    if simulator.is_chosen:
        raise Refusal(f"{reason}; choose a processor that has it with --cpu")
    findings.notes.append(f"{reason}, so {usual} is modelled; --cpu chooses another.")
    return Simulator(simulator.architecture, usual)


def analyse(
    findings: Findings, simulator: Simulator, *, top: int | None, with_timeline: bool
) -> dict[str, Any]:
    loops = findings.loops[:top]
    simulator = _simulator_for(findings, loops, simulator)
    remarks = parse_remarks(findings.remarks or "")
    functions = {loop.function for loop in loops} if remarks else set()
    neighbours = {function: inner_loops(function) for function in functions}
    every_loop = loops + [one for group in neighbours.values() for one in group]
    sources = find_sources(every_loop, findings.recompiled or findings.binary)
    if reason := _why_no_remarks(findings, sources):
        findings.notes.append(f"No remarks are shown: {reason}.")
        findings.not_shown += [f"no remarks are shown: {reason}"] * findings.has_users_remarks

    described, core = [], simulator.core
    for one in (one for loop in every_loop for one in loop.instructions):
        core.adapt(one)
    simulations = simulator.simulate([loop.body for loop in loops])
    models = [Model(loop.body, one, core) for loop, one in zip(loops, simulations, strict=True)]
    for loop, model in zip(loops, models, strict=True):
        facts = _describe_loop(loop, model, simulator, findings, sources)
        home = home_of(loop, sources, remarks)
        facts["source"] = home and str(home)
        facts["remarks"] = [
            {"source": str(one.source), "message": one.message}
            for one in remarks_on(loop, sources, remarks)
        ]
        nearby = neighbours.get(loop.function, [])
        facts["contradictions"] = contradictions(loop, nearby, sources, remarks)
        facts["timeline"] = simulator.timeline(loop.body) if with_timeline else None
        described.append(facts)
    return {
        "format_version": FORMAT_VERSION,
        "subject": findings.subject,
        "cpu": simulator.cpu,
        "llvm_mca": simulator.version,
        "measurement": _measurement(findings.profile) if findings.profile else None,
        "notes": [
            *findings.notes,
            *caveats.on_processor(models, simulator.cpu),
            *_on_coverage(findings.profile),
        ],
        "loops_found": len(findings.loops),
        "loops": described,
    }
