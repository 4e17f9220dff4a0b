"""Builds the library of our own kernels."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from hotloop_tools.study import generated, ignored, machine_code
from hotloop_tools.study.built import library_path
from hotloop_tools.study.harness import Session
from hotloop_tools.study.workshop import Workshop
from hotloop_tools.support.files import write_file
from hotloop_tools.support.manifest import Unit, read_manifest
from hotloop_tools.support.programs import Outcome


class LibraryBuilder:
    def __init__(self, shop: Workshop) -> None:
        self.shop, self.manifest = shop, read_manifest()

    def _options(self, unit: Unit) -> list[str]:
        return self.manifest.options(unit, self.shop.their_flags(unit))

    def _compile(self, unit: Unit) -> Outcome:
        return self.shop.compile(unit, self._options(unit))

    def _generate(self, name: str, text: str, *flags: str) -> Unit:
        write_file(source := self.shop.folder / f"{name}.cpp", text)
        return Unit(name, source, flags)

    def _link(self, units: Sequence[Unit], needs_openmp: bool) -> Outcome:
        shop, ours = self.shop, [f"-Wl,-soname,{self.manifest.soname}"]
        partial = shop.link_partly(units, ours)
        stubs = generated.left_out_source(self.manifest, partial)
        facts = shop.sign(machine_code.code_digest(partial))
        partial.unlink()
        info = generated.build_info_source(self.manifest, shop.build.library_version, facts)
        info += generated.NEEDS_OPENMP * needs_openmp
        added = [
            self._generate("build_info", info),
            self._generate("left_out", stubs, "-w", "-fno-lto"),
        ]
        for unit in added:
            shop.account(self._compile(unit))
        linked = shop.link([*units, *added], library_path(shop.folder), ours)
        shop.account(linked)
        return linked

    def _require_profile_in_ir(self, unit: Unit) -> None:
        if (ir := self.shop.folder / f"{unit.name}.ll").exists():
            source = str(unit.source.relative_to(self.manifest.root))
            ignored.require_profile_in_ir(source, ir.read_text("utf-8", errors="replace"))

    def make(self, kernels: Sequence[str], session: Session, needs_openmp: bool, jobs: int) -> None:
        """Raises Failure."""
        shop, variants = self.shop, session.ours("variant")
        units = self.manifest.units(kernels, variants)
        timed = list(
            dict.fromkeys(self.manifest.kernel_unit(k, v) for k in kernels for v in variants)
        )
        pool = ThreadPoolExecutor(jobs)
        try:
            compiling = pool.map(self._compile, units)
            ir = pool.map(lambda unit: shop.emit_ir(unit, self._options(unit)), timed)
            compiled = {}
            for unit, outcome in zip(units, compiling, strict=True):
                shop.account(outcome)
                compiled[unit] = outcome
            linked = self._link(units, needs_openmp)
            shop.build.link_command = linked.command
            shop.build.kernel_objects = [str(shop.object_of(u)) for u in units if u.holds_kernels]
            shop.keep_code(timed, library_path(shop.folder), list(ir))
            for unit in timed:
                shop.require_every_flag(compiled[unit], linked)
                self._require_profile_in_ir(unit)
        finally:
            pool.shutdown(cancel_futures=True)
