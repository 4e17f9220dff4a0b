"""A loop's traffic: streams through memory by stride, and spills to the stack."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from hotloop_tools.loops.addresses import Access, Iteration, Stride
from hotloop_tools.loops.flow import Loop
from hotloop_tools.loops.instructions import Instruction, Register
from hotloop_tools.loops.sums import Term, just

STREAM_KINDS = ("stride_0", "stride_1", "stride_n", "unknown", "indirect")
# Accesses that move together, but are further apart than this, are to different arrays or rows.
_NEIGHBOURHOOD_BYTES = 256


@dataclass
class Stream:
    accesses: list[Access]
    stride: Stride

    @property
    def kind(self) -> str:
        if isinstance(self.stride, str):
            return "stride_n" if self.stride == "constant" else self.stride
        if self.stride == 0:
            return "stride_0"
        # Stride 1 is accesses of one size that leave no gap, however far the loop is unrolled.
        step = abs(self.stride)
        sizes = {one.operand.size for one in self.accesses}
        offsets = {one.address.constant % step for one in self.accesses}
        return "stride_1" if len(sizes) == 1 and len(offsets) * min(sizes) >= step else "stride_n"


def _stack_registers(loop: Loop) -> list[Register]:
    stack, frame = loop.body[0].STACK_POINTER, loop.body[0].FRAME_POINTER
    # A listing of one loop has no prologue to tell by, but variables lie below the frame pointer.
    has_frame = any(one.sets_frame_pointer for one in loop.function.instructions) or (
        len(loop.instructions) == len(loop.function.instructions)
        and all(used.offset < 0 for one in loop.body for used in one.memory if used.base == frame)
        and not any(frame in one.writes for one in loop.body)
    )
    return [stack, frame] if has_frame else [stack]


class Traffic:
    def __init__(self, loop: Loop) -> None:
        iteration = Iteration(loop.body)
        stack = _stack_registers(loop)
        # Arm reaches a far or scalable slot through another register.
        frames = [just(Term("register", one)).terms for one in stack]
        self.spills: list[Access] = []
        together: dict[object, list[Access]] = {}
        for access in iteration.accesses:
            # With an index, it is an array that happens to be on the stack.
            is_on_stack = access.operand.base in stack or access.address.terms in frames
            if is_on_stack and access.operand.index is None:
                self.spills.append(access)
            else:
                together.setdefault(access.address.terms, []).append(access)

        self.streams: list[Stream] = []
        for group in together.values():
            is_gather = group[0].operand.is_scattered
            stride: Stride = "indirect" if is_gather else iteration.stride_of(group[0].address)
            reach = _NEIGHBOURHOOD_BYTES + (abs(stride) if isinstance(stride, int) else 0)
            last = None
            for access in sorted(group, key=lambda one: one.address.constant):
                if last is None or access.address.constant - last > reach:
                    self.streams.append(Stream([], stride))
                self.streams[-1].accesses.append(access)
                last = access.address.constant

    def notes_on(self, instruction: Instruction) -> list[str]:
        notes = [
            f"stream {number}"
            for number, stream in enumerate(self.streams, 1)
            if any(access.instruction is instruction for access in stream.accesses)
        ]
        return notes + ["spill" for access in self.spills if access.instruction is instruction]

    def to_json(self) -> dict[str, Any]:
        kinds = Counter(stream.kind for stream in self.streams)
        return {
            "spills": len(self.spills),
            "spill_loads": sum(one.operand.is_read for one in self.spills),
            "spill_stores": sum(one.operand.is_written for one in self.spills),
            "streams": {kind: kinds[kind] for kind in STREAM_KINDS},
            "stream_details": [
                {
                    "kind": stream.kind,
                    "stride_bytes": stream.stride if isinstance(stream.stride, int) else None,
                    "loads": sum(one.operand.is_read for one in stream.accesses),
                    "stores": sum(one.operand.is_written for one in stream.accesses),
                }
                for stream in self.streams
            ],
        }
