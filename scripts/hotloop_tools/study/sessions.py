"""The record of which node has timed a study, and whether it finished."""

from dataclasses import asdict

from hotloop_tools.results.documents import lookup
from hotloop_tools.study.definition import Study
from hotloop_tools.study.earlier import has_timings
from hotloop_tools.study.folder import Folder, digest, from_record, read_record, write_record
from hotloop_tools.study.harness import Session


def _identity(study: Study) -> str:
    toolchains = [one.by_key() for one in study.toolchains]
    return digest(study.settings.by_key(), toolchains, *map(asdict, study.user_code))


def store_session(folder: Folder, session: Session, finished: Study | None) -> None:
    identity = _identity(finished) if finished else None
    write_record(folder.session, {"session": asdict(session), "finished": identity})


def session_with_timings(folder: Folder) -> Session | None:
    session = from_record(Session, lookup(read_record(folder.session), "session"))
    return session if session and has_timings(folder) else None


def is_finished(study: Study, folder: Folder) -> bool:
    return bool(lookup(read_record(folder.session), "finished") == _identity(study))


def as_finished(study: Study, folder: Folder) -> Study:
    """The study, or else what its file meant to the release that finished it."""
    return next(
        (one for one in (study, study.as_first_released()) if is_finished(one, folder)), study
    )


def reopen(folder: Folder) -> None:
    """Comes before a change to the builds or rounds, after which they may no longer agree."""
    record = read_record(folder.session)
    if record and record.get("finished"):
        write_record(folder.session, record | {"finished": None})
